# One thread's state, and how threads learn that they must stop or keep apart.

cdef enum:
    POLL_NODES = 256
    DEEPEST_ESTIMATE = 81  # plies
    TINY_NODES = 16  # see ultimate/tiny.pxi
    FORECASTS = 1 << 12
    CORRECTION_SLOTS = 1 << 15

cdef struct Worker
cdef struct Team
cdef struct Share
cdef struct Child
cdef struct Surveyor

cdef struct Team:
    Table table
    Request request
    Margins margins
    Worker* workers
    Share* shares      # one for each worker
    int helpers        # the threads that this search has started
    int size           # the workers that there are
    int active         # those at work in this round
    uint64_t game      # its tag, which keeps its keys apart from other games'
    int spare_cells    # in this round of proof, a win must leave so many cells empty
    double deadline
    double next_tick   # when the first worker next calls `tick`
    void (*tick)(Team*) noexcept nogil
    uint64_t halted      # atomic: the whole search must end
    uint64_t round_over  # atomic: one worker has finished the task that all share
    uint64_t forecasts[FORECASTS]  # atomic: see proof/jobs.pxi

cdef struct Worker:
    Team* team
    Table* table
    int index
    bint stopped        # from then on scores are void; only the proof search still stores
    int64_t nodes       # atomic: progress reports add up every worker's
    int64_t next_poll
    int64_t aged_at     # the first worker's nodes when it last aged the table
    int64_t last_node   # where this round's budget ends
    int16_t history[2][MAX_CELLS]        # how often each move cut the estimating search short
    PackedCell killers[DEEPEST_ESTIMATE + 3][9]  # the last that did, by ply and part of the board
    int16_t proof_history[2][NARROW_CELLS]  # whether each has lately given proofs, by goal
    Key keys[MAX_PLIES]            # the path from the root
    uint64_t trail[MAX_PLIES]      # atomic: the same in one word each, for other workers to read
    int64_t job_end      # where the proof search must hand its node back
    int64_t next_review  # when it next looks over the shared nodes above it
    Plies turning_ply    # the one that it is on its way back to, or MAX_PLIES
    bint has_turned      # it has done so since its last job
    # Ultimate's children while a node is expanded. In each frame, they would fill a small stack.
    Ultimate positions[NARROW_CELLS + TINY_NODES]
    Products products[NARROW_CELLS]
    Child* children      # those of the proof search's path: see children_at
    Surveyor* surveyor   # NULL until a wide board is searched
    void* surveyor_block  # holds it, aligned
    bint has_corrections
    int16_t corrections[CORRECTION_SLOTS]  # kept between searches, like the table
    uint8_t padding[2 * CACHE_LINE]  # keeps the next worker's busy fields off our cache lines


cdef inline const Weights* networks_of(const Worker* w) noexcept nogil:
    return <const Weights*>w.team.request.data.start


cdef inline bint must_end(Worker* w) noexcept nogil:
    """The first worker is the caller's own thread, so it is the one that answers to the caller."""
    cdef Team* team = w.team
    cdef double now = monotonic_seconds()
    if w.index == 0 and now >= team.next_tick:
        team.tick(team)
    return load_relaxed(&team.halted) or now >= team.deadline


cdef bint check_limits(Worker* w) noexcept nogil:
    cdef uint64_t since_ageing = (w.nodes - w.aged_at) * w.team.active
    if w.index == 0 and since_ageing > AGE_NODES * w.table.buckets:
        w.aged_at = w.nodes
        grow_older(w.table, 1)
    if w.nodes >= w.last_node or load_relaxed(&w.team.round_over) or must_end(w):
        w.stopped = True
    else:
        w.next_poll = min(w.nodes + POLL_NODES, w.last_node)
    return w.stopped


cdef inline bint must_stop(Worker* w) noexcept nogil:
    """Counts one node, unless a limit has been reached."""
    if w.nodes >= w.next_poll and check_limits(w):
        return True
    store_relaxed(<uint64_t*>&w.nodes, w.nodes + 1)
    return False


cdef inline void enter(Worker* w, Plies ply, Key key) noexcept nogil:
    ensure(0 <= ply < MAX_PLIES)
    w.keys[ply] = key
    store_relaxed(&w.trail[ply], key.check)


cdef inline void leave(Worker* w, Plies ply) noexcept nogil:
    store_relaxed(&w.trail[ply], 0)


cdef inline int others_at(const Worker* w, Plies ply, Key key) noexcept nogil:
    """How many other workers are inside this node. It steers the search and proves nothing."""
    cdef int index, count = 0
    for index in range(w.team.active):
        if index != w.index:
            count += load_relaxed(&w.team.workers[index].trail[ply]) == key.check
    return count


cdef inline void sort_moves(PackedCell* cells, int count, const int16_t* merits) noexcept nogil:
    """Highest merit first, then lowest cell. A move's place is the number of better ones, which
    vector code counts faster than a sort can mispredict its branches."""
    cdef int32_t[MAX_CELLS + 8] ranks
    cdef int index, other, place
    for index in range(count):
        ranks[index] = merits[cells[index]] * CELL_CODES + (CELL_CODES - 1 - cells[index])
    for index in range(8):
        ranks[count + index] = -(1 << 30)
    for index in range(count):
        place = 0
        for other in range((count + 7) & ~7):
            place += ranks[other] > ranks[index]
        cells[place] = CELL_CODES - 1 - (ranks[index] & (CELL_CODES - 1))


cdef inline void insert_by_rank(
    PackedCell* cells, int* ranks, int count, Cell cell, int rank
) noexcept nogil:
    """Add a move to the `count` that are already in order, highest rank first."""
    while count and ranks[count - 1] < rank:
        cells[count], ranks[count] = cells[count - 1], ranks[count - 1]
        count -= 1
    cells[count], ranks[count] = cell, rank
