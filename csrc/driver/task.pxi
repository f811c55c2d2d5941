# A task is the work on one position: what is asked, what is known, and the rounds that add to it.

cdef enum Goal:
    THE_VALUE, WHETHER_IT_WINS, WHETHER_IT_HOLDS

cdef enum:
    NO_HORIZON = WIN - SOME_WIN  # any win comes within it

cdef struct Task:
    Board board
    Goal goal
    Plies horizon       # only the wins and losses that end within so many plies are looked for
    Known known
    Score safe_score    # every safe move is worth this at least
    Estimate estimate   # its cell is a safe move, or NO_CELL until there is one
    Plies depth         # of the last estimate that finished
    int64_t proof_nodes
    int64_t blocking_nodes  # a part of those
    int64_t estimate_nodes
    bint unblockable[2]     # the opponent, or the mover, wins the game of blocking
    Numbers numbers[2]      # the latest, with the opponent attacking and with the mover

cdef struct Context:
    Team* team
    const Rules* rules
    Request request  # the team's, or a narrower one for a part of the work


cdef inline int64_t nodes_left(const Context* c) noexcept nogil:
    return c.request.nodes - team_nodes(c.team)


cdef inline bint out_of_budget(const Context* c) noexcept nogil:
    return nodes_left(c) <= 0 or must_end(c.team.workers)


cdef inline bint is_large(const Rules* rules) noexcept nogil:
    return game_has(rules, LARGE)


cdef inline Plies horizon_after(Plies horizon) noexcept nogil:
    """The same horizon, seen from one ply later."""
    return horizon if horizon == NO_HORIZON else max(horizon - 1, 0)


cdef Cell doomed_move(const Rules* rules, const Board* board) noexcept nogil:
    """Where every move loses: one that does not lose at once, and a block if there is one."""
    cdef PackedCell[MAX_CELLS] cells
    cdef Board after
    cdef Cell best = 0
    cdef int index, rank, top = -1
    for index in range(rules.legal_moves(board, cells)):
        after = after_move(rules, board, cells[index])
        rank = 2 * (rules.standing(&after) == ONGOING) + rules.wins_at(board, False, cells[index])
        if rank > top:
            best, top = cells[index], rank
    return best


cdef void open_blank_task(
    const Rules* rules, const Board* board, Plies horizon, Plies longest, Task* task
) noexcept nogil:
    ensure(0 <= horizon <= NO_HORIZON)
    memset(task, 0, sizeof(Task))
    task.board, task.horizon, task.known = board[0], horizon, nothing_known(rules, longest)
    task.safe_score, task.estimate.cell = -WIN, NO_CELL


cdef void open_task(
    const Rules* rules, const Board* board, Plies horizon, Task* task
) noexcept nogil:
    """With all that needs no search."""
    cdef PackedCell[MAX_CELLS] cells
    cdef Value result = rules.standing(board)
    cdef Score score
    if result != ONGOING:
        open_blank_task(rules, board, horizon, 0, task)
        narrow(&task.known, Bounds(result * WIN, result * WIN), NO_CELL, False)
        return
    open_blank_task(rules, board, horizon, rules.plies_left(board), task)
    cdef Cell winning = rules.winning_move(board)
    if winning != NO_CELL:
        narrow(&task.known, Bounds(WIN - 1, WIN - 1), winning, False)
    elif rules.ordered_moves(board, cells):
        narrow(&task.known, rules.static_bounds(board), cells[0], False)
        task.safe_score = task.known.bounds.lower
    else:
        score = rules.doomed_score(board)
        narrow(&task.known, Bounds(score, score), doomed_move(rules, board), False)


cdef inline bint is_over(const Task* task) noexcept nogil:
    return task.known.longest == 0


cdef inline bint is_in_sight(const Task* task, Bounds bounds) noexcept nogil:
    """Whether they prove a draw, or an end within the horizon."""
    if not has_value(bounds):
        return False
    return bounds.lower == 0 or most_plies(&task.known, bounds) <= task.horizon


cdef void consult_book(const Context* c, Task* task) noexcept nogil:
    cdef Bounds bounds
    cdef Cell cell
    if c.request.book and game_has(c.rules, BOOK) and not is_exact(task.known.bounds):
        cell = look_up(c.request.data, c.rules, &task.board, &bounds)
        if cell != NO_CELL:
            narrow(&task.known, bounds, cell, False)


cdef inline bint can_prove(const Rules* rules, const Task* task) noexcept nogil:
    """Whether the proof search can keep to the task's horizon. It counts that in empty cells, so
    each ply must use up just one, and the family's nodes must heed it."""
    return task.known.longest <= task.horizon or game_has(rules, WON_BOARDS_OPEN | LINES_WIN)


cdef inline Round bound_round(const Context* c, const Task* task, Score target) noexcept nogil:
    cdef Round job = round_of(BOUND_ROUND, c.rules, &task.board)
    job.target = target
    return job


cdef inline Round proof_round(const Context* c, const Task* task, bint attacking) noexcept nogil:
    """Whether the side to move wins within the horizon, or else whether the other does."""
    cdef Round job = round_of(PROOF_ROUND, c.rules, &task.board)
    ensure(can_prove(c.rules, task))
    job.attacking, job.spare_cells = attacking, max(task.known.longest - task.horizon, 0)
    return job


cdef void learn_from_proof(Task* task, const Round* job) noexcept nogil:
    cdef Score win = WIN - task.horizon  # the least score of a win in time
    cdef Score goal = win if job.attacking else 1 - win
    task.numbers[job.attacking] = job.numbers
    if job.numbers.phi == 0:
        ensure(job.cell != NO_CELL)
        narrow(&task.known, at_least(goal), job.cell, False)
    elif job.numbers.delta == 0:
        narrow(&task.known, at_most(goal - 1), NO_CELL, False)
        if not job.attacking and task.estimate.cell == NO_CELL:
            task.estimate.cell = job.cell  # the defence that was hardest to refute


cdef void learn_from_blocking(Task* task, const Round* job) noexcept nogil:
    if not job.blocked:
        task.unblockable[job.attacking] = job.finished
    elif job.attacking:
        narrow(&task.known, at_most(DRAWN), NO_CELL, False)
    elif job.cell == NO_CELL:  # any move holds
        narrow(&task.known, at_least(DRAWN), task.known.cell, False)
    else:
        narrow(&task.known, at_least(DRAWN), job.cell, False)


cdef void learn(Task* task, const Round* job) noexcept nogil:
    """Add what a round on this task has found, whether or not it finished."""
    if job.kind == PROOF_ROUND:
        learn_from_proof(task, job)
    elif job.kind == BLOCKING_ROUND:
        learn_from_blocking(task, job)
    elif job.kind == ESTIMATE_ROUND:
        task.depth += job.finished
        if job.cell != NO_CELL:
            task.estimate = Estimate(job.guess, job.cell)
    elif job.finished and job.score >= job.target:
        narrow(&task.known, at_least(job.score), job.cell, False)
    elif job.finished:
        narrow(&task.known, at_most(job.score), NO_CELL, False)


cdef Cell best_cell(const Task* task) noexcept nogil:
    """If the value is proven, a move that is worth the lower bound. Otherwise the likeliest."""
    cdef Bounds bounds = task.known.bounds
    if task.estimate.cell == NO_CELL or is_exact(bounds):
        return task.known.cell
    if has_value(bounds):
        # A loser takes the most stubborn defence, unless another is proven to last longer.
        return task.estimate.cell if bounds.lower == task.safe_score < 0 else task.known.cell
    # A proven draw is given up only for a move that is expected to win.
    if bounds.lower == 0 and task.estimate.score < ESTIMATE_UNIT // 4:
        return task.known.cell
    return task.estimate.cell


cdef double expected_result(Bounds bounds, Guess estimate) noexcept nogil:
    """1 and -1 are kept for what is proven."""
    cdef double result = min(max(tanh(estimate / <double>ESTIMATE_UNIT), -0.999), 0.999)
    return min(max(result, sign(bounds.lower)), sign(bounds.upper))
