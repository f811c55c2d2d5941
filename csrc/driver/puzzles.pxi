# Puzzles: positions in which exactly one move wins within so many of the winner's own moves, and
# none wins sooner. They are looked for along random games, and only alpha-beta's proofs accept one.

cdef enum:
    # The nodes that one position may take, for each move of the win. A harder one is passed over.
    NODES_PER_WINNING_MOVE = 100000
    NODES_PER_TRY = 64  # what a position counts for beside its searches, so that every hunt ends

cdef struct Puzzle:
    Position position
    int win_in
    Line solution  # empty if there is no puzzle


cdef inline Score least_win(const Rules* rules, int moves) noexcept nogil:
    """The score of the slowest win in so many moves. The loser may be the one to end the game."""
    return WIN - (2 * moves - game_has(rules, ONLY_LINES_WIN))


cdef bint settle_score(const Context* c, Task* task, Score target) noexcept nogil:
    """Find on which side of `target` the score lies. False if the budget ran out."""
    while task.known.bounds.lower < target <= task.known.bounds.upper:
        if out_of_budget(c):
            return False
        run_for(c, task, bound_round(c, task, target), nodes_left(c), &task.proof_nodes)
    return True


cdef bint is_proven_below(const Context* c, Task* task, Score target) noexcept nogil:
    return settle_score(c, task, target) and task.known.bounds.upper < target


cdef bint is_proven_to_reach(const Context* c, Task* task, Score target) noexcept nogil:
    return settle_score(c, task, target) and task.known.bounds.lower >= target


cdef bint try_puzzle(const Context* c, Puzzle* puzzle) noexcept nogil:
    """Whether its position is proven to be one. If so, it gets its solution."""
    cdef const Board* board = &puzzle.position.board
    cdef PackedCell[MAX_CELLS] cells
    cdef Score in_time = least_win(c.rules, puzzle.win_in)
    cdef Variation solution
    cdef Task root, reply
    cdef Board after
    cdef int index
    open_task(c.rules, board, NO_HORIZON, &root)
    if is_over(&root) or not is_proven_below(c, &root, least_win(c.rules, puzzle.win_in - 1)):
        return False
    if not is_proven_to_reach(c, &root, in_time):
        return False
    for index in range(c.rules.legal_moves(board, cells)):
        if cells[index] != root.known.cell:
            after = after_move(c.rules, board, cells[index])
            open_task(c.rules, &after, NO_HORIZON, &reply)
            if not is_proven_to_reach(c, &reply, score_after(in_time) + 1):
                return False
    if not settle_score(c, &root, root.known.bounds.upper) or not is_exact(root.known.bounds):
        return False
    trace_line(c, board[0], root.known.cell, root.known.bounds, 0, &solution)
    if solution.line.length != WIN - root.known.bounds.lower:
        return False
    puzzle.solution = solution.line
    return True


cdef void hunt(const Context* c, uint64_t seed, Puzzle* puzzle) noexcept nogil:
    """Plays random games from the puzzle's position, until one passes a puzzle or the budget ends.

    Both sides play safe moves, but for a win in one, which needs a mistake. A position with only
    one such move makes a dull puzzle, and is passed over."""
    cdef Position start = puzzle.position
    cdef Position* p = &puzzle.position
    cdef Context narrower = c[0]
    cdef int64_t allowance = NODES_PER_WINNING_MOVE * puzzle.win_in
    cdef uint64_t state = scramble(seed)
    cdef CellList moves
    while not out_of_budget(c):
        c.team.workers[0].nodes += NODES_PER_TRY
        if puzzle.win_in == 1:
            moves.count = list_moves(p, moves.cells)
        else:
            list_safe_moves(p, &moves)
        narrower.request.nodes = team_nodes(c.team) + min(allowance, nodes_left(c))
        if moves.count > 1 and try_puzzle(&narrower, puzzle):
            return
        state += 1
        if moves.count:
            p[0] = position_after(p, moves.cells[scramble(state) % moves.count])
        else:
            p[0] = start


cdef Status find_puzzle(
    Engine* engine, const Position* p, int win_in, int64_t seed, const Request* request,
    Puzzle* puzzle,
) noexcept nogil:
    """One in a random game from `p`; or with a negative seed, `p` itself if it is one."""
    ensure(win_in > 0)
    puzzle.position, puzzle.win_in, puzzle.solution.length = p[0], win_in, 0
    if win_in > (p.rules.cells + 1) // 2:
        return OK
    cdef Status status = claim(engine, p.rules, request, True)
    if status != OK:
        return status
    if seed < 0:
        try_puzzle(&engine.context, puzzle)
    else:
        hunt(&engine.context, seed, puzzle)
    release(engine)
    return OK
