# Ultimate's network errs alike wherever the big board stands alike, so the playing search learns
# those errors as it goes. The idea is the correction history of the chess engine Caissa.
#
# A position has two corrections: one for its big board, and one for that and its forced board.
# Each is CORRECTION_GRAIN times a running mean of the error that is left after correcting. That is
# only a part of the network's error, so the two are applied with weights that sum to more than 1.

cdef enum:
    CORRECTION_GRAIN = 128
    LARGEST_LESSON = 128  # in estimate units; times the grain, it must fit 16 bits
    DEEPEST_LESSON = 8    # deeper searches count for more, up to this


cdef inline int16_t* corrections_of(Worker* w, const Ultimate* g) noexcept nogil:
    """The big board's, and after it one for a free move and for each forced board."""
    cdef uint64_t standing = 2 * g.boards + g.side
    return w.corrections + multiply_high(
        (standing + by_count(g) * 0x5555555555555555ULL) * 0x9E3779B97F4A7C15ULL,
        CORRECTION_SLOTS - 10,
    )


cdef inline int correction(Worker* w, const Game* g) noexcept nogil:
    """For the side that has just moved."""
    cdef const int16_t* slots
    if Game is Ultimate:
        slots = corrections_of(w, g)
        return (2 * slots[0] + 5 * slots[2 + g.board] + 128) >> 8
    else:
        return 0


cdef inline void learn_correction(Worker* w, const Game* g, int error, int depth) noexcept nogil:
    cdef int16_t* slots
    cdef int lesson = CORRECTION_GRAIN * max(-LARGEST_LESSON, min(error, LARGEST_LESSON))
    cdef int weight = min(depth, DEEPEST_LESSON)
    if Game is Ultimate:
        slots = corrections_of(w, g)
        slots[0] += (lesson - slots[0]) * weight // 128
        slots[2 + g.board] += (lesson - slots[2 + g.board]) * weight // 128
        w.has_corrections = True


cdef void forget_searches(Team* team) noexcept nogil:
    cdef Worker* w
    cdef int index
    clear_table(&team.table)
    for index in range(team.size):
        w = &team.workers[index]
        if w.has_corrections:
            memset(w.corrections, 0, sizeof(w.corrections))
            w.has_corrections = False
