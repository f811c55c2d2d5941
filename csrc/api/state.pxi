# Positions and the games' geometry, for Python. solver/_kernel.pyi documents each name.

FAULT_MARK = BAD_MARK
FAULT_COUNTS = BAD_COUNTS
FAULT_SIDE = BAD_SIDE
FAULT_TWO_WINNERS = TWO_WINNERS
FAULT_MOVE_AFTER_END = MOVE_AFTER_END
FAULT_NO_LAST_MOVE = NO_LAST_MOVE
FAULT_BOARD_TWO_WINNERS = BOARD_TWO_WINNERS
FAULT_BOARD_NO_LAST_MOVE = BOARD_NO_LAST_MOVE
FAULT_NEEDS_BOARD = NEEDS_BOARD


class Unreachable(ValueError):
    pass


cdef tuple cells_in(uint64_t mask, int offset):
    cdef uint8_t[64] cells
    return tuple(cells[:list_bits(mask, offset, cells)])


cdef const Grid* grid_by_index(int game) noexcept:
    if game == CUBE:
        return &CUBE_GRID
    return &FLOORS_GRID if game == FLOORS else &QUBIC_GRID if game == QUBIC else &SQUARE_GRID


@cython.final
cdef class State:
    cdef Position position

    def __init__(self, int game, bytes marks not None, int side, int board):
        cdef const Rules* rules = rules_of(game)
        if len(marks) != rules.cells or not -1 <= side <= 1 or not -2 <= board <= 8:
            raise ValueError("the marks, side or board do not fit the game")
        cdef Fault fault = set_up(rules, marks, side, board, &self.position)
        if fault.kind:
            raise Unreachable(fault.kind, fault.detail)

    @property
    def game(self):
        return self.position.game

    @property
    def marks(self):
        return self.position.marks[:RULES[self.position.game].cells]

    @property
    def side(self):
        return self.position.side

    @property
    def board(self):
        return forced_board(&self.position)

    @property
    def outcome(self):
        return outcome_of(&self.position)

    cdef int list_moves(self, uint8_t* cells) noexcept:
        if outcome_of(&self.position):
            return 0
        return RULES[self.position.game].legal_moves(&self.position.board, cells)

    def moves(self):
        cdef uint8_t[MAX_CELLS] cells
        return tuple(cells[:self.list_moves(cells)])

    def play(self, int cell):
        cdef uint8_t[MAX_CELLS] cells
        if not is_listed(cells, self.list_moves(cells), cell):
            raise ValueError(f"cell {cell} is not a legal move")
        cdef State after = State.__new__(State)
        after.position = position_after(&self.position, cell)
        return after

    def winning_cells(self):
        cdef const Position* p = &self.position
        cdef int board, winner = p.side ^ 1
        cdef uint64_t mask
        if not RULES[p.game].last_move_made_a_line(&p.board):
            return ()
        if p.game < ULTIMATE:
            mask = mask_of(p.marks, RULES[p.game].cells, 1 + winner)
            if p.game == FLOORS:
                return cells_in(floors_winning_cells(mask), 0)
            return cells_in(cells_on_lines(grid_by_index(p.game), mask), 0)
        cells = ()
        for board in cells_in(ON_LINES[won_boards(&p.board.ultimate, winner)], 0):
            cells += cells_in(ON_LINES[mask_of(p.marks + 9 * board, 9, 1 + winner)], 9 * board)
        return cells

    def boards(self):
        if self.position.game < ULTIMATE:
            return ()
        return tuple([board_outcome(&self.position, board) for board in range(9)])

    def immediate_wins(self, int side):
        cdef const Position* p = &self.position
        cdef const Rules* rules = &RULES[p.game]
        if outcome_of(p):
            return ()
        return tuple(
            [cell for cell in range(rules.cells) if rules.wins_at(&p.board, side == p.side, cell)]
        )

    def book_form(self):
        cdef const Rules* rules = &RULES[self.position.game]
        cdef int symmetry
        if rules.game >= ULTIMATE:
            raise ValueError("ultimate has no book")
        cdef Qubic form = book_form(rules, &self.position.board, &symmetry)
        return form.me, form.you, symmetry


def lines(int game):
    cdef int boards = 9 if rules_of(game).game >= ULTIMATE else 1
    cdef const Grid* grid = grid_by_index(game)
    return tuple([
        cells_in(grid.lines[index], 9 * board)
        for board in range(boards) for index in range(grid.line_count)
    ])


def symmetries(int game):
    cdef const Rules* rules = rules_of(game)
    return tuple([
        bytes([rules.cell_image(NULL, symmetry, cell) for cell in range(rules.cells)])
        for symmetry in range(rules.symmetries)
    ])


def guards_hold(State state not None):
    cdef const Ultimate* g = &state.position.board.ultimate
    if state.position.game != ULTIMATE:
        raise ValueError("only ultimate has guards")
    return is_held(guards_of(g, g.side))
