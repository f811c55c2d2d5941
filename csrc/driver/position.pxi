# A position with its marks and colours, and the checks that it could arise in a game.

cdef struct Position:
    const Rules* rules
    Board board
    uint8_t marks[MAX_CELLS]  # 0 empty, 1 X, 2 O
    uint8_t side

cdef enum:
    INFER_SIDE = -1
    NO_BOARD_GIVEN = -2

cdef enum:
    NO_FAULT, BAD_MARK, BAD_COUNTS, BAD_SIDE, TWO_WINNERS, MOVE_AFTER_END, NO_LAST_MOVE
    BOARD_TWO_WINNERS, BOARD_NO_LAST_MOVE, NEEDS_BOARD, NEEDS_OWNER, BAD_OWNER

cdef struct Fault:
    int kind
    int detail  # a cell, X's lead, a side, a board, or the outcome that a move came after


cdef int contested_boards(const uint8_t* marks) noexcept nogil:
    """The boards of ultimate with lines of both players."""
    cdef int board, boards = 0
    for board in range(9):
        if HAS_LINE[mask_of(marks + 9 * board, 9, 1)]:
            boards |= HAS_LINE[mask_of(marks + 9 * board, 9, 2)] << board
    return boards


cdef inline int owners_in(const Rules* rules, const Board* board) noexcept nogil:
    """Nine bits for the boards that X has won, and nine above them for O's."""
    return rules.owners(board) if board_count(rules) else 0


cdef Board board_of(
    const Rules* rules, const uint8_t* marks, int side, int forced, int owners
) noexcept nogil:
    """`owners` is as owners_in gives it, and is needed only for contested boards."""
    cdef Board board = rules.blank
    cdef int o_was_first = (owners >> 9) & contested_boards(marks) if owners else 0
    rules.load(&board, rules.traits, marks, side, forced, o_was_first)
    return board


cdef inline Position position_after(const Position* p, Cell cell) noexcept nogil:
    cdef Position after = p[0]
    p.rules.play(&after.board, cell)
    after.marks[cell] = 1 + p.side
    after.side ^= 1
    return after


cdef Outcome outcome_of(const Position* p) noexcept nogil:
    cdef Value result = p.rules.standing(&p.board)
    if result == ONGOING:
        return UNDECIDED
    if result == DRAWN:
        return TIED
    return X_WON if (p.side == 0) == (result == WON) else O_WON


cdef inline int forced_board(const Position* p) noexcept nogil:
    return FREE_MOVE if outcome_of(p) else p.rules.board_to_play(&p.board)


cdef inline int board_count(const Rules* rules) noexcept nogil:
    return rules.shape.grids if game_has(rules, NESTED) else 0


cdef inline Outcome board_outcome(const Position* p, int board) noexcept nogil:
    cdef int owners = owners_in(p.rules, &p.board) >> board
    if owners & 1:
        return X_WON
    if (owners >> 9) & 1:
        return O_WON
    return UNDECIDED if mask_of(p.marks + 9 * board, 9, 0) else TIED


cdef int list_moves(const Position* p, PackedCell* cells) noexcept nogil:
    return 0 if outcome_of(p) else p.rules.legal_moves(&p.board, cells)


cdef int list_winning_cells(const Position* p, PackedCell* cells) noexcept nogil:
    """The cells of the lines that ended the game."""
    if not p.rules.last_move_made_a_line(&p.board):
        return 0
    return p.rules.cells_of_made_lines(&p.board, cells)


cdef inline bint passes_through(Stretch line, Cell cell) noexcept nogil:
    cdef int offset = cell - line.first
    return 0 <= offset < line.length * line.step and offset % line.step == 0


cdef int list_line(Stretch line, Cell offset, PackedCell* cells) noexcept nogil:
    cdef int index
    for index in range(line.length):
        cells[index] = offset + line.first + index * line.step
    return line.length


cdef int count_on(Stretch line, const uint8_t* marks, int mark) noexcept nogil:
    cdef int index, count = 0
    for index in range(line.length):
        count += marks[line.first + index * line.step] == mark
    return count


cdef bint is_overlong(Stretch line, const uint8_t* marks, int mark) noexcept nogil:
    """Whether that player would win nothing by filling it."""
    cdef int end
    for end in range(2):
        if line.flanks[end] != NO_CELL and marks[line.flanks[end]] == mark:
            return True
    return False


cdef CellSet mask_of(const uint8_t* marks, int count, int mark) noexcept nogil:
    cdef CellSet mask = 0
    cdef Cell cell
    for cell in range(count):
        mask |= <uint64_t>(marks[cell] == mark) << cell
    return mask


cdef Fault check_small_boards(const uint8_t* marks) noexcept nogil:
    cdef int board, index, x, o, winner, common
    for board in range(9):
        x, o = mask_of(marks + 9 * board, 9, 1), mask_of(marks + 9 * board, 9, 2)
        if HAS_LINE[x] and HAS_LINE[o]:
            return Fault(BOARD_TWO_WINNERS, board)
        winner, common = x if HAS_LINE[x] else o, SQUARE
        for index in range(8):
            if not SQUARE_GRID.lines[index] & ~winner:
                common &= SQUARE_GRID.lines[index]
        if not common:
            return Fault(BOARD_NO_LAST_MOVE, board)
    return Fault(NO_FAULT, 0)


cdef Fault check_owners(const uint8_t* marks, int owners) noexcept nogil:
    cdef int board, side, unowned = contested_boards(marks) & ~(owners | owners >> 9)
    for board in range(9):
        for side in range(2):
            if (owners >> (9 * side + board)) & 1:
                if not HAS_LINE[mask_of(marks + 9 * board, 9, 1 + side)]:
                    return Fault(BAD_OWNER, board)
    return Fault(NEEDS_OWNER, lowest_bit(unowned)) if unowned else Fault(NO_FAULT, 0)


cdef Fault check_last_move(const Rules* rules, Position* p) noexcept nogil:
    """A finished game needs a mark of the last mover without which it was still going on."""
    cdef Board before
    cdef Cell cell
    cdef int result, outcome = outcome_of(p), mover = p.side ^ 1
    cdef Fault fault = Fault(MOVE_AFTER_END, outcome)
    if rules.last_move_made_a_line(&p.board):
        fault = Fault(NO_LAST_MOVE, mover)
    for cell in range(rules.cells):
        if p.marks[cell] == 1 + mover:
            p.marks[cell] = 0
            before = board_of(rules, p.marks, p.side, FREE_MOVE, owners_in(rules, &p.board))
            p.marks[cell] = 1 + mover
            result = rules.standing(&before)
            if result == ONGOING:
                return Fault(NO_FAULT, 0)
            if result == DRAWN:
                fault = Fault(MOVE_AFTER_END, TIED)
    return fault


cdef Fault set_up(
    const Rules* rules, const uint8_t* marks, int side, int forced, Position* p, int owners=0
) noexcept nogil:
    cdef int[3] counts = [0, 0, 0]
    cdef bint[2] has_line
    cdef Fault fault
    cdef Cell cell
    cdef int player
    p.rules = rules
    memcpy(p.marks, marks, rules.cells)
    for cell in range(rules.cells):
        if marks[cell] > 2:
            return Fault(BAD_MARK, cell)
        counts[marks[cell]] += 1
    if abs(counts[1] - counts[2]) > 1:
        return Fault(BAD_COUNTS, counts[1] - counts[2])
    if game_has(rules, NESTED):
        if game_has(rules, WON_BOARDS_OPEN):
            fault = check_owners(marks, owners)
        else:
            fault = check_small_boards(marks)
        if fault.kind:
            return fault
    for player in range(2):
        p.board = board_of(rules, marks, player ^ 1, FREE_MOVE, owners)
        has_line[player] = rules.last_move_made_a_line(&p.board)
    if has_line[0] and has_line[1]:
        return Fault(TWO_WINNERS, 0)
    if side == INFER_SIDE:
        side = has_line[0] if counts[1] == counts[2] else counts[1] > counts[2]
    if counts[1 + side] > counts[2 - side]:
        return Fault(BAD_SIDE, side)
    if has_line[side]:
        p.board, p.side = board_of(rules, marks, side ^ 1, FREE_MOVE, owners), side ^ 1
        return Fault(MOVE_AFTER_END, outcome_of(p))
    p.board, p.side = board_of(rules, marks, side, forced, owners), side
    if rules.standing(&p.board) != ONGOING:
        return check_last_move(rules, p)
    if game_has(rules, NESTED) and forced == NO_BOARD_GIVEN and counts[0] < rules.cells:
        return Fault(NEEDS_BOARD, 0)
    return Fault(NO_FAULT, 0)
