# The games and their positions, for Python.

TRAITS = {
    "LINES_WIN": LINES_WIN,
    "ONLY_LINES_WIN": ONLY_LINES_WIN,
    "MARKS_NEVER_HURT": MARKS_NEVER_HURT,
    "RIVALS_NEVER_HELP": RIVALS_NEVER_HELP,
    "SYMMETRIC": SYMMETRIC,
    "WON_BOARDS_CLOSE": WON_BOARDS_CLOSE,
    "ONLY_LINES_LOSE": ONLY_LINES_LOSE,
    "PAIRS_WELL": PAIRS_WELL,
}


class Unreachable(ValueError):
    pass


class Illegal(ValueError):
    pass


cdef const Rules* require_rules(int game) except NULL:
    cdef const Rules* rules = rules_of(game)
    if not rules:
        raise ValueError(f"there is no game {game}")
    return rules


cdef tuple tuple_of(const PackedCell* cells, int count):
    return tuple([cells[index] for index in range(count)])


cdef tuple describe_game(const Rules* rules):
    cdef Shape shape = rules.shape
    return (
        rules.number, (<Rules*>rules).name.decode(), (shape.grids, shape.rows, shape.columns),
        game_has(rules, NESTED), game_has(rules, WON_BOARDS_OPEN), game_has(rules, TINY),
        rules.expanse != NULL,
    )


def games():
    return [describe_game(&GAME_ROWS[number]) for number in range(game_count())]


def game_numbered(int game):
    return describe_game(require_rules(game))


def move_names(int game):
    cdef const Rules* rules = require_rules(game)
    cdef char[NAME_BYTES] name
    names = []
    for cell in range(rules.cells):
        write_move(rules, cell, name)
        names.append(name.decode())
    return names


def lines(int game):
    cdef const Rules* rules = require_rules(game)
    cdef PackedCell[LONGEST_SIDE] cells
    return tuple([
        tuple_of(cells, list_line(line_at(rules, index), 9 * board, cells))
        for board in range(max(board_count(rules), 1)) for index in range(line_count(rules))
    ])


def symmetries(int game):
    cdef const Rules* rules = require_rules(game)
    return tuple([
        tuple([rules.cell_image(&rules.blank, symmetry, cell) for cell in range(rules.cells)])
        for symmetry in range(rules.symmetries)
    ])


cdef dict PLAINER_RULES = {}  # by game and traits: the bytes of a row, which its states point into


cdef const Rules* rules_without(const Rules* rules, Traits traits) except NULL:
    if not game_has(rules, traits):
        raise ValueError("the game does not declare those traits")
    cdef bytearray room = PLAINER_RULES.setdefault(
        (rules.number, rules.traits & ~traits), bytearray((<const char*>rules)[:sizeof(Rules)])
    )
    cdef Rules* plainer = <Rules*><char*>room
    plainer.traits = rules.traits & ~traits
    if not game_has(plainer, SYMMETRIC):
        plainer.symmetries = 1
    return plainer


cdef State state_of(Position position):
    cdef State state = State.__new__(State)
    state.position = position
    return state


@cython.final
cdef class State:
    cdef Position position

    def __init__(self, int game, bytes marks not None, int side, int board, int owners=0):
        cdef const Rules* rules = require_rules(game)
        cdef char[TEXT_BYTES] why
        if len(marks) != rules.cells or not -1 <= side <= 1 or not -2 <= board <= 8:
            raise ValueError("the marks, side or board do not fit the game")
        if owners and not game_has(rules, WON_BOARDS_OPEN):
            raise ValueError("the game's boards have no owners to state")
        cdef Fault fault = set_up(rules, marks, side, board, &self.position, owners)
        if fault.kind:
            explain_fault(rules, fault, why)
            raise Unreachable(why.decode(), fault.kind == NEEDS_BOARD)

    def __str__(self):
        cdef char[POSITION_BYTES] text
        return text[:write_position(&self.position, text)].decode()

    @property
    def game(self):
        return self.position.rules.number

    @property
    def traits(self):
        return self.position.rules.traits

    @property
    def marks(self):
        return self.position.marks[:self.position.rules.cells]

    @property
    def side(self):
        return self.position.side

    @property
    def board(self):
        return forced_board(&self.position)

    @property
    def outcome(self):
        return outcome_of(&self.position)

    def standing(self):
        cdef Builder builder = Builder(self, None)
        add_standing(&builder.writer, &self.position)
        return builder.built()

    def drawing(self):
        cdef Builder builder = Builder(self, None)
        add_drawing(&builder.writer, &self.position)
        return builder.built()

    def moves(self):
        cdef PackedCell[MAX_CELLS] cells
        return tuple_of(cells, list_moves(&self.position, cells))

    def play(self, int cell):
        cdef char[TEXT_BYTES] why
        if check_move(&self.position, cell, why) != OK:
            raise Illegal(why.decode())
        return state_of(position_after(&self.position, cell))

    def reason(self, tuple moves not None, int cell, bint in_pairs):
        cdef Builder builder = Builder(self, moves)
        self.play(cell)
        add_reason(&builder.writer, &self.position, cell, in_pairs)
        return builder.built()

    def twins(self, int cell):
        cdef Choices choices
        self.play(cell)
        choices.count = list_moves(&self.position, choices.cells)
        keep_twins(&self.position, cell, &choices)
        return tuple_of(choices.cells, choices.count)

    def winning_cells(self):
        cdef PackedCell[MAX_CELLS] cells
        return tuple_of(cells, list_winning_cells(&self.position, cells))

    def boards(self):
        cdef const Position* p = &self.position
        return tuple([board_outcome(p, board) for board in range(board_count(p.rules))])

    def immediate_wins(self, int side):
        cdef const Position* p = &self.position
        if outcome_of(p):
            return ()
        return tuple([
            cell for cell in range(p.rules.cells) if p.rules.wins_at(&p.board, side == p.side, cell)
        ])

    def book_form(self):
        cdef int symmetry
        if not self.position.rules.book_key:
            raise ValueError("this game can have no book")
        cdef Masks form = book_form(self.position.rules, &self.position.board, &symmetry)
        return form.me, form.you, symmetry

    def without(self, Traits traits):
        cdef Position p = self.position
        cdef int owners = owners_in(p.rules, &p.board)
        p.rules = rules_without(p.rules, traits)
        p.board = board_of(p.rules, p.marks, p.side, self.board, owners)
        return state_of(p)


def side_held_by_guards(State state not None, bint attacker_moves, int cell=NO_CELL):
    if not game_has(state.position.rules, GUARDED):
        raise ValueError("this game has no guards")
    cdef Ultimate g = as_ultimate(state.position.rules, &state.position.board)[0]
    cdef int attacker = side_of(&g, attacker_moves)
    cdef Guards guards = guards_of(&g, attacker)
    if cell != NO_CELL:
        state = state.play(cell)
        g = as_ultimate(state.position.rules, &state.position.board)[0]
        guards = guards_after(guards, &g, attacker, cell // 9)
    return guards.rival if is_held(&g, guards) else None
