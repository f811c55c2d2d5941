# Many positions at once, from an array: by search, or for classic from the whole table.

ctypedef fused Mark:
    int8_t
    int64_t

cdef struct Answer:
    int8_t value
    int8_t distance
    int8_t cell
    int8_t fault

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
    NOT_A_MARK = 4

cdef Answer CLASSIC_ANSWERS[3][PATTERN_COUNT]  # by side + 1, so that 0 is the inferred side
cdef int8_t CLASSIC_SCORES[2][PATTERN_COUNT]
cdef uint16_t CLASSIC_BEST[2][PATTERN_COUNT]
cdef bint classic_is_tabled = False


cdef inline int value_in(Bounds bounds) noexcept nogil:
    return sign(bounds.lower) if has_value(bounds) else UNKNOWN


cdef inline int distance_in(Bounds bounds) noexcept nogil:
    return WIN - abs(bounds.lower) if bounds.lower == bounds.upper != 0 else -1


cdef void table_classic_position(const Position* p, int index) noexcept nogil:
    """The positions after its moves have higher indices, and are already in the table."""
    cdef const Rules* rules = &RULES[CLASSIC]
    cdef uint8_t[MAX_CELLS] cells
    cdef Task task
    cdef int each, score, best = 0, top = -WIN
    open_task(rules, &p.board, &task)
    if task.proven_cell == NO_CELL:
        top = task.bounds.lower
    else:
        for each in range(rules.legal_moves(&p.board, cells)):
            score = score_before(
                CLASSIC_SCORES[p.side ^ 1][index + (1 + p.side) * TERNARY[1 << cells[each]]]
            )
            if score >= top:
                best, top = best * (score == top) | 1 << cells[each], score
    # The move that a search would name: the first of the best in its order.
    if task.bounds.lower < task.bounds.upper:
        for each in reversed(range(rules.ordered_moves(&p.board, cells))):
            if best >> cells[each] & 1:
                task.proven_cell = cells[each]
    CLASSIC_SCORES[p.side][index], CLASSIC_BEST[p.side][index] = top, best
    CLASSIC_ANSWERS[1 + p.side][index] = Answer(
        sign(top), distance_in(Bounds(top, top)), task.proven_cell, NO_FAULT
    )


cdef int table_classic() except -1:
    global classic_is_tabled
    cdef const Rules* rules = rules_of(CLASSIC)
    cdef uint8_t[9] marks
    cdef Position p
    cdef int index, cell, side, rest, fault
    if classic_is_tabled:
        return 0
    for index in reversed(range(PATTERN_COUNT)):
        rest = index
        for cell in range(9):
            marks[cell] = rest % 3
            rest //= 3
        for side in reversed(range(INFER_SIDE, 2)):
            fault = set_up(rules, marks, side, FREE_MOVE, &p).kind
            if fault:
                CLASSIC_ANSWERS[1 + side][index] = Answer(UNKNOWN, -1, NO_CELL, fault)
            elif side == INFER_SIDE:
                CLASSIC_ANSWERS[0][index] = CLASSIC_ANSWERS[1 + p.side][index]
            else:
                table_classic_position(&p, index)
    classic_is_tabled = True
    return 0


def classic_table():
    cdef int side, index, at
    cdef bytearray data = bytearray(8 * PATTERN_COUNT)
    table_classic()
    for side in range(2):
        for index in range(PATTERN_COUNT):
            at = 4 * (side * PATTERN_COUNT + index)
            data[at] = <uint8_t>CLASSIC_ANSWERS[1 + side][index].value
            data[at + 1] = <uint8_t>CLASSIC_ANSWERS[1 + side][index].distance
            data[at + 2] = CLASSIC_BEST[side][index] & 0xFF
            data[at + 3] = CLASSIC_BEST[side][index] >> 8
    return bytes(data)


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


cdef inline void write_answer(
    int8_t* out, int64_t count, int64_t row, Answer answer
) noexcept nogil:
    out[row], out[count + row] = answer.value, answer.distance
    out[2 * count + row], out[3 * count + row] = answer.cell, answer.fault


cdef inline int classic_index(const uint8_t* marks) noexcept nogil:
    """One multiplication sums each four little-endian bytes times 1, 3, 9 and 27."""
    cdef uint64_t word
    memcpy(&word, marks, 8)
    word *= 0x0103091B
    return (word >> 24 & 0xFF) + 81 * (word >> 56) + 6561 * marks[8]


cdef void write_classic_moves(const uint8_t* marks, int side, int8_t* values) noexcept nogil:
    cdef Position p
    cdef int cell, index = classic_index(marks)
    if not set_up(&RULES[CLASSIC], marks, side, FREE_MOVE, &p).kind and not outcome_of(&p):
        for cell in range(9):
            if not marks[cell]:
                values[cell] = -sign(
                    CLASSIC_SCORES[p.side ^ 1][index + (1 + p.side) * TERNARY[1 << cell]]
                )


cdef void look_up_rows(void* argument) noexcept nogil:
    cdef Rows rows = (<Rows*>argument)[0]
    cdef uint8_t[9 * BLOCK_ROWS] marks
    cdef Answer[BLOCK_ROWS] answers
    cdef const int8_t* sides
    cdef int64_t first = 0
    cdef int row, count
    cdef bint suspect
    while first < rows.count and not load_relaxed(&rows.context.team.halted):
        count = min(BLOCK_ROWS, rows.count - first)
        sides = rows.sides + first * rows.side_step
        suspect = read_rows(&rows, first, count, marks) & NOT_A_MARK
        for row in range(count):
            if suspect and mask_of(marks + 9 * row, 9, NOT_A_MARK):
                answers[row] = Answer(UNKNOWN, -1, NO_CELL, BAD_MARK)
            else:
                answers[row] = CLASSIC_ANSWERS[1 + sides[row * rows.side_step]][
                    classic_index(marks + 9 * row)
                ]
        for row in range(count):
            write_answer(rows.out, rows.count, first + row, answers[row])
        for row in range(count if rows.move_values else 0):
            if not answers[row].fault:
                write_classic_moves(
                    marks + 9 * row, sides[row * rows.side_step],
                    rows.move_values + 9 * (first + row),
                )
        first += count


cdef void search_rows(void* argument) noexcept nogil:
    cdef Rows* rows = <Rows*>argument
    cdef const Context* c = rows.context
    cdef Report* report = rows.report
    cdef uint8_t[MAX_CELLS] marks
    cdef Position p
    cdef int64_t row
    cdef int index, fault
    for row in range(rows.count):
        if load_relaxed(&c.team.halted):
            return
        read_rows(rows, row, 1, marks)
        fault = set_up(
            c.rules, marks, rows.sides[row * rows.side_step], rows.boards[row * rows.board_step], &p
        ).kind
        if fault:
            write_answer(rows.out, rows.count, row, Answer(UNKNOWN, -1, NO_CELL, fault))
            continue
        # Under a node or depth limit, a row's answer must not depend on the rows before it.
        if c.request.nodes < INT64_MAX or c.request.depth < MAX_PLIES:
            forget_searches(c.team)
        begin_search(c)
        open_report(c, &p.board, report)
        while step_report(c, report):
            pass
        finish_report(c, report)
        write_answer(rows.out, rows.count, row, Answer(
            value_in(report.root.bounds), distance_in(report.root.bounds),
            best_cell(c.rules, &report.root), NO_FAULT,
        ))
        for index in range(report.cell_count):
            rows.move_values[row * c.rules.cells + report.cells[index]] = value_in(
                bounds_before(report.replies[index].bounds)
            )
