# Ultimate, under each of its rules. Cell 9 * board + inner cell.

cdef struct Ultimate:
    uint128 kinds     # KIND_BITS for each board
    uint64_t boards   # a set of nine bits for each status that a board can have
    uint16_t patterns[9]
    int8_t board      # the board to play in, or FREE_MOVE
    uint8_t side      # 0 if X is to move
    Traits traits


cdef inline bint by_count(const Ultimate* g) noexcept nogil:
    return declares(g.traits, BOARDS_COUNT)


cdef inline int side_of(const Ultimate* g, bint mover) noexcept nogil:
    """The side to move, or else the other."""
    return g.side ^ (not mover)


cdef inline const Pattern* board_at(const Ultimate* g, int board) noexcept nogil:
    return &PATTERNS[g.patterns[board]]


cdef inline int boards_with(const Ultimate* g, int status) noexcept nogil:
    return g.boards >> 9 * status & SQUARE


cdef inline int won_boards(const Ultimate* g, int side) noexcept nogil:
    return boards_with(g, WON_BY + side)


cdef inline int winnable_boards(const Ultimate* g, int side) noexcept nogil:
    """The boards that `side` has won or still could."""
    return boards_with(g, WINNABLE_BY + side)


cdef inline int ready_boards(const Ultimate* g, int side) noexcept nogil:
    """The open boards that `side` would win with one more mark."""
    return boards_with(g, READY_FOR + side)


cdef inline int closed_boards(const Ultimate* g) noexcept nogil:
    return boards_with(g, CLOSED)


cdef inline void set_pattern(Ultimate* g, int board, int index) noexcept nogil:
    cdef const Pattern* pattern = &PATTERNS[index]
    cdef const Pattern* old = board_at(g, board)
    g.kinds ^= KIND_UNITS[1 << board] * <uint64_t>(pattern.kind ^ old.kind)
    g.boards ^= STATUS_UNITS[pattern.status ^ old.status] << board
    g.patterns[board] = index


cdef inline void clear_boards(Ultimate* g) noexcept nogil:
    g.kinds = KIND_UNITS[SQUARE] * PATTERNS[0].kind
    g.boards = STATUS_UNITS[PATTERNS[0].status] * SQUARE
    memset(g.patterns, 0, sizeof(g.patterns))


cdef inline int with_owner(const Ultimate* g, int index) noexcept nogil:
    """A pattern in which a line may just have been made."""
    if not usually(not declares(g.traits, WON_BOARDS_OPEN)) and PATTERNS[index].kind < KIND_DRAWN:
        if index < PATTERN_COUNT:
            return index + PATTERN_COUNT * (1 + PATTERNS[index].kind)
    return index


cdef void ultimate_load(
    Ultimate* g, const uint8_t* marks, int side, int forced, int o_was_first
) noexcept nogil:
    cdef int board, cell, index
    clear_boards(g)
    for board in range(9):
        index = 2 * PATTERN_COUNT * (o_was_first >> board & 1)
        for cell in range(9):
            index += marks[9 * board + cell] * PATTERN_STEP[0][cell]
        set_pattern(g, board, with_owner(g, index))
    g.side = side
    g.board = FREE_MOVE if forced < 0 or closed_boards(g) >> forced & 1 else forced


cdef inline void play_on(Ultimate* g, int board, int inner) noexcept nogil:
    set_pattern(g, board, with_owner(g, g.patterns[board] + PATTERN_STEP[g.side][inner]))
    g.board = inner | -(closed_boards(g) >> inner & 1)  # or FREE_MOVE
    g.side ^= 1


cdef inline void ultimate_play(Ultimate* g, unsigned int cell) noexcept nogil:
    play_on(g, cell // 9, cell % 9)


cdef inline int board_lead(const Ultimate* g, int side) noexcept nogil:
    return popcount(won_boards(g, side)) - popcount(won_boards(g, side ^ 1))


cdef inline int ultimate_standing(const Ultimate* g) noexcept nogil:
    if HAS_LINE[won_boards(g, g.side ^ 1)]:
        return LOST
    if closed_boards(g) != SQUARE:
        return ONGOING
    return sign(board_lead(g, g.side)) if by_count(g) else DRAWN


cdef int ultimate_winning_cells(const Ultimate* g, uint8_t* cells) noexcept nogil:
    cdef int board, inner, marks, winner = g.side ^ 1, count = 0
    for board in range(9):
        if ON_LINES[won_boards(g, winner)] >> board & 1:
            marks = 0
            for inner in range(9):
                marks |= (g.patterns[board] // PATTERN_STEP[0][inner] % 3 == 1 + winner) << inner
            count += list_bits(ON_LINES[marks], 9 * board, cells + count)
    return count


cdef inline int playable_boards(const Ultimate* g) noexcept nogil:
    return SQUARE & ~closed_boards(g) if g.board == FREE_MOVE else 1 << g.board


cdef inline int deciding_boards(const Ultimate* g, int side) noexcept nogil:
    """The boards where one more mark would give `side` three boards in a line."""
    return ready_boards(g, side) & COMPLETING[won_boards(g, side)]


cdef inline int ultimate_moves(const Ultimate* g, uint8_t* cells) noexcept nogil:
    cdef int board, count = 0, boards = playable_boards(g)
    while boards:
        board = lowest_bit(boards)
        count += list_bits(board_at(g, board).playable, 9 * board, cells + count)
        boards &= boards - 1
    return count


cdef inline int open_cell_count(const Ultimate* g) noexcept nogil:
    cdef int board, count = 0
    for board in range(9):
        count += board_at(g, board).width
    return count


cdef inline int ultimate_move_count(const Ultimate* g) noexcept nogil:
    return open_cell_count(g) if g.board == FREE_MOVE else board_at(g, g.board).width


cdef int winning_cells_on_board(const Ultimate* g, int side, int board) noexcept nogil:
    """The inner cells where a mark of `side` would end the game in its favour."""
    cdef const Pattern* pattern = board_at(g, board)
    cdef int lead = board_lead(g, side)
    if deciding_boards(g, side) >> board & 1:
        return pattern.completing[side]
    if not by_count(g) or closed_boards(g) | 1 << board != SQUARE or lead < 0:
        return 0
    return pattern.playable if lead > 0 and pattern.width == 1 else pattern.completing[side]


cdef inline int ultimate_winning_move(const Ultimate* g) noexcept nogil:
    cdef int cells, boards = deciding_boards(g, g.side) & playable_boards(g)
    if by_count(g) and popcount(closed_boards(g)) == 8:
        boards = SQUARE & ~closed_boards(g)
    if not boards:
        return NO_CELL
    cells = winning_cells_on_board(g, g.side, lowest_bit(boards))
    return 9 * lowest_bit(boards) + lowest_bit(cells) if cells else NO_CELL


cdef inline bint is_safe(const Ultimate* g, int cell) noexcept nogil:
    cdef Ultimate child = g[0]
    ultimate_play(&child, cell)
    cdef int result = ultimate_standing(&child)
    return ultimate_winning_move(&child) == NO_CELL if result == ONGOING else result != WON


cdef inline bint may_end_by_count(const Ultimate* g) noexcept nogil:
    return by_count(g) and popcount(closed_boards(g)) >= 7


cdef inline bint is_in_danger(const Ultimate* g) noexcept nogil:
    """False where every move is safe."""
    return deciding_boards(g, g.side ^ 1) != 0 or may_end_by_count(g)


cdef inline int safe_cells_on_board(const Ultimate* g, int board) noexcept nogil:
    """For a side that is in danger."""
    cdef const Pattern* pattern = board_at(g, board)
    cdef int closing, rest, safe = 0, danger = deciding_boards(g, g.side ^ 1)
    if not (danger >> board & 1 or may_end_by_count(g)):
        # A move here blocks nothing, so it must not point at a deciding board or give a free move.
        closing = 0 if declares(g.traits, WON_BOARDS_OPEN) else pattern.completing[g.side]
        if pattern.width == 1:
            closing = pattern.playable
        return pattern.playable & ~(danger | closed_boards(g) | closing & 1 << board)
    # A move here may block, and then even a free move can be safe: play each one to see.
    rest = pattern.playable
    while rest:
        if is_safe(g, 9 * board + lowest_bit(rest)):
            safe |= rest & -rest
        rest &= rest - 1
    return safe


cdef inline int ultimate_safe_moves(const Ultimate* g, uint8_t* cells) noexcept nogil:
    cdef int board, count = 0, boards = playable_boards(g)
    if not is_in_danger(g):
        return ultimate_moves(g, cells)
    while boards:
        board = lowest_bit(boards)
        count += list_bits(safe_cells_on_board(g, board), 9 * board, cells + count)
        boards &= boards - 1
    return count


cdef inline bint ultimate_is_doomed(const Ultimate* g) noexcept nogil:
    cdef int boards = playable_boards(g)
    if not is_in_danger(g):
        return False
    while boards and not safe_cells_on_board(g, lowest_bit(boards)):
        boards &= boards - 1
    return not boards


cdef inline bint ultimate_can_win(const Ultimate* g, int side) noexcept nogil:
    cdef int boards = winnable_boards(g, side)
    return HAS_LINE[boards] or by_count(g) and popcount(boards) > popcount(won_boards(g, side ^ 1))


cdef bint is_sure_of_the_count(const Ultimate* g, int side) noexcept nogil:
    cdef int hopes = winnable_boards(g, side ^ 1)
    return by_count(g) and not HAS_LINE[hopes] and popcount(hopes) < popcount(won_boards(g, side))


cdef inline int ultimate_marks_needed(const Ultimate* g, int side) noexcept nogil:
    """How many marks `side` lacks for three boards in a line."""
    cdef int[9] n
    cdef int board
    for board in range(9):
        n[board] = board_at(g, board).needed[side]
    return min(
        n[0] + n[1] + n[2], n[3] + n[4] + n[5], n[6] + n[7] + n[8], n[0] + n[3] + n[6],
        n[1] + n[4] + n[7], n[2] + n[5] + n[8], n[0] + n[4] + n[8], n[2] + n[4] + n[6], NEVER,
    )


cdef inline int ultimate_earliest_count_win(const Ultimate* g, int side) noexcept nogil:
    """The count decides only when every board is closed, and a move closes one at most."""
    if by_count(g) and popcount(winnable_boards(g, side)) > popcount(won_boards(g, side ^ 1)):
        return 9 - popcount(closed_boards(g))
    return NEVER


cdef inline int ultimate_merit(const Ultimate* g, unsigned int cell) noexcept nogil:
    cdef int board = cell // 9, inner = cell % 9, me = g.side, you = g.side ^ 1
    cdef const Pattern* before = board_at(g, board)
    cdef const Pattern* after = &PATTERNS[g.patterns[board] + PATTERN_STEP[me][inner]]
    return (
        30 * (after.needed[me] == 0) + 10 * (after.needed[me] < before.needed[me])
        + 15 * (before.completing[you] >> inner & 1)
        - 45 * (closed_boards(g) >> inner & 1) - 30 * (ready_boards(g, you) >> inner & 1)
        - board_at(g, inner).width
    )


cdef inline Identity ultimate_identity(const Ultimate* g, bint merge_owners) noexcept nogil:
    """Boards count by kind, so marks that no longer matter are left out.

    Where only lines win, a closed board that lies on no line that its winner can still make is
    no different from a drawn one; `merge_owners` treats it as one.
    """
    cdef uint128 kinds = g.kinds
    cdef int side, idle
    if merge_owners:
        for side in range(2):
            idle = won_boards(g, side) & closed_boards(g) & ~ON_LINES[winnable_boards(g, side)]
            kinds += (KIND_DRAWN - side) * KIND_UNITS[idle]
    return Identity(kinds, kinds >> 64, g.board + 1 | g.side << 4)


cdef int ultimate_image(int symmetry, int cell) noexcept nogil:
    return 9 * square_image(symmetry, cell // 9) + square_image(symmetry, cell % 9)


cdef inline uint64_t ultimate_two_ply_count(const Ultimate* g) noexcept nogil:
    """Perft of depth 2, from the boards' widths and without making a move."""
    cdef int[9] widths
    cdef int board, inner, cells, anywhere = 0, boards = playable_boards(g)
    cdef uint64_t count = 0
    cdef const Pattern* pattern
    for board in range(9):
        widths[board] = board_at(g, board).width
        anywhere += widths[board]
    while boards:
        board = lowest_bit(boards)
        boards &= boards - 1
        pattern = board_at(g, board)
        # A move that leaves its board open takes one cell from it.
        cells = pattern.playable & ~pattern.completing[g.side] if pattern.width > 1 else 0
        count += popcount(cells & closed_boards(g)) * (anywhere - 1) - (cells >> board & 1)
        for inner in range(9):
            count += widths[inner] & -(cells >> inner & 1)
        # One that closes it takes them all, unless it ends the game.
        cells ^= pattern.playable
        if deciding_boards(g, g.side) >> board & 1:
            continue
        while cells:
            inner = lowest_bit(cells)
            cells &= cells - 1
            count += widths[inner] if widths[inner] and inner != board else anywhere - widths[board]
    return count
