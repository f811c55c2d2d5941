# Hales and Jewett's pairing strategy, found by matching: give every line two cells of its own, and
# the defender holds by answering. Neighbours in a ray share a pair, where they have two cells in
# common, and count as one group.

cdef struct Matching:
    int groups
    int shortfall    # the cells that groups still lack; with none, it is a pairing
    CellSet taken
    CellSet seen    # by the search for one more cell
    CellSet scarce  # Hall's crowded cells: the groups within them need more than there are
    CellSet allowed[MAX_LINES]   # by group
    uint8_t group_of[MAX_LINES]   # by line
    uint8_t owners[SET_CELLS]


cdef bint find_a_cell(Matching* m, int group) noexcept nogil:
    """Kuhn's augmenting path: take a free cell, or one whose owner can find another."""
    cdef CellSet cells = m.allowed[group] & ~m.taken
    cdef Cell cell
    if cells:
        m.owners[lowest_bit(cells)] = group
        m.taken |= cells & -cells
        return True
    cells = m.allowed[group] & ~m.seen
    m.seen |= cells
    while cells:
        cell = lowest_bit(cells)
        if m.owners[cell] != group and find_a_cell(m, m.owners[cell]):
            m.owners[cell] = group
            return True
        cells &= cells - 1
    return False


cdef void match_cells(const Hopes* hopes, Matching* m) noexcept nogil:
    cdef CellSet shared = 0
    cdef int index, group = -1
    for index in range(hopes.count):
        shared &= hopes.lacking[index]
        if not shared & (shared - 1):  # lines of two rays never share two cells
            group, shared = group + 1, hopes.lacking[index]
        m.allowed[group], m.group_of[index] = shared, group
    m.groups, m.shortfall, m.taken, m.scarce = group + 1, 0, 0, 0
    for index in range(2 * m.groups):
        m.seen = m.scarce
        if not find_a_cell(m, index >> 1):
            m.shortfall, m.scarce = m.shortfall + 1, m.seen


cdef void list_pairs(const Matching* m, Pairs* pairs) noexcept nogil:
    """Every group that has a cell must have two."""
    cdef uint8_t[MAX_LINES] last
    cdef CellSet cells = m.taken
    cdef Cell cell
    memset(last, NO_MARK, MAX_LINES)
    pairs.cells = 0
    while cells:
        cell = lowest_bit(cells)
        if last[m.owners[cell]] != NO_MARK:
            add_pair(pairs, last[m.owners[cell]], cell)
        last[m.owners[cell]] = cell
        cells &= cells - 1


cdef void pair_the_outskirts(const Hopes* hopes, Matching* m, Pairs* pairs) noexcept nogil:
    """Pairs for the groups that have cells to spare, away from the other groups' lines where that
    can be done. It uses up the matching."""
    cdef CellSet[MAX_LINES] outer
    cdef uint8_t[MAX_LINES] missing
    cdef CellSet crowded = 0
    cdef int index, _cell
    for index in range(hopes.count):
        if not m.allowed[m.group_of[index]] & ~m.scarce:
            crowded |= hopes.lacking[index]
    m.taken = 0
    for index in range(m.groups):
        outer[index], missing[index] = m.allowed[index] & ~m.scarce, 0
        m.allowed[index] &= ~crowded
        if not outer[index]:
            continue
        for _cell in range(2):
            m.seen = 0
            missing[index] += not find_a_cell(m, index)
    memcpy(m.allowed, outer, m.groups * sizeof(uint64_t))
    for index in range(m.groups):
        for _cell in range(missing[index]):
            m.seen = 0
            find_a_cell(m, index)
    list_pairs(m, pairs)
