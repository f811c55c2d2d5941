# Ultimate's guarded boards, in the checker's own words. docs/proofs.md has the argument.

cdef enum:
    UNSEEN, HELD, BROKEN


@cython.final
cdef class Guards:
    """Its grids are games of blocking, in which X stands for the opponent and O for the prover."""

    cdef Rules rules
    cdef uint8_t known[10][19683]  # by the most marks that X may get, and the grid in base 3

    def __init__(self, Rules rules):
        self.rules = rules

    cdef bint blocks(self, uint8_t* grid, int most) noexcept:
        """Whether X, to move, can be kept from a line, and from more than `most` marks."""
        cdef int cell, code = 0
        cdef bint held
        for cell in range(9):
            code = 3 * code + grid[cell]
        if self.known[most][code] == UNSEEN:
            held = count(grid, X) <= most and not self.rules.has_line(grid, ANY, X, X)
            for cell in range(9):
                if held and grid[cell] == EMPTY:
                    grid[cell] = X
                    held = self.blocks(grid, most) or self.saves(grid, most, ANY)
                    grid[cell] = EMPTY
            self.known[most][code] = HELD if held else BROKEN
        return self.known[most][code] == HELD

    cdef bint saves(self, uint8_t* grid, int most, int barred) noexcept:
        """Whether O blocks after a move, other than the cell `barred`."""
        cdef int cell
        cdef bint held = False
        for cell in range(9):
            if not held and grid[cell] == EMPTY and cell != barred:
                grid[cell] = O
                held = self.blocks(grid, most)
                grid[cell] = EMPTY
        return held

    cdef int standing(self, const Position* p, int board, int prover) noexcept:
        """O if the board is guarded, EMPTY if it is contested, and otherwise X."""
        cdef uint8_t grid[9]
        cdef int cell, mark
        if p.closed[board]:
            return X if p.boards[board] == X + O - prover else O
        for cell in range(9):
            mark = p.cells[9 * board + cell]
            grid[cell] = O if mark == prover else X
            if mark == EMPTY and (p.closed[cell] or cell == board):
                grid[cell] = EMPTY
        return O if self.blocks(grid, 9) else EMPTY if self.saves(grid, 9, board) else X

    cdef bint hold(self, const Position* p, int prover, bint must_win) noexcept:
        cdef uint8_t boards[9]
        cdef int board, most = 9
        if not self.rules.traits & GUARDABLE or p.side == prover:
            return False
        if self.rules.traits & BOARDS_COUNT:
            most = count(p.boards, prover) - must_win
        elif must_win:
            return False
        for board in range(9):
            boards[board] = self.standing(p, board, prover)
        return most >= 0 and self.blocks(boards, most)
