# What the searches ask of an unfinished game. Each question has a plain answer that follows from
# rules.pxi alone, and a quicker or sharper one for the games whose traits make that sound.


cdef int standing_after(const Game* g, int cell) noexcept nogil:
    cdef Game child = g[0]
    play(&child, cell)
    return standing(&child)


cdef int plain_winning_move(const Game* g) noexcept nogil:
    cdef uint8_t[MAX_CELLS] cells
    cdef int index
    for index in range(legal_moves(g, cells)):
        if standing_after(g, cells[index]) == LOST:
            return cells[index]
    return NO_CELL


cdef inline int winning_move(const Game* g) noexcept nogil:
    cdef uint64_t cells
    if not usually(has(g, LINES_WIN)):
        return NO_CELL if has(g, ONLY_LINES_LOSE) else plain_winning_move(g)
    if Game is Ultimate:
        return ultimate_winning_move(g)
    else:
        cells = completing_cells(g, g.me)
        return lowest_bit(cells) if cells else NO_CELL


cdef bint wins_at(const Game* g, bint mover, int cell) noexcept nogil:
    """Whether a mark on `cell` would win at once for the side to move, or else for the other."""
    cdef uint8_t[MAX_CELLS] cells
    cdef Game free = g[0]
    if not has(g, LINES_WIN):
        give_turn(&free, mover)
        return (
            is_listed(cells, legal_moves(&free, cells), cell)
            and standing_after(&free, cell) == LOST
        )
    if Game is Ultimate:
        return winning_cells_on_board(g, side_of(g, mover), cell // 9) >> cell % 9 & 1
    else:
        return completing_cells(g, g.me if mover else g.you) >> cell & 1


cdef int plain_safe_moves(const Game* g, uint8_t* cells) noexcept nogil:
    cdef Game child
    cdef int index, result, count = 0
    for index in range(legal_moves(g, cells)):
        child = g[0]
        play(&child, cells[index])
        result = standing(&child)
        if result == DRAWN or result == ONGOING and plain_winning_move(&child) == NO_CELL:
            cells[count] = cells[index]
            count += 1
    return count


cdef inline uint64_t safe_cells(const Flat* g) noexcept nogil:
    """Where LINES_WIN."""
    cdef uint64_t threats = completing_cells(g, g.you)
    if not threats:
        return empty_cells(g)
    if threats & (threats - 1):
        threats = 0
    if Flat is Floors:
        threats |= floors_tying_cells(g, empty_cells(g))
    return threats


cdef inline int safe_moves(const Game* g, uint8_t* cells) noexcept nogil:
    """The moves that neither lose at once nor allow a win in one. There must be no winning move.

    The others score below any of these, so a search may leave them out. After a safe move the
    game is drawn, or goes on and again has no winning move.
    """
    if not usually(has(g, LINES_WIN)):
        if Game is InRow:
            if has(g, ONLY_LINES_LOSE):
                return list_bits(empty_cells(g) & ~completing_cells(g, g.me), 0, cells)
        return plain_safe_moves(g, cells)
    if Game is Ultimate:
        return ultimate_safe_moves(g, cells)
    else:
        return list_bits(safe_cells(g), 0, cells)


cdef inline bint is_doomed(const Game* g) noexcept nogil:
    """Whether there is no safe move, where LINES_WIN."""
    if Game is Ultimate:
        return ultimate_is_doomed(g)
    else:
        return not safe_cells(g)


cdef int plain_doomed_score(const Game* g) noexcept nogil:
    cdef uint8_t[MAX_CELLS] cells
    cdef int index
    for index in range(legal_moves(g, cells)):
        if standing_after(g, cells[index]) == ONGOING:
            return 2 - WIN
    return 1 - WIN


cdef inline int doomed_score(const Game* g) noexcept nogil:
    """The exact score where no move is safe."""
    return 2 - WIN if usually(has(g, ONLY_LINES_WIN)) else plain_doomed_score(g)


cdef inline int marks_needed(const Game* g, bint mover) noexcept nogil:
    """At most the marks that the side to move, or else the other, lacks for a win by lines."""
    if not usually(has(g, LINES_WIN)):
        return 0
    if Game is Ultimate:
        return ultimate_marks_needed(g, side_of(g, mover))
    elif Game is Classic:
        return marks_needed_on_square(g.me if mover else g.you, g.you if mover else g.me)
    elif Game is Floors:
        return floors_marks_needed(g.me if mover else g.you, g.you if mover else g.me)
    elif Game is Qubic:
        return qubic_marks_needed(g.me if mover else g.you, g.you if mover else g.me)
    elif Game is InRow:
        return field_marks_needed(g.field, g.me if mover else g.you, g.you if mover else g.me)
    else:
        return marks_needed_on_grid(grid_of(g), g.me if mover else g.you, g.you if mover else g.me)


cdef inline int turns_to_lose(const InRow* g, bint mover) noexcept nogil:
    """At most the turns before a side can be made to complete a line. It first takes its share of
    the cells that lie on none of its open lines."""
    cdef uint64_t marks = g.me if mover else g.you, blockers = g.you if mover else g.me
    cdef uint64_t risky = any_direction(cells_along(g.field, runs_within(g.field, ~blockers)))
    cdef int harmless = popcount(empty_cells(g) & ~risky)
    return field_marks_needed(g.field, marks, blockers) + (harmless + mover) // 2


cdef inline int turns_needed(const Game* g, bint mover) noexcept nogil:
    """As marks_needed, but against the best defence and not against any."""
    if Game is Floors:
        if usually(has(g, LINES_WIN | ONLY_LINES_WIN)):
            return floors_turns_needed(g.me if mover else g.you, g.you if mover else g.me, mover)
    elif Game is InRow:
        if has(g, ONLY_LINES_LOSE):
            return turns_to_lose(g, not mover)
    return marks_needed(g, mover)


cdef inline int earliest_win(const Game* g, bint mover, int turns) noexcept nogil:
    """A lower bound on the plies to a win that takes `turns`, or NEVER, where the side to move has
    no winning move and plays a safe one."""
    cdef int soonest = 3 - mover  # the opponent's next move, if that loses at once
    cdef int plies = 2 * max(turns, 2) - mover if usually(has(g, LINES_WIN)) else soonest
    if Game is InRow:
        if has(g, ONLY_LINES_LOSE):  # the turns are the loser's
            plies = max(2 * turns - (not mover), soonest)
    elif Game is Ultimate:
        plies = min(plies, max(ultimate_earliest_count_win(g, side_of(g, mover)), soonest))
    return plies if plies <= plies_left(g) else NEVER


cdef inline bint can_still_win(const Game* g, bint mover) noexcept nogil:
    """False if every way to win is blocked for good, which settles a proof for the defender."""
    if Game is Ultimate:
        return not has(g, LINES_WIN) or ultimate_can_win(g, side_of(g, mover))
    else:
        return marks_needed(g, mover) != NEVER


cdef bint is_decided(const Game* g, bint prover_moves, bint must_win) noexcept nogil:
    """Whether a certificate may stop here, by the rules of docs/proofs.md."""
    cdef Guards guards
    if Game is Ultimate:
        if has(g, GUARDED) and not prover_moves:
            guards = guards_of(g, side_of(g, not must_win))
            if guards.rival == g.side and is_held(g, guards):
                return True
    if Game is Floors:
        return False
    elif not must_win:
        return not can_still_win(g, not prover_moves)
    elif Game is Ultimate:
        return has(g, LINES_WIN) and is_sure_of_the_count(g, side_of(g, prover_moves))
    else:
        return False


cdef inline Identity merged_identity(const Game* g) noexcept nogil:
    """Equal for more positions, symmetric twins among them, that have the same exact score."""
    if Game is Ultimate:
        if has(g, ONLY_LINES_WIN):
            return ultimate_identity(g, True)
    elif Game is Classic:
        if has(g, SYMMETRIC):
            return Identity(classic_canonical(g), 0, 0)
    elif Game is Floors:
        if usually(has(g, SYMMETRIC)):
            return Identity(floors_canonical(g), 0, 0)
    elif Game is Qubic:
        if popcount(g.me | g.you) <= SYMMETRIC_MARKS and has(g, SYMMETRIC):
            return qubic_canonical(g)
    elif Game is InRow:
        if popcount(g.me | g.you) <= TWINNED_CELLS and has(g, SYMMETRIC):
            return field_canonical(g)
    return plain_identity(g)


cdef inline void field_merits(
    const InRow* g, const uint8_t* cells, int count, int16_t* merits
) noexcept nogil:
    """In misere, a cell on the opponent's lines can wait, and one on the mover's is a risk."""
    cdef RunCounts mine = count_runs_of(g.field, g.me), yours = count_runs_of(g.field, g.you)
    cdef RunSet runs
    cdef int index, liking = -1 if has(g, LINE_LOSES) else 1
    for index in range(count):
        runs = g.field.through[cells[index]]
        merits[cells[index]] = liking * (
            3 * run_worth(&mine, &yours, runs) + 2 * run_worth(&yours, &mine, runs)
        ) // 4


cdef inline void rate_moves(
    const Game* g, const uint8_t* cells, int count, int16_t* merits
) noexcept nogil:
    """Quick guesses at the worth of the moves, by cell, for ordering alone."""
    cdef int index, cell
    if Game is InRow:
        field_merits(g, cells, count, merits)
    elif not usually(has(g, LINES_WIN)):
        memset(merits, 0, MAX_CELLS * sizeof(int16_t))
    elif Game is Floors:
        floors_merits(g, merits)
    else:
        for index in range(count):
            cell = cells[index]
            if Game is Ultimate:
                merits[cell] = ultimate_merit(g, cell)
            else:
                merits[cell] = THREAT_MERIT * popcount(completing_cells(g, g.me | bit(cell)))
                if Game is Qubic:
                    merits[cell] += qubic_merit(g, cell)
                else:
                    merits[cell] += 8 * grid_of(g).degree[cell]


cdef inline int64_t quick_two_ply_count(const Game* g) noexcept nogil:
    """Perft of depth 2 without making a move, or -1."""
    if Game is Ultimate:
        if has(g, LINES_WIN | WON_BOARDS_CLOSE) and standing(g) == ONGOING:
            return ultimate_two_ply_count(g)
    return -1
