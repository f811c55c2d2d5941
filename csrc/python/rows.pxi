# Many positions at once, from an array: by search, or for classic from the whole table.

ctypedef fused Mark:
    int8_t
    int64_t

# Shared by the threads that work on one array, each with an engine of its own.
cdef struct Counters:
    uint64_t taken  # atomic
    uint64_t done   # atomic

cdef struct Rows:
    const Context* context
    Report* report
    Counters* counters
    const Rules* rules
    int64_t count
    const Layout* layout  # with `whole`, the rows of a Boards; or NULL, and the next six give them
    const char* whole
    const void* marks
    bint wide  # the marks are int64
    const int8_t* sides
    const int8_t* boards
    int side_step  # 1, or 0 where one item serves every row
    int board_step
    bint in_int16        # `out` and `move_distances` are, since int8 is too short for this board
    void* out
    float* scores        # not written by a look-up, which proves every row
    int8_t* move_values  # or NULL, like the next two. Only legal moves are written
    void* move_distances
    float* move_scores

cdef enum:
    NOT_A_MARK = 4
    INT8_CELLS = 127


cdef tuple open_cells(Rows* rows, const Rules* rules, int64_t count, marks, sides, boards):
    """Start `rows` from arrays. They stay good while the result lives."""
    cdef Bytes items = Bytes(marks, count * rules.cells, False)
    cdef Bytes side_items = Bytes(sides, 0, False), board_items = Bytes(boards, 0, False)
    memset(rows, 0, sizeof(Rows))
    rows.rules, rows.count = rules, count
    rows.marks, rows.wide = items.view.buf, items.view.len == 8 * count * rules.cells
    rows.sides, rows.boards = <int8_t*>side_items.view.buf, <int8_t*>board_items.view.buf
    rows.side_step = side_items.step(count, INFER_SIDE, 1)
    rows.board_step = board_items.step(count, NO_BOARD_GIVEN, 8)
    return items, side_items, board_items


cdef bint is_halted(Team* team) noexcept nogil:
    """The clock ends one row's search, but only the watcher ends them all."""
    must_end(team.workers)
    return load_relaxed(&team.halted)


cdef inline uint8_t read_marks(const Mark* items, int count, uint8_t* marks) noexcept nogil:
    """The result has the bit NOT_A_MARK if any item is none. It is written to vectorise."""
    cdef int index
    cdef Mark item
    cdef uint8_t mark, seen = 0
    for index in range(count):
        item = items[index]
        mark = (item == 1) | ((item == -1) | (item == 2)) << 1 | ((item < -1) | (item > 2)) << 2
        marks[index] = mark
        seen |= mark
    return seen


cdef uint8_t read_rows(const Rows* rows, int64_t first, int count, uint8_t* marks) noexcept nogil:
    cdef int cells = rows.rules.cells
    if rows.wide:
        return read_marks(<const int64_t*>rows.marks + first * cells, count * cells, marks)
    return read_marks(<const int8_t*>rows.marks + first * cells, count * cells, marks)


cdef int position_in(const Rows* rows, int64_t row, Position* p) noexcept nogil:
    """Returns its fault."""
    cdef uint8_t[MAX_CELLS] marks
    if rows.layout:
        load_row(rows.layout, rows.whole + row * rows.layout.size, p)
        return NO_FAULT
    read_rows(rows, row, 1, marks)
    return set_up(
        rows.rules, marks, rows.sides[row * rows.side_step], rows.boards[row * rows.board_step], p
    ).kind


cdef inline void put_number(const Rows* rows, void* array, int64_t at, int number) noexcept nogil:
    if rows.in_int16:
        (<int16_t*>array)[at] = number
    else:
        (<int8_t*>array)[at] = number


cdef inline void write_move_value(
    const Rows* rows, int64_t row, int cell, Verdict verdict
) noexcept nogil:
    cdef int64_t at = row * rows.rules.cells + cell
    rows.move_values[at], rows.move_scores[at] = verdict.value, verdict.score
    put_number(rows, rows.move_distances, at, verdict.distance)


cdef inline void write_row(
    const Rows* rows, int64_t row, Value value, Plies distance, Cell cell, int fault
) noexcept nogil:
    put_number(rows, rows.out, row, value)
    put_number(rows, rows.out, rows.count + row, distance)
    put_number(rows, rows.out, 2 * rows.count + row, cell)
    put_number(rows, rows.out, 3 * rows.count + row, fault)


cdef void search_rows(const Rows* rows) noexcept nogil:
    cdef const Context* c = rows.context
    cdef Report* report = rows.report
    cdef Position p
    cdef Answer answer
    cdef int64_t row
    cdef int index, fault
    answer.moves = report.answers
    while not is_halted(c.team):
        row = fetch_add(&rows.counters.taken, 1)
        if row >= rows.count:
            return
        fault = position_in(rows, row, &p)
        if fault:
            write_row(rows, row, UNKNOWN, NO_PLIES, NO_CELL, fault)
        else:
            # Under a node or depth limit, a row's answer must not depend on the rows before it.
            if c.request.nodes < INT64_MAX or c.request.depth < MAX_PLIES:
                forget_searches(c.team)
            begin_search(c)
            work_on(c, &p.board, report)
            write_answer(c, report, &answer)
            write_row(
                rows, row, answer.verdict.value, answer.verdict.distance, best_cell(&report.root),
                NO_FAULT,
            )
            rows.scores[row] = answer.verdict.score
            for index in range(answer.move_count):
                write_move_value(rows, row, answer.moves[index].cell, answer.moves[index].verdict)
        fetch_add(&rows.counters.done, 1)


def is_looked_up(int game, tuple limits, bint book):
    cdef const Rules* rules = require_rules(game)
    _seconds, _nodes, depth = limits
    return book and game_has(rules, TABLED) and not 0 <= depth < rules.cells


def solve_rows(
    Searcher searcher not None, int game, source, tuple limits, bint distance, bint book,
    tuple outputs not None, counters, cancel,
):
    cdef Rows rows
    cdef const Rules* rules = require_rules(game)
    cdef Batch batch = source if isinstance(source, Batch) else None
    answers, scores, move_values, move_distances, move_scores = outputs
    cdef int64_t count = len(answers[0])
    cdef bint tabled = is_looked_up(game, limits, book) and batch is None
    cdef list held = []
    if batch is None:
        marks, sides, boards = source
        held.append(open_cells(&rows, rules, count, marks, sides, boards))
    elif batch.count == count and batch.layout.rules == rules:
        memset(&rows, 0, sizeof(Rows))
        rows.rules, rows.count, rows.layout, rows.whole = rules, count, &batch.layout, batch.start
    else:
        raise ValueError("the batch does not fit the game or the outputs")
    rows.in_int16 = rules.cells > INT8_CELLS
    rows.out = writable(answers, 4 * count << rows.in_int16, held)
    rows.counters = <Counters*>writable(counters, sizeof(Counters), held)
    if not tabled:
        rows.scores = <float*>writable(scores, count * sizeof(float), held)
    if move_values is not None:
        rows.move_values = <int8_t*>writable(move_values, count * rules.cells, held)
        rows.move_distances = writable(move_distances, count * rules.cells << rows.in_int16, held)
        rows.move_scores = <float*>writable(move_scores, count * rules.cells * sizeof(float), held)
    if tabled:
        table_classic()
    cdef Call call = Call(searcher, game, limits, book, cancel)
    call.request.distance, call.request.all_moves = distance, rows.move_values != NULL
    require_ok(claim(searcher.engine, rules, &call.request, True))
    rows.context, rows.report = &searcher.engine.context, &searcher.engine.report
    with nogil:
        if tabled:
            look_up_rows(rows)
        else:
            search_rows(&rows)
        release(searcher.engine)
    call.finish(OK)
