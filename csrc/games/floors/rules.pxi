# Floors: bit 9 * floor + 3 * row + column.

cdef struct Floors:
    CellSet me
    CellSet you
    Traits traits

cdef enum:
    EVERY_FLOOR = 1 | 1 << 9 | 1 << 18  # times one floor's cells: those cells on all three

cdef Grid FLOORS_GRID  # each floor's 8 lines, then the 9 verticals


cdef void build_floors_grid() noexcept nogil:
    cdef int index
    FLOORS_GRID.line_count = 33
    for index in range(24):
        FLOORS_GRID.lines[index] = SQUARE_GRID.lines[index % 8] << 9 * (index // 8)
    for index in range(9):
        FLOORS_GRID.lines[24 + index] = EVERY_FLOOR << index
    for index in range(27):
        FLOORS_GRID.degree[index] = SQUARE_GRID.degree[index % 9] + 1


cdef void floors_family(Rules* rules) noexcept nogil:
    if not FLOORS_GRID.line_count:
        build_floors_grid()
        build_floors_shortcuts()
    specialise_flat(rules, <Floors*>NULL)


cdef inline const Grid* floors_grid_of(const Floors* g) noexcept nogil:
    return &FLOORS_GRID


cdef inline int floors_cell_count(const Floors* g) noexcept nogil:
    return 27


cdef inline int floors_symmetry_count(const Floors* g) noexcept nogil:
    return 48


cdef inline Cell floors_cell_image(const Floors* g, int symmetry, Cell cell) noexcept nogil:
    """The square's 8 symmetries, on all floors alike, times the 6 orders of the floors."""
    return 9 * shuffled(symmetry // 8, cell // 9) + square_image(symmetry % 8, cell % 9)


cdef inline int on_floor(CellSet marks, int floor) noexcept nogil:
    return marks >> 9 * floor & SQUARE


cdef inline int floors_with_a_line(CellSet marks) noexcept nogil:
    return (
        HAS_LINE[on_floor(marks, 0)] + HAS_LINE[on_floor(marks, 1)] + HAS_LINE[on_floor(marks, 2)]
    )


cdef inline int full_verticals(CellSet marks) noexcept nogil:
    return marks & marks >> 9 & marks >> 18 & SQUARE


cdef inline bint floors_last_move_made_a_line(const Floors* g) noexcept nogil:
    return full_verticals(g.you) != 0 or floors_with_a_line(g.you) >= 2


cdef inline bint floors_is_drawn(const Floors* g) noexcept nogil:
    """It is tied too once neither player can have lines on two floors."""
    if not empty_cells(g):
        return True
    return floors_with_a_line(~g.you) < 2 and floors_with_a_line(~g.me) < 2


cdef inline CellSet floors_completing(const Floors* g, CellSet marks) noexcept nogil:
    cdef uint64_t a = on_floor(marks, 0), b = on_floor(marks, 1), c = on_floor(marks, 2)
    return (
        (b & c) | COMPLETING[a] * (HAS_LINE[b] | HAS_LINE[c])
        | ((a & c) | COMPLETING[b] * (HAS_LINE[a] | HAS_LINE[c])) << 9
        | ((a & b) | COMPLETING[c] * (HAS_LINE[a] | HAS_LINE[b])) << 18
    )


cdef int floors_cells_of_made_lines(const Floors* g, PackedCell* cells) noexcept nogil:
    cdef CellSet made = full_verticals(g.you) * EVERY_FLOOR
    cdef int floor
    if floors_with_a_line(g.you) >= 2:
        for floor in range(3):
            made |= <CellSet>ON_LINES[on_floor(g.you, floor)] << 9 * floor
    return list_bits(made, 0, cells)
