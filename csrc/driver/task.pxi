# A task is all that is known of one position. Each step runs one round and adds to it, so it is a
# sound answer whenever the search ends.

# What a task is to find out.
cdef enum:
    THE_VALUE, WHETHER_IT_WINS, WHETHER_IT_HOLDS

cdef struct Task:
    Board board
    int goal
    Bounds bounds      # proven; 1 and -1 stand for a win and a loss of unknown distance
    int proven_cell    # keeps bounds.lower
    Estimate estimate  # the cell is NO_CELL until there is one
    int depth          # of the last estimate that finished
    int64_t proof_nodes
    int64_t blocking_nodes  # a part of those
    int64_t estimate_nodes
    bint unblockable[2]     # the opponent, or the mover, wins the game of blocking
    Numbers numbers[2]      # the latest, with the opponent attacking and with the mover
    Line line
    int traced  # how much was known when the line was traced

cdef struct Context:
    Team* team
    const Rules* rules
    Request request  # the team's, or a narrower one for a part of the work

cdef enum:
    FIRST_SLICE = 2048
    ENDGAME_PLIES = 42  # from here, a network's search for a move also tries to prove
    SHORT_WIN = 3  # the plies within which wins are looked for before a proof search

# The nodes that go to proving for each 8 that go to estimating.
cdef enum:
    PROVING_TO_SOLVE = 384
    PROVING_TO_PLAY = 64
    PROVING_IN_ENDGAME = 1
    PROVING_OUT_OF_REACH = 1

cdef enum:
    NODES_PER_NUMBER = 5  # hardly any proof takes fewer for each unit of its proof number

# The nodes that go to the game of blocking for each 8 that go to the proof search. Lines of five or
# more can mostly be blocked; with shorter ones, the attempt mostly fails, and slowly.
cdef enum:
    BLOCKING_SHORT_LINES = 1
    BLOCKING_LONG_LINES = 64


cdef inline int64_t nodes_left(const Context* c) noexcept nogil:
    return c.request.nodes - team_nodes(c.team)


cdef inline bint out_of_budget(const Context* c) noexcept nogil:
    return nodes_left(c) <= 0 or must_end(c.team.workers)


cdef inline bint has_value(Bounds bounds) noexcept nogil:
    return sign(bounds.lower) == sign(bounds.upper)


cdef inline int value_in(Bounds bounds) noexcept nogil:
    return sign(bounds.lower) if has_value(bounds) else UNKNOWN


cdef inline int distance_in(Bounds bounds) noexcept nogil:
    return WIN - abs(bounds.lower) if bounds.lower == bounds.upper != 0 else -1


cdef inline bint is_large(const Rules* rules) noexcept nogil:
    return game_has(rules, LARGE)


cdef inline Bounds in_question(const Task* task) noexcept nogil:
    """The bounds, without the part that the goal does not ask about."""
    cdef Bounds bounds = task.bounds
    if task.goal == WHETHER_IT_WINS:
        bounds.lower = max(bounds.lower, min(bounds.upper, 0))
    elif task.goal == WHETHER_IT_HOLDS:
        bounds.upper = min(bounds.upper, max(bounds.lower, 0))
    return bounds


cdef int doomed_move(const Rules* rules, const Board* board) noexcept nogil:
    """Where every move loses: one that does not lose at once, and a block if there is one."""
    cdef uint8_t[MAX_CELLS] cells
    cdef Board after
    cdef int index, rank, best = 0, top = -1
    for index in range(rules.legal_moves(board, cells)):
        after = after_move(rules, board, cells[index])
        rank = 2 * (rules.standing(&after) == ONGOING) + rules.wins_at(board, False, cells[index])
        if rank > top:
            best, top = cells[index], rank
    return best


cdef void open_task(const Rules* rules, const Board* board, Task* task) noexcept nogil:
    """Fill in what needs no search."""
    cdef uint8_t[MAX_CELLS] cells
    cdef int result = rules.standing(board)
    memset(task, 0, sizeof(Task))
    task.board, task.estimate.cell, task.proven_cell = board[0], NO_CELL, NO_CELL
    if result != ONGOING:
        task.bounds = Bounds(result * WIN, result * WIN)
        return
    task.proven_cell = rules.winning_move(board)
    if task.proven_cell != NO_CELL:
        task.bounds = Bounds(WIN - 1, WIN - 1)
    elif rules.ordered_moves(board, cells):
        task.bounds, task.proven_cell = rules.static_bounds(board), cells[0]
    else:
        task.bounds.lower = task.bounds.upper = rules.doomed_score(board)
        task.proven_cell = doomed_move(rules, board)


cdef void consult_book(const Context* c, Task* task) noexcept nogil:
    cdef Bounds bounds
    cdef int cell
    if c.request.book and game_has(c.rules, BOOK) and task.bounds.lower < task.bounds.upper:
        cell = look_up(c.request.data, c.rules, &task.board, &bounds)
        if cell != NO_CELL:
            raise_lower(task, bounds.lower, cell)
            task.bounds.upper = min(task.bounds.upper, bounds.upper)


cdef inline void raise_lower(Task* task, int score, int cell) noexcept nogil:
    if score > task.bounds.lower:
        task.bounds.lower, task.proven_cell = score, cell


cdef inline int next_plies(Bounds bounds) noexcept nogil:
    """The distance of the nearest end that is still possible."""
    return WIN - max(bounds.upper, -bounds.lower)


cdef inline int next_target(Bounds bounds) noexcept nogil:
    """Iterative deepening on proven scores: ask about that nearest end."""
    if bounds.upper > 0 and bounds.upper >= -bounds.lower:
        return bounds.upper
    return bounds.lower + 1


cdef bint wants_proof(const Context* c, const Task* task) noexcept nogil:
    cdef Bounds bounds = in_question(task)
    if bounds.lower == bounds.upper:
        return False
    if is_large(c.rules) and has_value(bounds) and not c.request.distance:
        return False
    return (
        c.rules.plies_left(&task.board) <= c.request.depth
        or next_plies(bounds) <= c.request.depth
    )


cdef bint wants_estimate(const Context* c, const Task* task) noexcept nogil:
    cdef Bounds bounds = in_question(task)
    if bounds.lower == bounds.upper:
        return False
    # A player who is lost goes on looking for the longest resistance.
    if has_value(bounds) and not (c.request.playing and bounds.upper < 0):
        return False
    if abs(task.estimate.score) > MATE_BOUND and task.depth > MATE - abs(task.estimate.score) + 8:
        return False
    return task.depth < min(c.request.depth, c.rules.plies_left(&task.board) + 8, MAX_CELLS)


cdef void run_for(const Context* c, Round* job, int64_t nodes, int64_t* spent) noexcept nogil:
    cdef int64_t before = team_nodes(c.team)
    cdef int64_t stored = before + c.team.table.inherited
    cdef size_t wanted = stored // 2 if is_large(c.rules) else 0
    # Searches that store little gain from touching few pages.
    if game_has(c.rules, STORES_MUCH) and not c.request.playing:
        wanted = 4 * stored
    fit_table(c.team, stored, wanted)
    run_round(c.team, job, min(nodes, nodes_left(c)), spent[0] >= team_threshold(c.rules))
    spent[0] += max(1, team_nodes(c.team) - before)


cdef void step_bounds(const Context* c, Task* task, int64_t nodes) noexcept nogil:
    cdef Round job = round_of(BOUND_ROUND, c.rules, &task.board, next_target(in_question(task)))
    run_for(c, &job, nodes, &task.proof_nodes)
    if job.finished and job.score >= job.goal:
        raise_lower(task, job.score, job.cell)
    elif job.finished:
        task.bounds.upper = job.score


cdef bint step_blocking(const Context* c, Task* task, int64_t nodes) noexcept nogil:
    """Try to show that a side can be blocked. False if that has failed, or has had its share."""
    cdef Bounds bounds = in_question(task)
    cdef bint attacking = bounds.upper > 0 and not task.unblockable[True]
    cdef int64_t before = task.proof_nodes
    if not attacking and (bounds.lower >= 0 or task.unblockable[False]):
        return False
    cdef bint long_lines = c.rules.field.length >= 5
    cdef int share = BLOCKING_LONG_LINES if long_lines else BLOCKING_SHORT_LINES
    if 8 * task.blocking_nodes > share * (before - task.blocking_nodes):
        return False
    cdef Round job = round_of(BLOCKING_ROUND, c.rules, &task.board, attacking)
    run_for(c, &job, nodes, &task.proof_nodes)
    task.blocking_nodes += task.proof_nodes - before
    if not job.score:
        task.unblockable[attacking] = job.finished
    elif attacking:
        task.bounds.upper = DRAWN
    else:
        raise_lower(task, DRAWN, task.proven_cell if job.cell == NO_CELL else job.cell)
    return True


cdef inline bint proves_to_a_depth(const Rules* rules) noexcept nogil:
    """A horizon counts empty cells, so each ply must use up just one, and nodes must heed it."""
    return game_has(rules, WON_BOARDS_OPEN | LINES_WIN)


cdef void step_proof(const Context* c, Task* task, int64_t nodes) noexcept nogil:
    """Work on whichever side's win looks cheaper to prove: that alone would give the value."""
    cdef Bounds bounds = in_question(task)
    cdef int horizon = max(c.rules.plies_left(&task.board) - c.request.depth, 0)
    cdef int win = WIN - c.request.depth if horizon else WON  # the least score that counts as one
    cdef bint attacking = bounds.upper >= win and (
        bounds.lower > -win or task.numbers[True].phi <= task.numbers[False].delta
    )
    if plays_blocking(c.rules) and step_blocking(c, task, nodes):
        return
    cdef Round job = round_of(PROOF_ROUND, c.rules, &task.board, attacking)
    job.horizon = horizon
    run_for(c, &job, nodes, &task.proof_nodes)
    task.numbers[attacking] = job.numbers
    if job.finished and job.numbers.phi == 0:
        raise_lower(task, win if attacking else 1 - win, job.cell)
    elif job.finished:
        task.bounds.upper = win - 1 if attacking else -win
        if not attacking and job.cell != NO_CELL and task.estimate.cell == NO_CELL:
            task.estimate.cell = job.cell


cdef void step_estimate(const Context* c, Task* task) noexcept nogil:
    cdef Round job = round_of(ESTIMATE_ROUND, c.rules, &task.board, task.depth + 1)
    job.score = task.estimate.score
    run_for(c, &job, INT64_MAX, &task.estimate_nodes)
    task.depth += job.finished
    if job.cell != NO_CELL:
        task.estimate = Estimate(job.score, job.cell)


cdef double nodes_in_reach(const Context* c) noexcept nogil:
    """Those that the limits leave, at the speed so far."""
    cdef double seconds_left = c.team.deadline - monotonic_seconds()
    if c.request.seconds == INFINITY:
        return nodes_left(c) if c.request.nodes < INT64_MAX else INFINITY
    cdef double speed = team_nodes(c.team) / max(c.request.seconds - seconds_left, 1e-6)
    return min(nodes_left(c), speed * seconds_left)


cdef bint is_out_of_reach(const Context* c, const Task* task) noexcept nogil:
    """By the network's proof numbers, even the cheapest question cannot be settled in time."""
    cdef float least = INFINITY
    cdef int attacking
    for attacking in range(2):
        if not is_solved(task.numbers[attacking]):
            least = min(least, task.numbers[attacking].phi, task.numbers[attacking].delta)
    return least < INFINITY and least * NODES_PER_NUMBER > nodes_in_reach(c)


cdef int proof_share(const Context* c, const Task* task) noexcept nogil:
    if c.request.playing and game_has(c.rules, NETWORK):
        return PROVING_IN_ENDGAME if c.rules.plies_left(&task.board) <= ENDGAME_PLIES else 0
    if game_has(c.rules, NETWORK) and is_out_of_reach(c, task):
        return PROVING_OUT_OF_REACH
    return PROVING_TO_PLAY if c.request.playing else PROVING_TO_SOLVE


cdef void step(const Context* c, Task* task) noexcept nogil:
    """One round for a task that still wants a proof or an estimate."""
    cdef int64_t nodes = max(FIRST_SLICE, task.proof_nodes // 4)
    cdef int64_t allowance = proof_share(c, task) * task.estimate_nodes // 8
    cdef Bounds bounds = in_question(task)
    # The first slice comes before any estimate, since it solves most small positions outright.
    if not task.depth:
        allowance = min(c.request.nodes // 2, FIRST_SLICE)
        if c.request.all_moves and not game_has(c.rules, TINY) or not proof_share(c, task):
            allowance = 0
    if wants_estimate(c, task):
        if task.proof_nodes >= allowance or not wants_proof(c, task):
            step_estimate(c, task)
            return
        if not task.depth:
            nodes = allowance - task.proof_nodes
    if (
        is_large(c.rules) and not has_value(bounds) and next_plies(bounds) > SHORT_WIN
        and (c.rules.plies_left(&task.board) <= c.request.depth or proves_to_a_depth(c.rules))
    ):
        step_proof(c, task, nodes)
    else:
        step_bounds(c, task, nodes)


cdef inline bint is_open(const Context* c, const Task* task) noexcept nogil:
    return wants_proof(c, task) or wants_estimate(c, task)


cdef int best_cell(const Rules* rules, const Task* task) noexcept nogil:
    """A move that keeps the value, if that is proven; otherwise the likeliest."""
    cdef Bounds bounds = task.bounds
    if bounds.lower == bounds.upper or bounds.lower > 0 or task.estimate.cell == NO_CELL:
        return task.proven_cell
    # A proven draw is given up only for a move that is expected to win.
    if bounds.lower == 0 and task.estimate.score < ESTIMATE_UNIT // 4:
        return task.proven_cell
    return task.estimate.cell


cdef double expected_result(Bounds bounds, int estimate) noexcept nogil:
    """1 and -1 are kept for what is proven."""
    cdef double result = min(max(tanh(estimate / <double>ESTIMATE_UNIT), -0.999), 0.999)
    return min(max(result, sign(bounds.lower)), sign(bounds.upper))
