# The facts about one move that a person would give as its reason. All follow from the rules, within
# two plies. A move is *safe* if it neither loses the game nor lets the opponent win with the reply.

cdef struct CellList:
    int count
    PackedCell cells[MAX_CELLS]

# Lines through one cell, counted from the first cell of its board.
cdef struct LineList:
    int count
    Stretch lines[MAX_LINES_THROUGH]

cdef struct Reason:
    Cell cell
    Cell first         # of the cell's board, from which a LineList counts
    int side
    Outcome outcome    # after the move
    LineList makes
    LineList blocks    # those that the opponent would have made here
    int open_lines     # through the cell, with none of the opponent's marks
    CellList threats      # where the mover's next mark would win, as it would not before
    CellList allows       # the replies that win at once
    CellList safe_replies
    int reply_count
    bint forced        # it is the only legal move, or the only safe one
    bint is_only_move
    int sends_to       # the board of the reply, or FREE_MOVE


cdef inline void append_cell(CellList* cells, Cell cell) noexcept nogil:
    cells.cells[cells.count] = cell
    cells.count += 1


cdef inline void append_line(LineList* lines, Stretch line) noexcept nogil:
    lines.lines[lines.count] = line
    lines.count += 1


cdef bint is_safe_move(const Rules* rules, const Board* board, Cell cell) noexcept nogil:
    cdef Board after = after_move(rules, board, cell)
    cdef Value result = rules.standing(&after)
    return rules.winning_move(&after) == NO_CELL if result == ONGOING else result != WON


cdef void list_safe_moves(const Position* p, CellList* safe) noexcept nogil:
    """Unlike the searches' list, it has the moves that win too."""
    cdef PackedCell[MAX_CELLS] cells
    cdef int index
    safe.count = 0
    for index in range(list_moves(p, cells)):
        if is_safe_move(p.rules, &p.board, cells[index]):
            append_cell(safe, cells[index])


cdef bint line_counts(const Position* p, Cell cell, Stretch line, int side) noexcept nogil:
    """Only the first line on a board of ultimate counts, and each side's first on a floor."""
    cdef int grid = cell // 9
    if board_count(p.rules):
        return board_outcome(p, grid) == UNDECIDED
    if not game_has(p.rules, PARTIAL_LINES) or line.step == 9:  # which runs through the floors
        return not is_overlong(line, p.marks, 1 + side)
    return not HAS_LINE[mask_of(p.marks + 9 * grid, 9, 1 + side)]


cdef void find_lines(const Position* p, Reason* reason) noexcept nogil:
    cdef int index, mine, theirs, size = p.rules.cells // max(board_count(p.rules), 1)
    cdef Stretch line
    reason.first = reason.cell // size * size
    for index in range(line_count(p.rules)):
        line = line_at(p.rules, index)
        if not passes_through(line, reason.cell - reason.first):
            continue
        mine = count_on(line, p.marks + reason.first, 1 + p.side)
        theirs = count_on(line, p.marks + reason.first, 2 - p.side)
        if not theirs and line_counts(p, reason.cell, line, p.side):
            reason.open_lines += 1
            if mine == line.length - 1:
                append_line(&reason.makes, line)
        if theirs == line.length - 1 and not game_has(p.rules, LINE_LOSES):
            if line_counts(p, reason.cell, line, p.side ^ 1):
                append_line(&reason.blocks, line)


cdef void find_reason(const Position* p, Cell cell, Reason* reason) noexcept nogil:
    cdef const Rules* rules = p.rules
    cdef PackedCell[MAX_CELLS] cells
    cdef CellList safe
    cdef Cell other
    cdef int index
    ensure(rules.is_legal(&p.board, cell))
    cdef Position after = position_after(p, cell)
    memset(reason, 0, sizeof(Reason))
    reason.cell, reason.side, reason.outcome = cell, p.side, outcome_of(&after)
    reason.sends_to = forced_board(&after)
    find_lines(p, reason)
    list_safe_moves(p, &safe)
    reason.is_only_move = list_moves(p, cells) == 1
    reason.forced = reason.is_only_move or (safe.count == 1 and safe.cells[0] == cell)
    if reason.outcome:
        return
    for other in range(rules.cells):
        if rules.wins_at(&after.board, False, other) and not rules.wins_at(&p.board, True, other):
            append_cell(&reason.threats, other)
    reason.reply_count = list_moves(&after, cells)
    for index in range(reason.reply_count):
        if rules.wins_at(&after.board, True, cells[index]):
            append_cell(&reason.allows, cells[index])
    list_safe_moves(&after, &reason.safe_replies)


cdef inline bint wins_the_game(const Reason* reason) noexcept nogil:
    return reason.outcome == X_WON + reason.side
