# Ultimate's cases of shortcuts.cases.


cdef inline int deciding_boards(const Ultimate* g, int side) noexcept nogil:
    """The boards where one more mark would give `side` three boards in a line."""
    return ready_boards(g, side) & COMPLETING[won_boards(g, side)]


cdef int winning_cells_on_board(const Ultimate* g, int side, int board) noexcept nogil:
    """The inner cells where a mark of `side` would end the game in its favour."""
    cdef const Pattern* pattern = board_at(g, board)
    cdef int lead = board_lead(g, side)
    if deciding_boards(g, side) >> board & 1:
        return pattern.completing[side]
    if not by_count(g) or (closed_boards(g) | (1 << board)) != SQUARE or lead < 0:
        return 0
    return pattern.playable if lead > 0 and pattern.width == 1 else pattern.completing[side]


cdef inline bint ultimate_wins_at(const Ultimate* g, bint mover, Cell cell) noexcept nogil:
    if not has(g, LINES_WIN):
        return plain_wins_at(g, mover, cell)
    return (winning_cells_on_board(g, side_of(g, mover), cell // 9) >> (cell % 9)) & 1


cdef inline Cell deciding_move(const Ultimate* g) noexcept nogil:
    cdef int cells, boards = deciding_boards(g, g.side) & playable_boards(g)
    if by_count(g) and popcount(closed_boards(g)) == 8:
        boards = SQUARE & ~closed_boards(g)
    if not boards:
        return NO_CELL
    cells = winning_cells_on_board(g, g.side, lowest_bit(boards))
    return 9 * lowest_bit(boards) + lowest_bit(cells) if cells else NO_CELL


cdef inline Cell ultimate_winning_move(const Ultimate* g) noexcept nogil:
    return deciding_move(g) if usually(has(g, LINES_WIN)) else plain_winning_move(g)


cdef inline bint is_safe(const Ultimate* g, Cell cell) noexcept nogil:
    cdef Ultimate child = g[0]
    ultimate_play(&child, cell)
    cdef int result = ultimate_standing(&child)
    return deciding_move(&child) == NO_CELL if result == ONGOING else result != WON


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
        closing = 0 if has(g, WON_BOARDS_OPEN) else pattern.completing[g.side]
        if pattern.width == 1:
            closing = pattern.playable
        return pattern.playable & ~(danger | closed_boards(g) | (closing & (1 << board)))
    # A move here may block, and then even a free move can be safe: play each one to see.
    rest = pattern.playable
    while rest:
        if is_safe(g, 9 * board + lowest_bit(rest)):
            safe |= rest & -rest
        rest &= rest - 1
    return safe


cdef inline int ultimate_safe_moves(const Ultimate* g, PackedCell* cells) noexcept nogil:
    cdef int board, count = 0, boards = playable_boards(g)
    if not usually(has(g, LINES_WIN)):
        return plain_safe_moves(g, cells)
    if not is_in_danger(g):
        return ultimate_legal_moves(g, cells)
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


cdef inline bint side_can_win(const Ultimate* g, int side) noexcept nogil:
    cdef int boards = winnable_boards(g, side)
    return HAS_LINE[boards] or (
        by_count(g) and popcount(boards) > popcount(won_boards(g, side ^ 1))
    )


cdef inline bint ultimate_can_still_win(const Ultimate* g, bint mover) noexcept nogil:
    return not has(g, LINES_WIN) or side_can_win(g, side_of(g, mover))


cdef bint is_sure_of_the_count(const Ultimate* g, int side) noexcept nogil:
    cdef int hopes = winnable_boards(g, side ^ 1)
    return by_count(g) and not HAS_LINE[hopes] and popcount(hopes) < popcount(won_boards(g, side))


cdef bint ultimate_is_decided(const Ultimate* g, bint prover_moves, bint must_win) noexcept nogil:
    cdef Guards guards
    if has(g, GUARDED) and not prover_moves:
        guards = guards_of(g, side_of(g, not must_win))
        if guards.rival == g.side and is_held(g, guards):
            return True
    if must_win:
        return has(g, LINES_WIN) and is_sure_of_the_count(g, side_of(g, prover_moves))
    return not can_still_win(g, not prover_moves)


cdef inline int ultimate_marks_needed(const Ultimate* g, bint mover) noexcept nogil:
    """For three boards in a line."""
    cdef int[9] n
    cdef int board, side = side_of(g, mover)
    if not usually(has(g, LINES_WIN)):
        return 0
    for board in range(9):
        n[board] = board_at(g, board).needed[side]
    return min(
        n[0] + n[1] + n[2], n[3] + n[4] + n[5], n[6] + n[7] + n[8], n[0] + n[3] + n[6],
        n[1] + n[4] + n[7], n[2] + n[5] + n[8], n[0] + n[4] + n[8], n[2] + n[4] + n[6], NEVER,
    )


cdef inline Plies earliest_count_win(const Ultimate* g, int side) noexcept nogil:
    """The count decides only when every board is closed, and a move closes one at most."""
    if by_count(g) and popcount(winnable_boards(g, side)) > popcount(won_boards(g, side ^ 1)):
        return 9 - popcount(closed_boards(g))
    return NEVER


cdef inline Plies ultimate_plies_to_win(const Ultimate* g, bint mover, int turns) noexcept nogil:
    cdef Plies by_boards = max(earliest_count_win(g, side_of(g, mover)), soonest_win(mover))
    return min(usual_plies_to_win(g, mover, turns), by_boards)


cdef inline Identity ultimate_merged_identity(const Ultimate* g) noexcept nogil:
    """Where only lines win, a closed board that lies on no line that its winner can still make is
    no different from a drawn one."""
    cdef uint128 kinds = g.kinds
    cdef int side, idle
    if has(g, WON_BOARDS_OPEN | SYMMETRIC) and ultimate_plies_left(g) >= TWINNED_EMPTIES:
        return least_twin(g)
    if has(g, ONLY_LINES_WIN):
        for side in range(2):
            idle = won_boards(g, side) & closed_boards(g) & ~ON_LINES[winnable_boards(g, side)]
            kinds += (KIND_DRAWN - side) * KIND_UNITS[idle]
    return identity_by_kinds(kinds, g.board, g.side)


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


cdef inline void ultimate_rate_moves(
    const Ultimate* g, const PackedCell* cells, int count, int16_t* merits
) noexcept nogil:
    cdef int index
    if not usually(has(g, LINES_WIN)):
        rate_alike(g, merits)
        return
    for index in range(count):
        merits[cells[index]] = ultimate_merit(g, cells[index])


cdef inline int64_t ultimate_quick_two_ply_count(const Ultimate* g) noexcept nogil:
    """From the boards' widths."""
    cdef int[9] widths
    cdef int board, inner, cells, anywhere = 0, boards = playable_boards(g)
    cdef int64_t count = 0
    cdef const Pattern* pattern
    if not has(g, LINES_WIN | WON_BOARDS_CLOSE) or ultimate_standing(g) != ONGOING:
        return -1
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
