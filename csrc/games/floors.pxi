# Floors: bit 9 * floor + 3 * row + column.

cdef struct Floors:
    uint64_t me
    uint64_t you

cdef enum:
    EVERY_FLOOR = 1 | 1 << 9 | 1 << 18  # times one floor's cells: those cells on all three

cdef Grid FLOORS_GRID  # each floor's 8 lines, then the 9 verticals


cdef void build_floors_tables() noexcept nogil:
    cdef int index
    FLOORS_GRID.line_count = 33
    for index in range(24):
        FLOORS_GRID.lines[index] = SQUARE_GRID.lines[index % 8] << 9 * (index // 8)
    for index in range(9):
        FLOORS_GRID.lines[24 + index] = EVERY_FLOOR << index
    for index in range(27):
        FLOORS_GRID.degree[index] = SQUARE_GRID.degree[index % 9] + 1


cdef inline int on_floor(uint64_t marks, int floor) noexcept nogil:
    return marks >> 9 * floor & SQUARE


cdef inline int floors_with_a_line(uint64_t marks) noexcept nogil:
    return (
        HAS_LINE[on_floor(marks, 0)] + HAS_LINE[on_floor(marks, 1)] + HAS_LINE[on_floor(marks, 2)]
    )


cdef inline int full_verticals(uint64_t marks) noexcept nogil:
    return marks & marks >> 9 & marks >> 18 & SQUARE


cdef inline bint floors_has_won(uint64_t marks) noexcept nogil:
    return full_verticals(marks) != 0 or floors_with_a_line(marks) >= 2


cdef inline bint floors_is_tied(uint64_t me, uint64_t you) noexcept nogil:
    return floors_with_a_line(~you) < 2 and floors_with_a_line(~me) < 2


cdef inline uint64_t floors_completing(uint64_t marks) noexcept nogil:
    cdef uint64_t a = on_floor(marks, 0), b = on_floor(marks, 1), c = on_floor(marks, 2)
    return (
        (b & c) | COMPLETING[a] * (HAS_LINE[b] | HAS_LINE[c])
        | ((a & c) | COMPLETING[b] * (HAS_LINE[a] | HAS_LINE[c])) << 9
        | ((a & b) | COMPLETING[c] * (HAS_LINE[a] | HAS_LINE[b])) << 18
    )


cdef inline uint64_t floors_tying_cells(const Floors* g, uint64_t empty) noexcept nogil:
    """The moves that tie the game at once, and so answer any number of threats."""
    cdef uint64_t cells = 0
    if floors_with_a_line(~g.you) >= 2:
        return 0
    while empty:
        if floors_with_a_line(~(g.me | (empty & -empty))) < 2:
            cells |= empty & -empty
        empty &= empty - 1
    return cells


cdef inline int floors_marks_needed(uint64_t marks, uint64_t blockers) noexcept nogil:
    cdef int a = marks_needed_on_square(on_floor(marks, 0), on_floor(blockers, 0))
    cdef int b = marks_needed_on_square(on_floor(marks, 1), on_floor(blockers, 1))
    cdef int c = marks_needed_on_square(on_floor(marks, 2), on_floor(blockers, 2))
    cdef int by_floors = a + b + c - max(a, b, c)
    cdef uint64_t verticals = full_verticals(~blockers)
    cdef uint64_t begun = marks & verticals * EVERY_FLOOR
    cdef int by_vertical = (
        1 if begun & (begun >> 9 | begun >> 18) else 2 if begun else 3 if verticals else NEVER
    )
    return min(by_floors, by_vertical)


cdef uint64_t floors_winning_cells(uint64_t marks) noexcept nogil:
    cdef uint64_t cells = full_verticals(marks) * EVERY_FLOOR
    cdef int floor
    if floors_with_a_line(marks) >= 2:
        for floor in range(3):
            cells |= <uint64_t>ON_LINES[on_floor(marks, floor)] << 9 * floor
    return cells


cdef inline int floors_merit(const Floors* g, int cell) noexcept nogil:
    """What a move does short of a threat to win."""
    cdef int mine = on_floor(g.me, cell // 9), yours = on_floor(g.you, cell // 9)
    cdef int mark = 1 << cell % 9, merit = 3 * FLOORS_GRID.degree[cell]
    if not HAS_LINE[mine]:
        merit += 23 if HAS_LINE[mine | mark] else 6 * popcount(COMPLETING[mine | mark] & ~yours)
    merit += 5 * (HAS_LINE[yours | mark] - HAS_LINE[yours])
    return merit - 4 * (EVERY_FLOOR << cell % 9 & g.you != 0)


cdef int floors_image(int symmetry, int cell) noexcept nogil:
    """The square's 8 symmetries, on all floors alike, times the 6 orders of the floors."""
    return 9 * shuffled(symmetry // 8, cell // 9) + square_image(symmetry % 8, cell % 9)


cdef inline uint64_t floors_canonical(const Floors* g) noexcept nogil:
    cdef const uint16_t* images[6]
    cdef int index
    cdef int16_t a, b, c
    cdef int64_t code, least = INT64_MAX
    cdef int16_t[8] low, middle, high
    for index in range(3):
        images[index] = TERNARY_IMAGES[on_floor(g.me, index)]
        images[index + 3] = TERNARY_IMAGES[on_floor(g.you, index)]
    for index in range(8):
        a = images[0][index] + 2 * images[3][index]
        b = images[1][index] + 2 * images[4][index]
        c = images[2][index] + 2 * images[5][index]
        low[index] = min(a, b, c)
        high[index] = max(a, b, c)
        middle[index] = a ^ b ^ c ^ low[index] ^ high[index]
    for index in range(8):
        code = <int64_t>high[index] << 32 | middle[index] << 16 | low[index]
        least = min(least, code)
    return least
