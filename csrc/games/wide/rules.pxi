# K in a row on a wide board, with its misere and its rule of exactly K.

cdef enum:
    FAR_LACK = 5  # lines that lack more are counted with those that lack so many

cdef struct MarkSum:
    uint64_t first  # of the marks' hashes
    uint64_t second

cdef struct WideSide:
    WideSet marks
    WideSet threats  # the empty cells that would complete a line
    MarkSum sum
    uint16_t open_lines[FAR_LACK + 1]  # by the marks that they lack

cdef struct Wide:
    WideSide sides[2]  # X's and O's
    const Expanse* expanse
    Traits traits
    int16_t turn
    int16_t empty_count

# The marks on the part of a ray that is near one cell.
cdef struct RayMarks:
    const Stretch* ray
    int place  # of that cell
    uint32_t own
    uint32_t other


cdef inline const WideSide* side_in(const Wide* g, bint mover) noexcept nogil:
    return &g.sides[g.turn ^ (not mover)]


cdef inline WideSet wide_empty_cells(const Wide* g) noexcept nogil:
    cdef WideSet cells = g.expanse.all_cells
    cdef int word
    for word in range(WIDE_WORDS):
        cells.words[word] &= ~(g.sides[0].marks.words[word] | g.sides[1].marks.words[word])
    return cells


cdef inline MarkSum sum_with(MarkSum marks, const Expanse* e, Cell cell) noexcept nogil:
    return MarkSum(marks.first + e.hashes[cell][0], marks.second + e.hashes[cell][1])


cdef inline RayMarks marks_near(const Wide* g, int side, Cell cell, int direction) noexcept nogil:
    cdef const Expanse* e = g.expanse
    cdef RayMarks near
    cdef int place, reach = e.length - 1 + 2 * e.exact
    near.ray = &e.rays[e.ray_of[cell][direction]]
    near.place = e.place_of[cell][direction]
    near.own = near.other = 0
    for place in range(max(near.place - reach, 0), min(near.place + reach + 1, near.ray.length)):
        near.own |= includes(&g.sides[side].marks, cell_on(near.ray, place)) << place
        near.other |= includes(&g.sides[side ^ 1].marks, cell_on(near.ray, place)) << place
    return near


cdef bint completes_a_line(const Wide* g, int side, Cell cell) noexcept nogil:
    cdef const Expanse* e = g.expanse
    cdef RayMarks near
    cdef uint32_t line
    cdef int direction, start
    for direction in range(4):
        near = marks_near(g, side, cell, direction)
        for start in range(max(near.place + 1 - e.length, 0), near.place + 1):
            line = line_from(start, e.length)
            if (line & ~near.own) == bit(near.place) and not near.own & flanks_of(line, e.exact):
                return True
    return False


cdef inline void count_new_mark(Wide* g, int side, RayMarks near) noexcept nogil:
    """Update the open lines and the threats on one ray, for a mark that is about to be made."""
    cdef WideSide* own = &g.sides[side]
    cdef WideSide* other = &g.sides[side ^ 1]
    cdef int start, lack, length = g.expanse.length, exact = g.expanse.exact
    cdef int last = min(near.place + exact, near.ray.length - length)
    cdef uint32_t line, here = bit(near.place)
    for start in range(max(near.place + 1 - length - exact, 0), last + 1):
        line = line_from(start, length)
        if not (near.other & line or near.own & flanks_of(line, exact)):
            lack = length - popcount(near.own & line)
            own.open_lines[min(lack, FAR_LACK)] -= 1
            if line & here:  # otherwise the mark makes it too long
                own.open_lines[min(lack - 1, FAR_LACK)] += 1
                if lack == 2:
                    add_cell(&own.threats, cell_on(near.ray, lowest_bit(line & ~near.own & ~here)))
        if line & here and not (near.own & line or near.other & flanks_of(line, exact)):
            other.open_lines[min(length - popcount(near.other & line), FAR_LACK)] -= 1


cdef void drop_spoiled_threats(Wide* g, int side) noexcept nogil:
    cdef PackedCell[MAX_CELLS] cells
    cdef int index
    for index in range(list_cells(&g.sides[side].threats, cells)):
        if not completes_a_line(g, side, cells[index]):
            drop_cell(&g.sides[side].threats, cells[index])


cdef void add_wide_mark(Wide* g, int side, Cell cell) noexcept nogil:
    cdef WideSide* own = &g.sides[side]
    cdef bint had_threats = own.open_lines[1] != 0
    cdef int direction
    for direction in range(4):
        count_new_mark(g, side, marks_near(g, side, cell, direction))
    add_cell(&own.marks, cell)
    drop_cell(&g.sides[0].threats, cell)
    drop_cell(&g.sides[1].threats, cell)
    own.sum, g.empty_count = sum_with(own.sum, g.expanse, cell), g.empty_count - 1
    if had_threats and g.expanse.exact:
        drop_spoiled_threats(g, side)


cdef void wide_load(
    Wide* g, Traits traits, const uint8_t* marks, int side, int forced, int o_was_first
) noexcept nogil:
    cdef const Expanse* e = g.expanse
    cdef Cell cell
    g.traits, g.turn, g.empty_count = traits, side, e.cells
    g.sides[0].open_lines[min(e.length, FAR_LACK)] = e.line_count
    g.sides[1].open_lines[min(e.length, FAR_LACK)] = e.line_count
    for cell in range(e.cells):
        if marks[cell]:
            add_wide_mark(g, marks[cell] - 1, cell)


cdef bint wide_is_valid(const Wide* g) noexcept nogil:
    cdef PackedCell[MAX_CELLS] cells
    cdef WideSet empty = wide_empty_cells(g)
    cdef int side
    for side in range(2):
        if (list_cells(&g.sides[side].threats, cells) == 0) != (g.sides[side].open_lines[1] == 0):
            return False
    return list_cells(&empty, cells) == g.empty_count and not side_in(g, True).open_lines[0]


cdef inline const Grid* wide_grid_of(const Wide* g) noexcept nogil:
    return NULL


cdef inline int wide_cell_count(const Wide* g) noexcept nogil:
    return g.expanse.cells


cdef inline int wide_most_cells(const Wide* g) noexcept nogil:
    return MAX_CELLS


cdef inline int wide_symmetry_count(const Wide* g) noexcept nogil:
    return g.expanse.symmetries


cdef inline Cell wide_cell_image(const Wide* g, int symmetry, Cell cell) noexcept nogil:
    return g.expanse.images[symmetry][cell]


cdef inline bint wide_last_move_made_a_line(const Wide* g) noexcept nogil:
    return side_in(g, False).open_lines[0] != 0


cdef int wide_cells_of_made_lines(const Wide* g, PackedCell* cells) noexcept nogil:
    cdef PackedCell[MAX_CELLS] marks
    cdef Wide without
    cdef int index, count = 0
    for index in range(list_cells(&side_in(g, False).marks, marks)):
        without = g[0]
        drop_cell(&without.sides[g.turn ^ 1].marks, marks[index])
        cells[count] = marks[index]
        count += completes_a_line(&without, g.turn ^ 1, marks[index])
    return count


cdef inline bint wide_is_drawn(const Wide* g) noexcept nogil:
    return not g.empty_count


cdef inline void wide_play(Wide* g, Cell cell) noexcept nogil:
    ensure(is_legal(g, cell))
    add_wide_mark(g, g.turn, cell)
    g.turn ^= 1
    ensure(is_valid(g))


cdef inline void wide_give_turn(Wide* g, bint mover) noexcept nogil:
    g.turn ^= not mover


cdef inline int wide_legal_moves(const Wide* g, PackedCell* cells) noexcept nogil:
    cdef WideSet empty = wide_empty_cells(g)
    return list_cells(&empty, cells)


cdef inline int wide_move_count(const Wide* g) noexcept nogil:
    return g.empty_count


cdef inline Plies wide_plies_left(const Wide* g) noexcept nogil:
    return g.empty_count


cdef inline Identity identity_by_sums(MarkSum mover, MarkSum other) noexcept nogil:
    """The marks are too many for an identity, so it is 128 bits of a hash."""
    return Identity(mover.first + scramble(other.first), mover.second + scramble(other.second), 0)


cdef inline Identity identity_after(const Wide* g, Cell cell) noexcept nogil:
    """Most moves are never entered, so it is found without making this one."""
    return identity_by_sums(side_in(g, False).sum, sum_with(side_in(g, True).sum, g.expanse, cell))


cdef inline Identity wide_plain_identity(const Wide* g) noexcept nogil:
    return identity_by_sums(side_in(g, True).sum, side_in(g, False).sum)
