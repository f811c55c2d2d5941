# An engine's life: opening, one search at a time, and closing. The faces call nothing below this.

# In milliseconds.
cdef enum:
    SHORTEST_TICK = 4
    LONGEST_TICK = 100
    HEARTBEAT = 500  # an answer that has not changed is news again after this long

cdef enum:
    # For each part of its time that a search waits for its watcher, it works this many. A Python
    # watcher may have to wait for the GIL.
    WORK_PER_WAIT = 16

cdef struct Engine:
    Team team  # first, so that `tick` can find the engine
    Context context
    Report report
    bint reporting  # `report` is that of a search whose request wants news
    Answer news     # the last that the watcher was given
    double news_time
    void* block     # the small table
    int room_cells  # the size of the largest board that `room` suits
    void* room      # see make_room_for
    void* crew      # holds the workers, which must be aligned
    uint64_t busy   # a lock


cdef const char* status_text(Status status) noexcept nogil:
    if status == BAD_RESOURCES:
        return "too little memory, or too few or too many threads"
    if status == BAD_DATA:
        return "the game's book or network is missing or has the wrong size"
    if status == NO_MEMORY:
        return "the system refused the memory"
    if status == BUSY:
        return "this engine is already searching; give each thread its own"
    if status == OVER_BUDGET:
        return "a limit came first"
    return "the claim is false" if status == FALSE_CLAIM else ""


cdef Status open_engine(size_t memory, int threads, Engine** opened) noexcept nogil:
    """`memory` is the most bytes that the table may grow to."""
    cdef int index
    if not 1 <= threads <= MAX_THREADS or memory < SMALL_BYTES:
        return BAD_RESOURCES
    cdef Engine* engine = <Engine*>calloc(1, sizeof(Engine))
    if not engine:
        return NO_MEMORY
    cdef Team* team = &engine.team
    engine.block = malloc(ALIGNMENT + SMALL_BYTES)
    engine.crew = calloc(1, ALIGNMENT + threads * sizeof(Worker))
    team.shares = <Share*>calloc(threads, sizeof(Share))
    if not (engine.block and engine.crew and team.shares):
        close_engine(engine)
        return NO_MEMORY
    team.workers = <Worker*>aligned(engine.crew)
    team.size, team.tick, team.table.capacity = threads, tick, memory
    team.table.entries = team.table.small = <Entry*>aligned(engine.block)
    clear_table(&team.table)
    use_tuned_margins(&team.margins)
    for index in range(threads):
        team.workers[index].team, team.workers[index].table = team, &team.table
        team.workers[index].index = index
    opened[0] = engine
    return OK


cdef void close_engine(Engine* engine) noexcept nogil:
    cdef int index
    for index in range(engine.team.size):
        free(engine.team.workers[index].surveyor_block)
    free(engine.room)
    if engine.team.table.pages:
        unmap_pages(engine.team.table.pages, engine.team.table.capacity)
    free(engine.crew)
    free(engine.team.shares)
    free(engine.block)
    free(engine)


cdef void forget_searches(Team* team) noexcept nogil:
    cdef Worker* w
    cdef int index
    clear_table(&team.table)
    for index in range(team.size):
        w = &team.workers[index]
        if w.has_corrections:
            memset(w.corrections, 0, sizeof(w.corrections))
            w.has_corrections = False


cdef Status clear_engine(Engine* engine) noexcept nogil:
    if not try_lock(&engine.busy):
        return BUSY
    forget_searches(&engine.team)
    unlock(&engine.busy)
    return OK


cdef void stop_engine(Engine* engine) noexcept nogil:
    """From any thread: end the search in progress as a limit would."""
    store_relaxed(&engine.team.halted, 1)


cdef const Answer* fresh_news(Engine* engine, double now) noexcept nogil:
    cdef Answer answer
    answer.moves = engine.report.answers
    write_interim_answer(
        &engine.context, &engine.report, engine.report.moves + engine.room_cells, &answer
    )
    if says_the_same(&answer, &engine.news) and now < engine.news_time + HEARTBEAT / 1000.0:
        return NULL
    engine.news, engine.news_time = answer, now
    return &engine.news


cdef void tick(Team* team) noexcept nogil:
    cdef Engine* engine = <Engine*>team
    cdef double before = monotonic_seconds()
    cdef const Answer* news = fresh_news(engine, before) if engine.reporting else NULL
    if team.request.watcher(team.request.context, news):
        stop_engine(engine)
        team.next_tick = INFINITY
        return
    cdef double after = monotonic_seconds(), pause = 1000 * WORK_PER_WAIT * (after - before)
    team.next_tick = after + min(max(pause, SHORTEST_TICK), LONGEST_TICK) / 1000.0


cdef bint has_pages(Table* table) noexcept nogil:
    if not table.pages:
        table.pages = map_pages(table.capacity)
    return table.pages != NULL


cdef bint make_room_for(Engine* engine, int cells) noexcept nogil:
    """What grows with the board: the report's moves, a copy of them for news, their answers, and
    each worker's children. So an engine for a small game is quick to open."""
    cdef size_t children = (cells + 1) * cells
    cdef int index
    cdef void* room = malloc(
        cells * (2 * sizeof(RootMove) + sizeof(MoveAnswer))
        + engine.team.size * children * sizeof(Child)
    )
    if not room:
        return False
    free(engine.room)
    engine.room, engine.room_cells, engine.report.moves = room, cells, <RootMove*>room
    engine.report.answers = <MoveAnswer*>(engine.report.moves + 2 * cells)
    cdef Child* first = <Child*>(engine.report.answers + cells)
    for index in range(engine.team.size):
        engine.team.workers[index].children = first + index * children
    return True


cdef bint has_memory_for(Engine* engine, const Rules* rules) noexcept nogil:
    cdef Worker* w
    cdef int index
    for index in range(engine.team.size):
        w = &engine.team.workers[index]
        if rules.expanse and not w.surveyor:
            w.surveyor_block = calloc(1, ALIGNMENT + sizeof(Surveyor))
            if not w.surveyor_block:
                return False
            w.surveyor = <Surveyor*>aligned(w.surveyor_block)
    if rules.cells > engine.room_cells and not make_room_for(engine, rules.cells):
        return False
    return game_has(rules, TINY) or has_pages(&engine.team.table)


cdef Status claim(
    Engine* engine, const Rules* rules, const Request* request, bint searching
) noexcept nogil:
    """Take the engine for one piece of work. If that succeeds, `release` must follow."""
    cdef Team* team = &engine.team
    if searching and needs_data(rules, request.book) and not data_fits(rules, request.data):
        return BAD_DATA
    if not try_lock(&engine.busy):
        return BUSY
    if searching and not has_memory_for(engine, rules):
        unlock(&engine.busy)
        return NO_MEMORY
    engine.context, engine.reporting = Context(team, rules, request[0]), False
    team.game, team.request = game_tag(rules.number), request[0]
    team.next_tick = monotonic_seconds() + SHORTEST_TICK / 1000.0 if request.watcher else INFINITY
    store_relaxed(&team.halted, 0)
    begin_search(&engine.context)
    return OK


cdef void begin_search(const Context* c) noexcept nogil:
    """Start the clock and the count of nodes. Work of several searches calls it again for each."""
    cdef Team* team = c.team
    cdef Worker* w
    cdef int index
    team.active, team.deadline = 1, monotonic_seconds() + c.request.seconds
    grow_older(&team.table, SEARCH_AGE)
    for index in range(team.size):
        w = &team.workers[index]
        w.nodes = w.aged_at = 0
        memset(w.history, 0, sizeof(w.history))
        memset(w.killers, 0xFF, sizeof(w.killers))
        memset(w.proof_history, 0, sizeof(w.proof_history))
        if w.surveyor:
            forget_sequences(w.surveyor)


cdef void release(Engine* engine) noexcept nogil:
    dismiss_helpers(&engine.team)
    unlock(&engine.busy)


cdef Status solve(
    Engine* engine, const Position* p, const Request* request, Answer* answer
) noexcept nogil:
    """If `answer.moves` is NULL, they are kept in the engine, and last until its next search."""
    cdef Status status = claim(engine, p.rules, request, True)
    if status != OK:
        return status
    if not answer.moves:
        answer.moves = engine.report.answers
    engine.reporting, engine.news_time = request.wants_news and request.algorithm == AUTO, -INFINITY
    work_with_line(&engine.context, &p.board, &engine.report)
    write_answer(&engine.context, &engine.report, answer)
    release(engine)
    return OK


cdef Status perft(
    Engine* engine, const Position* p, const Request* request, uint64_t* leaves
) noexcept nogil:
    """To the request's depth."""
    cdef Worker* w = engine.team.workers
    cdef Status status = claim(engine, p.rules, request, False)
    if status != OK:
        return status
    grant(w, INT64_MAX)
    leaves[0] = p.rules.count_sequences(w, &p.board, request.depth)
    status = OVER_BUDGET if w.stopped else OK
    release(engine)
    return status


cdef Status decide(
    Engine* engine, const Position* p, const Request* request, bint must_win, Task* task
) noexcept nogil:
    """Whether the side to move wins, or else whether it holds."""
    cdef Status status = claim(engine, p.rules, request, True)
    if status != OK:
        return status
    status = OK if settle(&engine.context, &p.board, must_win, task) else OVER_BUDGET
    release(engine)
    return status


cdef Status find_strategy(
    Engine* engine, const Position* p, Request request, int prover, bint must_win, Data* found
) noexcept nogil:
    """If it succeeds, the caller must close `found`."""
    cdef Strategy strategy
    cdef Status status = claim(engine, p.rules, &request, True)
    if status != OK:
        return status
    memset(&strategy, 0, sizeof(Strategy))
    strategy.context, strategy.prover, strategy.must_win = &engine.context, prover, must_win
    status = write_strategy(&strategy, p)
    release(engine)
    free(strategy.branches)
    found[0] = Data(strategy.data, strategy.size, strategy.data)
    if status != OK:
        close_data(found)
    return status
