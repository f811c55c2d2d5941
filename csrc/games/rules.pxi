# The rules, as every family of games must give them. A family is a struct for its positions.
# `Game is ...` is decided at compile time, so each search is specialised per family. "Flat"
# families are those that fit two 64-bit masks.

ctypedef fused Game:
    Classic
    Cube
    Floors
    Qubic
    InRow
    Ultimate

ctypedef fused Flat:
    Classic
    Cube
    Floors
    Qubic
    InRow

cdef struct NoFamily:
    char nothing


cdef inline int missing_case(const NoFamily* g) noexcept nogil:
    """No position has this type, so a family that falls through to it does not compile."""
    return 0


cdef inline bint has(const Game* g, Traits wanted) noexcept nogil:
    return declares(g.traits, wanted)


cdef inline const Grid* grid_of(const Game* g) noexcept nogil:
    """In a nested game, that of one board."""
    if Game is Classic or Game is Ultimate:
        return &SQUARE_GRID
    elif Game is Cube:
        return &CUBE_GRID
    elif Game is Floors:
        return &FLOORS_GRID
    elif Game is Qubic:
        return &QUBIC_GRID
    elif Game is InRow:
        return &g.field.grid
    else:
        missing_case(g)


cdef inline int cell_count(const Game* g) noexcept nogil:
    if Game is Classic:
        return 9
    elif Game is Cube or Game is Floors:
        return 27
    elif Game is Qubic:
        return 64
    elif Game is InRow:
        return g.field.cells
    elif Game is Ultimate:
        return 81
    else:
        return missing_case(g)


cdef inline uint64_t empty_cells(const Flat* g) noexcept nogil:
    return ~<uint64_t>0 >> (64 - cell_count(g)) & ~(g.me | g.you)


cdef inline uint64_t completing_cells(const Flat* g, uint64_t marks) noexcept nogil:
    """The empty cells that would complete the game's pattern of lines, which `marks` lack."""
    if Flat is Classic:
        return COMPLETING[marks] & empty_cells(g)
    elif Flat is Cube:
        return cube_completing(marks) & empty_cells(g)
    elif Flat is Floors:
        return floors_completing(marks) & empty_cells(g)
    elif Flat is Qubic:
        return qubic_completing(marks) & empty_cells(g)
    elif Flat is InRow:
        return field_completing(g.field, marks) & empty_cells(g)
    else:
        return missing_case(g)


cdef inline bint last_move_made_a_line(const Game* g) noexcept nogil:
    """Whether it completed the game's pattern of lines."""
    if Game is Classic:
        return HAS_LINE[g.you]
    elif Game is Cube:
        return cube_completing(g.you) & g.you != 0
    elif Game is Floors:
        return floors_has_won(g.you)
    elif Game is Qubic:
        return qubic_completing(g.you) & g.you != 0
    elif Game is InRow:
        return any_direction(runs_within(g.field, g.you)) != 0
    elif Game is Ultimate:
        return HAS_LINE[won_boards(g, g.side ^ 1)]
    else:
        return missing_case(g)


cdef int cells_of_made_lines(const Game* g, uint8_t* cells) noexcept nogil:
    """Given that the last move made a line. In ultimate, the lines within the winning boards."""
    if Game is Ultimate:
        return ultimate_winning_cells(g, cells)
    elif Game is Floors:
        return list_bits(floors_winning_cells(g.you), 0, cells)
    else:
        return list_bits(cells_on_lines(grid_of(g), g.you), 0, cells)


cdef void load(
    Game* g, Traits traits, const uint8_t* marks, int side, int forced, int o_was_first
) noexcept nogil:
    """Fill in a blank position from one mark for each cell. `o_was_first` has a bit for each of
    ultimate's boards that is O's although X has a line there too."""
    cdef int cell
    g.traits = traits
    if Game is Ultimate:
        ultimate_load(g, marks, side, forced, o_was_first)
    else:
        for cell in range(cell_count(g)):
            g.me |= <uint64_t>(marks[cell] == 1 + side) << cell
            g.you |= <uint64_t>(marks[cell] == 2 - side) << cell


cdef inline void play(Game* g, int cell) noexcept nogil:
    if Game is Ultimate:
        ultimate_play(g, cell)
    else:
        g.me, g.you = g.you, g.me | bit(cell)


cdef inline void give_turn(Game* g, bint mover) noexcept nogil:
    """Let the side to move, or else the other, play in any open cell."""
    if Game is Ultimate:
        g.side, g.board = side_of(g, mover), FREE_MOVE
    elif not mover:
        g.me, g.you = g.you, g.me


cdef inline int board_to_play(const Game* g) noexcept nogil:
    if Game is Ultimate:
        return g.board
    else:
        return FREE_MOVE


cdef inline bint is_drawn(const Game* g) noexcept nogil:
    """Whether the game is over, given that nobody has won it."""
    if Game is Ultimate:
        return closed_boards(g) == SQUARE
    elif Game is Floors:
        return not empty_cells(g) or floors_is_tied(g.me, g.you)
    else:
        return not empty_cells(g)


cdef inline int standing(const Game* g) noexcept nogil:
    if Game is Ultimate:
        return ultimate_standing(g)
    elif last_move_made_a_line(g):
        return WON if has(g, LINE_LOSES) else LOST
    else:
        return DRAWN if is_drawn(g) else ONGOING


cdef inline int symmetry_count(const Game* g) noexcept nogil:
    if Game is Classic or Game is Ultimate:
        return 8
    elif Game is Cube or Game is Floors:
        return 48
    elif Game is Qubic:
        return QUBIC_SYMMETRIES
    elif Game is InRow:
        return g.field.symmetries
    else:
        return missing_case(g)


cdef int cell_image(const Game* g, int symmetry, int cell) noexcept nogil:
    if Game is Classic:
        return square_image(symmetry, cell)
    elif Game is Cube:
        return cubic_image(3, symmetry, cell)
    elif Game is Floors:
        return floors_image(symmetry, cell)
    elif Game is Qubic:
        return qubic_image(symmetry, cell)
    elif Game is InRow:
        return g.field.images[symmetry][cell]
    elif Game is Ultimate:
        return ultimate_image(symmetry, cell)
    else:
        return missing_case(g)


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


cdef inline Identity plain_identity(const Game* g) noexcept nogil:
    """Equal only for positions where the same cells are the same moves."""
    if Game is Ultimate:
        return ultimate_identity(g, False)
    else:
        return Identity(g.me, g.you, 0)
