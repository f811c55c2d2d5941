# The engine's face for WebAssembly, which js/src/kernel.js calls. An instance has one engine,
# one position and one player. A function that refuses returns NULL, and `refusal` then says why;
# otherwise it returns JSON, which lasts until the next call.

include "../engine.pxi"

include "draw.pxi"
include "text.pxi"
include "json.pxi"

cdef extern from * nogil:
    """
    __attribute__((import_module("host"), import_name("progress"))) void progress(const char *);
    """
    void progress(const char* json)

cdef struct Instance:
    Engine* engine
    Position position
    Position first        # as it was set,
    Line played           # and the moves since
    Data data[MAX_GAMES]  # each has no size until it is supplied
    const char* data_names[MAX_GAMES]
    MoveReview reviews[MAX_CELLS]
    int style             # of the player who searches
    double start          # of the search in progress
    char why[TEXT_BYTES]
    Refusal unread        # its cause is NULL unless a position or a move was just refused

cdef Instance here


cdef const char* reply_if(Status status) noexcept nogil:
    if status == OK:
        return reply
    if status not in (BAD_POSITION, BAD_MOVE):
        snprintf(here.why, TEXT_BYTES, "%s", status_text(status))
    return NULL


cdef const char* refusal "refusal"() noexcept nogil:
    return here.why


cdef const char* refusal_data "refusal_data"() noexcept nogil:
    """The particulars of a refused position or move; null after any other refusal. It must be
    called after each, since it also forgets them."""
    cdef Refusal unread = here.unread
    cdef int index
    here.unread.cause = NULL
    begin_reply()
    if not unread.cause:
        put("null")
        return reply
    put('{"code":"%s","choices":[', unread.cause)
    for index in range(unread.choice_count):
        put(',"%s"' if index else '"%s"', unread.choices[index])
    put("]")
    if unread.detail != NO_DETAIL:
        put(',"detail":%d', unread.detail)
    if unread.option:
        put(',"option":"%s"', unread.option)
    put("}")
    return reply


cdef const char* reply_if_read(bint is_read, const Refusal* unread) noexcept nogil:
    begin_reply()
    if is_read:
        put("null")
        return reply
    here.unread = unread[0]
    snprintf(here.why, TEXT_BYTES, "%s", unread.reason)
    return NULL


cdef const char* set_position "set_position"(
    const char* text, bint has_game, const char* game, int side, int board, int order
) noexcept nogil:
    cdef Hints hints = no_hints()
    cdef Refusal unread
    hints.side, hints.board, hints.order = side, board, <Order>order
    if has_game:
        hints.rules = read_game(game, &unread)
        if not hints.rules:
            return reply_if_read(False, &unread)
    cdef bint is_read = read_position(text, &hints, &here.position, &unread)
    here.first, here.played.length = here.position, 0
    return reply_if_read(is_read, &unread)


cdef const char* play_named "play_named"(const char* names, int notation, int order) noexcept nogil:
    cdef Refusal unread
    cdef bint is_read = play_text_moves(
        &here.position, names, <Notation>notation, <Order>order, &here.played, &unread
    )
    return reply_if_read(is_read, &unread)


cdef const char* play_numbered "play_numbered"(int cell) noexcept nogil:
    cdef Refusal unread
    return reply_if_read(play_checked(&here.position, cell, &here.played, &unread), &unread)


cdef const char* draw_position "draw_position"() noexcept nogil:
    cdef Writer out = begin_answer(here.position.rules)
    add_drawing(&out, &here.position)
    return end_answer()


cdef const char* explain_moves "explain_moves"() noexcept nogil:
    cdef Position p = here.first
    cdef Writer out = begin_answer(p.rules)
    cdef int ply
    add_position(&out, &p)
    start_list(&out, "moves")
    for ply in range(here.played.length):
        start_object(&out, NULL)
        add_reason(&out, &p, here.played.cells[ply], False)
        end_object(&out)
        p = position_after(&p, here.played.cells[ply])
    end_list(&out)
    return end_answer()


cdef const char* split_records "split_records"(const char* text) noexcept nogil:
    cdef RecordText game
    cdef Scanner s = scanner_at(text, 1)
    cdef Status status = OK
    cdef Writer out = begin_answer(NULL)
    start_list(&out, "games")
    while status == OK and scan_record(&s, True, &game):
        start_object(&out, NULL)
        status = add_record(&out, &game, s.at - text)
        end_object(&out)
        text = s.at
    end_list(&out)
    end_answer()
    return reply_if(status)


cdef const char* set_player "set_player"(const char* name, const char* skill) noexcept nogil:
    here.style = player_at(find_player(name, skill, here.why)).style
    begin_reply()
    put("null")
    return reply if here.style else NULL


cdef const char* missing_file "missing_file"(bint book) noexcept nogil:
    """The WebAssembly, book or network that the player's search would lack, or null."""
    cdef const Rules* rules = here.position.rules
    cdef int style = here.style
    begin_reply()
    if searches(style) and rules.expanse != NULL and not HAS_WIDE_SEARCHES:
        put('"wide.wasm"')
    elif searches(style) and needs_data(rules, book and style == BEST) and not data_of(rules).size:
        put('"%s"', rules.data_name)
    else:
        put("null")
    return reply


cdef Data* data_of(const Rules* rules) noexcept nogil:
    """A file takes the first free place when it is first asked for. A game with none gets any."""
    cdef int place = 0
    if rules.data_name:
        while here.data_names[place] and strcmp(here.data_names[place], rules.data_name):
            place += 1
        here.data_names[place] = rules.data_name
    return &here.data[place]


cdef const char* supply_file "supply_file"(const void* content, size_t size) noexcept nogil:
    begin_reply()
    put("null")
    return reply_if(open_data(content, size, data_of(here.position.rules)))


cdef Status prepare(
    int memory_mib, double seconds, double nodes, int depth, Request* request
) noexcept nogil:
    """A search that is limited by nodes or depth starts afresh, so that it can be repeated."""
    here.start = monotonic_seconds()
    request[0] = limited_request(seconds, <int64_t>nodes, depth)
    request.data = data_of(here.position.rules)
    if not here.engine:
        return open_engine(<size_t>memory_mib << 20, 1, &here.engine)
    return clear_engine(here.engine) if nodes >= 0 or depth >= 0 else OK


cdef const char* reply_with(const Answer* answer, bint all_moves) noexcept nogil:
    cdef Writer out = begin_answer(here.position.rules)
    add_standing(&out, &here.position)
    add_answer(&out, answer, all_moves, monotonic_seconds() - here.start)
    return end_answer()


cdef bint report_progress(void* request, const Answer* news) noexcept nogil:
    if news:
        progress(reply_with(news, (<Request*>request).all_moves))
    return False


cdef const char* solve_position "solve_position"(
    int memory_mib, double seconds, double nodes, int depth, bint all_moves, bint distance,
    bint book, bint wants_news,
) noexcept nogil:
    cdef Request request
    cdef Answer answer
    cdef Status status = prepare(memory_mib, seconds, nodes, depth, &request)
    request.all_moves, request.distance, request.book = all_moves, distance, book
    if wants_news:
        request.watcher, request.context, request.wants_news = report_progress, &request, True
    answer.moves = NULL
    if status == OK:
        status = solve(here.engine, &here.position, &request, &answer)
    return reply_with(&answer, all_moves) if status == OK else reply_if(status)


cdef const char* review_game "review_game"(
    int memory_mib, double seconds, double nodes, int depth, bint book
) noexcept nogil:
    cdef Request request
    cdef MoveReview* moves = here.reviews
    cdef Status status = prepare(memory_mib, seconds, nodes, depth, &request)
    request.book = book
    if status == OK:
        status = review(here.engine, &here.first, &here.played, &request, moves)
    if status != OK:
        return reply_if(status)
    cdef Writer out = begin_answer(here.position.rules)
    add_position(&out, &here.first)
    add_text(&out, "game", here.first.rules.name)
    add_outcome(&out, "outcome", outcome_of(&here.position))
    add_move_reviews(&out, &here.first, &here.played, moves)
    return end_answer()


cdef const char* make_puzzle "make_puzzle"(
    int memory_mib, double seconds, double nodes, int depth, int64_t seed, int win_in
) noexcept nogil:
    cdef Request request
    cdef Puzzle puzzle
    cdef const Line* line = &puzzle.solution
    cdef Status status = prepare(memory_mib, seconds, nodes, depth, &request)
    if status == OK:
        status = find_puzzle(here.engine, &here.position, win_in, seed, &request, &puzzle)
    if status != OK:
        return reply_if(status)
    cdef Writer out = begin_answer(here.position.rules)
    if line.length:
        add_position(&out, &puzzle.position)
    else:
        add_text(&out, "position", NULL)
    add_count(&out, "win_in", win_in)
    add_cells(&out, "solution", MOVE_ITEM, line.cells, line.length)
    add_cells(&out, "solution_cells", WHOLE_ITEM, line.cells, line.length)
    return end_answer()


cdef const char* make_move "make_move"(
    int memory_mib, double seconds, double nodes, int depth, uint64_t seed
) noexcept nogil:
    cdef Request request
    cdef Position* p = &here.position
    cdef int cell = NO_CELL
    cdef Status status = prepare(memory_mib, seconds, nodes, depth, &request)
    if status == OK:
        status = choose_cell(here.engine, p, here.style, seed, request, &cell)
    if status != OK:
        return reply_if(status)
    if cell != NO_CELL:
        p[0] = position_after(p, cell)
    cdef Writer out = begin_answer(p.rules)
    add_move_and_cell(&out, "move", "cell", cell)
    add_position(&out, p)
    return end_answer()
