# Many positions at once, from an array: by search, or for classic from the whole table.

ctypedef fused Mark:
    int8_t
    int64_t

cdef struct Rows:
    const Context* context
    Report* report
    int64_t count
    const void* marks
    bint wide  # the marks are int64
    const int8_t* sides
    const int8_t* boards
    int side_step  # 1, or 0 where one item serves every row
    int board_step
    int8_t* out
    int8_t* move_values

cdef enum:
    BLOCK_ROWS = 256
    ROWS_PER_POLL = 64 * BLOCK_ROWS
    NOT_A_MARK = 4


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
    cdef int cells = rows.context.rules.cells
    if rows.wide:
        return read_marks(<const int64_t*>rows.marks + first * cells, count * cells, marks)
    return read_marks(<const int8_t*>rows.marks + first * cells, count * cells, marks)


cdef inline void write_row(
    int8_t* out, int64_t count, int64_t row, RowAnswer answer
) noexcept nogil:
    out[row], out[count + row] = answer.value, answer.distance
    out[2 * count + row], out[3 * count + row] = answer.cell, answer.fault


cdef inline int classic_index(const uint8_t* marks) noexcept nogil:
    """One multiplication sums each four little-endian bytes times 1, 3, 9 and 27."""
    cdef uint64_t word
    memcpy(&word, marks, 8)
    word *= 0x0103091B
    return (word >> 24 & 0xFF) + 81 * (word >> 56) + 6561 * marks[8]


cdef void write_classic_moves(
    const Rules* rules, const uint8_t* marks, int side, int8_t* values
) noexcept nogil:
    cdef Position p
    cdef int cell, index = classic_index(marks)
    if not set_up(rules, marks, side, FREE_MOVE, &p).kind and not outcome_of(&p):
        for cell in range(9):
            if not marks[cell]:
                values[cell] = -sign(
                    CLASSIC_SCORES[p.side ^ 1][index + (1 + p.side) * TERNARY[1 << cell]]
                )


cdef void look_up_rows(Rows rows) noexcept nogil:
    cdef uint8_t[9 * BLOCK_ROWS] marks
    cdef RowAnswer[BLOCK_ROWS] answers
    cdef const int8_t* sides
    cdef int64_t first = 0
    cdef int row, count
    cdef bint suspect
    while first < rows.count:
        if first % ROWS_PER_POLL == 0 and is_halted(rows.context.team):
            return
        count = min(BLOCK_ROWS, rows.count - first)
        sides = rows.sides + first * rows.side_step
        suspect = read_rows(&rows, first, count, marks) & NOT_A_MARK
        for row in range(count):
            if suspect and mask_of(marks + 9 * row, 9, NOT_A_MARK):
                answers[row] = RowAnswer(UNKNOWN, -1, NO_CELL, BAD_MARK)
            else:
                answers[row] = CLASSIC_ANSWERS[1 + sides[row * rows.side_step]][
                    classic_index(marks + 9 * row)
                ]
        for row in range(count):
            write_row(rows.out, rows.count, first + row, answers[row])
        for row in range(count if rows.move_values else 0):
            if not answers[row].fault:
                write_classic_moves(
                    rows.context.rules, marks + 9 * row, sides[row * rows.side_step],
                    rows.move_values + 9 * (first + row),
                )
        first += count


cdef void search_rows(const Rows* rows) noexcept nogil:
    cdef const Context* c = rows.context
    cdef Report* report = rows.report
    cdef uint8_t[MAX_CELLS] marks
    cdef Position p
    cdef int64_t row
    cdef int index, fault
    for row in range(rows.count):
        if is_halted(c.team):
            return
        read_rows(rows, row, 1, marks)
        fault = set_up(
            c.rules, marks, rows.sides[row * rows.side_step], rows.boards[row * rows.board_step], &p
        ).kind
        if fault:
            write_row(rows.out, rows.count, row, RowAnswer(UNKNOWN, -1, NO_CELL, fault))
            continue
        # Under a node or depth limit, a row's answer must not depend on the rows before it.
        if c.request.nodes < INT64_MAX or c.request.depth < MAX_PLIES:
            forget_searches(c.team)
        begin_search(c)
        work_on(c, &p.board, report)
        write_row(rows.out, rows.count, row, RowAnswer(
            value_in(report.root.bounds), distance_in(report.root.bounds),
            best_cell(c.rules, &report.root), NO_FAULT,
        ))
        for index in range(report.cell_count):
            rows.move_values[row * c.rules.cells + report.cells[index]] = value_in(
                bounds_before(report.replies[index].bounds)
            )
