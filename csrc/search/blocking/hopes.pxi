# The game of blocking, which Beck calls Maker-Breaker: the attacker tries to make a line, and the
# defender only to stop that. A defender who holds it also holds the real game, where its own lines
# can only help. All that matters is what the attacker's open lines still lack.

cdef struct Hopes:
    int count
    CellSet lacking[MAX_LINES]  # the empty cells of each line; none includes another of its ray
    uint8_t rays[MAX_LINES]

# Cells in twos. The defender answers a mark on one by taking its partner.
cdef struct Pairs:
    CellSet cells
    PackedCell partners[SET_CELLS]


cdef inline void advance_hopes(
    const Hopes* before, CellSet granted, CellSet blocked, Hopes* after
) noexcept nogil:
    """The attacker gets `granted`, and the defender `blocked`. The two structs may be one.

    A line that lacks all that another lacks is left out: whatever blocks the other blocks it too.
    """
    cdef CellSet line
    cdef int index, ray, count = 0
    ensure(not granted & blocked)
    for index in range(before.count):
        line, ray = before.lacking[index] & ~granted, before.rays[index]
        if before.lacking[index] & blocked:
            continue
        if count and after.rays[count - 1] == ray:
            if not after.lacking[count - 1] & ~line:
                continue
            while count and after.rays[count - 1] == ray and not line & ~after.lacking[count - 1]:
                count -= 1
        after.lacking[count], after.rays[count] = line, ray
        count += 1
    after.count = count


cdef void open_hopes(
    const Field* field, Masks marks, bint mover_attacks, Hopes* hopes
) noexcept nogil:
    hopes.count = field.grid.line_count
    memcpy(hopes.lacking, field.grid.lines, hopes.count * sizeof(CellSet))
    memcpy(hopes.rays, field.rays, hopes.count)
    if mover_attacks:
        advance_hopes(hopes, marks.me, marks.you, hopes)
    else:
        advance_hopes(hopes, marks.you, marks.me, hopes)


cdef bint field_hopes(
    const InRow* g, bint mover_attacks, Hopes* hopes, PackedCell* cells
) noexcept nogil:
    open_hopes(g.field, masks_of(g), mover_attacks, hopes)
    list_bits(first_cells(g.field.cells), 0, cells)
    return True


cdef inline void add_pair(Pairs* pairs, Cell a, Cell b) noexcept nogil:
    ensure(a != b)
    ensure(not pairs.cells & (bit(a) | bit(b)))
    pairs.cells |= bit(a) | bit(b)
    pairs.partners[a], pairs.partners[b] = b, a


cdef void commit_pairs(const Hopes* before, const Pairs* pairs, Hopes* after) noexcept nogil:
    """The defender gets one cell of each pair, so a line with both is blocked. For the other lines,
    it is safe to suppose that the attacker gets both."""
    cdef CellSet line, cells
    cdef int index, count = 0
    for index in range(before.count):
        line = before.lacking[index]
        cells = line & pairs.cells
        while cells and not line & bit(pairs.partners[lowest_bit(cells)]):
            cells &= cells - 1
        after.lacking[count], after.rays[count] = line, before.rays[index]
        count += not cells
    after.count = count
    advance_hopes(after, pairs.cells, 0, after)


cdef inline CellSet cells_in(const Hopes* hopes) noexcept nogil:
    cdef CellSet cells = 0
    cdef int index
    for index in range(hopes.count):
        cells |= hopes.lacking[index]
    return cells


cdef void find_companions(const Hopes* hopes, CellSet* companions) noexcept nogil:
    """For each cell, the cells that lie on all its lines."""
    cdef CellSet cells
    cdef int index
    memset(companions, 0xFF, SET_CELLS * sizeof(CellSet))
    for index in range(hopes.count):
        cells = hopes.lacking[index]
        while cells:
            companions[lowest_bit(cells)] &= hopes.lacking[index]
            cells &= cells - 1


cdef bint find_twins(const Hopes* hopes, CellSet* companions, Pairs* twins) noexcept nogil:
    """Two cells on just the same lines block them all as a pair, and cost the defender nothing."""
    cdef CellSet others, cells = cells_in(hopes)
    cdef Cell cell
    find_companions(hopes, companions)
    twins.cells = 0
    while cells:
        cell = lowest_bit(cells)
        cells &= cells - 1
        others = 0 if companions[cell] & twins.cells else companions[cell] & cells
        while others and not companions[lowest_bit(others)] & bit(cell):
            others &= others - 1
        if others:
            add_pair(twins, cell, lowest_bit(others))
    return twins.cells != 0


cdef CellSet strongest_cells(CellSet cells, const CellSet* companions) noexcept nogil:
    """Without those that have a companion among the rest: a mark there does at least as much."""
    cdef CellSet rest = cells
    while rest:
        if companions[lowest_bit(rest)] & cells & ~(rest & -rest):
            cells ^= rest & -rest
        rest &= rest - 1
    return cells


cdef inline Identity hopes_identity(const Hopes* hopes) noexcept nogil:
    """Two independent sums over the lines."""
    cdef Identity identity = Identity(0, 0, 0)
    cdef int index
    for index in range(hopes.count):
        identity.first += scramble(hopes.lacking[index])
        identity.second += scramble(~hopes.lacking[index] * 0x9E3779B97F4A7C15ULL)
    return identity


cdef bint keeps_hopes(const Field* field, int symmetry, const Hopes* hopes) noexcept nogil:
    cdef CellSet image
    cdef int index, other
    for index in range(hopes.count):
        image = field_image(field, symmetry, hopes.lacking[index])
        for other in range(hopes.count):
            if hopes.lacking[other] == image:
                break
        else:
            return False
    return True
