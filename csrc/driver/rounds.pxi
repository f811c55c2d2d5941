# A round is one search of one position, on a budget of nodes, by one or all of the workers.

cdef enum RoundKind:
    BOUND_ROUND, PROOF_ROUND, BLOCKING_ROUND, ESTIMATE_ROUND

cdef enum:
    MAX_THREADS = 256

cdef struct Round:
    RoundKind kind
    const Rules* rules
    const Board* board
    # The question. Each field names the kinds that have it.
    Score target     # bound: whether the score is this at least
    bint attacking   # proof, blocking: whether it is the side to move that tries to win
    int spare_cells  # proof: as in Team
    Plies depth      # estimate
    Guess expected   # estimate
    # The answer.
    bint finished    # the rest holds in full
    Cell cell
    Score score      # bound: a lower bound if it reaches the target, and else an upper bound
    Numbers numbers  # proof
    bint blocked     # blocking
    Guess guess      # estimate

cdef enum:
    WAIT, WORK, LEAVE

cdef struct Share:
    Thread thread
    uint64_t order  # atomic; the helper sets it back to WAIT when it has done its part
    Worker* worker
    Round round


cdef inline int64_t team_nodes(const Team* team) noexcept nogil:
    cdef int64_t total = 0
    cdef int index
    for index in range(team.size):
        total += load_relaxed(<const uint64_t*>&team.workers[index].nodes)
    return total


cdef inline int64_t team_threshold(const Rules* rules) noexcept nogil:
    """A search of fewer nodes would not repay starting the threads."""
    return 2000 if game_has(rules, NETWORK) else 20000


cdef inline Round round_of(RoundKind kind, const Rules* rules, const Board* board) noexcept nogil:
    cdef Round job
    memset(&job, 0, sizeof(Round))
    job.kind, job.rules, job.board = kind, rules, board
    job.cell, job.numbers = NO_CELL, Numbers(1, 1)
    return job


cdef inline void grant(Worker* w, int64_t nodes) noexcept nogil:
    w.stopped = False
    w.next_poll = w.nodes
    w.last_node = w.nodes + min(nodes, INT64_MAX - w.nodes)


cdef void work_on_blocking(Worker* w, Round* job) noexcept nogil:
    cdef PackedCell[SET_CELLS] cells
    cdef Hopes hopes
    if job.rules.open_hopes(job.board, job.attacking, &hopes, cells):
        job.blocked = block_root(w, job.rules.field, &hopes, job.attacking, &job.cell)
    if job.cell != NO_CELL:
        job.cell = cells[job.cell]
    job.finished = job.blocked or not w.stopped


cdef void work_share(Share* share) noexcept nogil:
    cdef Worker* w = share.worker
    cdef Round* job = &share.round
    cdef const Rules* rules = job.rules
    cdef Estimate estimate
    if job.kind == BOUND_ROUND:
        job.score = rules.bound_root(w, job.board, job.target, &job.cell)
        job.finished = not w.stopped
    elif job.kind == PROOF_ROUND:
        job.numbers = rules.prove_root(w, job.board, job.attacking, &job.cell)
        job.finished = is_solved(job.numbers)
    elif job.kind == BLOCKING_ROUND:
        work_on_blocking(w, job)
    else:
        # Half of the helpers run a ply ahead, to fill the table for the next iteration.
        estimate = rules.estimate_root(w, job.board, job.depth + (w.index & 1), job.expected)
        job.guess, job.cell, job.finished = estimate.score, estimate.cell, not w.stopped
    store_relaxed(&w.team.round_over, 1)


cdef void* serve_rounds(void* argument) noexcept nogil:
    cdef Share* share = <Share*>argument
    while await_change(&share.order, WAIT) == WORK:
        work_share(share)
        store_release(&share.order, WAIT)
    return NULL


cdef void start_helpers(Team* team) noexcept nogil:
    """They stay for the rest of the search. If the system refuses one, the others carry on."""
    cdef Share* share
    while team.helpers + 1 < team.size:
        share = &team.shares[team.helpers + 1]
        share.order = WAIT
        if not start_thread(&share.thread, serve_rounds, share):
            return
        team.helpers += 1


cdef void dismiss_helpers(Team* team) noexcept nogil:
    cdef int index
    for index in range(1, team.helpers + 1):
        store_release(&team.shares[index].order, LEAVE)
    for index in range(1, team.helpers + 1):
        join_thread(&team.shares[index].thread)
    team.helpers = 0


cdef void run_round(Team* team, Round* job, int64_t nodes, bint together) noexcept nogil:
    """The round ends when one worker finishes or runs out of its part of `nodes`."""
    cdef Share* shares = team.shares
    cdef uint64_t game = team.game
    cdef int index
    ensure(team.active == 1)
    # A proof that must spare cells is about another game, and so has other keys.
    team.spare_cells, team.game = job.spare_cells, game | (<uint64_t>job.spare_cells << 36)
    if together and nodes >= team_threshold(job.rules):
        start_helpers(team)
        team.active = team.helpers + 1
    for index in range(team.active):
        shares[index].worker, shares[index].round = &team.workers[index], job[0]
        grant(&team.workers[index], nodes // team.active)
    for index in range(1, team.active):
        store_release(&shares[index].order, WORK)
    work_share(&shares[0])
    job[0] = shares[0].round
    for index in range(1, team.active):
        await_change(&shares[index].order, WORK)
        if shares[index].round.finished and not job.finished:
            job[0] = shares[index].round
    team.active, team.round_over, team.spare_cells, team.game = 1, 0, 0, game
