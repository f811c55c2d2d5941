# The last word on the best move.
#
# The proof search takes any move that keeps the value. Of the moves that are proven to be as good,
# a block comes first; or in play, the move that gives the opponent the most chances to go wrong.


cdef Bounds try_move(
    const Context* c, const Task* root, Cell cell, Goal goal, Plies horizon
) noexcept nogil:
    """The move's bounds, after a search for the opponent's `goal`. The horizon counts the move."""
    cdef Board after = after_move(c.rules, &root.board, cell)
    cdef Context value_only = c[0]
    cdef Task reply
    open_task(c.rules, &after, horizon_after(horizon), &reply)
    value_only.request.distance, reply.goal = False, goal
    while wants_proof(&value_only, &reply) and not out_of_budget(c):
        step(&value_only, &reply)
    return bounds_before(reply.known.bounds)


cdef void prefer(const Context* c, Task* root, Cell cell) noexcept nogil:
    """Make `cell` the best move, if it can be proven to keep the position's win or draw."""
    cdef Bounds worth, bounds = root.known.bounds
    ensure(bounds.lower >= 0)
    if bounds.lower > 0:
        worth = try_move(c, root, cell, WHETHER_IT_HOLDS, surest_end(bounds))
    else:
        worth = try_move(c, root, cell, WHETHER_IT_WINS, root.horizon)
    narrow(&root.known, at_least(worth.lower), cell, True)


cdef void shun_quick_loss(const Context* c, Task* root) noexcept nogil:
    """The playing search prunes by guesswork, so its move may lose sooner than need be."""
    cdef Score lower = root.known.bounds.lower
    cdef Cell cell = best_cell(root)
    ensure(not has_value(root.known.bounds))
    if cell == root.known.cell or lower == root.safe_score:
        return
    cdef Plies survived = min(WIN + lower - 1, root.horizon)
    if try_move(c, root, cell, WHETHER_IT_WINS, survived).upper < lower:
        root.estimate.cell = root.known.cell


cdef void break_ties(const Context* c, Task* root) noexcept nogil:
    cdef PackedCell[MAX_CELLS] cells
    cdef Bounds bounds = root.known.bounds
    cdef Cell chosen = best_cell(root)
    cdef int index
    ensure(is_in_sight(root, bounds))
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
