# Qubic: bit 16 * floor + 4 * row + column.

cdef struct Qubic:
    uint64_t me
    uint64_t you

ctypedef uint128 LineSet  # one bit for each of the 76 lines

# One player's marks on every line, bit-sliced: a mark updates all 76 counts in four operations.
cdef struct LineCounts:
    LineSet one  # the lines with at least one mark
    LineSet two  # the lines with at least two

cdef enum:
    QUBIC_SYMMETRIES = 192

cdef Grid QUBIC_GRID
cdef LineSet LINES_THROUGH[64]
cdef uint64_t QUBIC_IMAGES[64][QUBIC_SYMMETRIES]  # each cell's image, as a bit


cdef int qubic_image(int symmetry, int cell) noexcept nogil:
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
    cdef int cell, index
    build_grid(&QUBIC_GRID, 4, 4)
    for cell in range(64):
        for index in range(76):
            if QUBIC_GRID.lines[index] & bit(cell):
                LINES_THROUGH[cell] |= <LineSet>1 << index
        for index in range(QUBIC_SYMMETRIES):
            QUBIC_IMAGES[cell][index] = bit(qubic_image(index, cell))


cdef inline uint64_t qubic_completing(uint64_t marks) noexcept nogil:
    cdef int direction
    cdef uint64_t step, a, b, c, d, cells = 0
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


cdef inline LineCounts with_mark(LineCounts counts, int cell) noexcept nogil:
    counts.two |= counts.one & LINES_THROUGH[cell]
    counts.one |= LINES_THROUGH[cell]
    return counts


cdef inline LineCounts count_lines(uint64_t marks) noexcept nogil:
    cdef LineCounts counts = LineCounts(0, 0)
    while marks:
        counts = with_mark(counts, lowest_bit(marks))
        marks &= marks - 1
    return counts


cdef inline uint64_t cells_of(LineSet lines) noexcept nogil:
    cdef uint64_t cells = 0
    while lines:
        cells |= QUBIC_GRID.lines[lowest_bit128(lines)]
        lines &= lines - 1
    return cells


cdef inline LineSet lines_without(const LineCounts* counts) noexcept nogil:
    return ((<LineSet>1 << 76) - 1) & ~counts.one


cdef inline int qubic_marks_needed(uint64_t marks, uint64_t blockers) noexcept nogil:
    """At most the marks that a line lacks: exact from two up, where the search uses it."""
    cdef LineCounts mine = count_lines(marks), theirs = count_lines(blockers)
    cdef LineSet live = lines_without(&theirs)
    return 1 if live & mine.two else 3 if live & mine.one else 4 if live else NEVER


cdef inline int qubic_merit(const Qubic* g, int cell) noexcept nogil:
    cdef LineSet lines = LINES_THROUGH[cell]
    cdef int mine, yours, merit = 0
    while lines:
        mine = popcount(QUBIC_GRID.lines[lowest_bit128(lines)] & g.me)
        yours = popcount(QUBIC_GRID.lines[lowest_bit128(lines)] & g.you)
        merit += (not yours) * (1 + 4 * mine) + (not mine) * 3 * yours * yours
        lines &= lines - 1
    return merit


cdef Qubic qubic_canonical(const Qubic* g) noexcept nogil:
    cdef uint64_t[QUBIC_SYMMETRIES] images
    cdef uint64_t image, marks = g.me | g.you
    cdef int64_t occupied = INT64_MAX, mine = INT64_MAX
    cdef int index, cell
    memset(images, 0, sizeof(images))
    while marks:
        cell = lowest_bit(marks)
        for index in range(QUBIC_SYMMETRIES):
            images[index] |= QUBIC_IMAGES[cell][index]
        marks &= marks - 1
    for index in range(QUBIC_SYMMETRIES):
        occupied = min(occupied, <int64_t>images[index])
    for index in range(QUBIC_SYMMETRIES):
        if images[index] == <uint64_t>occupied:
            image, marks = 0, g.me
            while marks:
                image |= QUBIC_IMAGES[lowest_bit(marks)][index]
                marks &= marks - 1
            mine = min(mine, <int64_t>image)
    return Qubic(mine, occupied ^ mine)
