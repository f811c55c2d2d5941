# What the marks on one ray offer each side. Few arrangements occur in a search, so each is worked
# out once, plainly, and then looked up.
#
# The terms are Gomoku's, whatever K is. A "pair" is an open line that lacks two marks. A mark on it
# is a "four", since it makes a threat. A "fork" is a cell that makes two threats, and a "three" is
# a mark that makes a fork.
#
# The sides are the attacker and the defender. The defender may win by a line that is too long, so
# that no mark can hurt it, and it can be given more than it has.

cdef enum:
    ATTACKER, DEFENDER

# Kinds of empty cells.
cdef enum:
    WINNING_CELLS, FOUR_CELLS
    FORK_CELLS  # by two pairs of one ray
    NEAR_CELLS  # the defender's lie on a line that lacks three, and the attacker's on two of them
    CELL_KINDS

# What a mark would make on this ray.
cdef enum:
    NOTHING_MADE, CLOSED_TWO, OPEN_TWO, CLOSED_THREE, OPEN_THREE, FOUR
    GRADE_BITS = 3

cdef enum:
    MEMO_BITS = 14
    RULES_SHIFT = 2 * LONGEST_SIDE

cdef struct RayView:
    # From the lowest bits: the attacker's marks, the defender's; a byte each for the ray's length,
    # a line's, and whether that must be exact.
    uint64_t key
    uint64_t grades  # the attacker's, by place
    uint32_t cells[2][CELL_KINDS]
    uint32_t stops[2]  # the places that stop all its forks
    uint32_t kinds     # a bit for each of `cells` that has any
    uint32_t live      # the empty places on a line that is open to either side


cdef inline uint64_t empty_ray_key(const Expanse* e, int ray) noexcept nogil:
    return <uint64_t>(e.rays[ray].length | e.length << 8 | e.exact << 16) << RULES_SHIFT


cdef inline uint32_t marks_in_key(uint64_t key, int side) noexcept nogil:
    return (key >> LONGEST_SIDE * side) & (bit(LONGEST_SIDE) - 1)


cdef inline uint32_t lacking_places(uint64_t key, int side, int start) noexcept nogil:
    """Those of the line from `start`, if it is open to that side; or else 0."""
    cdef uint32_t line = line_from(start, line_length_in(key)), own = marks_in_key(key, side)
    cdef bint exact = side == ATTACKER and key >> RULES_SHIFT >> 16 != 0
    return 0 if line & marks_in_key(key, side ^ 1) or own & flanks_of(line, exact) else line & ~own


cdef inline int line_length_in(uint64_t key) noexcept nogil:
    return key >> RULES_SHIFT >> 8 & 0xFF


cdef inline int lines_in(uint64_t key) noexcept nogil:
    return <int>(key >> RULES_SHIFT & 0xFF) - line_length_in(key) + 1


cdef void work_out_forks(RayView* view, int side) noexcept nogil:
    cdef uint32_t[LONGEST_SIDE] pairs
    cdef int start, other, count = 0
    view.stops[side] = ~0
    for start in range(lines_in(view.key)):
        pairs[count] = lacking_places(view.key, side, start)
        if popcount(pairs[count]) == 2:
            for other in range(count):
                if popcount(pairs[count] & pairs[other]) == 1:
                    view.cells[side][FORK_CELLS] |= pairs[count] & pairs[other]
                    view.stops[side] &= pairs[count] | pairs[other]
            count += 1


cdef inline void add_grade(
    RayView* view, int grade, uint32_t places, uint32_t* done
) noexcept nogil:
    places, done[0] = places & ~done[0], done[0] | places
    while places:
        view.grades |= <uint64_t>grade << GRADE_BITS * lowest_bit(places)
        places &= places - 1


cdef void work_out_side(RayView* view, int side) noexcept nogil:
    cdef uint32_t[FAR_LACK + 1] once, twice  # the places on lines that lack so many marks
    cdef uint32_t places, graded = 0
    cdef int start, lack
    memset(once, 0, sizeof(once))
    memset(twice, 0, sizeof(twice))
    for start in range(lines_in(view.key)):
        places = lacking_places(view.key, side, start)
        lack = min(popcount(places), FAR_LACK)
        twice[lack] |= once[lack] & places
        once[lack] |= places
        view.live |= places
    view.cells[side][WINNING_CELLS], view.cells[side][FOUR_CELLS] = once[1], once[2]
    view.cells[side][NEAR_CELLS] = once[3] if side == DEFENDER else twice[3]
    if twice[2]:
        work_out_forks(view, side)
    if side == ATTACKER:
        add_grade(view, FOUR, once[2], &graded)
        add_grade(view, OPEN_THREE, twice[3], &graded)
        add_grade(view, CLOSED_THREE, once[3], &graded)
        add_grade(view, OPEN_TWO, twice[4], &graded)
        add_grade(view, CLOSED_TWO, once[4], &graded)


cdef void work_out_ray(RayView* view, uint64_t key) noexcept nogil:
    cdef int side, kind
    memset(view, 0, sizeof(RayView))
    view.key = key
    for side in range(2):
        work_out_side(view, side)
        for kind in range(CELL_KINDS):
            view.kinds |= (view.cells[side][kind] != 0) << (CELL_KINDS * side + kind)


cdef inline size_t slot_of_ray(uint64_t key) noexcept nogil:
    return fold(key, 0x9E3779B97F4A7C15ULL) >> (WORD_BITS - MEMO_BITS)
