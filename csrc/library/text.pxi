# What the faces for C and WebAssembly share: they are given positions, moves and players as text.
# Each function that refuses writes the reason to `why`, which has TEXT_BYTES.

cdef enum:
    ECHOED_BYTES = 24  # of a name that is not known


cdef Status read_text(const char* text, int side, int board, Position* p, char* why) noexcept nogil:
    """`side` and `board` go with a game's name. A canonical string has its own, and must agree."""
    cdef Reading reading
    cdef Fault fault
    if not read_canonical(text, &reading):
        explain_reading(text, &reading, why)
        return BAD_POSITION
    if board != NO_BOARD_GIVEN and not board_count(reading.rules):
        snprintf(why, TEXT_BYTES, "%s has no board to play in", reading.rules.name)
        return BAD_POSITION
    if reading.side != INFER_SIDE:
        if side not in (INFER_SIDE, reading.side) or board not in (NO_BOARD_GIVEN, reading.board):
            snprintf(why, TEXT_BYTES, "the position names another side to move, or another board")
            return BAD_POSITION
        side, board = reading.side, reading.board
    fault = set_up(reading.rules, reading.marks, side, board, p, reading.owners)
    if fault.kind:
        explain_fault(reading.rules, fault, why)
        return BAD_POSITION
    return OK


cdef void explain_reading(const char* text, const Reading* reading, char* why) noexcept nogil:
    cdef char[TEXT_BYTES] example
    cdef Position empty
    cdef const Rules* rules = reading.rules if reading.rules else rules_of(0)
    cdef uint8_t[MAX_CELLS] marks
    cdef FlatName flat
    if read_flat_name(text, strcspn(text, ":"), &flat) and broken_limit(flat):
        snprintf(why, TEXT_BYTES, "there is no such game: %s", broken_limit(flat))
        return
    memset(marks, 0, MAX_CELLS)
    set_up(rules, marks, INFER_SIDE, NO_BOARD_GIVEN, &empty)
    write_position(&empty, example)
    snprintf(
        why, TEXT_BYTES, "only a game's name or a canonical string can be read here, like %.120s",
        example,
    )


cdef Status play_cell(Position* p, int cell, Line* played, char* why) noexcept nogil:
    """It adds the move to `played`, unless that is NULL."""
    cdef Status status = check_move(p, cell, why)
    if status == OK:
        p[0] = position_after(p, cell)
        if played:
            played.cells[played.length] = cell
            played.length += 1
    return status


cdef Status play_names(Position* p, const char* names, Line* played, char* why) noexcept nogil:
    """The names have blanks between them, and may be in either letter case."""
    cdef char[NAME_BYTES] name
    cdef size_t index, length
    cdef int cell
    while True:
        names += strspn(names, " \t\r\n")
        length = strcspn(names, " \t\r\n")
        if not length:
            return OK
        memset(name, 0, NAME_BYTES)
        for index in range(length if length < NAME_BYTES else 0):
            name[index] = names[index] - (c"a" - c"A") * (c"a" <= names[index] <= c"z")
        cell = read_move(p.rules, name)
        if cell == NO_CELL:
            write_move(p.rules, p.rules.cells // 2, name)
            snprintf(
                why, TEXT_BYTES, "cannot read the move '%.*s'; here %s's moves are named like %s",
                <int>min(length, ECHOED_BYTES), names, p.rules.name, name,
            )
            return BAD_MOVE
        if play_cell(p, cell, played, why) != OK:
            return BAD_MOVE
        names += length


cdef Status choose_cell(
    Engine* engine, const Position* p, int style, uint64_t seed, Request request, int* cell
) noexcept nogil:
    """NO_CELL in a finished game."""
    cdef Choices choices
    cdef Status status = list_choices(engine, p, style, request, &choices)
    cell[0] = draw_cell(&choices, seed) if status == OK and choices.count else NO_CELL
    return status
