# The engine and its searches, for Python.

from cpython.exc cimport PyErr_CheckSignals


@cython.final
cdef class Call:
    """One request, with the Python objects that it needs and the error that may end it."""
    cdef Request request
    cdef GameData data
    cdef double start
    cdef object progress
    cdef State state  # with `moves`, for the answers of `solve`
    cdef tuple moves
    cdef object cancel
    cdef object error

    def __cinit__(self, Searcher searcher, int game, tuple limits, bint book, cancel=None):
        cdef const Rules* rules = require_rules(game)
        seconds, nodes, depth = limits
        self.start = monotonic_seconds()
        self.request = limited_request(seconds, nodes, depth)
        self.request.book, self.request.watcher, self.request.context = book, watch, <void*>self
        if searcher is not None and needs_data(rules, book):
            self.data = <GameData?>searcher.load(rules.data_name.decode())
            self.request.data = &self.data.data
            self.request.seconds -= monotonic_seconds() - self.start
        self.cancel = cancel
        if cancel is not None and cancel.is_set():
            self.request.nodes = 0

    cdef dict describe(self, const Answer* answer):
        cdef Builder builder = Builder(self.state, self.moves)
        cdef double seconds = monotonic_seconds() - self.start
        add_answer(&builder.writer, answer, self.request.all_moves, seconds)
        return builder.built()

    cdef int finish(self, Status status) except -1:
        error, self.error = self.error, None
        if error is not None:
            raise error
        return require_ok(status)


cdef bint watch(void* context, const Answer* news) noexcept with gil:
    """Lets Ctrl-C, `progress` and `cancel` in. An error ends the search, and waits for `finish`."""
    cdef Call call = <Call>context
    try:
        PyErr_CheckSignals()
        if news:
            call.progress(call.describe(news))
        return call.cancel is not None and call.cancel.is_set()
    except BaseException as error:
        call.error = error
        return True


def table_revisions():
    return KEY_REVISION, bytes([payload_revision(about) for about in range(ABOUT_NUMBERS)])


def players():
    cdef int index = 0
    found = {}
    while player_at(index).name:
        found[player_at(index).name.decode()] = index, searches(player_at(index).style)
        index += 1
    return found


def players_in_words():
    cdef char[TEXT_BYTES] text
    list_players(text, TEXT_BYTES)
    return text.decode()


def player_named(str name, str skill):
    cdef char[TEXT_BYTES] why
    # A zero byte would end the text early.
    name_bytes = name.replace("\0", "?").encode(errors="replace")
    skill_bytes = skill.replace("\0", "?").encode(errors="replace")
    cdef int index = find_player(name_bytes, skill_bytes, why)
    if index == NO_PLAYER:
        raise ValueError(why.decode())
    return player_at(index).name.decode()


def choices(State state not None, int player, Searcher searcher, tuple limits, cancel):
    cdef Choices found
    cdef Status status
    cdef int style = player_at(player).style
    cdef Engine* engine = NULL if searcher is None else searcher.engine
    if not style or searches(style) and not engine:
        raise ValueError("there is no such player, or it needs a searcher")
    cdef Call call = Call(searcher, state.game, limits, style == BEST, cancel)
    with nogil:
        status = list_choices(engine, &state.position, style, call.request, &found)
    call.finish(status)
    weights = [weight for weight in found.weights[:found.count]] if found.weighted else None
    return tuple_of(found.cells, found.count), weights


@cython.final
cdef class Searcher:
    cdef Engine* engine
    cdef object load

    def __cinit__(self, size_t memory, int threads, load):
        require_ok(open_engine(memory, threads, &self.engine))
        self.load = load

    def __dealloc__(self):
        if self.engine:
            close_engine(self.engine)

    @property
    def nodes(self):
        return team_nodes(&self.engine.team)

    def clear(self):
        require_ok(clear_engine(self.engine))

    def stop(self):
        stop_engine(self.engine)

    def solve(
        self, State state not None, tuple moves not None, tuple limits, Algorithm algorithm=AUTO,
        bint distance=False, bint all_moves=False, bint book=False, bint playing=False,
        progress=None, cancel=None,
    ):
        cdef Answer answer
        cdef Status status
        cdef Call call = Call(self, state.position.rules.number, limits, book, cancel)
        cdef Request* request = &call.request
        request.algorithm, request.distance, request.all_moves = algorithm, distance, all_moves
        request.playing, request.wants_news, call.progress = playing, progress is not None, progress
        call.state, call.moves = state, moves
        # Its own, since another thread may have the engine before these are read.
        cdef bytearray room = bytearray(all_moves * state.position.rules.cells * sizeof(MoveAnswer))
        answer.moves = <MoveAnswer*><char*>room
        with nogil:
            status = solve(self.engine, &state.position, request, &answer)
        if progress is not None and isinstance(call.error, KeyboardInterrupt):
            progress(call.describe(&answer))
        call.finish(status)
        return call.describe(&answer)

    def review(
        self, State state not None, tuple moves not None, tuple cells not None, tuple limits,
        bint book, cancel,
    ):
        cdef bytearray room = bytearray(len(cells) * sizeof(MoveReview))
        cdef MoveReview* reviews = <MoveReview*><char*>room
        cdef Line played
        cdef Status status
        cdef State reached = state
        played.length = 0
        for cell in cells:
            reached = reached.play(cell)
            played.cells[played.length] = cell
            played.length += 1
        cdef Call call = Call(self, state.game, limits, book, cancel)
        with nogil:
            status = review(self.engine, &state.position, &played, &call.request, reviews)
        call.finish(status)
        cdef Builder builder = Builder(state, moves)
        add_move_reviews(&builder.writer, &state.position, &played, reviews)
        return builder.built()["moves"]

    def puzzle(self, State state not None, int win_in, int64_t seed, tuple limits, cancel):
        cdef Puzzle found
        cdef Status status
        cdef Call call = Call(self, state.game, limits, False, cancel)
        if win_in < 1:
            raise ValueError("a win takes a move")
        with nogil:
            status = find_puzzle(self.engine, &state.position, win_in, seed, &call.request, &found)
        call.finish(status)
        if not found.solution.length:
            return None
        return state_of(found.position), tuple_of(found.solution.cells, found.solution.length)

    def decide(self, State state not None, bint must_win, tuple limits):
        cdef Task task
        cdef Status status
        cdef Call call = Call(self, state.game, limits, False)
        with nogil:
            status = decide(self.engine, &state.position, &call.request, must_win, &task)
        call.finish(OK if status == OVER_BUDGET else status)
        if status != OK:
            return None, task.numbers[must_win].phi, task.numbers[must_win].delta
        if task.known.bounds.lower >= must_win:
            return True, 0.0, INFINITY
        return False, INFINITY, 0.0

    def table_state(self):
        cdef const Table* table = &self.engine.team.table
        return table.buckets * BUCKET_BYTES, table.age, table.inherited + self.nodes

    def table_part(self, size_t size, size_t start, size_t count):
        cdef const Table* table = &self.engine.team.table
        cdef const char* entries = <const char*>table.pages
        if size == SMALL_BYTES:
            entries = <const char*>table.small
        if not entries or not start <= size <= table.capacity:
            raise ValueError("that is no part of the table")
        return entries[start:start + min(count, size - start)]

    def restore_table(self, size_t size, uint8_t age, int64_t nodes, parts):
        cdef Table* table = &self.engine.team.table
        cdef size_t filled = 0
        cdef bytes part
        if size % BUCKET_BYTES or not SMALL_BYTES <= size <= table.capacity or nodes < 0:
            return False
        if size > SMALL_BYTES:
            require_ok(OK if has_pages(table) else NO_MEMORY)
            table.entries, table.buckets = <Entry*>table.pages, size // BUCKET_BYTES
        table.age, table.inherited = age, nodes
        for part in parts:
            if filled + len(part) > size:
                return False
            memcpy(<char*>table.entries + filled, <const char*>part, len(part))
            filled += len(part)
        return filled == size

    def perft(self, State state not None, int depth):
        cdef uint64_t leaves = 0
        cdef Status status
        cdef Call call = Call(None, state.game, (INFINITY, -1, depth), False)
        with nogil:
            status = perft(self.engine, &state.position, &call.request, &leaves)
        call.finish(status)
        return leaves

    def strategy(self, State state not None, int prover, bint must_win, tuple limits, cancel):
        cdef Data found
        cdef Status status
        cdef Call call = Call(self, state.game, limits, False, cancel)
        with nogil:
            status = find_strategy(
                self.engine, &state.position, call.request, prover, must_win, &found
            )
        try:
            call.finish(OK if status == OVER_BUDGET else status)
            return (<const char*>found.start)[:found.size] if status == OK else None
        finally:
            if status == OK:
                close_data(&found)
