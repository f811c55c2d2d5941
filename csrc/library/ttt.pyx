# The engine's face for C. ttt.h documents it, and path.c takes each function by its name in quotes.

include "../engine.pxi"

include "draw.pxi"
include "text.pxi"
include "structs.pxi"

cdef enum:
    SOLVING_SECONDS = 10
    CHOOSING_SECONDS = 1
    KNOWN_FLAGS = 15

cdef extern from "library/path.h":
    ctypedef struct ttt_engine

cdef struct Handle:
    Engine* engine
    uint64_t busy  # a lock on the rest
    ttt_progress progress
    void* context
    Data data      # of the game being searched
    double start   # of that search
    int judged_count  # the moves that it has left in the engine
    const char* cause  # of a refused position or move, or NULL
    char error[2 * TEXT_BYTES]


cdef int take(Handle* h) noexcept nogil:
    """If it succeeds, `finish` or `refuse` must follow."""
    if not h:
        return TTT_BAD_ARGUMENT
    if not try_lock(&h.busy):
        return TTT_BUSY
    h.error[0], h.cause = 0, NULL
    return TTT_OK


cdef int finish(Handle* h, Status status) noexcept nogil:
    if not h.error[0]:
        snprintf(h.error, TEXT_BYTES, "%s", status_text(status))
    unlock(&h.busy)
    if status == BAD_POSITION:
        return TTT_BAD_POSITION
    return TTT_OK if status == OK else TTT_BAD_MOVE if status == BAD_MOVE else TTT_NO_MEMORY


cdef int refuse(Handle* h, const char* why) noexcept nogil:
    """With NULL, the reason is already written."""
    if why:
        snprintf(h.error, TEXT_BYTES, "%s", why)
    unlock(&h.busy)
    return TTT_BAD_ARGUMENT


cdef const char* way_out(const Refusal* refusal) noexcept nogil:
    """The library has no options for reading, so the text itself must settle a doubt."""
    if has_cause(refusal, "needs-board"):
        return ": end with :SIDE:BOARD (1-9, or - for any)"
    if not refusal.option:
        return ""
    if strcmp(refusal.option, "game") == 0:
        return "; begin with the game's name and a colon"
    if strcmp(refusal.option, "notation") == 0:
        return "; give each move by its name, as in B2, 2B2 or 5-5"
    if strcmp(refusal.option, "order") == 0:
        return "; write the boards on one line, or the picture on nine"
    return "; write the cells as X, O and dots"


cdef int refuse_input(Handle* h, const Refusal* refusal, Status status) noexcept nogil:
    snprintf(h.error, sizeof(h.error), "%s%s", refusal.reason, way_out(refusal))
    h.cause = refusal.cause
    return finish(h, status)


cdef const char* fault_in(const ttt_limits* limits) noexcept nogil:
    cdef int index
    if not limits:
        return NULL
    if limits.nodes < 0 or limits.depth < 0 or not limits.seconds >= 0:
        return "a limit must be a number, 0 or more"
    for index in range(8):
        if limits.reserved[index] != 0 or limits.flags > KNOWN_FLAGS:
            return "the limits have a flag or a reserved field that this version does not know"
    return NULL


cdef Request request_for(
    Handle* h, const Rules* rules, const ttt_limits* limits, double seconds
) noexcept nogil:
    cdef Request request = limited_request(seconds, -1, -1)
    cdef const Embedded* file = ttt_embedded
    if limits:
        request = limited_request(
            limits.seconds if limits.seconds else INFINITY, limits.nodes if limits.nodes else -1,
            limits.depth if limits.depth else -1,
        )
    while rules.data_name and file.name:
        if not strcmp(file.name, rules.data_name):
            h.data, request.data = Data(file.start, file.size, NULL), &h.data
        file += 1
    h.start, h.judged_count = monotonic_seconds(), 0
    return request


cdef bint report_progress(void* context, const Answer* news) noexcept nogil:
    cdef Handle* h = <Handle*>context
    cdef ttt_answer answer
    if not news:
        return False
    export_answer(h.engine.context.rules, news, monotonic_seconds() - h.start, &answer)
    return h.progress(h.context, &answer) != 0


cdef ttt_engine* open_handle "open_handle"(int memory_mib, int threads) noexcept nogil:
    cdef uint64_t memory = <uint64_t>max(memory_mib, 0) << 20
    cdef Handle* h = <Handle*>calloc(1, sizeof(Handle))
    if h and (memory > machine_bytes() or open_engine(memory, threads, &h.engine) != OK):
        free(h)
        return NULL
    return <ttt_engine*>h


cdef void close_handle "close_handle"(ttt_engine* engine) noexcept nogil:
    if engine:
        close_engine((<Handle*>engine).engine)
        free(engine)


cdef const char* last_error "last_error"(ttt_engine* engine) noexcept nogil:
    cdef Handle* h = <Handle*>engine
    if not h:
        return "there is no engine: it needs 1 to 256 threads, and from 1 MiB to what is free"
    return status_text(BUSY) if load_acquire(&h.busy) else <const char*>h.error


cdef const char* last_cause "last_cause"(ttt_engine* engine) noexcept nogil:
    cdef Handle* h = <Handle*>engine
    if not h or load_acquire(&h.busy) != 0 or not h.cause:
        return ""
    return h.cause


cdef int solve_text "solve_text"(
    ttt_engine* engine, const char* text, const ttt_limits* limits, ttt_answer* out
) noexcept nogil:
    cdef Handle* h = <Handle*>engine
    cdef Hints hints = no_hints()
    cdef Refusal unread
    cdef Position p
    cdef Answer answer
    cdef int refusal = take(h), flags = limits.flags if limits else 0
    if refusal:
        return refusal
    if not text or not out:
        return refuse(h, "the position and the answer must not be NULL")
    if fault_in(limits):
        return refuse(h, fault_in(limits))
    if not read_position(text, &hints, &p, &unread):
        return refuse_input(h, &unread, BAD_POSITION)
    cdef Request request = request_for(h, p.rules, limits, SOLVING_SECONDS)
    request.all_moves, request.distance = flags & TTT_ALL_MOVES != 0, flags & TTT_DISTANCE != 0
    request.book, request.playing = flags & TTT_NO_BOOK == 0, flags & TTT_PLAYING != 0
    if h.progress:
        request.watcher, request.context, request.wants_news = report_progress, h, True
    answer.moves = NULL
    cdef Status status = solve(h.engine, &p, &request, &answer)
    if status == OK:
        h.judged_count = answer.move_count
        export_answer(p.rules, &answer, monotonic_seconds() - h.start, out)
    return finish(h, status)


cdef int judged_move "judged_move"(
    ttt_engine* engine, int rank, ttt_move_value* out
) noexcept nogil:
    cdef Handle* h = <Handle*>engine
    cdef int refusal = take(h)
    if refusal:
        return refusal
    if not out or not 0 <= rank < h.judged_count:
        return refuse(h, "the move must not be NULL, and its rank must be below judged_count")
    export_move(h.engine.context.rules, &h.engine.report.answers[rank], out)
    return finish(h, OK)


cdef int play_narrow "play_narrow"(
    ttt_engine* engine, const char* text, const char* moves, ttt_position* out
) noexcept nogil:
    return play_text(engine, text, moves, out, TTT_MAX_CELLS)


cdef int play_wide "play_wide"(
    ttt_engine* engine, const char* text, const char* moves, ttt_wide_position* out
) noexcept nogil:
    return play_text(engine, text, moves, out, MAX_CELLS)


cdef int play_text(
    ttt_engine* engine, const char* text, const char* moves, Described* out, int most_cells
) noexcept nogil:
    cdef Handle* h = <Handle*>engine
    cdef Hints hints = no_hints()
    cdef Refusal unread
    cdef Position p
    cdef int refusal = take(h)
    if refusal:
        return refusal
    if not text or not out:
        return refuse(h, "the position and the result must not be NULL")
    if not read_position(text, &hints, &p, &unread):
        return refuse_input(h, &unread, BAD_POSITION)
    if p.rules.cells > most_cells:
        return refuse(h, "this board has too many cells for ttt_play: call ttt_play_wide")
    cdef Line played
    played.length = 0
    if moves != NULL and not play_text_moves(&p, moves, NO_NOTATION, NO_ORDER, &played, &unread):
        return refuse_input(h, &unread, BAD_MOVE)
    export_position(&p, out)
    return finish(h, OK)


cdef int choose_text "choose_text"(
    ttt_engine* engine, const char* text, const char* player, uint64_t seed,
    const ttt_limits* limits, char* move,
) noexcept nogil:
    cdef Handle* h = <Handle*>engine
    cdef Hints hints = no_hints()
    cdef Refusal unread
    cdef Position p
    cdef int cell, refusal = take(h)
    if refusal:
        return refusal
    if not text or not player or not move:
        return refuse(h, "the position, the player and the move must not be NULL")
    cdef int style = player_at(find_player(player, "", h.error)).style
    if not style or fault_in(limits):
        return refuse(h, fault_in(limits))
    if not read_position(text, &hints, &p, &unread):
        return refuse_input(h, &unread, BAD_POSITION)
    cdef Request request = request_for(h, p.rules, limits, CHOOSING_SECONDS)
    cdef Status status = choose_cell(h.engine, &p, style, seed, request, &cell)
    if status == OK:
        move[0] = 0
        if cell != NO_CELL:
            write_move(p.rules, cell, move)
    return finish(h, status)


cdef int watch_searches "watch_searches"(
    ttt_engine* engine, ttt_progress progress, void* context
) noexcept nogil:
    cdef Handle* h = <Handle*>engine
    cdef int refusal = take(h)
    if refusal:
        return refusal
    h.progress, h.context = progress, context
    return finish(h, OK)


cdef void cancel_search "cancel_search"(ttt_engine* engine) noexcept nogil:
    if engine:
        stop_engine((<Handle*>engine).engine)


cdef int clear_handle "clear_handle"(ttt_engine* engine) noexcept nogil:
    cdef Handle* h = <Handle*>engine
    cdef int refusal = take(h)
    return refusal if refusal else finish(h, clear_engine(h.engine))


cdef const char* game_name "game_name"(int index) noexcept nogil:
    return <const char*>GAME_ROWS[index].name if 0 <= index < game_count() else NULL


cdef const char* player_name "player_name"(int index) noexcept nogil:
    return player_at(index).name
