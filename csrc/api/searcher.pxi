# The table, the workers and the entry points of every search, for Python.

from cpython.buffer cimport PyBUF_SIMPLE, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer

cdef enum:
    UNWATCHED_NODES = 50000  # so few take less time than anyone waits for Ctrl-C
    ALIGNMENT = 64

cdef struct Search:
    Context context
    Position position
    Report report
    Report* published  # for the watching thread, under `lock`
    int64_t published_nodes
    PyThread_type_lock lock
    Strategy* strategy
    uint64_t result


cdef inline void* aligned(void* address) noexcept nogil:
    return <void*>((<size_t>address + ALIGNMENT - 1) & ~<size_t>(ALIGNMENT - 1))


cdef Request plain_request(int64_t nodes, int depth) noexcept:
    return Request(INFINITY, nodes, depth, AUTO, False, False, False, False)


cdef void publish(Search* search) noexcept nogil:
    cdef Task* replies = search.published.replies
    PyThread_acquire_lock(search.lock, WAIT_LOCK)
    search.published[0], search.published.replies = search.report, replies
    memcpy(replies, search.report.replies, search.report.cell_count * sizeof(Task))
    search.published_nodes = team_nodes(search.context.team)
    if search.report.cell_count:
        learn_from_replies(&search.context, search.published)
    if not has_value(search.published.root.bounds):
        trace_line(&search.context, &search.published.root)
    PyThread_release_lock(search.lock)


cdef void run_search(void* argument) noexcept nogil:
    cdef Search* search = <Search*>argument
    cdef const Context* c = &search.context
    cdef Task* root = &search.report.root
    cdef Bounds traced = Bounds(0, 1)
    open_report(c, &search.position.board, &search.report)
    if c.request.algorithm != AUTO:
        textbook_report(c, &search.report)
        return
    while step_report(c, &search.report):
        # The line is traced as soon as there is a value, since a limit may end what follows.
        if has_value(root.bounds) and not has_value(traced) and is_large(c.rules):
            if is_open(c, root) or search.report.cell_count:
                trace_line(c, root)
                traced = root.bounds
        if search.published:
            publish(search)
    finish_report(c, &search.report)
    if not (
        out_of_budget(c) and root.line.length and root.line.cells[0] == best_cell(c.rules, root)
        and distance_in(root.bounds) == distance_in(traced)
    ):
        trace_line(c, root)


cdef void run_perft(void* argument) noexcept nogil:
    cdef Search* search = <Search*>argument
    cdef const Context* c = &search.context
    grant(c.team.workers, INT64_MAX)
    search.result = c.rules.count_sequences(c.team.workers, &search.position.board, c.request.depth)


cdef void run_strategy(void* argument) noexcept nogil:
    cdef Search* search = <Search*>argument
    search.result = write_strategy(search.strategy, &search.position)


cdef tuple verdict_of(Bounds bounds, int estimate):
    cdef double score = <int>(10000 * expected_result(bounds, estimate)) / 10000.0
    return value_in(bounds), distance_in(bounds), score


cdef tuple describe(const Context* c, const Report* report, int64_t nodes):
    cdef const Task* root = &report.root
    cdef int index, cell = best_cell(c.rules, root)
    cdef bytes line = root.line.cells[:root.line.length]
    if c.request.algorithm == AUTO and cell != NO_CELL and not (line and line[0] == cell):
        line = bytes([cell])
    moves = [
        (report.cells[index],) + verdict_of(
            bounds_before(report.replies[index].bounds), -report.replies[index].estimate.score
        )
        for index in range(report.cell_count)
    ]
    depth = max(root.depth, distance_in(root.bounds), len(line) if has_value(root.bounds) else 0)
    return verdict_of(root.bounds, root.estimate.score) + (line, depth, nodes, moves)


@cython.final
cdef class Network:
    cdef void* block
    cdef Weights* weights

    def __cinit__(self, bytes data not None):
        if len(data) != NETWORK_COUNT * sizeof(Weights):
            raise ValueError("the weights do not fit the networks")
        self.block = malloc(NETWORK_COUNT * sizeof(Weights) + ALIGNMENT)
        if not self.block:
            raise MemoryError()
        self.weights = <Weights*>aligned(self.block)
        memcpy(self.weights, <const char*>data, NETWORK_COUNT * sizeof(Weights))

    def __dealloc__(self):
        free(self.block)

    def outputs(self, State state not None, int network, bint mode):
        cdef const Ultimate* g = &state.position.board.ultimate
        cdef Accumulator accumulator
        cdef int32_t[HEADS] heads
        if state.position.game < ULTIMATE or not 0 <= network < NETWORK_COUNT:
            raise ValueError("there is no such network for this game")
        cdef int viewer = viewer_of(network != PLAYING_NETWORK, g.side, mode)
        accumulate(&self.weights[network], g, viewer, mode, &accumulator)
        outputs_after_move(&accumulator, g, 0, HEADS, heads)
        return heads[0], heads[1], heads[2]


@cython.final
cdef class Bytes:
    """Holds a buffer of at least `size` bytes while a search uses it."""
    cdef Py_buffer view

    def __cinit__(self, source, Py_ssize_t size, bint writable):
        PyObject_GetBuffer(source, &self.view, PyBUF_WRITABLE if writable else PyBUF_SIMPLE)
        if self.view.len < size:
            raise ValueError("a buffer is too small for the rows")

    def __dealloc__(self):
        PyBuffer_Release(&self.view)

    cdef int step(self, int64_t rows, int low, int high) except -1:
        """1 if there is an item for each row, or 0 if one serves all; each within the bounds."""
        cdef const int8_t* items = <const int8_t*>self.view.buf
        cdef Py_ssize_t index
        if self.view.len != 1 and self.view.len != rows:
            raise ValueError("a side or board is needed once, or once for each row")
        for index in range(self.view.len):
            if not low <= items[index] <= high:
                raise ValueError(f"{items[index]} is no side or board")
        return self.view.len != 1


@cython.final
cdef class Searcher:
    cdef Team team
    cdef Search search
    cdef Report snapshot
    cdef Book books[GAME_COUNT]
    cdef void* block  # the small table, then the tasks of two reports
    cdef bint busy
    cdef Network network
    cdef dict book_data
    cdef ProofLog log
    cdef Bytes log_data

    def __cinit__(self, size_t memory, int threads):
        cdef int index
        if not 1 <= threads <= MAX_THREADS or memory < SMALL_BYTES:
            raise ValueError("too little memory, or too few or too many threads")
        self.block = malloc(ALIGNMENT + SMALL_BYTES + 2 * MAX_CELLS * sizeof(Task))
        self.team.workers = <Worker*>calloc(threads, sizeof(Worker))
        self.team.shares = <Share*>calloc(threads, sizeof(Share))
        self.search.lock = PyThread_allocate_lock()
        if not (self.block and self.team.workers and self.team.shares and self.search.lock):
            raise MemoryError()
        self.team.size, self.team.table.capacity = threads, memory
        self.team.table.entries = self.team.table.small = <Entry*>aligned(self.block)
        clear_table(&self.team.table)
        self.search.report.replies = <Task*>(<char*>self.team.table.small + SMALL_BYTES)
        self.snapshot.replies = self.search.report.replies + MAX_CELLS
        for index in range(threads):
            self.team.workers[index].team = &self.team
            self.team.workers[index].table = &self.team.table
            self.team.workers[index].index = index

    def __dealloc__(self):
        if self.team.table.pages:
            munmap(self.team.table.pages, self.team.table.capacity)
        if self.search.lock:
            PyThread_free_lock(self.search.lock)
        free(self.team.workers)
        free(self.team.shares)
        free(self.block)

    cdef int require_idle(self) except -1:
        if self.busy:
            raise RuntimeError("this engine is already searching; give each thread its own")
        return 0

    def use_network(self, Network network not None):
        self.require_idle()
        self.network, self.team.weights = network, network.weights

    def use_book(self, int game, bytes records not None):
        self.require_idle()
        if rules_of(game).game >= ULTIMATE:
            raise ValueError("ultimate has no book")
        self.book_data = (self.book_data or {}) | {game: records}
        self.books[game].records = <const BookRecord*><const char*>records
        self.books[game].count = len(records) // sizeof(BookRecord)

    def log_proofs(self, buffer):
        self.require_idle()
        count = self.log.count
        self.log_data = Bytes(buffer, 0, True)
        self.log.items, self.log.count = <Solved*>self.log_data.view.buf, 0
        self.log.capacity = self.log_data.view.len // sizeof(Solved)
        self.team.workers.log = &self.log
        return count

    def prove_replies(self, int game, bytes solved not None, int effort):
        cdef const Solved* nodes = <const Solved*><const char*>solved
        cdef Ultimate g
        cdef size_t row
        if game < ULTIMATE or not self.team.workers.log:
            raise ValueError("only ultimate's proofs are logged, and after log_proofs")
        self.begin(game, plain_request(-1, -1), True)
        try:
            for row in range(len(solved) // sizeof(Solved)):
                load_sample(&g, &nodes[row].sample)
                g.by_count = game == ULTIMATE_COUNT
                log_replies(
                    self.team.workers, &g, nodes[row].sample.mode,
                    <int64_t>(effort * (nodes[row].size + 16)),
                )
        finally:
            self.end()

    def clear(self):
        self.require_idle()
        forget_searches(&self.team)

    def stop(self):
        store_relaxed(&self.team.halted, 1)

    cdef int begin(self, int game, Request request, bint searching) except -1:
        """Marks the searcher busy; the caller must call `end`."""
        cdef Table* table = &self.team.table
        cdef const Rules* rules = rules_of(game)
        self.require_idle()
        if searching and game >= ULTIMATE and self.network is None:
            raise RuntimeError("a search of ultimate needs a network")
        if searching and game != CLASSIC and not table.pages:
            table.pages = map_pages(NULL, table.capacity)
            if not table.pages:
                raise MemoryError(f"the system refused a table of {table.capacity >> 20} MiB")
        if request.nodes < 0:
            request.nodes = INT64_MAX
        if not 0 <= request.depth < MAX_PLIES:
            request.depth = MAX_PLIES
        self.search.context = Context(&self.team, rules, &self.books[game], request)
        self.search.published = NULL
        store_relaxed(&self.team.halted, 0)
        begin_search(&self.search.context)
        self.busy = True
        return 0

    cdef void end(self) noexcept:
        if self.team.helpers:
            with nogil:
                dismiss_helpers(&self.team)
        self.busy = False

    def solve(
        self, State state not None, double seconds, int64_t nodes, int depth, int algorithm,
        bint distance, bint all_moves, bint book, bint playing, tick,
    ):
        self.begin(
            state.position.game,
            Request(seconds, nodes, depth, algorithm, distance, all_moves, book, playing), True,
        )
        interrupt = None
        try:
            self.search.position = state.position
            if state.position.game == CLASSIC or 0 <= nodes <= UNWATCHED_NODES:
                with nogil:
                    run_search(&self.search)
            else:
                if tick is not None and algorithm == AUTO:
                    self.search.published, self.search.published_nodes = &self.snapshot, -1
                try:
                    run_watched(run_search, &self.search, &self.team, tick)
                except KeyboardInterrupt as error:
                    interrupt = error
            nodes = team_nodes(&self.team)
            return describe(&self.search.context, &self.search.report, nodes), interrupt
        finally:
            self.end()

    def interim(self):
        cdef Report report
        cdef Task[MAX_CELLS] replies
        cdef int64_t nodes
        if not self.search.published:
            return None
        with nogil:
            PyThread_acquire_lock(self.search.lock, WAIT_LOCK)
            report, nodes = self.snapshot, self.search.published_nodes
            memcpy(replies, report.replies, report.cell_count * sizeof(Task))
            PyThread_release_lock(self.search.lock)
        report.replies = replies
        return describe(&self.search.context, &report, nodes) if nodes >= 0 else None

    def perft(self, State state not None, int depth):
        self.begin(state.position.game, plain_request(-1, depth), False)
        try:
            self.search.position = state.position
            if depth <= 3:
                run_perft(&self.search)
            else:
                run_watched(run_perft, &self.search, &self.team, None)
            return self.search.result
        finally:
            self.end()

    def strategy(self, State state not None, int prover, bint must_win, int64_t nodes, tick):
        cdef Strategy strategy
        memset(&strategy, 0, sizeof(Strategy))
        strategy.context = &self.search.context
        strategy.prover, strategy.must_win = prover, must_win
        self.begin(state.position.game, plain_request(nodes, -1), True)
        try:
            self.search.position, self.search.strategy = state.position, &strategy
            run_watched(run_strategy, &self.search, &self.team, tick)
            if self.search.result == FALSE_CLAIM:
                raise ValueError("the claim is false")
            if self.search.result == OUT_OF_MEMORY:
                raise MemoryError("the strategy does not fit in memory")
            if self.search.result == OVER_BUDGET:
                return None
            return strategy.data[:strategy.size] if strategy.size else b""
        finally:
            self.end()
            free(strategy.data)
            free(strategy.branches)

    def solve_rows(
        self, int game, marks, sides, boards, double seconds, int64_t nodes, int depth,
        bint distance, bint book, out, move_values,
    ):
        cdef Rows rows
        cdef int cells = rules_of(game).cells
        cdef bint tabled = game == CLASSIC and book
        cdef Bytes answers = Bytes(out, 0, True)
        rows.count, rows.out = answers.view.len // 4, <int8_t*>answers.view.buf
        if not rows.count:
            return
        cdef Bytes items = Bytes(marks, rows.count * cells, False)
        cdef Bytes side_items = Bytes(sides, 1, False), board_items = Bytes(boards, 1, False)
        cdef Bytes values
        rows.marks, rows.wide = items.view.buf, items.view.len == 8 * rows.count * cells
        rows.sides = <int8_t*>side_items.view.buf
        rows.side_step = side_items.step(rows.count, INFER_SIDE, 1)
        rows.boards = <int8_t*>board_items.view.buf
        rows.board_step = board_items.step(rows.count, NO_BOARD_GIVEN, 8)
        rows.move_values = NULL
        if move_values is not None:
            values = Bytes(move_values, rows.count * cells, True)
            rows.move_values = <int8_t*>values.view.buf
            memset(rows.move_values, UNKNOWN, rows.count * cells)
        if tabled:
            table_classic()
        self.begin(game, Request(
            seconds, nodes, depth, AUTO, distance, move_values is not None, book, False
        ), True)
        try:
            rows.context, rows.report = &self.search.context, &self.search.report
            if tabled and rows.count * (1 if move_values is None else 64) <= 1 << 22:
                with nogil:
                    look_up_rows(&rows)
            else:
                run_watched(look_up_rows if tabled else search_rows, &rows, &self.team, None)
        finally:
            self.end()
