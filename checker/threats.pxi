# A sequence of threats on a wide board. It is played on an imagined board, where the prover has
# just its real marks, and the opponent has its own and perhaps more. The opponent wins there with
# any full line, even one that is too long, so the extra marks can only help it.

cdef enum:
    PROVER, OPPONENT
    SPOILED = 0x40    # added to what a line lacks, once it can never be made
    MAX_STEPS = 1024  # the prover's turns in one test, since the opponent's threats can branch

cdef struct Forks:
    bint found
    int count
    int stops[3]  # the cells that stop them all


@cython.final
cdef class Threats:
    """A board is a byte for each cell, then what each line lacks for the prover, and then for the
    opponent. Each step works on a copy, which lies just after the board before it."""

    cdef Rules rules
    cdef int lines, width
    cdef bytearray boards
    cdef uint8_t* first
    cdef const uint16_t* moves
    cdef int move_count, steps_left

    def __init__(self, Rules rules):
        self.rules, self.lines = rules, rules.line_count
        self.width = rules.size + 2 * self.lines
        self.boards = bytearray(self.width * (rules.size + 2))  # each step fills a cell
        self.first = <uint8_t*><char*>self.boards

    cdef inline uint8_t* lacks(self, uint8_t* board, int side) noexcept:
        return board + self.rules.size + side * self.lines

    cdef void mark(self, uint8_t* board, int side, int cell) noexcept:
        cdef uint8_t* own = self.lacks(board, side)
        cdef uint8_t* other = self.lacks(board, 1 - side)
        cdef int n
        board[cell] = 1 + side
        for n in range(self.rules.through_count[cell]):
            own[self.rules.through[cell][n]] -= 1
            other[self.rules.through[cell][n]] |= SPOILED
        if side == PROVER:
            for n in range(self.rules.flanked_count[cell]):
                own[self.rules.flanked[cell][n]] |= SPOILED

    cdef uint8_t* with_mark(self, uint8_t* board, int side, int cell) noexcept:
        memcpy(board + self.width, board, self.width)
        self.mark(board + self.width, side, cell)
        return board + self.width

    cdef int next_line(self, uint8_t* board, int side, int lacking, int start) noexcept:
        """The first from `start` on that lacks so many marks, or -1."""
        cdef uint8_t* lacks = self.lacks(board, side)
        cdef uint8_t* found = <uint8_t*>memchr(lacks + start, lacking, self.lines - start)
        return found - lacks if found else -1

    cdef void empty_cells(self, uint8_t* board, int line, int* cells) noexcept:
        cdef int n
        for n in range(self.rules.length):
            if not board[self.rules.cells_of[line][n]]:
                cells[0] = self.rules.cells_of[line][n]
                cells += 1

    cdef int threats(self, uint8_t* board, int side, int* cell) noexcept:
        """On how many cells it would win: none, just `cell`, or 2 for any more."""
        cdef int other, line = self.next_line(board, side, 1, 0)
        if line < 0:
            return 0
        self.empty_cells(board, line, cell)
        while line >= 0:
            self.empty_cells(board, line, &other)
            if other != cell[0]:
                return 2
            line = self.next_line(board, side, 1, line + 1)
        return 1

    cdef Forks forks(self, uint8_t* board) noexcept:
        """The prover's: two lines that each lack two cells, and three cells in all."""
        cdef Forks forks
        cdef int[2] a, b
        cdef int n, kept, other, line = self.next_line(board, PROVER, 2, 0)
        forks.found, forks.count = False, 0
        while line >= 0:
            self.empty_cells(board, line, a)
            other = self.next_line(board, PROVER, 2, line + 1)
            while other >= 0:
                self.empty_cells(board, other, b)
                if (b[0] in (a[0], a[1])) != (b[1] in (a[0], a[1])):
                    if not forks.found:
                        forks.found, forks.count = True, 3
                        forks.stops[0], forks.stops[1] = a[0], a[1]
                        forks.stops[2] = b[1] if b[0] in (a[0], a[1]) else b[0]
                    kept = 0
                    for n in range(forks.count):
                        forks.stops[kept] = forks.stops[n]
                        kept += forks.stops[n] in (a[0], a[1], b[0], b[1])
                    forks.count = kept
                other = self.next_line(board, PROVER, 2, other + 1)
            line = self.next_line(board, PROVER, 2, line + 1)
        return forks

    cdef bint prover_wins(self, uint8_t* board) noexcept:
        """The prover is to move, and has no threat."""
        cdef int n, cell, threats = self.threats(board, OPPONENT, &cell)
        self.steps_left -= 1
        if self.steps_left < 0 or threats > 1 or self.next_line(board, OPPONENT, 0, 0) >= 0:
            return False
        if threats:
            return self.opponent_loses(self.with_mark(board, PROVER, cell))
        if self.forks(board).found:
            return True
        for n in range(self.move_count):
            if board[self.moves[n]] == 1 + OPPONENT:
                return False
            if not board[self.moves[n]]:
                return self.opponent_loses(self.with_mark(board, PROVER, self.moves[n]))
        return False

    cdef bint opponent_loses(self, uint8_t* board) noexcept:
        """The opponent is to move, and has no threat."""
        cdef int n, cell, threats = self.threats(board, PROVER, &cell)
        if threats:
            return threats > 1 or self.prover_wins(self.with_mark(board, OPPONENT, cell))
        cdef Forks forks = self.forks(board)
        if not forks.found or not self.survives_every_threat(board):
            return False
        for n in range(forks.count):
            board = self.with_mark(board, OPPONENT, forks.stops[n])
        return forks.count == 0 or self.prover_wins(board)

    cdef bint survives_every_threat(self, uint8_t* board) noexcept:
        """Whether the prover wins after each move by which the opponent can make a threat."""
        cdef uint8_t[MOST_CELLS] tried
        cdef int[2] cells
        cdef int n, line = self.next_line(board, OPPONENT, 2, 0)
        memset(tried, 0, sizeof(tried))
        while line >= 0:
            self.empty_cells(board, line, cells)
            for n in range(2):
                if not tried[cells[n]]:
                    if not self.prover_wins(self.with_mark(board, OPPONENT, cells[n])):
                        return False
                    tried[cells[n]] = True
            line = self.next_line(board, OPPONENT, 2, line + 1)
        return True

    cdef bint wins_at_once(self, const Position* p) noexcept:
        """For the side to move, who becomes the prover of `win`."""
        cdef int cell
        memset(self.first, 0, self.rules.size)
        memset(self.lacks(self.first, PROVER), self.rules.length, 2 * self.lines)
        for cell in range(self.rules.size):
            if p.cells[cell] != EMPTY:
                self.mark(self.first, PROVER if p.cells[cell] == p.side else OPPONENT, cell)
        # The game goes on, so a line that is full already is too long, and can never win.
        cdef int line = self.next_line(self.first, OPPONENT, 0, 0)
        while line >= 0:
            self.lacks(self.first, OPPONENT)[line] = SPOILED
            line = self.next_line(self.first, OPPONENT, 0, line)
        return self.threats(self.first, PROVER, &cell) != 0

    cdef bint win(self, bytes moves) noexcept:
        """In the position for which `wins_at_once` has just failed. The moves are cells of it."""
        self.moves, self.move_count = <const uint16_t*><const char*>moves, len(moves) // 2
        self.steps_left = MAX_STEPS
        return self.prover_wins(self.first)
