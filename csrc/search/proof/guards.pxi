# Showing without a search that the attacker in ultimate can never make a line of boards.
#
# A cell that points at a closed board gives a free move, now and for the rest of the game, so the
# defender can answer a mark there on any board. A cell that points at its own board can be answered
# on that board. Grant the attacker all the other empty cells, and leave to play anywhere. What is
# left of each board is a game of blocking, in which more marks never hurt the defender:
#
#   guarded    the defender stops every line by answering there, even though the attacker starts
#   contested  the defender does so given one move first
#   conceded   anything else
#
# To get anywhere on a contested board, the attacker must give a free move, with which the defender
# guards another. So the boards are themselves the cells of one more game of blocking.

cdef enum:
    SAFE = 1 << 9

# By attacker and pattern: the cells where a mark would stop every line of the attacker, who moves
# next, against any play; and SAFE if no mark is needed.
cdef uint16_t BLOCKS[2][PATTERN_COUNT]

cdef struct Guards:
    int guarded
    int savable  # guarded or contested


cdef int blocks_against(int marks, int blockers) noexcept nogil:
    """Needs BLOCKS for all patterns with more marks."""
    cdef int cell, pattern = pattern_of(marks, blockers), cells = 0, safe = SAFE
    if HAS_LINE[marks]:
        return 0
    for cell in range(9):
        if not (marks | blockers) >> cell & 1:
            cells |= (BLOCKS[0][pattern + PATTERN_STEP[1][cell]] >= SAFE) << cell
            safe &= -(BLOCKS[0][pattern + PATTERN_STEP[0][cell]] != 0)
    return cells | safe


cdef void build_guard_tables() noexcept nogil:
    cdef int filled, marks, blocks
    for filled in range(SQUARE, -1, -1):
        marks = filled
        while True:
            blocks = blocks_against(marks, filled ^ marks)
            BLOCKS[0][pattern_of(marks, filled ^ marks)] = blocks
            BLOCKS[1][pattern_of(filled ^ marks, marks)] = blocks
            if not marks:
                break
            marks = (marks - 1) & filled


cdef inline void guard_board(
    Guards* guards, const Ultimate* g, int attacker, int board
) noexcept nogil:
    """A board's own cell cannot be the move that saves it: the attacker could take that first
    without giving a free move."""
    cdef int granted = board_at(g, board).playable & ~(closed_boards(g) | 1 << board)
    cdef int blocks = BLOCKS[attacker][g.patterns[board] + (TERNARY[granted] << attacker)]
    guards.guarded |= (blocks >= SAFE) << board
    guards.savable |= (blocks & ~(1 << board) != 0) << board


cdef inline Guards guards_of(const Ultimate* g, int attacker) noexcept nogil:
    cdef int board, barred = SQUARE & ~winnable_boards(g, attacker)
    cdef Guards guards = Guards(barred, barred)
    for board in range(9):
        guard_board(&guards, g, attacker, board)
    return guards


cdef inline Guards guards_after(
    Guards guards, const Ultimate* g, int attacker, int board
) noexcept nogil:
    """Only a move that closes its board changes the others."""
    if closed_boards(g) >> board & 1:
        return guards_of(g, attacker)
    guards = Guards(guards.guarded & ~(1 << board), guards.savable & ~(1 << board))
    guard_board(&guards, g, attacker, board)
    return guards


cdef inline int board_blocks(int guarded, int savable) noexcept nogil:
    return BLOCKS[0][pattern_of(SQUARE ^ savable, guarded)]


cdef inline bint is_held(Guards guards) noexcept nogil:
    """With the attacker to move."""
    return board_blocks(guards.guarded, guards.savable) >= SAFE


cdef inline bint can_hold(const Ultimate* g, Guards guards) noexcept nogil:
    """With the defender to move, who guards a contested board or bars the attacker from any."""
    cdef int board, boards = playable_boards(g)
    cdef int blocks = board_blocks(guards.guarded, guards.savable) & (SAFE | boards)
    while boards:
        board = (boards & -boards) * board_at(g, lowest_bit(boards)).can_spoil[g.side]
        blocks |= board_blocks(guards.guarded | board, guards.savable | board) & SAFE
        boards &= boards - 1
    return blocks != 0
