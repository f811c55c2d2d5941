# Answers an array of classic boards from table.pxi, with no search.

cdef enum:
    BLOCK_ROWS = 256
    ROWS_PER_POLL = 1 << 14  # a multiple of that


cdef inline int classic_index(const uint8_t* marks) noexcept nogil:
    """One multiplication sums each four little-endian bytes times 1, 3, 9 and 27."""
    cdef uint64_t word
    memcpy(&word, marks, 8)
    word *= 0x0103091B
    return (word >> 24 & 0xFF) + 81 * (word >> 56) + 6561 * marks[8]


cdef void write_classic_moves(const Rows* rows, int64_t row, const uint8_t* marks) noexcept nogil:
    cdef Position p
    cdef Known known
    cdef int cell, score, index = classic_index(marks)
    set_up(rows.rules, marks, rows.sides[row * rows.side_step], FREE_MOVE, &p)
    for cell in range(9):
        if not marks[cell]:
            score = score_before(
                CLASSIC_SCORES[p.side ^ 1][index + (1 + p.side) * TERNARY[1 << cell]]
            )
            known = nothing_known(rows.rules, rows.rules.cells)
            narrow(&known, Bounds(score, score), cell, False)
            write_move_value(rows, row, cell, verdict_of(rows.rules, &known, 0))


cdef void look_up_rows(Rows rows) noexcept nogil:
    cdef uint8_t[9 * BLOCK_ROWS] marks
    cdef RowAnswer[BLOCK_ROWS] answers
    cdef const int8_t* sides
    cdef int8_t* out
    cdef int64_t first
    cdef int row, count
    cdef bint suspect
    while True:
        first = fetch_add(&rows.counters.taken, BLOCK_ROWS)
        if first >= rows.count or (first % ROWS_PER_POLL == 0 and is_halted(rows.context.team)):
            return
        count = min(BLOCK_ROWS, rows.count - first)
        sides, out = rows.sides + first * rows.side_step, <int8_t*>rows.out + first
        suspect = read_rows(&rows, first, count, marks) & NOT_A_MARK
        for row in range(count):
            if suspect and mask_of(marks + 9 * row, 9, NOT_A_MARK):
                answers[row] = RowAnswer(UNKNOWN, -1, NO_CELL, BAD_MARK)
            else:
                answers[row] = CLASSIC_ANSWERS[1 + sides[row * rows.side_step]][
                    classic_index(marks + 9 * row)
                ]
        for row in range(count):
            out[row], out[rows.count + row] = answers[row].value, answers[row].distance
            out[2 * rows.count + row] = answers[row].cell
            out[3 * rows.count + row] = answers[row].fault
        if rows.move_values:
            for row in range(count):
                if answers[row].cell != NO_CELL:
                    write_classic_moves(&rows, first + row, marks + 9 * row)
        fetch_add(&rows.counters.done, count)
