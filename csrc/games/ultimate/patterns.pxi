# Everything that ultimate needs to know of one small board, by its pattern.
#
# Where won boards stay open, their marks no longer tell whose they are. Such a board's pattern is
# raised by PATTERN_COUNT for X, and by twice that for O.

cdef enum:
    KIND_BITS = 14
    OPEN_PATTERN_COUNT = 3 * PATTERN_COUNT
    OWNED_KINDS = (1 << KIND_BITS) - 1024  # from here: by owner and empty cells

# The kinds of closed board. Open boards have the kinds from 3 up.
cdef enum:
    KIND_X_WON, KIND_O_WON, KIND_DRAWN

# The statuses of a board. The first three are for X, and one more is the same for O.
cdef enum:
    WON_BY = 0
    WINNABLE_BY = 2
    READY_FOR = 4
    CLOSED = 6
    STATUS_SETS = 2 << CLOSED

cdef struct Pattern:
    uint16_t playable       # the empty cells; none once the board is closed
    uint16_t completing[2]  # the playable cells that win the board, for X and for O
    uint16_t kind           # equal for boards that play alike from here on
    uint8_t needed[2]       # the marks that each lacks for a line: 0 if won, or NEVER
    uint8_t width           # the number of playable cells
    uint8_t status          # a bit for each that it has
    uint8_t can_spoil[2]    # whether one mark of each would bar the other from winning it
    uint8_t padding[2]

cdef Pattern PATTERNS[OPEN_PATTERN_COUNT]
cdef uint128 KIND_UNITS[512]  # for a set of boards: 1 in the place of the kind of each
cdef uint64_t STATUS_UNITS[STATUS_SETS]  # the lowest of the nine bits of each status in the set
cdef uint16_t PATTERN_STEP[2][9]  # what a mark of each side adds to a pattern


cdef void describe_pattern(int x, int o) noexcept nogil:
    cdef Pattern* pattern = &PATTERNS[pattern_of(x, o)]
    cdef int side, usable, spoiling
    pattern.needed[0] = NEVER if HAS_LINE[o] else marks_needed_on_square(x, o)
    pattern.needed[1] = NEVER if HAS_LINE[x] else marks_needed_on_square(o, x)
    pattern.kind = KIND_X_WON if HAS_LINE[x] else KIND_O_WON if HAS_LINE[o] else KIND_DRAWN
    if pattern.kind == KIND_DRAWN:
        pattern.playable = SQUARE & ~(x | o)
        pattern.completing[0] = COMPLETING[x] & pattern.playable
        pattern.completing[1] = COMPLETING[o] & pattern.playable
        pattern.width = popcount(pattern.playable)
    pattern.status = (pattern.playable == 0) << CLOSED
    for side in range(2):
        pattern.status |= (
            (pattern.kind == side) << WON_BY | (pattern.needed[side] != NEVER) << WINNABLE_BY
            | (pattern.completing[side] != 0) << READY_FOR
        ) << side
        usable = SQUARE & ~(x if side == 0 else o)
        spoiling = pattern.completing[side] | (ON_EVERY_LINE[usable] & pattern.playable)
        pattern.can_spoil[side] = spoiling != 0


cdef void build_pattern_tables() noexcept nogil:
    """Open boards are of one kind if they have the same empty cells and the same ways to win."""
    cdef int filled, x, index, count, first_kind = 3
    cdef uint64_t[512] seen
    cdef Pattern* pattern
    for index in range(9):
        PATTERN_STEP[0][index] = TERNARY[1 << index]
        PATTERN_STEP[1][index] = 2 * TERNARY[1 << index]
    for index in range(1, 512):
        KIND_UNITS[index] = KIND_UNITS[index >> 1] << KIND_BITS | index & 1
    for index in range(1, STATUS_SETS):
        STATUS_UNITS[index] = STATUS_UNITS[index >> 1] << 9 | index & 1
    for filled in range(512):
        count, x = 0, filled
        while True:
            describe_pattern(x, filled ^ x)
            pattern = &PATTERNS[pattern_of(x, filled ^ x)]
            if pattern.playable:
                seen[count] = ways_to_win(x, filled ^ x) << 32 | ways_to_win(filled ^ x, x)
                index = 0
                while seen[index] != seen[count]:
                    index += 1
                count += index == count
                pattern.kind = first_kind + index
            if not x:
                break
            x = (x - 1) & filled
        first_kind += count


cdef void build_owned_patterns() noexcept nogil:
    """All that matters of a won board is its owner, and where it can still be played."""
    cdef int filled, x, owner
    cdef Pattern pattern
    memset(&pattern, 0, sizeof(Pattern))
    for owner in range(2):
        for filled in range(512):
            pattern.playable, pattern.width = SQUARE & ~filled, 9 - popcount(filled)
            pattern.kind = OWNED_KINDS + 512 * owner + filled if pattern.width else owner
            pattern.needed[owner], pattern.needed[owner ^ 1] = 0, NEVER
            pattern.status = (1 << WON_BY | 1 << WINNABLE_BY) << owner
            pattern.status |= (not pattern.width) << CLOSED
            x = filled
            while True:
                PATTERNS[PATTERN_COUNT * (1 + owner) + pattern_of(x, filled ^ x)] = pattern
                if not x:
                    break
                x = (x - 1) & filled
