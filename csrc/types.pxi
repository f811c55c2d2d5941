# The kernel's vocabulary.

cdef enum:
    MAX_CELLS = 81
    MAX_PLIES = 84
    NO_CELL = -1
    FREE_MOVE = -1  # in place of a forced board
    NEVER = 127     # in place of a number of plies or marks

# How a game stands for the side to move. The first three are also its value.
cdef enum:
    LOST = -1
    DRAWN = 0
    WON = 1
    ONGOING = 2
    UNKNOWN = -128

# An exact score is WIN - distance for a win, its negative for a loss, and 0 for a draw. It is
# relative to its own position, so it holds wherever a table key leads back to that position.
cdef enum:
    WIN = 100

# An estimate is the inverse tanh of the expected result, in units of 1 / ESTIMATE_UNIT.
cdef enum:
    ESTIMATE_UNIT = 256
    ESTIMATE_LIMIT = 2000
    MATE = 30000  # less the plies from the root, for an end that the estimating search saw
    MATE_BOUND = MATE - 2 * MAX_PLIES

cdef enum:
    THREAT_MERIT = 40  # in the ordering of moves, for each threat to win

# A position as a table key tells it from others: two positions with equal words play alike.
cdef struct Identity:
    uint64_t first
    uint64_t second
    uint64_t rest  # under 2**36


cdef inline uint64_t bit(int index) noexcept nogil:
    return <uint64_t>1 << index


cdef inline int sign(int number) noexcept nogil:
    return (number > 0) - (number < 0)


cdef inline uint64_t scramble(uint64_t word) noexcept nogil:
    """The finaliser of splitmix64: a bijection in which every bit affects every other."""
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ word >> 27) * 0x94D049BB133111EBULL
    return word ^ word >> 31


cdef inline int list_bits(uint64_t bits, int offset, uint8_t* out) noexcept nogil:
    cdef int count = 0
    while bits:
        out[count] = offset + lowest_bit(bits)
        count += 1
        bits &= bits - 1
    return count


cdef inline bint is_listed(const uint8_t* cells, int count, int cell) noexcept nogil:
    cdef int index
    for index in range(count):
        if cells[index] == cell:
            return True
    return False


cdef inline int score_before(int score) noexcept nogil:
    """The exact score of a move, from that of the position that it leads to."""
    return sign(score) - score


cdef inline int score_after(int score) noexcept nogil:
    """The inverse of score_before."""
    return -score - sign(score)
