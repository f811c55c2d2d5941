# Qubic: bit 16 * floor + 4 * row + column.

cdef struct Qubic:
    CellSet me
    CellSet you
    Traits traits

ctypedef uint128 LineSet  # one bit for each of the 76 lines

cdef enum:
    QUBIC_CELLS = 64
    QUBIC_LINES = 76
    QUBIC_SYMMETRIES = 192
    SYMMETRIC_MARKS = 8  # past this many, twins are too rare to repay the search for them

cdef Grid QUBIC_GRID
cdef LineSet LINES_THROUGH[QUBIC_CELLS + 1]  # none through the last
cdef uint8_t QUBIC_IMAGES[QUBIC_SYMMETRIES][QUBIC_CELLS]
# By player and cell: a hash of the mark's image under each symmetry, with the low byte clear.
cdef uint32_t IMAGE_HASHES[2][QUBIC_CELLS][QUBIC_SYMMETRIES]
cdef uint32_t NO_HASHES[QUBIC_SYMMETRIES]


cdef Cell qubic_image(int symmetry, Cell cell) noexcept nogil:
    """The cube's 48, times two relabellings of the coordinates 0-3 that keep lines straight:
    swapping 1 with 2, and swapping the outer ones with the inner."""
    cdef int axis, coordinate, relabelled = 0
    for axis in range(3):
        coordinate = cell >> 2 * axis & 3
        if symmetry // 48 & 1:
            coordinate = coordinate >> 1 | (coordinate & 1) << 1
        relabelled |= (coordinate ^ symmetry // 96) << 2 * axis
    return cubic_image(4, symmetry % 48, relabelled)


cdef void build_qubic_tables() noexcept nogil:
    cdef Cell cell
    cdef int index
    cdef uint64_t word
    build_grid(&QUBIC_GRID, 4, 4)
    for cell in range(QUBIC_CELLS):
        for index in range(QUBIC_LINES):
            if QUBIC_GRID.lines[index] & bit(cell):
                LINES_THROUGH[cell] |= <LineSet>1 << index
        for index in range(QUBIC_SYMMETRIES):
            QUBIC_IMAGES[index][cell] = qubic_image(index, cell)
            word = scramble(1 + QUBIC_IMAGES[index][cell])
            IMAGE_HASHES[0][cell][index], IMAGE_HASHES[1][cell][index] = word << 8, word >> 32 << 8


cdef void qubic_family(Rules* rules) noexcept nogil:
    if not QUBIC_GRID.line_count:
        build_qubic_tables()
        build_odds_table()
    specialise_flat(rules, <Qubic*>NULL)


cdef inline const Grid* qubic_grid_of(const Qubic* g) noexcept nogil:
    return &QUBIC_GRID


cdef inline int qubic_cell_count(const Qubic* g) noexcept nogil:
    return QUBIC_CELLS


cdef inline int qubic_symmetry_count(const Qubic* g) noexcept nogil:
    return QUBIC_SYMMETRIES


cdef inline Cell qubic_cell_image(const Qubic* g, int symmetry, Cell cell) noexcept nogil:
    return QUBIC_IMAGES[symmetry][cell]


cdef inline CellSet qubic_completing(const Qubic* g, CellSet marks) noexcept nogil:
    cdef int direction
    cdef uint64_t step
    cdef CellSet a, b, c, d, cells = 0
    for direction in range(DIRECTIONS):
        step = QUBIC_GRID.steps[direction]
        a = marks & QUBIC_GRID.starts[direction]
        b = marks >> step & QUBIC_GRID.starts[direction]
        c = marks >> step >> step
        d = c >> step
        cells |= (b & c & d) | (
            (a & c & d) | ((a & b & d) | (a & b & c) << step) << step
        ) << step
    return cells
