# Where the network expects a proof of a node or two, ultimate's proof search first tries a plain
# depth-first search. That needs neither the table nor the network, which are half of a node's time.

cdef enum:
    TINY_PROOF = 3  # a first number below this is worth the try

cdef struct TinySearch:
    Worker* worker
    Children* listed  # room for one list of moves at a time
    int nodes


cdef Value settle_tiny(
    TinySearch* s, const Ultimate* g, bint attacking, Ultimate* positions, Cell* cell
) noexcept nogil:
    """WON if the mover reaches its goal, by `cell`; LOST if not; ONGOING if TINY_NODES cannot tell.
    `positions` has room for the children on the path."""
    cdef PackedCell[TINY_NODES] cells, order
    cdef int[TINY_NODES] ranks
    cdef Value reply
    cdef Cell ignored
    cdef int index, rank
    if not list_children(g, attacking, s.listed, positions):
        cell[0] = s.listed.success
        return WON
    cdef int count = s.listed.count
    if s.nodes + count > TINY_NODES:
        return ONGOING
    s.nodes += count
    for index in range(count):
        if must_stop(s.worker):
            return ONGOING
        cells[index] = s.listed.items[index].cell
        rank = s.worker.proof_history[attacking][cells[index]]
        rank += 3 * ultimate_merit(g, cells[index])
        insert_by_rank(order, ranks, index, index, rank)
    for index in range(count):
        reply = settle_tiny(s, &positions[order[index]], not attacking, positions + count, &ignored)
        if reply == ONGOING:
            return ONGOING
        if reply == LOST:
            cell[0] = cells[order[index]]
            return WON
    return LOST


cdef inline bint is_settled_as_tiny(
    Worker* w, const Ultimate* g, const Child* node, bint attacking, Children* children
) noexcept nogil:
    """If so, `children` has the move that succeeds, or else none at all."""
    cdef TinySearch search = TinySearch(w, children, 0)
    cdef Cell cell = NO_CELL
    if node.worth or min(node.numbers.phi, node.numbers.delta) >= TINY_PROOF:
        return False
    cdef Value result = settle_tiny(&search, g, attacking, w.positions, &cell)
    children.count, children.success = 0, cell
    if result != ONGOING:
        children.size = 1 + search.nodes // 2  # about half of those listed are part of the proof
    return result != ONGOING
