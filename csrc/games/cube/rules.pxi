# Cube: bit 9 * floor + 3 * row + column. Its games are too short for symmetry to pay.

cdef struct Cube:
    CellSet me
    CellSet you
    Traits traits

cdef Grid CUBE_GRID


cdef void cube_family(Rules* rules) noexcept nogil:
    if not CUBE_GRID.line_count:
        build_grid(&CUBE_GRID, 3, 3)
    specialise_flat(rules, <Cube*>NULL)


cdef inline const Grid* cube_grid_of(const Cube* g) noexcept nogil:
    return &CUBE_GRID


cdef inline int cube_cell_count(const Cube* g) noexcept nogil:
    return 27


cdef inline int cube_symmetry_count(const Cube* g) noexcept nogil:
    return 48


cdef inline Cell cube_cell_image(const Cube* g, int symmetry, Cell cell) noexcept nogil:
    return cubic_image(3, symmetry, cell)


cdef inline CellSet cube_completing(const Cube* g, CellSet marks) noexcept nogil:
    cdef int direction
    cdef uint64_t step
    cdef CellSet first, second, third, cells = 0
    for direction in range(DIRECTIONS):
        step = CUBE_GRID.steps[direction]
        first = marks & CUBE_GRID.starts[direction]
        second = (marks >> step) & CUBE_GRID.starts[direction]
        third = (marks >> step >> step) & CUBE_GRID.starts[direction]
        cells |= (second & third) | (((first & third) | ((first & second) << step)) << step)
    return cells
