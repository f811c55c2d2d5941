# The games, written for the checker alone: a byte per cell, and no code from the kernel.

# What a game can declare. With none, whoever makes a line on the one grid wins.
cdef enum:
    FLOORS = 1        # lines on two of three grids win, or one cell on all three
    NESTED = 2        # ultimate's nine grids
    BOARDS_COUNT = 4  # more won boards win a game that runs out of moves
    DECIDABLE = 8     # a player with no line left cannot win but by the count, so DECIDED is sound
    LINE_LOSES = 16
    WON_BOARDS_OPEN = 32  # a board belongs to its first line, and is played in until it is full
    BLOCKABLE = 64    # only a player's own line wins for it, so BLOCKED is sound
    GUARDABLE = 128   # a won board is closed, which the guards of guards.pxi rest on
    EXACT = 256       # a line that is too long wins nothing
    WIDE = 512        # its proofs have version 4

# By name, in the order of version 1's numbers: the shape of one grid, the length of a line, how
# many grids there are, and the traits.
GAMES = {
    "classic": ((3, 3), 3, 1, DECIDABLE),
    "cube": ((3, 3, 3), 3, 1, DECIDABLE),
    "floors": ((3, 3), 3, 3, FLOORS),
    "qubic": ((4, 4, 4), 4, 1, DECIDABLE),
    "ultimate": ((3, 3), 3, 9, NESTED | DECIDABLE | GUARDABLE),
    "ultimate-count": ((3, 3), 3, 9, NESTED | BOARDS_COUNT | DECIDABLE | GUARDABLE),
    "classic-misere": ((3, 3), 3, 1, LINE_LOSES),
    "ultimate-open": ((3, 3), 3, 9, NESTED | WON_BOARDS_OPEN | DECIDABLE),
    "cube-misere": ((3, 3, 3), 3, 1, LINE_LOSES),
    "qubic-misere": ((4, 4, 4), 4, 1, LINE_LOSES),
}
FLAT_RULES = {"": DECIDABLE | BLOCKABLE, "-exact": DECIDABLE | BLOCKABLE | EXACT}
FLAT_RULES["-misere"] = LINE_LOSES


def game_row(name):
    if name in GAMES:
        return GAMES[name]
    if flat := re.fullmatch(r"([1-9][0-9]?)x([1-9][0-9]?)k([1-9][0-9]?)(|-misere|-exact)", name):
        rows, columns, length = map(int, flat.groups()[:3])
        if 3 <= length <= max(rows, columns) <= LONGEST:
            wide = WIDE if rows * columns > 64 or flat[4] == "-exact" else 0
            return (rows, columns), length, 1, FLAT_RULES[flat[4]] | wide
    raise Rejected(f"there is no game {name!a}")


cdef enum:
    EMPTY, X, O, DRAW  # marks and outcomes; a board or game that goes on is EMPTY

cdef enum:
    FREE = 9    # as the forced board: any open one
    ANY = 400   # as the last cell played: unknown, so look at every line

cdef enum:
    LONGEST = 20  # side of a board
    MOST_CELLS = 400
    MOST_LINES = 1600
    MOST_THROUGH = 40  # lines through one cell
    KEY_CELLS = 27     # in each word of a key
    KEY_WORDS = 15

cdef struct Position:
    uint8_t boards[9]   # the outcome of each of ultimate's boards
    uint8_t closed[9]   # whether it can no longer be played in
    uint8_t side        # to move
    uint8_t forced      # an open board, or FREE
    uint8_t outcome
    uint16_t empties
    uint8_t cells[MOST_CELLS]  # last, so that a move copies only those that there are

# Two bits for each cell. The first word also has the side and the forced board.
cdef struct Key:
    uint64_t words[KEY_WORDS]


def straight_lines(shape, length):
    """Each line's cells, with the cells just beyond its two ends."""
    number = {point: n for n, point in enumerate(product(*map(range, shape)))}
    lines = {}
    for start, step in product(number, product((-1, 0, 1), repeat=len(shape))):
        points = [tuple([a + k * b for a, b in zip(start, step)]) for k in range(-1, length + 1)]
        before, *inside, after = map(number.get, points)
        if any(step) and None not in inside:
            lines[frozenset(inside)] = {before, after} - {None}
    return lines


def preserves(image, groups):
    return {frozenset([image[cell] for cell in group]) for group in groups} == groups


@cython.final
cdef class Rules:
    """A grid is what lines are made on: a floor, a small board, the boards, or else all cells."""

    cdef str name
    cdef int traits, size
    cdef int position_bytes
    cdef int length                     # of a line
    cdef int group                      # the cells between two slashes of a position's text
    cdef set lines                      # of one grid
    cdef int line_count, key_words
    cdef uint16_t cells_of[MOST_LINES][LONGEST]
    cdef uint16_t flanks_of[MOST_LINES][2]  # the cells that would make it too long; or ANY
    cdef uint16_t through[MOST_CELLS][MOST_THROUGH]  # the lines through each cell of a grid
    cdef uint8_t through_count[MOST_CELLS]
    cdef uint16_t flanked[MOST_CELLS][8]    # the lines that it would make too long
    cdef uint8_t flanked_count[MOST_CELLS]

    def __init__(self, str name):
        shape, self.length, grids, self.traits = game_row(name)
        self.name, self.size = name, grids * prod(shape)
        self.position_bytes = self.size + (11 if self.traits & WON_BOARDS_OPEN else 2)
        self.group = prod(shape if grids > 1 else shape[1:])
        lines = straight_lines(shape, self.length)
        self.lines, self.line_count = set(lines), len(lines)
        self.key_words = 1 + (self.size - 1) // KEY_CELLS
        for n, (line, flanks) in enumerate(lines.items()):
            for k, cell in enumerate(line):
                self.cells_of[n][k], self.through[cell][self.through_count[cell]] = cell, n
                self.through_count[cell] += 1
            self.cells_of[n][3] = self.cells_of[n][3 % self.length]  # has_line reads four at once
            self.flanks_of[n][0] = self.flanks_of[n][1] = ANY
            for k, cell in enumerate(flanks if self.traits & EXACT else ()):
                self.flanks_of[n][k], self.flanked[cell][self.flanked_count[cell]] = cell, n
                self.flanked_count[cell] += 1

    cdef bint is_too_long(self, const uint8_t* grid, int line, int mark) noexcept:
        cdef uint16_t* flanks = self.flanks_of[line]
        return ((flanks[0] != ANY and grid[flanks[0]] == mark)
                or (flanks[1] != ANY and grid[flanks[1]] == mark))

    cdef bint has_line(self, const uint8_t* grid, int cell, int a, int b) noexcept:
        """Whether a line through the cell holds only `a` and `b`, and would count for `a`."""
        cdef int n, k, number, allowed = 1 << a | 1 << b
        cdef uint16_t* line
        for n in range(self.line_count if cell == ANY else self.through_count[cell]):
            number = n if cell == ANY else self.through[cell][n]
            line = self.cells_of[number]
            if (allowed >> grid[line[0]] & allowed >> grid[line[1]]
                    & allowed >> grid[line[2]] & allowed >> grid[line[3]] & 1):
                for k in range(4, self.length):
                    if not allowed >> grid[line[k]] & 1:
                        break
                else:
                    if not self.is_too_long(grid, number, a):
                        return True
        return False

    cdef int floors_with_line(self, const Position* p, int a, int b) noexcept:
        return (self.has_line(p.cells, ANY, a, b) + self.has_line(p.cells + 9, ANY, a, b)
                + self.has_line(p.cells + 18, ANY, a, b))

    cdef int board_outcome(self, const uint8_t* grid) noexcept:
        if self.has_line(grid, ANY, X, X):
            return X
        if self.has_line(grid, ANY, O, O):
            return O
        return EMPTY if count(grid, EMPTY) else DRAW

    cdef int outcome(self, const Position* p, int mark, int last) noexcept:
        """The outcome once `mark` has played in the cell `last`."""
        cdef int cell, lead
        if self.traits & WON_BOARDS_OPEN:
            if self.has_line(p.boards, ANY, mark, mark):
                return mark
            return EMPTY if p.empties else DRAW
        if self.traits & NESTED:
            if not self.traits & BOARDS_COUNT or self.board_outcome(p.boards) != DRAW:
                return self.board_outcome(p.boards)
            lead = count(p.boards, X) - count(p.boards, O)
            return X if lead > 0 else O if lead < 0 else DRAW
        if self.traits & FLOORS:
            if self.floors_with_line(p, mark, mark) >= 2:
                return mark
            for cell in range(9):
                if p.cells[cell] == p.cells[cell + 9] == p.cells[cell + 18] == mark:
                    return mark
            if self.floors_with_line(p, X, EMPTY) < 2 and self.floors_with_line(p, O, EMPTY) < 2:
                return DRAW
        elif self.has_line(p.cells, last, mark, mark):
            return X + O - mark if self.traits & LINE_LOSES else mark
        return EMPTY if p.empties else DRAW

    cdef bint legal(self, const Position* p, int cell) noexcept:
        """For a game that goes on."""
        if cell >= self.size or p.cells[cell] != EMPTY:
            return False
        return not self.traits & NESTED or (
            not p.closed[cell // 9] and (p.forced == FREE or p.forced == cell // 9))

    cdef bint is_closed(self, const Position* p, int board) noexcept:
        if self.traits & WON_BOARDS_OPEN:
            return count(p.cells + 9 * board, EMPTY) == 0
        return p.boards[board] != EMPTY

    cdef void play(self, const Position* p, int cell, Position* after) noexcept:
        memcpy(after, p, sizeof(Position) - MOST_CELLS + self.size)
        after.cells[cell] = p.side
        after.side = X + O - p.side
        after.empties -= 1
        if self.traits & NESTED:
            if p.boards[cell // 9] == EMPTY:
                after.boards[cell // 9] = self.board_outcome(after.cells + cell // 9 * 9)
            after.closed[cell // 9] = self.is_closed(after, cell // 9)
            after.forced = FREE if after.closed[cell % 9] else cell % 9
            if after.boards[cell // 9] == EMPTY:
                return  # only a move on a decided board can end the game
        after.outcome = self.outcome(after, p.side, cell)

    cdef Position position(self, bytes data) except *:
        """From the cells, the side to move, the forced board, and any owners of boards."""
        cdef Position p
        cdef int n
        memset(&p, 0, sizeof(p))
        p.side, p.forced = data[self.size], data[self.size + 1]
        if max(data[:self.size]) > O or p.side not in (X, O) or p.forced > FREE:
            raise Rejected("a position has a byte out of range")
        for n in range(self.size):
            p.cells[n] = data[n]
            p.empties += data[n] == EMPTY
        if self.traits & NESTED:
            for n in range(9):
                p.boards[n] = self.board_outcome(p.cells + 9 * n)
                if self.traits & WON_BOARDS_OPEN:
                    if data[self.size + 2 + n] == O and self.has_line(p.cells + 9 * n, ANY, O, O):
                        p.boards[n] = O
                    if data[self.size + 2 + n] != p.boards[n]:
                        raise Rejected("a board's outcome does not follow from its marks")
                p.closed[n] = self.is_closed(&p, n)
        if p.forced != FREE and (not self.traits & NESTED or p.closed[p.forced]):
            raise Rejected("a position's forced board is not an open board")
        p.outcome = self.outcome(&p, X, ANY)
        if p.outcome != X and p.outcome != O:
            p.outcome = self.outcome(&p, O, ANY)
        return p

    cdef bint decided(self, const Position* p, int prover, bint must_win) noexcept:
        """Whether the claim holds however the game goes on."""
        cdef int n, opponent = X + O - prover
        cdef uint8_t hopes[9]  # the boards that the opponent has won or could still win
        if not self.traits & DECIDABLE or (must_win and not self.traits & BOARDS_COUNT):
            return False
        if not self.traits & NESTED:
            return not self.has_line(p.cells, ANY, opponent, EMPTY)
        for n in range(9):
            hopes[n] = p.boards[n] == opponent or (
                p.boards[n] == EMPTY and self.has_line(p.cells + 9 * n, ANY, opponent, EMPTY))
        if self.has_line(hopes, ANY, True, True):
            return False
        if not self.traits & BOARDS_COUNT:
            return True
        return count(hopes, True) + must_win <= count(p.boards, prover)

    cdef bint is_symmetry(self, list image) except -1:
        if sorted(image) != list(range(self.size)):
            return False
        if self.traits & NESTED:  # one map must turn the boards and the cells of each
            turn = [image[cell] % 9 for cell in range(9)]
            return preserves(turn, self.lines) and (
                image == [9 * board + cell for board in turn for cell in turn])
        if self.traits & FLOORS:  # floors must move whole, and all turn alike
            turn = [image[cell] % 9 for cell in range(9)]
            return preserves(turn, self.lines) and (
                image == [image[n] // 9 * 9 + cell for n in (0, 9, 18) for cell in turn])
        return preserves(image, self.lines)

    cdef Key key(self, const Position* p, bytes images) noexcept:
        """All that matters of the position under a symmetry. On a decided board, every cell that
        cannot be played counts as its outcome. No undecided board looks so: it has no line."""
        cdef uint64_t mark
        cdef const uint16_t* image = <const uint16_t*><const char*>images
        cdef uint64_t forced = FREE if p.forced == FREE else image[9 * p.forced] // 9
        cdef Key key
        cdef int cell
        memset(&key, 0, sizeof(key))
        for cell in range(self.size):
            mark = p.cells[cell]
            if self.traits & NESTED and p.boards[cell // 9] != EMPTY:
                if mark != EMPTY or p.closed[cell // 9]:
                    mark = p.boards[cell // 9]
            key.words[image[cell] // KEY_CELLS] |= mark << 2 * (image[cell] % KEY_CELLS)
        key.words[0] |= <uint64_t>p.side << 54 | forced << 56
        return key

    cdef str text(self, const Position* p):
        cdef int n
        cells = "".join([".XO"[p.cells[n]] for n in range(self.size)])
        groups = [cells[n:n + self.group] for n in range(0, self.size, self.group)]
        for n in range(9 if self.traits & WON_BOARDS_OPEN else 0):
            if self.has_line(p.cells + 9 * n, ANY, X, X):
                if self.has_line(p.cells + 9 * n, ANY, O, O):
                    groups[n] += "=X" if p.boards[n] == X else "=O"
        rows = "/".join(groups)
        board = ":" + "123456789-"[p.forced] if self.traits & NESTED else ""
        return f"{self.name}:{rows}:{'.XO'[p.side]}{board}"


cdef int count(const uint8_t* grid, int value) noexcept:
    """How many of a grid's nine places hold the value."""
    cdef int n, total = 0
    for n in range(9):
        total += grid[n] == value
    return total
