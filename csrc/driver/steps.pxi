# Which round a task gets next, and how many nodes it may take.

cdef enum:
    FIRST_SLICE = 2048
    ENDGAME_PLIES = 42  # from here, a network's search for a move also tries to prove
    SHORT_WIN = 3  # the plies within which wins are looked for before a proof search

# The nodes that go to proving for each 8 that go to estimating.
cdef enum:
    PROVING_TO_SOLVE = 384
    PROVING_TO_PLAY = 64
    PROVING_IN_WIDE_PLAY = 2  # where the search for a move does much proving of its own
    PROVING_IN_ENDGAME = 1
    PROVING_OUT_OF_REACH = 1

cdef enum:
    NODES_PER_NUMBER = 5  # hardly any proof takes fewer for each unit of its proof number

# The nodes that go to the game of blocking for each 8 that go to the proof search. Lines of five or
# more can mostly be blocked; with shorter ones, the attempt mostly fails, and slowly.
cdef enum:
    BLOCKING_SHORT_LINES = 1
    BLOCKING_LONG_LINES = 64


cdef inline Bounds in_question(const Task* task) noexcept nogil:
    """The bounds, without the part that the goal does not ask about."""
    cdef Bounds bounds = task.known.bounds
    if task.goal == WHETHER_IT_WINS:
        bounds.lower = max(bounds.lower, min(bounds.upper, 0))
    elif task.goal == WHETHER_IT_HOLDS:
        bounds.upper = min(bounds.upper, max(bounds.lower, 0))
    return bounds


cdef inline bint is_answered(const Task* task) noexcept nogil:
    """Whether only a distance is left to find. A win past the horizon is no answer, since there may
    be a quicker one."""
    cdef Bounds bounds = in_question(task)
    return is_exact(bounds) or is_in_sight(task, bounds)


cdef inline Score next_target(Bounds bounds) noexcept nogil:
    """Iterative deepening on proven scores: ask about the nearest end that is still possible."""
    if bounds.upper > 0 and bounds.upper >= -bounds.lower:
        return bounds.upper
    return bounds.lower + 1


cdef bint wants_proof(const Context* c, const Task* task) noexcept nogil:
    cdef Bounds bounds = in_question(task)
    if is_exact(bounds):
        return False
    if is_large(c.rules) and is_answered(task) and not c.request.distance:
        return False
    return nearest_end(bounds) <= task.horizon


cdef bint wants_estimate(const Context* c, const Task* task) noexcept nogil:
    cdef Bounds bounds = in_question(task)
    if is_exact(bounds):
        return False
    # A player who is lost goes on looking for the longest resistance.
    if has_value(bounds) and not (c.request.playing and bounds.upper < 0):
        return False
    if abs(task.estimate.score) > MATE_BOUND and task.depth > MATE - abs(task.estimate.score) + 8:
        return False
    return task.depth < min(c.request.depth, task.known.longest + 8, DEEPEST_ESTIMATE)


cdef void run_for(
    const Context* c, Task* task, Round job, int64_t nodes, int64_t* spent
) noexcept nogil:
    cdef int64_t before = team_nodes(c.team)
    cdef int64_t stored = before + c.team.table.inherited
    cdef size_t wanted = stored // 2 if is_large(c.rules) else 0
    # Searches that store little gain from touching few pages.
    if game_has(c.rules, STORES_MUCH) and not c.request.playing:
        wanted = 4 * stored
    fit_table(c.team, stored, wanted)
    run_round(c.team, &job, min(nodes, nodes_left(c)), spent[0] >= team_threshold(c.rules))
    spent[0] += max(1, team_nodes(c.team) - before)
    learn(task, &job)


cdef void step_bounds(const Context* c, Task* task, int64_t nodes) noexcept nogil:
    cdef Round job = bound_round(c, task, next_target(in_question(task)))
    run_for(c, task, job, nodes, &task.proof_nodes)


cdef bint step_blocking(const Context* c, Task* task, int64_t nodes) noexcept nogil:
    """Try to show that a side can be blocked. False if that has failed, or has had its share."""
    cdef Bounds bounds = in_question(task)
    cdef Round job = round_of(BLOCKING_ROUND, c.rules, &task.board)
    cdef int64_t before = task.proof_nodes
    cdef bint has_long_lines = line_at(c.rules, 0).length >= 5
    cdef int share = BLOCKING_LONG_LINES if has_long_lines else BLOCKING_SHORT_LINES
    job.attacking = bounds.upper > 0 and not task.unblockable[True]
    if not job.attacking and (bounds.lower >= 0 or task.unblockable[False]):
        return False
    if 8 * task.blocking_nodes > share * (before - task.blocking_nodes):
        return False
    run_for(c, task, job, nodes, &task.proof_nodes)
    task.blocking_nodes += task.proof_nodes - before
    return True


cdef void step_proof(const Context* c, Task* task, int64_t nodes) noexcept nogil:
    """Work on whichever side's win looks cheaper to prove: that alone would give the value."""
    cdef Bounds bounds = in_question(task)
    cdef bint may_win = bounds.upper >= WIN - task.horizon
    cdef bint may_lose = bounds.lower <= task.horizon - WIN
    cdef bint attacking = may_win
    ensure(may_win or may_lose)
    if may_win and may_lose:
        attacking = task.numbers[True].phi <= task.numbers[False].delta
    if not (plays_blocking(c.rules) and step_blocking(c, task, nodes)):
        run_for(c, task, proof_round(c, task, attacking), nodes, &task.proof_nodes)


cdef void step_estimate(const Context* c, Task* task) noexcept nogil:
    cdef Round job = round_of(ESTIMATE_ROUND, c.rules, &task.board)
    job.depth, job.expected = task.depth + 1, task.estimate.score
    run_for(c, task, job, INT64_MAX, &task.estimate_nodes)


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
        return PROVING_IN_ENDGAME if task.known.longest <= ENDGAME_PLIES else 0
    if game_has(c.rules, NETWORK) and is_out_of_reach(c, task):
        return PROVING_OUT_OF_REACH
    if c.request.playing and game_has(c.rules, SEQUENCES_FORCE):
        return PROVING_IN_WIDE_PLAY
    return PROVING_TO_PLAY if c.request.playing else PROVING_TO_SOLVE


cdef void step(const Context* c, Task* task) noexcept nogil:
    """One round."""
    cdef int64_t nodes = max(FIRST_SLICE, task.proof_nodes // 4)
    cdef int64_t allowance = proof_share(c, task) * task.estimate_nodes // 8
    ensure(is_open(c, task))
    # The first slice comes before any estimate, since it solves most small positions outright.
    if not task.depth:
        allowance = min(c.request.nodes // 2, FIRST_SLICE)
        if (c.request.all_moves and not game_has(c.rules, TINY)) or not proof_share(c, task):
            allowance = 0
    if wants_estimate(c, task):
        if task.proof_nodes >= allowance or not wants_proof(c, task):
            step_estimate(c, task)
            return
        if not task.depth:
            nodes = allowance - task.proof_nodes
    if (
        is_large(c.rules) and can_prove(c.rules, task) and not is_answered(task)
        and nearest_end(in_question(task)) > SHORT_WIN
    ):
        step_proof(c, task, nodes)
    else:
        step_bounds(c, task, nodes)


cdef inline bint is_open(const Context* c, const Task* task) noexcept nogil:
    return wants_proof(c, task) or wants_estimate(c, task)
