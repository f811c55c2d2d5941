# The answer to every position of classic.

cdef struct RowAnswer:
    int8_t value
    int8_t distance
    int8_t cell
    int8_t fault

cdef RowAnswer CLASSIC_ANSWERS[3][PATTERN_COUNT]  # by side + 1, so that 0 is the inferred side
cdef int16_t CLASSIC_SCORES[2][PATTERN_COUNT]
cdef uint16_t CLASSIC_BEST[2][PATTERN_COUNT]
cdef bint classic_is_tabled = False


cdef void table_classic_position(const Position* p, int index) noexcept nogil:
    """The positions after its moves have higher indices, and are already in the table."""
    cdef const Rules* rules = p.rules
    cdef PackedCell[MAX_CELLS] cells
    cdef Task task
    cdef int each, score, best = 0, top = -WIN
    open_task(rules, &p.board, NO_HORIZON, &task)
    cdef Cell cell = task.known.cell
    if is_over(&task):
        top = task.known.bounds.lower
    else:
        for each in range(rules.legal_moves(&p.board, cells)):
            score = score_before(
                CLASSIC_SCORES[p.side ^ 1][index + (1 + p.side) * TERNARY[1 << cells[each]]]
            )
            if score > top:
                best, top = 0, score
            if score == top:
                best |= 1 << cells[each]
    # The move that a search would name: the first of the best in its order.
    if not is_exact(task.known.bounds):
        for each in reversed(range(rules.ordered_moves(&p.board, cells))):
            if best >> cells[each] & 1:
                cell = cells[each]
    CLASSIC_SCORES[p.side][index], CLASSIC_BEST[p.side][index] = top, best
    CLASSIC_ANSWERS[1 + p.side][index] = RowAnswer(
        sign(top), WIN - abs(top) if top else NO_PLIES, cell, NO_FAULT
    )


cdef void table_classic() noexcept:
    """Under the GIL, so only once."""
    global classic_is_tabled
    cdef const Rules* rules = rules_named("classic", strlen("classic"))
    cdef uint8_t[9] marks
    cdef Position p
    cdef int index, cell, side, rest, fault
    if classic_is_tabled:
        return
    for index in reversed(range(PATTERN_COUNT)):
        rest = index
        for cell in range(9):
            marks[cell] = rest % 3
            rest //= 3
        for side in reversed(range(INFER_SIDE, 2)):
            fault = set_up(rules, marks, side, FREE_MOVE, &p).kind
            if fault:
                CLASSIC_ANSWERS[1 + side][index] = RowAnswer(UNKNOWN, -1, NO_CELL, fault)
            elif side == INFER_SIDE:
                CLASSIC_ANSWERS[0][index] = CLASSIC_ANSWERS[1 + p.side][index]
            else:
                table_classic_position(&p, index)
    classic_is_tabled = True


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
