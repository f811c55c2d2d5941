# Positions of ultimate as tools/train stores them.

cdef packed struct Sample:
    uint16_t patterns[9]
    uint8_t side
    uint8_t forced  # 0 for a free move
    uint8_t mode    # in a proof, whether the mover attacks


cdef int load_sample(Ultimate* g, const Sample* sample, Traits traits) except -1:
    cdef int board
    g.traits = traits
    if sample.side > 1 or sample.forced > 9 or sample.mode > 1:
        raise ValueError("a sample is no position of ultimate")
    clear_boards(g)
    for board in range(9):
        if sample.patterns[board] >= PATTERN_COUNT:
            raise ValueError("a sample is no position of ultimate")
        set_pattern(g, board, sample.patterns[board])
    g.side, g.board = sample.side, sample.forced - 1
    return 0


cdef void save_sample(Sample* sample, const Ultimate* g, bint mode) noexcept nogil:
    memcpy(sample.patterns, g.patterns, sizeof(g.patterns))
    sample.side, sample.forced, sample.mode = g.side, g.board + 1, mode
