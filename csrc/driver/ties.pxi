# The proof search takes any move that keeps the value. Of the moves that are proven to be as good,
# a block comes first; or in play, the move that gives the opponent the most chances to go wrong.


cdef void prefer(const Context* c, Task* root, Cell cell) noexcept nogil:
    """Make `cell` the best move, if it can be proven to keep the position's win or draw."""
    cdef Board after = after_move(c.rules, &root.board, cell)
    cdef Context value_only = c[0]
    cdef Task reply
    cdef Plies horizon = min(root.horizon, surest_end(root.known.bounds))
    ensure(root.known.bounds.lower >= 0)
    open_task(c.rules, &after, horizon_after(horizon), &reply)
    value_only.request.distance = False
    reply.goal = WHETHER_IT_HOLDS if root.known.bounds.lower > 0 else WHETHER_IT_WINS
    while wants_proof(&value_only, &reply) and not out_of_budget(c):
        step(&value_only, &reply)
    narrow(&root.known, at_least(bounds_before(reply.known.bounds).lower), cell, True)


cdef void break_ties(const Context* c, Task* root) noexcept nogil:
    cdef PackedCell[MAX_CELLS] cells
    cdef Bounds bounds = root.known.bounds
    cdef Cell chosen = best_cell(root)
    cdef int index
    ensure(has_value(bounds))
    # Where a loss has a distance, or a win needs no search, the blocks have had their turn.
    if is_over(root) or bounds.lower == WIN - 1 or (is_exact(bounds) and bounds.lower < 0):
        return
    if c.rules.wins_at(&root.board, False, chosen):
        return
    for index in range(c.rules.ordered_moves(&root.board, cells)):
        if not c.rules.wins_at(&root.board, False, cells[index]):
            break
        if bounds.upper < 0:
            root.estimate.cell = cells[index]
            return
        prefer(c, root, cells[index])
        if root.known.cell != chosen:
            return
    if c.request.playing and bounds.upper == 0 and root.estimate.cell not in (NO_CELL, chosen):
        prefer(c, root, root.estimate.cell)
