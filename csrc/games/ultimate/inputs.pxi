# What ultimate's networks are told of a position, in words of 64 inputs. "I" am the side whose
# view it is.

cdef extern from "platform/network.h" nogil:
    const uint64_t EACH_LINE
    enum:
        STANDING_WORD, LINES_WORD, TURN_WORD, INPUT_WORDS
    ctypedef struct Inputs:
        uint64_t board
        uint64_t standing
        uint64_t lines
    ctypedef struct Turn:
        int forced
        int low_cells
        int high_cells

cdef enum:
    MODE_INPUT = WORD_BITS - 1  # of the standing word

# A board's word, seen by X and by O. A closed board has only one of the last three.
#    0-8  my marks              18-26  cells that win it for me    36-60  my prospects * 5 + yours
#   9-17  your marks            27-35  cells that win it for you   61-63  won, lost, drawn
cdef uint64_t BOARD_INPUTS[PATTERN_COUNT][2]
cdef uint64_t LINE_UNITS[9]  # for a board: 1 in the byte of each line through it

# For X and for O, a byte for each line of boards: the marks that it lacks, or over 30 if blocked.
cdef struct Lacking:
    uint64_t sides[2]


cdef int prospects(int marks, int blockers) noexcept nogil:
    """From 0, where the board cannot be won, to 4, where one mark wins it."""
    cdef int needed = marks_needed_on_square(marks, blockers)
    if needed == 2:
        return 3 if line_potential(&SQUARE_GRID, marks, blockers) >= 2 else 2
    return 4 if needed == 1 else 1 if needed == 3 else 0


cdef uint64_t board_inputs(int mine, int yours) noexcept nogil:
    cdef uint64_t empty = SQUARE & ~(mine | yours)
    if HAS_LINE[mine] or HAS_LINE[yours] or not empty:
        return bit(61 if HAS_LINE[mine] else 62 if HAS_LINE[yours] else 63)
    return (
        mine | yours << 9 | (COMPLETING[mine] & empty) << 18 | (COMPLETING[yours] & empty) << 27
        | bit(36 + 5 * prospects(mine, yours) + prospects(yours, mine))
    )


cdef void build_input_tables() noexcept nogil:
    cdef int x, o, board, line
    for board in range(9):
        for line in range(8):
            LINE_UNITS[board] |= (SQUARE_GRID.lines[line] >> board & 1) << 8 * line
    for x in range(512):
        o = SQUARE & ~x
        while True:
            BOARD_INPUTS[pattern_of(x, o)][0] = board_inputs(x, o)
            BOARD_INPUTS[pattern_of(o, x)][1] = BOARD_INPUTS[pattern_of(x, o)][0]
            if not o:
                break
            o = (o - 1) & ~x


cdef inline Lacking lacking_after(Lacking lacking, int board, int old, int new) noexcept nogil:
    """After `board` changes from one pattern to another. NEVER counts as 31."""
    cdef int side, change
    for side in range(2):
        change = (PATTERNS[new].needed[side] & 31) - (PATTERNS[old].needed[side] & 31)
        lacking.sides[side] += change * LINE_UNITS[board]
    return lacking


cdef Lacking lacking_of(const Ultimate* g) noexcept nogil:
    cdef Lacking lacking
    cdef int board
    lacking.sides[0] = lacking.sides[1] = 9 * EACH_LINE
    for board in range(9):
        lacking = lacking_after(lacking, board, 0, g.patterns[board])
    return lacking


cdef inline uint64_t lines_within(uint64_t lacking, uint64_t marks) noexcept nogil:
    """1 in the byte of each line that lacks no more than `marks`."""
    return ((0x80 + marks) * EACH_LINE - lacking) >> 7 & EACH_LINE


cdef inline uint64_t line_inputs(uint64_t lacking) noexcept nogil:
    """For each line: whether it lacks at most 2 marks, at most 4, 8 or 9, or is blocked."""
    cdef uint64_t unblocked = lines_within(lacking, 9)
    return (
        lines_within(lacking, 2) | lines_within(lacking, 4) << 1
        | (unblocked ^ lines_within(lacking, 7)) << 2 | (unblocked ^ EACH_LINE) << 3
    )


cdef inline uint64_t board_roles(const Ultimate* g, int side) noexcept nogil:
    """The open boards that are on no line left to `side`, that would complete one, and that would
    do so with one mark."""
    cdef int winnable = winnable_boards(g, side), unclosed = SQUARE & ~closed_boards(g)
    cdef int completing = COMPLETING[won_boards(g, side)] & winnable & unclosed
    return (
        unclosed & ~ON_LINES[winnable] | completing << 9
        | (completing & ready_boards(g, side)) << 18
    )


cdef inline Inputs inputs_of(
    const Ultimate* g, Lacking lacking, int board, int me, uint64_t mode
) noexcept nogil:
    cdef uint64_t vital = ON_EVERY_LINE[winnable_boards(g, me)] & ~closed_boards(g)
    return Inputs(
        BOARD_INPUTS[g.patterns[board]][me],
        board_roles(g, me) | board_roles(g, me ^ 1) << 27 | vital << 54 | mode << MODE_INPUT,
        line_inputs(lacking.sides[me]) | line_inputs(lacking.sides[me ^ 1]) << 4,
    )


cdef inline Turn turn_of(const Ultimate* g) noexcept nogil:
    """The forced board, and its empty cells: the boards where the mover can send the opponent."""
    cdef int cells = board_at(g, max(g.board, 0)).playable & ~(g.board >> 8)
    return Turn(g.board + 1, 10 + (cells & 31), 42 + (cells >> 5))
