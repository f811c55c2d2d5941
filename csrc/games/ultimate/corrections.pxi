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
    FULL_WEIGHT = 128     # a lesson of this weight would replace the mean


cdef inline int16_t* corrections_of(Worker* w, const Ultimate* g) noexcept nogil:
    """The big board's, and after it one for a free move and for each forced board."""
    cdef uint64_t standing = 2 * g.boards + g.side
    return w.corrections + multiply_high(
        (standing + by_count(g) * 0x5555555555555555ULL) * 0x9E3779B97F4A7C15ULL,
        CORRECTION_SLOTS - 10,
    )


cdef inline Guess ultimate_correction(Worker* w, const Ultimate* g) noexcept nogil:
    cdef const int16_t* slots = corrections_of(w, g)
    return (2 * slots[0] + 5 * slots[2 + g.board] + CORRECTION_GRAIN) >> 8


cdef inline void ultimate_learn_correction(
    Worker* w, const Ultimate* g, Guess error, Plies depth
) noexcept nogil:
    cdef int16_t* slots = corrections_of(w, g)
    cdef int lesson = CORRECTION_GRAIN * max(-LARGEST_LESSON, min(error, LARGEST_LESSON))
    cdef int weight = min(depth, DEEPEST_LESSON)
    slots[0] += (lesson - slots[0]) * weight // FULL_WEIGHT
    slots[2 + g.board] += (lesson - slots[2 + g.board]) * weight // FULL_WEIGHT
    w.has_corrections = True
