# Qubic: bit 16 * floor + 4 * row + column.

cdef struct Qubic:
    uint64_t me
    uint64_t you
    Traits traits

ctypedef uint128 LineSet  # one bit for each of the 76 lines

# One player's marks on every line, bit-sliced: a mark updates all 76 counts in four operations.
cdef struct LineCounts:
    LineSet one  # the lines with at least one mark
    LineSet two  # the lines with at least two

cdef enum:
    QUBIC_SYMMETRIES = 192
    SYMMETRIC_MARKS = 8  # past this many, twins are too rare to repay the search for them

cdef Grid QUBIC_GRID
cdef LineSet LINES_THROUGH[65]  # none through the last
cdef uint8_t QUBIC_IMAGES[QUBIC_SYMMETRIES][64]
# By player and cell: a hash of the mark's image under each symmetry, with the low byte clear.
cdef uint32_t IMAGE_HASHES[2][64][QUBIC_SYMMETRIES]
cdef uint32_t NO_HASHES[QUBIC_SYMMETRIES]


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
    cdef uint64_t word
    build_grid(&QUBIC_GRID, 4, 4)
    for cell in range(64):
        for index in range(76):
            if QUBIC_GRID.lines[index] & bit(cell):
                LINES_THROUGH[cell] |= <LineSet>1 << index
        for index in range(QUBIC_SYMMETRIES):
            QUBIC_IMAGES[index][cell] = qubic_image(index, cell)
            word = scramble(1 + QUBIC_IMAGES[index][cell])
            IMAGE_HASHES[0][cell][index], IMAGE_HASHES[1][cell][index] = word << 8, word >> 32 << 8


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


cdef Identity qubic_canonical(const Qubic* g) noexcept nogil:
    """The image with the least hash, of a position with up to SYMMETRIC_MARKS marks.

    Any image would be sound. Twins nearly always choose the same one.
    """
    cdef uint8_t[SYMMETRIC_MARKS] cells
    cdef const uint32_t* hashes[SYMMETRIC_MARKS]
    cdef uint32_t total, least = <uint32_t>-1
    cdef int index, symmetry, mine = list_bits(g.me, 0, cells)
    cdef int count = mine + list_bits(g.you, 0, cells + mine)
    cdef uint64_t[2] image = [0, 0]
    for index in range(SYMMETRIC_MARKS):
        hashes[index] = NO_HASHES
    for index in range(count):
        hashes[index] = IMAGE_HASHES[index >= mine][cells[index]]
    for symmetry in range(QUBIC_SYMMETRIES):
        total = symmetry
        for index in range(SYMMETRIC_MARKS):
            total += hashes[index][symmetry]
        least = min(least, total)
    for index in range(count):
        image[index >= mine] |= bit(QUBIC_IMAGES[least & 0xFF][cells[index]])
    return Identity(image[0], image[1], 0)
