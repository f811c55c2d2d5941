# The kernel's vocabulary: what each kind of number means, and the sizes that a wider board changes.

ctypedef int Cell             # counted from 0 in the order of a position's string; or NO_CELL
ctypedef uint16_t PackedCell  # a cell in a list or a table, where it is never NO_CELL
ctypedef uint64_t CellSet     # a bit for each cell of a board that is neither nested nor wide
ctypedef int Plies            # a ply is one move by one player
ctypedef int Value            # how a game stands for the side to move: LOST to UNKNOWN below
ctypedef int Score            # a value with its distance: see WIN
ctypedef int Guess            # an estimate of a position: see ESTIMATE_UNIT

cdef enum:
    LONGEST_SIDE = 20
    MAX_CELLS = 400
    NARROW_CELLS = 81  # the most in any family but the wide one
    SET_CELLS = 64     # those that a CellSet holds
    WIDE_WORDS = 7     # hold a bit for each of MAX_CELLS
    CELL_CODES = 512   # a power of two above MAX_CELLS, for packing a cell beside another number
    MAX_PLIES = 404
    NO_CELL = -1
    NO_PLIES = -1
    FREE_MOVE = -1     # in place of a forced board
    NEVER = 127        # in place of a number of marks

cdef enum:
    WORD_BITS = 64
    CACHE_LINE = 64   # bytes
    PERCENT = 100
    FLOAT_BIAS = 127  # of a float's exponent

# Only the first three are the value of a game that is played to its end.
cdef enum:
    LOST = -1
    DRAWN = 0
    WON = 1
    ONGOING = 2
    UNKNOWN = -128

# How a game, or one board of a nested game, has ended.
cdef enum Outcome:
    UNDECIDED, X_WON, O_WON, TIED

# A score is WIN - distance for a win, its negative for a loss, and 0 for a draw. It is relative to
# its own position, so it holds wherever a table key leads back to that position.
cdef enum:
    WIN = 500
    SHORT_WIN_SCORE = 100  # stands for WIN where a score is kept in a byte

# Both ends count: the score is `lower`, `upper`, or between them.
cdef struct Bounds:
    Score lower
    Score upper

# A guess is the inverse tanh of the expected result, in units of 1 / ESTIMATE_UNIT.
cdef enum:
    ESTIMATE_UNIT = 256
    ESTIMATE_LIMIT = 2000
    MATE = 30000  # less the plies from the root, for an end that the estimating search saw
    MATE_BOUND = MATE - 2 * MAX_PLIES

cdef enum:
    THREAT_MERIT = 40  # in the ordering of moves, for each threat to win

# The marks on a board that is not nested.
cdef struct Masks:
    CellSet me   # those of the side to move
    CellSet you  # those of the side that moved last

# The same as a CellSet, for a wide board.
cdef struct WideSet:
    uint64_t words[WIDE_WORDS]

# The cells that make a line: `length` of them, from `first` on.
cdef struct Stretch:
    int16_t first
    int16_t step
    int16_t length
    int16_t flanks[2]  # where one more mark of its owner would make it too long; or NO_CELL

# A position as a table key tells it from others: two positions with equal words play alike.
cdef struct Identity:
    uint64_t first
    uint64_t second
    uint64_t rest  # under 2**36

# A hash of an identity, a game and what is asked about them. search/table.pxi makes it.
cdef struct Key:
    uint64_t check
    uint64_t place  # the high bits choose the bucket; the low 16 are stored

cdef union FloatBits:
    float number
    uint32_t bits


cdef inline uint64_t bit(int index) noexcept nogil:
    ensure(0 <= index < WORD_BITS)
    return <uint64_t>1 << index


cdef inline CellSet first_cells(int count) noexcept nogil:
    ensure(0 < count <= SET_CELLS)
    return ~<CellSet>0 >> (SET_CELLS - count)


cdef inline uint64_t high_word(uint128 number) noexcept nogil:
    return <uint64_t>(number >> WORD_BITS)


cdef inline int sign(int number) noexcept nogil:
    return (number > 0) - (number < 0)


cdef inline uint64_t scramble(uint64_t word) noexcept nogil:
    """The finaliser of splitmix64: a bijection in which every bit affects every other."""
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ (word >> 27)) * 0x94D049BB133111EBULL
    return word ^ (word >> 31)


cdef inline int list_bits(CellSet bits, Cell offset, PackedCell* out) noexcept nogil:
    cdef int count = 0
    while bits:
        out[count] = offset + lowest_bit(bits)
        count += 1
        bits &= bits - 1
    return count


cdef inline bint is_listed(const PackedCell* cells, int count, Cell cell) noexcept nogil:
    cdef int index
    for index in range(count):
        if cells[index] == cell:
            return True
    return False


cdef inline void copy_cells(PackedCell* target, const PackedCell* source, int count) noexcept nogil:
    memcpy(target, source, count * sizeof(PackedCell))


cdef inline bint includes(const WideSet* cells, unsigned int cell) noexcept nogil:
    return cells.words[cell // WORD_BITS] >> (cell % WORD_BITS) & 1


cdef inline void add_cell(WideSet* cells, unsigned int cell) noexcept nogil:
    cells.words[cell // WORD_BITS] |= bit(cell % WORD_BITS)


cdef inline void drop_cell(WideSet* cells, unsigned int cell) noexcept nogil:
    cells.words[cell // WORD_BITS] &= ~bit(cell % WORD_BITS)


cdef inline void keep_within(WideSet* cells, const WideSet* allowed) noexcept nogil:
    cdef int word
    for word in range(WIDE_WORDS):
        cells.words[word] &= allowed.words[word]


cdef inline int count_cells(const WideSet* cells) noexcept nogil:
    cdef int word, count = 0
    for word in range(WIDE_WORDS):
        count += popcount(cells.words[word])
    return count


cdef inline Cell first_of(const WideSet* cells) noexcept nogil:
    """There must be one."""
    cdef int word = 0
    while not cells.words[word]:
        word += 1
    return WORD_BITS * word + lowest_bit(cells.words[word])


cdef int list_cells(const WideSet* cells, PackedCell* out) noexcept nogil:
    cdef int word, count = 0
    for word in range(WIDE_WORDS):
        count += list_bits(cells.words[word], WORD_BITS * word, out + count)
    return count


cdef inline Score from_short(int score) noexcept nogil:
    """For one that counts from SHORT_WIN_SCORE."""
    return score + sign(score) * (WIN - SHORT_WIN_SCORE)


cdef inline bint are_ordered(Bounds bounds) noexcept nogil:
    return -WIN <= bounds.lower <= bounds.upper <= WIN


cdef inline Score score_before(Score score) noexcept nogil:
    """The score of a move, from that of the position that it leads to."""
    return sign(score) - score


cdef inline Score score_after(Score score) noexcept nogil:
    """The inverse of score_before."""
    return -score - sign(score)
