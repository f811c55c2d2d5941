# Canonical strings and move names, and why a position or a move is refused, in words.

cdef enum:
    NAME_BYTES = 8    # for a move's name
    TEXT_BYTES = 192  # for a message
    POSITION_BYTES = 448  # for a canonical string

# What a string says, before the checks of set_up.
cdef struct Reading:
    const Rules* rules
    uint8_t marks[MAX_CELLS]
    int side
    int board
    int owners  # as owners_in gives them


cdef inline char sign_of(int mark) noexcept nogil:
    return (<const char*>".XO")[mark]


cdef inline int group_size(const Rules* rules) noexcept nogil:
    """The cells between two slashes: a floor or a board, or else a row."""
    return rules.shape.columns * (rules.shape.rows if rules.shape.grids > 1 else 1)


cdef int write_position(const Position* p, char* text) noexcept nogil:
    """Returns the length."""
    cdef int cell, length = snprintf(text, POSITION_BYTES, "%s", p.rules.name)
    cdef int board = forced_board(p)
    cdef int contested = contested_boards(p.marks) if game_has(p.rules, WON_BOARDS_OPEN) else 0
    for cell in range(p.rules.cells):
        if cell % group_size(p.rules) == 0:
            text[length] = c"/" if cell else c":"
            length += 1
        text[length] = sign_of(p.marks[cell])
        length += 1
        if contested and contested >> cell // 9 & 1 and cell % 9 == 8:
            length += snprintf(text + length, 3, "=%c", sign_of(board_outcome(p, cell // 9)))
    return length + snprintf(
        text + length, POSITION_BYTES - length, ":%c:%c" if board_count(p.rules) else ":%c",
        sign_of(1 + p.side), c"-" if board == FREE_MOVE else c"1" + board,
    )


cdef bint read_canonical(const char* text, Reading* reading) noexcept nogil:
    """A canonical string, or a game's name for its empty board. False for anything else."""
    cdef size_t length = strcspn(text, ":")
    cdef const Rules* rules = rules_named(text, length)
    cdef int cell
    memset(reading.marks, 0, MAX_CELLS)
    reading.rules, reading.side, reading.board = rules, INFER_SIDE, NO_BOARD_GIVEN
    reading.owners = 0
    text += length
    if not rules or not text[0]:
        return rules != NULL
    for cell in range(rules.cells):
        if cell % group_size(rules) == 0:
            if text[0] != (c"/" if cell else c":"):
                return False
            text += 1
        if text[0] not in b".XO":
            return False
        reading.marks[cell] = (text[0] == c"X") + 2 * (text[0] == c"O")
        text += 1
        if game_has(rules, WON_BOARDS_OPEN) and cell % 9 == 8 and text[0] == c"=":
            if text[1] not in b"XO":
                return False
            reading.owners |= 1 << cell // 9 + 9 * (text[1] == c"O")
            text += 2
    if text[0] != c":" or text[1] not in b"XO":
        return False
    reading.side = text[1] == c"O"
    if not board_count(rules):
        return not text[2]
    if text[2] != c":" or text[3] not in b"-123456789":
        return False
    reading.board = FREE_MOVE if text[3] == c"-" else <int>text[3] - c"1"
    return not text[4]


cdef void explain_fault(const Rules* rules, Fault fault, char* why) noexcept nogil:
    cdef int kind = fault.kind, detail = fault.detail
    cdef bint nested = game_has(rules, NESTED)
    if kind == BAD_COUNTS:
        snprintf(
            why, TEXT_BYTES, "%c has %d marks more than %c, but the players alternate",
            sign_of(1 + (detail < 0)), abs(detail), sign_of(1 + (detail > 0)),
        )
    elif kind == BAD_SIDE:
        snprintf(
            why, TEXT_BYTES, "%c cannot be to move: %c already has a mark more than %c",
            sign_of(1 + detail), sign_of(1 + detail), sign_of(2 - detail),
        )
    elif kind == TWO_WINNERS and game_has(rules, PARTIAL_LINES) and not nested:
        snprintf(why, TEXT_BYTES, "both players have won")
    elif kind == TWO_WINNERS:
        snprintf(why, TEXT_BYTES, "both players have a line%s", " of boards" if nested else "")
    elif kind == MOVE_AFTER_END and detail == TIED:
        snprintf(why, TEXT_BYTES, "a move was made after the game was drawn")
    elif kind == MOVE_AFTER_END and game_has(rules, LINES_WIN):
        snprintf(why, TEXT_BYTES, "%c moved after %c had won", sign_of(3 - detail), sign_of(detail))
    elif kind == MOVE_AFTER_END:
        snprintf(why, TEXT_BYTES, "a move was made after %c had won", sign_of(detail))
    elif kind == NO_LAST_MOVE:
        snprintf(why, TEXT_BYTES, "%c has lines that no single last move made", sign_of(1 + detail))
    elif kind == BOARD_TWO_WINNERS:
        snprintf(why, TEXT_BYTES, "both players have a line on board %d", detail + 1)
    elif kind == BOARD_NO_LAST_MOVE:
        snprintf(why, TEXT_BYTES, "board %d was played in after it was won", detail + 1)
    elif kind == NEEDS_OWNER:
        snprintf(
            why, TEXT_BYTES, "both players have a line on board %d: in a canonical string, say "
            "whose came first with =X or =O after its cells", detail + 1,
        )
    elif kind == BAD_OWNER:
        snprintf(why, TEXT_BYTES, "the owner of board %d has no line there", detail + 1)
    elif kind == NEEDS_BOARD:
        snprintf(why, TEXT_BYTES, "%s needs the board to play in", rules.name)
    else:
        snprintf(why, TEXT_BYTES, "cell %d holds no mark", detail)


cdef void write_move(const Rules* rules, int cell, char* name) noexcept nogil:
    cdef int area = rules.shape.rows * rules.shape.columns, grid = cell // area
    cdef int row = cell % area // rules.shape.columns, column = cell % rules.shape.columns
    if board_count(rules):
        snprintf(name, NAME_BYTES, "%c-%c", c"1" + grid, c"1" + cell % area)
    elif rules.shape.grids > 1:
        snprintf(name, NAME_BYTES, "%c%c%c", c"1" + grid, c"A" + row, c"1" + column)
    else:
        snprintf(name, NAME_BYTES, "%c%d", c"A" + row, <uint8_t>(column + 1))


cdef Status check_move(const Position* p, int cell, char* why) noexcept nogil:
    cdef PackedCell[MAX_CELLS] cells
    cdef char[NAME_BYTES] name
    if is_listed(cells, list_moves(p, cells), cell):
        return OK
    if not 0 <= cell < p.rules.cells:
        snprintf(
            why, TEXT_BYTES, "cell %d does not exist: %s has cells 0-%d", cell, p.rules.name,
            p.rules.cells - 1,
        )
        return BAD_MOVE
    write_move(p.rules, cell, name)
    cdef int outcome = outcome_of(p), forced = forced_board(p), board = cell // 9
    cdef int used = snprintf(why, TEXT_BYTES, "cannot play %s: ", name), room = TEXT_BYTES - used
    why += used
    if outcome == TIED:
        snprintf(why, room, "the game is over, it is a draw")
    elif outcome:
        snprintf(why, room, "the game is over, %c has won", sign_of(outcome))
    elif forced != FREE_MOVE and forced != board:
        snprintf(why, room, "the move must be in board %d", forced + 1)
    elif p.marks[cell]:
        snprintf(why, room, "the cell is taken by %c", sign_of(p.marks[cell]))
    else:
        snprintf(
            why, room, "board %d is closed, %c has won it", board + 1,
            sign_of(board_outcome(p, board)),
        )
    return BAD_MOVE
