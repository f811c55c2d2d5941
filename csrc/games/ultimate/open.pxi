# Nodes of the proof search for ultimate with open boards. It has no network, and needs none: what
# decides it is tempo. A player who is sent to one board again and again spends marks there for
# little, while the other gains one on every board.

# As 256 * log2 of a factor in the guessed size of a proof.
cdef enum:
    EVEN_COST = 6650
    PER_CROWDING = 37
    WASTED_TURN = 369         # the defender is sent to a board that is already won
    ATTACKERS_FREE_MOVE = 369
    DEFENDERS_FREE_MOVE = 1108

cdef float CHANCES[OPEN_PATTERN_COUNT][2]  # a guess at how likely each side is to own the board
cdef uint8_t MARK_COUNTS[OPEN_PATTERN_COUNT][2]


cdef float board_chance(int marks, int blockers) noexcept nogil:
    """By the marks that its nearest lines lack, and by how many such lines there are."""
    cdef float[4] by_needed = [1, 0.5, 0.2, 0.08]
    cdef float[9] by_lines = [0, 1, 1.15, 1.25, 1.32, 1.38, 1.43, 1.48, 1.52]
    cdef int index, lines = 0, needed = marks_needed_on_square(marks, blockers)
    for index in range(8):
        if not SQUARE_GRID.lines[index] & blockers:
            lines += popcount(SQUARE_GRID.lines[index] & ~marks) == needed
    return by_needed[needed] * by_lines[lines] if lines else 0


cdef void build_chance_tables() noexcept nogil:
    cdef int index, side, needed
    cdef Cell cell
    cdef int[3] marks
    for index in range(OPEN_PATTERN_COUNT):
        memset(marks, 0, sizeof(marks))
        for cell in range(9):
            marks[index // PATTERN_STEP[0][cell] % 3] |= 1 << cell
        for side in range(2):
            needed = PATTERNS[index].needed[side]
            MARK_COUNTS[index][side], CHANCES[index][side] = popcount(marks[1 + side]), needed == 0
            if 0 < needed < NEVER:
                CHANCES[index][side] = board_chance(marks[1 + side], marks[2 - side])


cdef inline int log_chance(const Ultimate* g, int side, float floor) noexcept nogil:
    """About 256 * log2 of the number of lines of boards that `side` may expect, plus `floor`."""
    cdef float[9] p
    cdef FloatBits total
    cdef int board
    for board in range(9):
        p[board] = CHANCES[g.patterns[board]][side]
    total.number = (
        p[0] * (p[1] * p[2] + p[3] * p[6] + p[4] * p[8]) + p[8] * (p[6] * p[7] + p[2] * p[5])
        + p[4] * (p[3] * p[5] + p[1] * p[7] + p[2] * p[6]) + floor
    )
    return <int>(total.bits >> 15) - FLOAT_BIAS * 256


cdef inline int crowding(const Ultimate* g, int side) noexcept nogil:
    """The sum of the squares of its marks on each board, with the one that it must make next."""
    cdef int board, marks, total = 0
    for board in range(9):
        marks = MARK_COUNTS[g.patterns[board]][side] + (g.side == side and g.board == board)
        total += marks * marks
    return total


cdef inline int open_advantage(const Ultimate* g, int attacker) noexcept nogil:
    """As 256 * log2 of how much easier its proof looks. The weights gave the fewest nodes."""
    cdef int defender = attacker ^ 1
    cdef int advantage = (
        2 * log_chance(g, attacker, 1e-6) - log_chance(g, defender, 0.01)
        + PER_CROWDING * crowding(g, defender)
    )
    if g.board == FREE_MOVE:
        return advantage + (ATTACKERS_FREE_MOVE if g.side == attacker else -DEFENDERS_FREE_MOVE)
    if g.side == defender and (won_boards(g, 0) | won_boards(g, 1)) >> g.board & 1:
        advantage += WASTED_TURN
    return advantage


cdef void expand_open(
    Worker* w, const Ultimate* g, bint attacking, Children* children
) noexcept nogil:
    cdef Child* child
    cdef Ultimate after
    cdef float cost
    cdef int index
    expand_plainly(w, g, attacking, children)
    if children.success != NO_CELL:
        return
    for index in range(children.count):
        child = &children.items[index]
        if not child.size:
            after = g[0]
            play(&after, child.cell)
            cost = power_of_two(EVEN_COST - open_advantage(&after, side_of(g, attacking)))
            if attacking:
                child.numbers.delta = cost * min(move_count(&after), 20)
            else:
                child.numbers.phi = cost
