# Floors' cases of shortcuts.cases.

cdef enum:
    LONGEST_WAY = 6  # the marks of two lines

# By one floor's pattern: byte n counts X's ways to a line there that lack n marks.
cdef uint32_t WAYS_BY_NEED[PATTERN_COUNT]
# Likewise: the cells that would leave X a mark short of a first line, and above them those that
# would do so in two ways.
cdef uint32_t MAKING_TWO[PATTERN_COUNT]


cdef uint32_t cells_making_two(int marks, int blockers) noexcept nogil:
    cdef uint32_t line, once = 0, twice = 0
    cdef int index
    for index in range(8):
        line = SQUARE_GRID.lines[index]
        if not line & blockers and popcount(line & marks) == 1 and not HAS_LINE[marks]:
            twice |= once & line
            once |= line
    return (once | twice << 9) & ~(COMPLETING[marks] * (1 | 1 << 9))


cdef uint32_t ways_by_need(int marks, int blockers) noexcept nogil:
    cdef uint64_t ways = ways_to_win(marks, blockers)
    cdef uint32_t counts = popcount(ways >> 8) << 8
    cdef int index
    for index in range(8):
        counts += (ways >> index & 1) << 8 * popcount(SQUARE_GRID.lines[index] & ~marks)
    return 1 if HAS_LINE[marks] else counts


cdef void build_floors_shortcuts() noexcept nogil:
    cdef int marks, blockers
    for marks in range(512):
        blockers = SQUARE & ~marks
        while True:
            WAYS_BY_NEED[pattern_of(marks, blockers)] = ways_by_need(marks, blockers)
            MAKING_TWO[pattern_of(marks, blockers)] = cells_making_two(marks, blockers)
            if not blockers:
                break
            blockers = (blockers - 1) & ~marks


cdef inline CellSet tying_cells(const Floors* g, CellSet empty) noexcept nogil:
    """The moves that tie the game at once, and so answer any number of threats."""
    cdef CellSet cells = 0
    if floors_with_a_line(~g.you) >= 2:
        return 0
    while empty:
        if floors_with_a_line(~(g.me | (empty & -empty))) < 2:
            cells |= empty & -empty
        empty &= empty - 1
    return cells


cdef inline CellSet floors_safe_cells(const Floors* g) noexcept nogil:
    cdef CellSet threats = completing_cells(g, g.you)
    return block_of(threats) | tying_cells(g, empty_cells(g)) if threats else empty_cells(g)


cdef inline int floors_marks_needed(const Floors* g, bint mover) noexcept nogil:
    if not usually(has(g, LINES_WIN)):
        return 0
    cdef CellSet marks = marks_of(g, mover), blockers = marks_of(g, not mover)
    cdef int a = marks_needed_on_square(on_floor(marks, 0), on_floor(blockers, 0))
    cdef int b = marks_needed_on_square(on_floor(marks, 1), on_floor(blockers, 1))
    cdef int c = marks_needed_on_square(on_floor(marks, 2), on_floor(blockers, 2))
    cdef int by_floors = a + b + c - max(a, b, c)
    cdef CellSet verticals = full_verticals(~blockers)
    cdef CellSet begun = marks & verticals * EVERY_FLOOR
    cdef int by_vertical = (
        1 if begun & (begun >> 9 | begun >> 18) else 2 if begun else 3 if verticals else NEVER
    )
    return min(by_floors, by_vertical)


cdef inline int floors_turns_needed(const Floors* g, bint mover) noexcept nogil:
    """A lower bound on the attacker's turns to a win against a defender who blocks well, or NEVER.

    Weigh each way to win by 2**-n, where it lacks n marks. Erdos and Selfridge showed that a
    defender who is to move can block all the ways in a set that weighs under 1, and an attacker's
    move at most doubles the weight. A win in k turns needs a way that lacks k marks or fewer.
    """
    if not usually(has(g, LINES_WIN | ONLY_LINES_WIN)):
        return marks_needed(g, mover)
    cdef CellSet marks = marks_of(g, mover), blockers = marks_of(g, not mover)
    cdef uint64_t a = WAYS_BY_NEED[pattern_of(on_floor(marks, 0), on_floor(blockers, 0))]
    cdef uint64_t b = WAYS_BY_NEED[pattern_of(on_floor(marks, 1), on_floor(blockers, 1))]
    cdef uint64_t c = WAYS_BY_NEED[pattern_of(on_floor(marks, 2), on_floor(blockers, 2))]
    cdef CellSet verticals = full_verticals(~blockers)
    cdef CellSet begun = verticals & (marks | marks >> 9 | marks >> 18)
    cdef CellSet adjacent = marks & marks >> 9
    cdef CellSet nearly = verticals & (adjacent | adjacent >> 9 | marks & marks >> 18)
    # The bytes multiply as polynomials, which pairs the ways of two floors. None passes 201.
    cdef uint64_t ways = a * b + (a + b) * c + (
        popcount(nearly) << 8 | popcount(begun ^ nearly) << 16 | popcount(verticals ^ begun) << 24
    )
    cdef int need, weight = 0, turns = 1
    for need in range(1, LONGEST_WAY + 1):
        weight += (ways >> 8 * need & 0xFF) << (LONGEST_WAY - need)
        turns += (weight << mover) < (1 << LONGEST_WAY)
    return turns if turns <= LONGEST_WAY else NEVER


cdef inline bint floors_is_decided(
    const Floors* g, bint prover_moves, bint must_win
) noexcept nogil:
    """Certificates of floors play every game to its end."""
    return False


cdef inline void floors_rate_moves(
    const Floors* g, const PackedCell* moves, int count, int16_t* merits
) noexcept nogil:
    """For every cell at once, from masks. A threat to win counts THREAT_MERIT, 40."""
    if not usually(has(g, LINES_WIN)):
        rate_alike(g, merits)
        return
    cdef uint32_t twos = 0, double_twos = 0, lines = 0, blocks = 0, pattern, cell
    cdef uint32_t unblocked = full_verticals(~g.you) * EVERY_FLOOR
    cdef uint32_t begun = ((g.me | g.me >> 9 | g.me >> 18) & SQUARE) * EVERY_FLOOR & unblocked
    cdef int floor, mine, yours, for_a_two = 46 if floors_with_a_line(g.me) else 6
    for floor in range(3):
        mine, yours = on_floor(g.me, floor), on_floor(g.you, floor)
        pattern = MAKING_TWO[pattern_of(mine, yours)]
        twos |= (pattern & SQUARE) << 9 * floor
        double_twos |= pattern >> 9 << 9 * floor
        lines |= (COMPLETING[mine] & ~yours) * (not HAS_LINE[mine]) << 9 * floor
        blocks |= COMPLETING[yours] * (not HAS_LINE[yours]) << 9 * floor
    # A first line turns the completing cells of the other floors into threats.
    cdef uint32_t cells, threats = 0, forks = 0, ripe = 0
    for floor in range(3):
        cells = SQUARE << 9 * floor
        threats |= lines & cells if lines & ~cells else 0
        forks |= lines & cells if popcount(lines & ~cells) > 1 else 0
        ripe |= cells & ~lines if lines & cells else 0
    for cell in range(32):
        merits[cell] = (
            3 * FLOORS_GRID.degree[cell] + 4 * (unblocked >> cell & 1) + 40 * (begun >> cell & 1)
            + for_a_two * ((twos >> cell & 1) + (double_twos >> cell & 1))
            + 23 * (lines >> cell & 1) + 40 * ((threats >> cell & 1) + (forks >> cell & 1))
            + 5 * (blocks >> cell & 1) + 6 * (ripe >> cell & 1)
        )


cdef inline Identity floors_merged_identity(const Floors* g) noexcept nogil:
    cdef const uint16_t* images[6]
    cdef int index
    cdef int16_t a, b, c
    cdef int64_t code, least = INT64_MAX
    cdef int16_t[8] low, middle, high
    if not usually(has(g, SYMMETRIC)):
        return plain_identity(g)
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
    return Identity(least, 0, 0)
