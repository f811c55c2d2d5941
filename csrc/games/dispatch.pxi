# One shim for each operation that a search needs. `Game is ...` is decided at compile time, so
# each search is specialised per game. "Flat" games are those that fit two 64-bit masks.

ctypedef fused Game:
    Classic
    Cube
    Floors
    Qubic
    Ultimate

ctypedef fused Flat:
    Classic
    Cube
    Floors
    Qubic


cdef inline const Grid* grid_of(const Flat* g) noexcept nogil:
    if Flat is Classic:
        return &SQUARE_GRID
    elif Flat is Cube:
        return &CUBE_GRID
    elif Flat is Floors:
        return &FLOORS_GRID
    else:
        return &QUBIC_GRID


cdef inline int cell_count(const Game* g) noexcept nogil:
    if Game is Classic:
        return 9
    elif Game is Qubic:
        return 64
    elif Game is Ultimate:
        return 81
    else:
        return 27


cdef inline uint64_t empty_cells(const Flat* g) noexcept nogil:
    return ~<uint64_t>0 >> (64 - cell_count(g)) & ~(g.me | g.you)


cdef inline uint64_t winning_cells(const Flat* g, uint64_t marks) noexcept nogil:
    """The empty cells that would win for the owner of `marks`, who has not won yet."""
    if Flat is Classic:
        return COMPLETING[marks] & empty_cells(g)
    elif Flat is Cube:
        return cube_completing(marks) & empty_cells(g)
    elif Flat is Floors:
        return floors_completing(marks) & empty_cells(g)
    else:
        return qubic_completing(marks) & empty_cells(g)


cdef inline bint has_won(const Flat* g, uint64_t marks) noexcept nogil:
    if Flat is Classic:
        return HAS_LINE[marks]
    elif Flat is Cube:
        return cube_completing(marks) & marks != 0
    elif Flat is Floors:
        return floors_has_won(marks)
    else:
        return qubic_completing(marks) & marks != 0


cdef inline int marks_needed(const Game* g, bint mover) noexcept nogil:
    """At most the marks that the side to move, or else the other, lacks for a win by lines."""
    if Game is Ultimate:
        return ultimate_marks_needed(g, g.side ^ (not mover))
    elif Game is Classic:
        return marks_needed_on_square(g.me if mover else g.you, g.you if mover else g.me)
    elif Game is Cube:
        return marks_needed_on_grid(
            &CUBE_GRID, g.me if mover else g.you, g.you if mover else g.me
        )
    elif Game is Floors:
        return floors_marks_needed(g.me if mover else g.you, g.you if mover else g.me)
    else:
        return qubic_marks_needed(g.me if mover else g.you, g.you if mover else g.me)


cdef void load(Game* g, const uint8_t* marks, int side, int forced) noexcept nogil:
    """Fill in a zeroed position from one mark for each cell."""
    cdef int cell
    if Game is Ultimate:
        ultimate_load(g, marks, side, forced)
    else:
        for cell in range(cell_count(g)):
            g.me |= <uint64_t>(marks[cell] == 1 + side) << cell
            g.you |= <uint64_t>(marks[cell] == 2 - side) << cell


cdef inline void play(Game* g, int cell) noexcept nogil:
    if Game is Ultimate:
        ultimate_play(g, cell)
    else:
        g.me, g.you = g.you, g.me | bit(cell)


cdef inline bint is_drawn(const Game* g) noexcept nogil:
    """Whether the game is over, given that nobody has won it."""
    if Game is Ultimate:
        return closed_boards(g) == SQUARE
    elif Game is Floors:
        return not empty_cells(g) or floors_is_tied(g.me, g.you)
    else:
        return not empty_cells(g)


cdef inline bint last_move_made_a_line(const Game* g) noexcept nogil:
    if Game is Ultimate:
        return HAS_LINE[won_boards(g, g.side ^ 1)]
    else:
        return has_won(g, g.you)


cdef inline int standing(const Game* g) noexcept nogil:
    if Game is Ultimate:
        return ultimate_standing(g)
    else:
        return LOST if has_won(g, g.you) else DRAWN if is_drawn(g) else ONGOING


# The rest take an unfinished game.

cdef inline int legal_moves(const Game* g, uint8_t* cells) noexcept nogil:
    if Game is Ultimate:
        return ultimate_moves(g, cells)
    else:
        return list_bits(empty_cells(g), 0, cells)


cdef inline int move_count(const Game* g) noexcept nogil:
    if Game is Ultimate:
        return ultimate_move_count(g)
    else:
        return popcount(empty_cells(g))


cdef inline int plies_left(const Game* g) noexcept nogil:
    """The most plies that the game can still last."""
    if Game is Ultimate:
        return open_cell_count(g)
    else:
        return popcount(empty_cells(g))


cdef inline int winning_move(const Game* g) noexcept nogil:
    cdef uint64_t cells
    if Game is Ultimate:
        return ultimate_winning_move(g)
    else:
        cells = winning_cells(g, g.me)
        return lowest_bit(cells) if cells else NO_CELL


cdef bint wins_at(const Game* g, bint mover, int cell) noexcept nogil:
    """Whether a mark on `cell` would win at once for the side to move, or else for the other."""
    if Game is Ultimate:
        return winning_cells_on_board(g, g.side ^ (not mover), cell // 9) >> cell % 9 & 1
    else:
        return winning_cells(g, g.me if mover else g.you) >> cell & 1


cdef inline uint64_t safe_cells(const Flat* g) noexcept nogil:
    cdef uint64_t threats = winning_cells(g, g.you)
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
    if Game is Ultimate:
        return ultimate_safe_moves(g, cells)
    else:
        return list_bits(safe_cells(g), 0, cells)


cdef inline bint is_doomed(const Game* g) noexcept nogil:
    """Whether there is no safe move."""
    if Game is Ultimate:
        return ultimate_is_doomed(g)
    else:
        return not safe_cells(g)


cdef inline bint can_lose_by_moving(const Game* g) noexcept nogil:
    """Otherwise every win is an odd number of plies away."""
    if Game is Ultimate:
        return g.by_count
    else:
        return False


cdef inline int doomed_score(const Game* g) noexcept nogil:
    """The exact score where no move is safe. Only the count rule lets a move lose at once."""
    cdef const Pattern* last
    if Game is Ultimate:
        if g.by_count and popcount(closed_boards(g)) == 8:
            last = board_at(g, lowest_bit(SQUARE & ~closed_boards(g)))
            if last.width == 1 or last.playable == last.completing[g.side]:
                return 1 - WIN
    return 2 - WIN


cdef inline int turns_needed(const Game* g, bint mover) noexcept nogil:
    """As marks_needed, but against the best defence and not against any."""
    if Game is Floors:
        return floors_turns_needed(g.me if mover else g.you, g.you if mover else g.me, mover)
    else:
        return marks_needed(g, mover)


cdef inline int earliest_win(const Game* g, bint mover, int turns) noexcept nogil:
    """A lower bound on the plies to a win that takes `turns`, or NEVER, where the side to move has
    no winning move and plays a safe one. Both sides then need two more turns at least."""
    cdef int plies = 2 * max(turns, 2) - mover
    if Game is Ultimate:
        plies = min(plies, max(ultimate_earliest_count_win(g, g.side ^ (not mover)), 3 - mover))
    return plies if plies <= plies_left(g) else NEVER


cdef inline void rate_moves(
    const Game* g, const uint8_t* cells, int count, int16_t* merits
) noexcept nogil:
    """Quick guesses at the worth of the moves, by cell, for ordering alone."""
    cdef int index, cell
    if Game is Floors:
        floors_merits(g, merits)
    else:
        for index in range(count):
            cell = cells[index]
            if Game is Ultimate:
                merits[cell] = ultimate_merit(g, cell)
            else:
                merits[cell] = 40 * popcount(winning_cells(g, g.me | bit(cell)))
                if Game is Qubic:
                    merits[cell] += qubic_merit(g, cell)
                else:
                    merits[cell] += 8 * grid_of(g).degree[cell]


cdef inline Identity plain_identity(const Game* g) noexcept nogil:
    """Equal only for positions where the same cells are the same moves."""
    if Game is Ultimate:
        return ultimate_identity(g, False)
    else:
        return Identity(g.me, g.you, 0)


cdef inline Identity merged_identity(const Game* g) noexcept nogil:
    """Equal for more positions, symmetric twins among them, that have the same exact score."""
    cdef Qubic twin
    if Game is Ultimate:
        return ultimate_identity(g, True)
    elif Game is Classic:
        return Identity(classic_canonical(g), 0, 0)
    elif Game is Floors:
        return Identity(floors_canonical(g), 0, 0)
    elif Game is Qubic:
        twin = qubic_canonical(g) if popcount(g.me | g.you) <= SYMMETRIC_MARKS else g[0]
        return Identity(twin.me, twin.you, 0)
    else:
        return plain_identity(g)


cdef inline int symmetry_count(const Game* g) noexcept nogil:
    if Game is Qubic:
        return QUBIC_SYMMETRIES
    elif Game is Cube or Game is Floors:
        return 48
    else:
        return 8


cdef int cell_image(const Game* g, int symmetry, int cell) noexcept nogil:
    if Game is Classic:
        return square_image(symmetry, cell)
    elif Game is Cube:
        return cubic_image(3, symmetry, cell)
    elif Game is Floors:
        return floors_image(symmetry, cell)
    elif Game is Qubic:
        return qubic_image(symmetry, cell)
    else:
        return ultimate_image(symmetry, cell)
