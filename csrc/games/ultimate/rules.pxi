# Ultimate, under each of its rules. Cell 9 * board + inner cell.

cdef struct Ultimate:
    uint128 kinds     # KIND_BITS for each board
    uint64_t boards   # a set of nine bits for each status that a board can have
    uint16_t patterns[9]
    int8_t board      # the board to play in, or FREE_MOVE
    uint8_t side      # 0 if X is to move
    Traits traits


cdef inline bint by_count(const Ultimate* g) noexcept nogil:
    return has(g, BOARDS_COUNT)


cdef inline int side_of(const Ultimate* g, bint mover) noexcept nogil:
    """The side to move, or else the other."""
    return g.side ^ (not mover)


cdef inline const Pattern* board_at(const Ultimate* g, int board) noexcept nogil:
    ensure(0 <= board < 9)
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
    if usually(not has(g, WON_BOARDS_OPEN)):
        return index
    if PATTERNS[index].kind < KIND_DRAWN and index < PATTERN_COUNT:
        return index + PATTERN_COUNT * (1 + PATTERNS[index].kind)
    return index


cdef void ultimate_load(
    Ultimate* g, Traits traits, const uint8_t* marks, int side, int forced, int o_was_first
) noexcept nogil:
    cdef int board, index
    cdef Cell cell
    g.traits = traits
    clear_boards(g)
    for board in range(9):
        index = 2 * PATTERN_COUNT * (o_was_first >> board & 1)
        for cell in range(9):
            index += marks[9 * board + cell] * PATTERN_STEP[0][cell]
        set_pattern(g, board, with_owner(g, index))
    g.side = side
    g.board = FREE_MOVE if forced < 0 or closed_boards(g) >> forced & 1 else forced


cdef bint ultimate_is_valid(const Ultimate* g) noexcept nogil:
    cdef Ultimate rebuilt = g[0]
    cdef int board
    clear_boards(&rebuilt)
    for board in range(9):
        set_pattern(&rebuilt, board, with_owner(g, g.patterns[board]))
    if rebuilt.kinds != g.kinds or rebuilt.boards != g.boards or g.side > 1:
        return False
    if g.board != FREE_MOVE and not board_at(g, g.board).playable:
        return False
    return not HAS_LINE[won_boards(g, g.side)]


cdef inline void play_on(Ultimate* g, int board, int inner) noexcept nogil:
    ensure(is_legal(g, 9 * board + inner))
    set_pattern(g, board, with_owner(g, g.patterns[board] + PATTERN_STEP[g.side][inner]))
    g.board = inner | -((closed_boards(g) >> inner) & 1)  # or FREE_MOVE, with no branch
    g.side ^= 1
    ensure(is_valid(g))


cdef inline void ultimate_play(Ultimate* g, unsigned int cell) noexcept nogil:
    play_on(g, cell // 9, cell % 9)


cdef inline void ultimate_give_turn(Ultimate* g, bint mover) noexcept nogil:
    g.side, g.board = side_of(g, mover), FREE_MOVE


cdef inline int ultimate_board_to_play(const Ultimate* g) noexcept nogil:
    return g.board


cdef inline bint ultimate_last_move_made_a_line(const Ultimate* g) noexcept nogil:
    return HAS_LINE[won_boards(g, g.side ^ 1)]


cdef inline bint ultimate_is_drawn(const Ultimate* g) noexcept nogil:
    return closed_boards(g) == SQUARE


cdef inline int board_lead(const Ultimate* g, int side) noexcept nogil:
    return popcount(won_boards(g, side)) - popcount(won_boards(g, side ^ 1))


cdef inline Value ultimate_standing(const Ultimate* g) noexcept nogil:
    if ultimate_last_move_made_a_line(g):
        return LOST
    if closed_boards(g) != SQUARE:
        return ONGOING
    return sign(board_lead(g, g.side)) if by_count(g) else DRAWN


cdef int ultimate_cells_of_made_lines(const Ultimate* g, PackedCell* cells) noexcept nogil:
    """The lines within the winning boards."""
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


cdef inline int ultimate_legal_moves(const Ultimate* g, PackedCell* cells) noexcept nogil:
    cdef int board, count = 0, boards = playable_boards(g)
    while boards:
        board = lowest_bit(boards)
        count += list_bits(board_at(g, board).playable, 9 * board, cells + count)
        boards &= boards - 1
    return count


cdef inline Plies ultimate_plies_left(const Ultimate* g) noexcept nogil:
    cdef int board, count = 0
    for board in range(9):
        count += board_at(g, board).width
    return count


cdef inline int ultimate_move_count(const Ultimate* g) noexcept nogil:
    return ultimate_plies_left(g) if g.board == FREE_MOVE else board_at(g, g.board).width


cdef inline Identity identity_by_kinds(uint128 kinds, int board, int side) noexcept nogil:
    return Identity(kinds, high_word(kinds), (board + 1) | (side << 4))


cdef inline Identity ultimate_plain_identity(const Ultimate* g) noexcept nogil:
    """Boards count by kind, so marks that no longer matter are left out."""
    return identity_by_kinds(g.kinds, g.board, g.side)


cdef inline const Grid* ultimate_grid_of(const Ultimate* g) noexcept nogil:
    return &SQUARE_GRID


cdef inline int ultimate_cell_count(const Ultimate* g) noexcept nogil:
    return 81


cdef inline int ultimate_symmetry_count(const Ultimate* g) noexcept nogil:
    return 8


cdef inline Cell ultimate_cell_image(const Ultimate* g, int symmetry, Cell cell) noexcept nogil:
    return 9 * square_image(symmetry, cell // 9) + square_image(symmetry, cell % 9)
