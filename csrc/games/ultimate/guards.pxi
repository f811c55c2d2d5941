# Showing without a search that one side in ultimate, the rival, can be kept from a line of boards.
#
# A cell that points at a closed board gives a free move, now and for the rest of the game, so the
# blocker can answer a mark there on any board. A cell that points at its own board can be answered
# on that board. Grant the rival all the other empty cells, and leave to play anywhere. What is
# left of each board is a game of blocking, in which more marks never hurt the blocker:
#
#   guarded    the blocker stops every line by answering there, even though the rival starts
#   contested  the blocker does so given one move first
#   conceded   anything else
#
# To get anywhere on a contested board, the rival must give a free move, with which the blocker
# guards another. So the boards are themselves the cells of one more game of blocking. Under the
# count rule the blocker must also hold the rival to so few boards that those already won decide.
# That can prove a win too, so there the rival is the attacker only while it does not lead.

cdef enum:
    SAFE = 1 << 9
    COUNT_LIMITS = 5  # a blocker with more boards than these leaves the rival four at most

# By rival and pattern: the cells where a mark would stop every line of the rival, who moves next,
# against any play; and SAFE if no mark is needed.
cdef uint16_t BLOCKS[2][PATTERN_COUNT]
# The same against X, who must also be held to so many marks.
cdef uint16_t COUNT_BLOCKS[COUNT_LIMITS][PATTERN_COUNT]

cdef struct Guards:
    int rival
    int most                # the boards that it may win
    int guarded
    int savable             # guarded or contested
    const uint16_t* blocks  # for the game on the boards


cdef int blocks_against(const uint16_t* table, int most, int marks, int blockers) noexcept nogil:
    """Needs the table for all patterns with more marks."""
    cdef Cell cell
    cdef int pattern = pattern_of(marks, blockers), cells = 0, safe = SAFE
    if HAS_LINE[marks] or popcount(marks) > most:
        return 0
    for cell in range(9):
        if not (marks | blockers) >> cell & 1:
            cells |= (table[pattern + PATTERN_STEP[1][cell]] >= SAFE) << cell
            if not table[pattern + PATTERN_STEP[0][cell]]:
                safe = 0
    return cells | safe


cdef void build_blocks(uint16_t* table, int most, uint16_t* against_o) noexcept nogil:
    cdef int filled, marks, blocks
    for filled in range(SQUARE, -1, -1):
        marks = filled
        while True:
            blocks = blocks_against(table, most, marks, filled ^ marks)
            table[pattern_of(marks, filled ^ marks)] = blocks
            if against_o:
                against_o[pattern_of(filled ^ marks, marks)] = blocks
            if not marks:
                break
            marks = (marks - 1) & filled


cdef void build_guard_tables() noexcept nogil:
    build_blocks(BLOCKS[0], 9, BLOCKS[1])


cdef void build_count_tables() noexcept nogil:
    cdef int most
    for most in range(COUNT_LIMITS):
        build_blocks(COUNT_BLOCKS[most], most, NULL)


cdef inline void guard_board(Guards* guards, const Ultimate* g, int board) noexcept nogil:
    """A board's own cell cannot be the move that saves it: the rival could take that first
    without giving a free move."""
    cdef int granted = board_at(g, board).playable & ~(closed_boards(g) | 1 << board)
    cdef int blocks = BLOCKS[guards.rival][g.patterns[board] + (TERNARY[granted] << guards.rival)]
    guards.guarded |= (blocks >= SAFE) << board
    guards.savable |= ((blocks & ~(1 << board)) != 0) << board


cdef inline Guards guards_of(const Ultimate* g, int attacker) noexcept nogil:
    cdef Guards guards
    cdef int board
    guards.rival, guards.most, guards.blocks = attacker, 9, BLOCKS[0]
    if by_count(g):
        guards.rival ^= board_lead(g, attacker) > 0
        guards.most = popcount(won_boards(g, guards.rival ^ 1)) - (guards.rival != attacker)
        guards.blocks = COUNT_BLOCKS[min(guards.most, COUNT_LIMITS - 1)]
    guards.guarded = guards.savable = SQUARE & ~winnable_boards(g, guards.rival)
    for board in range(9):
        guard_board(&guards, g, board)
    return guards


cdef inline Guards guards_after(
    Guards guards, const Ultimate* g, int attacker, int board
) noexcept nogil:
    """Only a move that closes its board changes the others."""
    if closed_boards(g) >> board & 1:
        return guards_of(g, attacker)
    guards.guarded &= ~(1 << board)
    guards.savable &= ~(1 << board)
    guard_board(&guards, g, board)
    return guards


cdef inline int board_blocks(Guards guards, int barred) noexcept nogil:
    return guards.blocks[pattern_of(SQUARE ^ (guards.savable | barred), guards.guarded | barred)]


cdef inline bint can_hold(const Ultimate* g, Guards guards) noexcept nogil:
    """With the blocker to move, who guards a contested board or bars the rival from any."""
    cdef int board, boards = playable_boards(g)
    if popcount(SQUARE ^ guards.savable) > guards.most + 1:  # one move saves one board at best
        return False
    cdef int blocks = board_blocks(guards, 0) & (SAFE | boards)
    while boards:
        board = (boards & -boards) * board_at(g, lowest_bit(boards)).can_spoil[g.side]
        blocks |= board_blocks(guards, board) & SAFE
        boards &= boards - 1
    return blocks != 0


cdef inline bint is_held(const Ultimate* g, Guards guards) noexcept nogil:
    """Whether the rival misses its goal."""
    if g.side != guards.rival:
        return can_hold(g, guards)
    return popcount(SQUARE ^ guards.savable) <= guards.most and board_blocks(guards, 0) >= SAFE
