# Ultimate's learned evaluation: the features of a board, and the accumulators that sum them.

cdef extern from "network.h" nogil:
    ctypedef struct Row:
        pass
    ctypedef struct Weights:
        Row features[9][64]
        Row rule[2]
    void update_row(Row* out, const Row* base, const Row* rows, uint64_t added, uint64_t removed)
    int network_output(
        const Weights* net, int rule, int head, int forced,
        const Row* base, const Row* rows, uint64_t added, uint64_t removed,
    )

# For the side to move: its estimate, and the log-odds that it wins and that it loses.
cdef enum:
    ESTIMATE_HEAD, WIN_HEAD, LOSS_HEAD

# A board's features, seen by X and by O. A closed board has only one of the last three.
#    0-8  my marks              18-26  cells that win it for me    36-60  my prospects * 5 + yours
#   9-17  your marks            27-35  cells that win it for you   61-63  won, lost, drawn
cdef uint64_t FEATURES[PATTERN_COUNT][2]


cdef int prospects(int marks, int blockers) noexcept nogil:
    """From 0, where the board cannot be won, to 4, where one mark wins it."""
    cdef int needed = marks_needed_on_square(marks, blockers)
    if needed == 2:
        return 3 if line_potential(&SQUARE_GRID, marks, blockers) >= 2 else 2
    return 4 if needed == 1 else 1 if needed == 3 else 0


cdef uint64_t board_features(int mine, int yours) noexcept nogil:
    cdef uint64_t empty = SQUARE & ~(mine | yours)
    if HAS_LINE[mine] or HAS_LINE[yours] or not empty:
        return bit(61 if HAS_LINE[mine] else 62 if HAS_LINE[yours] else 63)
    return (
        mine | yours << 9 | (COMPLETING[mine] & empty) << 18 | (COMPLETING[yours] & empty) << 27
        | bit(36 + 5 * prospects(mine, yours) + prospects(yours, mine))
    )


cdef void build_network_tables() noexcept nogil:
    cdef int x, o
    for x in range(512):
        o = SQUARE & ~x
        while True:
            FEATURES[pattern_of(x, o)][0] = FEATURES[pattern_of(o, x)][1] = board_features(x, o)
            if not o:
                break
            o = (o - 1) & ~x


cdef void accumulate(const Weights* net, const Ultimate* g, int side, Row* out) noexcept nogil:
    cdef int board
    out[0] = net.rule[g.by_count]
    for board in range(9):
        update_row(out, out, net.features[board], FEATURES[g.patterns[board]][side], 0)


cdef inline void accumulate_move(
    const Weights* net, const Ultimate* g, const Ultimate* child, int board, int side,
    const Row* before, Row* out,
) noexcept nogil:
    cdef uint64_t old = FEATURES[g.patterns[board]][side]
    cdef uint64_t new = FEATURES[child.patterns[board]][side]
    update_row(out, before, net.features[board], new & ~old, old & ~new)


cdef inline int output_after_move(
    const Weights* net, const Ultimate* g, const Ultimate* child, int board, int head,
    const Row* before,
) noexcept nogil:
    """One head for `child`, straight from its parent's accumulator: most children are leaves."""
    cdef uint64_t old = FEATURES[g.patterns[board]][child.side]
    cdef uint64_t new = FEATURES[child.patterns[board]][child.side]
    return network_output(
        net, g.by_count, head, child.board + 1, before, net.features[board], new & ~old, old & ~new
    )


cdef int output_of(const Weights* net, const Ultimate* g, int head) noexcept nogil:
    cdef Row sums
    accumulate(net, g, g.side, &sums)
    return network_output(net, g.by_count, head, g.board + 1, &sums, &sums, 0, 0)
