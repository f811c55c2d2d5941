# Ultimate's learned evaluation: the features of a board, and the accumulators that sum them.

cdef extern from "network.h" nogil:
    ctypedef struct Row:
        pass
    ctypedef struct Weights:
        Row features[9][64]
        Row mode[2]
    void update_row(Row* out, const Row* base, const Row* rows, uint64_t added, uint64_t removed)
    void network_outputs(
        int32_t* out, int heads, const Weights* net, int mode, int forced,
        const Row* base, const Row* rows, uint64_t added, uint64_t removed,
    )

# There are three networks of one shape, each with two modes and three heads for the side to move.
#
#   network            mode                      heads
#   playing            1 under the count rule    the estimate; the log-odds of a win; of a loss
#   proving, for each  1 if the mover attacks    the log-odds that it reaches its goal; a quarter
#   rule set                                     of log2 of the proof's size if it does; if not
cdef enum:
    PLAYING_NETWORK, PROVING_NETWORKS
    NETWORK_COUNT = 3
    HEADS = 3

# A network's first layer for one position, as X sees it and as O does.
cdef struct Accumulator:
    Row sums[2]
    const Weights* net
    int modes[2]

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


cdef void accumulate(
    const Weights* net, const Ultimate* g, int mover_mode, int other_mode, Accumulator* out
) noexcept nogil:
    cdef int side, board
    cdef Row* sums
    out.net, out.modes[g.side], out.modes[g.side ^ 1] = net, mover_mode, other_mode
    for side in range(2):
        sums = &out.sums[side]
        sums[0] = net.mode[out.modes[side]]
        for board in range(9):
            update_row(sums, sums, net.features[board], FEATURES[g.patterns[board]][side], 0)


cdef inline void accumulate_move(
    const Accumulator* before, const Ultimate* g, const Ultimate* child, int board, int sides,
    Accumulator* out,
) noexcept nogil:
    """Update the view of the player who moved, and if `sides` is 2 the other's as well."""
    cdef uint64_t old, new
    cdef int side, index
    out.net, out.modes[0], out.modes[1] = before.net, before.modes[0], before.modes[1]
    for index in range(sides):
        side = g.side ^ index
        old, new = FEATURES[g.patterns[board]][side], FEATURES[child.patterns[board]][side]
        update_row(
            &out.sums[side], &before.sums[side], before.net.features[board], new & ~old, old & ~new
        )


cdef inline void outputs_after_move(
    const Accumulator* before, const Ultimate* g, const Ultimate* child, int board, int heads,
    int32_t* out,
) noexcept nogil:
    """Straight from the parent's accumulator, since most children never need one of their own."""
    cdef uint64_t old = FEATURES[g.patterns[board]][child.side]
    cdef uint64_t new = FEATURES[child.patterns[board]][child.side]
    network_outputs(
        out, heads, before.net, before.modes[child.side], child.board + 1,
        &before.sums[child.side], before.net.features[board], new & ~old, old & ~new,
    )
