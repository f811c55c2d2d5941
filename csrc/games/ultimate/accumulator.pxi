# Ultimate's learned evaluation, and the accumulators that carry its first layer down a search.

cdef extern from "platform/network.h" nogil:
    enum:
        NET_WIDTH, NET_PAIRS
    ctypedef struct Row:
        pass
    ctypedef struct Products:
        pass
    ctypedef struct Weights:
        pass
    void update_row(
        Row* out, const Weights* net, const Row* base, int board, Inputs before, Inputs after
    )
    void pair_products(
        Products* out, const Weights* net, const Row* base, int board, Inputs before, Inputs after,
        Turn turn,
    )
    void network_outputs(
        int32_t* out, int heads, const Weights* net, const Products* products, int mode, int forced
    )

# There are three networks of one shape, each with two modes and three heads for the side to move.
#
#   network       view          mode                heads
#   playing       the mover's   1 under the count   the estimate; the log-odds of a win; of a loss
#                               rule
#   proving, for  the           1 if the mover      the log-odds that it reaches its goal; a quarter
#   each rule     attacker's    attacks             of log2 of the proof's size if it does; if not
cdef enum:
    PLAYING_NETWORK, PROVING_NETWORKS
    NETWORK_COUNT = 3
    HEADS = 3

# A network's first layer for one position, as one side sees it, and the inputs that it sums.
cdef struct Accumulator:
    Row sum
    const Weights* net
    uint64_t standing
    uint64_t lines
    Lacking lacking
    uint16_t patterns[9]
    int viewer


cdef inline int viewer_of(bint proving, int side, bint mode) noexcept nogil:
    return side ^ (proving and not mode)


cdef void accumulate(
    const Weights* net, const Ultimate* g, int viewer, bint mode, Accumulator* out
) noexcept nogil:
    cdef Inputs inputs = Inputs(0, 0, 0), summed
    cdef int board
    memset(&out.sum, 0, sizeof(Row))
    memcpy(out.patterns, g.patterns, sizeof(out.patterns))
    out.net, out.viewer, out.lacking = net, viewer, lacking_of(g)
    for board in range(9):
        summed = Inputs(0, inputs.standing, inputs.lines)
        inputs = inputs_of(g, out.lacking, board, viewer, mode)
        update_row(&out.sum, net, &out.sum, board, summed, inputs)
    out.standing, out.lines = inputs.standing, inputs.lines


cdef inline Inputs summed_inputs(const Accumulator* summed, int board) noexcept nogil:
    return Inputs(
        BOARD_INPUTS[summed.patterns[board]][summed.viewer], summed.standing, summed.lines
    )


cdef inline void accumulate_move(
    const Accumulator* before, const Ultimate* g, int board, bint mode, Accumulator* out
) noexcept nogil:
    """For `g`, which differs from the position of `before` on `board` alone."""
    cdef Lacking lacking = lacking_after(
        before.lacking, board, before.patterns[board], g.patterns[board]
    )
    cdef Inputs inputs = inputs_of(g, lacking, board, before.viewer, mode)
    memcpy(out.patterns, g.patterns, sizeof(out.patterns))
    out.net, out.viewer, out.lacking = before.net, before.viewer, lacking
    out.standing, out.lines = inputs.standing, inputs.lines
    update_row(&out.sum, before.net, &before.sum, board, summed_inputs(before, board), inputs)


cdef inline void products_after_move(
    const Accumulator* before, const Ultimate* g, int board, Products* out
) noexcept nogil:
    """Straight from the parent's accumulator, in its mode: most children never need their own."""
    cdef Lacking lacking = lacking_after(
        before.lacking, board, before.patterns[board], g.patterns[board]
    )
    pair_products(
        out, before.net, &before.sum, board, summed_inputs(before, board),
        inputs_of(g, lacking, board, before.viewer, before.standing >> MODE_INPUT), turn_of(g),
    )


cdef inline void outputs_after_move(
    const Accumulator* before, const Ultimate* g, int board, int heads, int32_t* out
) noexcept nogil:
    cdef Products products
    products_after_move(before, g, board, &products)
    network_outputs(out, heads, before.net, &products, before.standing >> MODE_INPUT, g.board + 1)
