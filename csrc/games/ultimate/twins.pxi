# Ultimate's symmetries, each of which turns the big board and every small one alike. Only with open
# boards does a proof start so early that twins are common.

cdef enum:
    TWINNED_EMPTIES = 40  # with fewer empty cells, twins are too rare to repay the search for them
    LOW_PATTERNS = 243  # those of a board's first five cells
    HIGH_PATTERNS = 81

# By symmetry: the image of a pattern is the sum of those of its two parts.
cdef uint16_t LOW_IMAGES[8][LOW_PATTERNS]
cdef uint16_t HIGH_IMAGES[8][HIGH_PATTERNS]
cdef uint8_t BOARD_IMAGES[8][9]


cdef int turn_marks(int symmetry, int pattern) noexcept nogil:
    cdef int image = 0
    cdef Cell cell
    for cell in range(9):
        image += pattern % 3 * PATTERN_STEP[0][BOARD_IMAGES[symmetry][cell]]
        pattern //= 3
    return image


cdef void build_image_tables() noexcept nogil:
    cdef int symmetry, index
    for symmetry in range(8):
        for index in range(9):
            BOARD_IMAGES[symmetry][index] = square_image(symmetry, index)
        for index in range(LOW_PATTERNS):
            LOW_IMAGES[symmetry][index] = turn_marks(symmetry, index)
        for index in range(HIGH_PATTERNS):
            HIGH_IMAGES[symmetry][index] = turn_marks(symmetry, LOW_PATTERNS * index)


cdef inline int pattern_image(int symmetry, unsigned int pattern) noexcept nogil:
    cdef unsigned int marks = pattern % <unsigned int>PATTERN_COUNT
    return (
        pattern - marks + LOW_IMAGES[symmetry][marks % <unsigned int>LOW_PATTERNS]
        + HIGH_IMAGES[symmetry][marks // <unsigned int>LOW_PATTERNS]
    )


cdef Identity least_twin(const Ultimate* g) noexcept nogil:
    """The plain identity of one of the position's images, which is the same for them all."""
    cdef uint128 kinds, least = g.kinds
    cdef int symmetry, board, forced, least_forced = g.board
    for symmetry in range(1, 8):
        kinds = 0
        for board in range(9):
            kinds += (
                KIND_UNITS[1 << BOARD_IMAGES[symmetry][board]]
                * PATTERNS[pattern_image(symmetry, g.patterns[board])].kind
            )
        forced = g.board
        if forced != FREE_MOVE:
            forced = BOARD_IMAGES[symmetry][forced]
        if kinds < least or (kinds == least and forced < least_forced):
            least, least_forced = kinds, forced
    return identity_by_kinds(least, least_forced, g.side)
