# The usual cases of rules.cases and shortcuts.cases: those of a position that is two sets of cells.


cdef inline CellSet empty_cells(const Flat* g) noexcept nogil:
    return first_cells(cell_count(g)) & ~(g.me | g.you)


cdef inline CellSet marks_of(const Flat* g, bint mover) noexcept nogil:
    return g.me if mover else g.you


cdef inline Masks masks_of(const Flat* g) noexcept nogil:
    return Masks(g.me, g.you)


cdef CellSet image_of_cells(const Flat* g, int symmetry, CellSet cells) noexcept nogil:
    cdef CellSet image = 0
    while cells:
        image |= bit(cell_image(g, symmetry, lowest_bit(cells)))
        cells &= cells - 1
    return image


cdef Masks image_masks(const Flat* g, int symmetry) noexcept nogil:
    return Masks(image_of_cells(g, symmetry, g.me), image_of_cells(g, symmetry, g.you))


cdef inline CellSet completing_cells(const Flat* g, CellSet marks) noexcept nogil:
    """The empty cells that would complete the game's pattern of lines, which `marks` lack."""
    return completing(g, marks) & empty_cells(g)


cdef void usual_load(
    Flat* g, Traits traits, const uint8_t* marks, int side, int forced, int o_was_first
) noexcept nogil:
    cdef Cell cell
    g.traits = traits
    for cell in range(cell_count(g)):
        g.me |= <CellSet>(marks[cell] == 1 + side) << cell
        g.you |= <CellSet>(marks[cell] == 2 - side) << cell


cdef bint usual_is_valid(const Flat* g) noexcept nogil:
    cdef Flat turned = g[0]
    if g.me & g.you or (g.me | g.you) & ~first_cells(cell_count(g)):
        return False
    give_turn(&turned, False)
    return not last_move_made_a_line(&turned)


cdef inline int usual_board_to_play(const Game* g) noexcept nogil:
    return FREE_MOVE


cdef inline Value usual_standing(const Game* g) noexcept nogil:
    if last_move_made_a_line(g):
        return WON if has(g, LINE_LOSES) else LOST
    return DRAWN if is_drawn(g) else ONGOING


cdef inline bint usual_last_move_made_a_line(const Flat* g) noexcept nogil:
    return (completing(g, g.you) & g.you) != 0


cdef inline int usual_cells_of_made_lines(const Flat* g, PackedCell* cells) noexcept nogil:
    return list_bits(cells_on_lines(grid_of(g), g.you), 0, cells)


cdef inline bint usual_is_drawn(const Flat* g) noexcept nogil:
    return not empty_cells(g)


cdef inline void usual_play(Flat* g, Cell cell) noexcept nogil:
    ensure(is_legal(g, cell))
    g.me, g.you = g.you, g.me | bit(cell)
    ensure(is_valid(g))


cdef inline void usual_give_turn(Flat* g, bint mover) noexcept nogil:
    if not mover:
        g.me, g.you = g.you, g.me


cdef inline int usual_legal_moves(const Flat* g, PackedCell* cells) noexcept nogil:
    return list_bits(empty_cells(g), 0, cells)


cdef inline int usual_move_count(const Flat* g) noexcept nogil:
    return popcount(empty_cells(g))


cdef inline Plies usual_plies_left(const Flat* g) noexcept nogil:
    return popcount(empty_cells(g))


cdef inline Identity usual_plain_identity(const Flat* g) noexcept nogil:
    return Identity(g.me, g.you, 0)


cdef inline Cell usual_winning_move(const Flat* g) noexcept nogil:
    if not usually(has(g, LINES_WIN)):
        return NO_CELL if has(g, ONLY_LINES_LOSE) else plain_winning_move(g)
    cdef CellSet cells = completing_cells(g, g.me)
    return lowest_bit(cells) if cells else NO_CELL


cdef inline bint usual_wins_at(const Flat* g, bint mover, Cell cell) noexcept nogil:
    if not has(g, LINES_WIN):
        return plain_wins_at(g, mover, cell)
    return (completing_cells(g, marks_of(g, mover)) >> cell) & 1


cdef inline int usual_safe_moves(const Flat* g, PackedCell* cells) noexcept nogil:
    if usually(has(g, LINES_WIN)):
        return list_bits(safe_cells(g), 0, cells)
    if has(g, ONLY_LINES_LOSE):
        return list_bits(empty_cells(g) & ~completing_cells(g, g.me), 0, cells)
    return plain_safe_moves(g, cells)


cdef inline CellSet block_of(CellSet threats) noexcept nogil:
    """One mark stops one threat, and none stops two."""
    return 0 if threats & (threats - 1) else threats


cdef inline CellSet usual_safe_cells(const Flat* g) noexcept nogil:
    cdef CellSet threats = completing_cells(g, g.you)
    return block_of(threats) if threats else empty_cells(g)


cdef inline bint usual_is_doomed(const Flat* g) noexcept nogil:
    return not safe_cells(g)


cdef inline int usual_marks_needed(const Flat* g, bint mover) noexcept nogil:
    if not usually(has(g, LINES_WIN)):
        return 0
    return marks_needed_on_grid(grid_of(g), marks_of(g, mover), marks_of(g, not mover))


cdef inline bint usual_can_still_win(const Game* g, bint mover) noexcept nogil:
    return marks_needed(g, mover) != NEVER


cdef inline bint usual_is_decided(const Flat* g, bint prover_moves, bint must_win) noexcept nogil:
    return not must_win and not can_still_win(g, not prover_moves)


cdef inline int threat_merit(const Flat* g, Cell cell) noexcept nogil:
    return THREAT_MERIT * popcount(completing_cells(g, g.me | bit(cell)))


cdef inline void usual_rate_moves(
    const Flat* g, const PackedCell* cells, int count, int16_t* merits
) noexcept nogil:
    cdef int index
    if not usually(has(g, LINES_WIN)):
        rate_alike(g, merits)
        return
    for index in range(count):
        merits[cells[index]] = threat_merit(g, cells[index]) + 8 * grid_of(g).degree[cells[index]]
