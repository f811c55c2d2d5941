# The reader, for Python.

class Refused(ValueError):
    pass


cdef bytes c_text(text):
    """It is untyped, since Cython would refuse a subclass of str, such as that of NumPy."""
    # A zero byte would end the text early, and so change what is asked.
    return text.encode(errors="replace").replace(b"\0", b"?")


cdef object refused(const Refusal* refusal):
    return Refused(
        (<const char*>refusal.reason).decode(errors="replace"),
        refusal.cause.decode(),
        None if refusal.detail == NO_DETAIL else refusal.detail,
        refusal.option.decode() if refusal.option else None,
        tuple([refusal.choices[index].decode() for index in range(refusal.choice_count)]),
    )


@cython.final
cdef class Signs:
    cdef Coding coding
    cdef list texts  # which the coding points into

    def __cinit__(self, dict marks not None):
        if len(marks) > MOST_CODED_SIGNS:
            raise OverflowError(f"marks can name {MOST_CODED_SIGNS} signs at most")
        self.texts, self.coding.count = [c_text(text) for text in marks], len(marks)
        for index, mark in enumerate(marks.values()):
            self.coding.signs[index] = whole_span(self.texts[index])
            self.coding.marks[index] = ".XO".index(mark)


cdef const Coding* coding_in(Signs signs) noexcept:
    return NULL if signs is None else &signs.coding


def is_one_sign(one, other):
    cdef bytes first = c_text(one), second = c_text(other)
    return are_one_sign(whole_span(first), whole_span(second))


def parse_sign(text, Signs signs not None):
    cdef bytes source = c_text(text)
    cdef Sign found = sign_in(trimmed(whole_span(source)), &signs.coding)
    if found.kind == NO_SIGN:
        return None
    return found.value if found.kind == PLAYER_SIGN else 0


def plain_text(text):
    cdef bytes source = c_text(text)
    cdef bytearray room = bytearray(len(source) + 1)
    cdef Span plain = made_plain(whole_span(source), room)
    return plain.start[:span_length(plain)].decode()


def parse_game(name):
    cdef Refusal refusal
    cdef bytes text = c_text(name)
    cdef const Rules* rules = read_game(text, &refusal)
    if not rules:
        raise refused(&refusal)
    return rules.number


def parse_side(side, Signs signs=None):
    cdef Refusal refusal
    cdef bytes text = c_text(side)
    cdef int number
    if not read_side(trimmed(whole_span(text)), coding_in(signs), &number, &refusal):
        raise refused(&refusal)
    return number


def parse_board(board):
    cdef Refusal refusal
    cdef bytes text = c_text(board)
    cdef int number
    if not read_board(trimmed(whole_span(text)), &number, &refusal):
        raise refused(&refusal)
    return number


def parse_position(
    position, int game=-1, int side=INFER_SIDE, int board=NO_BOARD_GIVEN,
    int order=NO_ORDER, Signs signs=None, int shown=NO_ORDER,
):
    cdef Refusal refusal
    cdef bytes text = c_text(position)
    cdef State state = State.__new__(State)
    cdef Hints hints = no_hints()
    if not INFER_SIDE <= side <= 1 or not NO_BOARD_GIVEN <= board <= 8:
        raise ValueError("there is no such side or board")
    if game >= 0:
        hints.rules = require_rules(game)
    hints.side, hints.board, hints.coding = side, board, coding_in(signs)
    hints.order, hints.shown = <Order>order, <Order>shown
    if not read_position(text, &hints, &state.position, &refusal):
        raise refused(&refusal)
    return state


def parse_move(int game, move, int notation):
    cdef Refusal refusal
    cdef bytes text = c_text(move)
    cdef int cell = read_one_move(require_rules(game), text, <Notation>notation, &refusal)
    if cell == NO_CELL:
        raise refused(&refusal)
    return cell


def parse_moves(State start not None, moves, int notation, int order):
    cdef Refusal refusal
    cdef bytes text = c_text(moves)
    cdef Line line
    if not read_moves(&start.position, text, <Notation>notation, <Order>order, &line, &refusal):
        raise refused(&refusal)
    return tuple_of(line.cells, line.length)


def unreachable_rows(int game, Py_ssize_t count, marks, sides, boards):
    cdef const Rules* rules = require_rules(game)
    cdef Bytes cells = Bytes(marks, count * rules.cells, False)
    cdef Bytes turns = Bytes(sides, 0, False), sendings = Bytes(boards, 0, False)
    cdef int side_step = turns.step(count, INFER_SIDE, 1)
    cdef int board_step = sendings.step(count, NO_BOARD_GIVEN, 8)
    cdef bytearray found = bytearray(count)
    cdef char* flags = found
    cdef Py_ssize_t row
    cdef Position p
    cdef Fault fault
    with nogil:
        for row in range(count):
            fault = set_up(
                rules, <const uint8_t*>cells.view.buf + row * rules.cells,
                (<const int8_t*>turns.view.buf)[row * side_step],
                (<const int8_t*>sendings.view.buf)[row * board_step], &p,
            )
            flags[row] = fault.kind == NO_FAULT and fit_of(&p) != FITS
    return found
