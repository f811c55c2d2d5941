# A wide board in the game of blocking. Once the attacker's open lines have few enough empty cells,
# those are numbered afresh, in order, and the search of search/blocking/ takes them as they are.


cdef bint lacks_of(const Wide* g, bint mover, const Stretch* line, WideSet* cells) noexcept nogil:
    """Adds the line's empty cells, unless it is blocked. One that is too long counts as open."""
    cdef int place
    for place in range(line.length):
        if includes(&side_in(g, not mover).marks, cell_on(line, place)):
            return False
    for place in range(line.length):
        if not includes(&side_in(g, mover).marks, cell_on(line, place)):
            add_cell(cells, cell_on(line, place))
    return True


cdef bint wide_hopes(
    const Wide* g, bint mover_attacks, Hopes* hopes, PackedCell* cells
) noexcept nogil:
    cdef const Expanse* e = g.expanse
    cdef const Stretch* lines[MAX_LINES]
    cdef CellSet[MAX_CELLS] bits
    cdef WideSet live
    cdef int index, place, open_count = 0
    for index in range(FAR_LACK + 1):
        open_count += side_in(g, mover_attacks).open_lines[index]
    if open_count > MAX_LINES:
        return False
    memset(&live, 0, sizeof(live))
    hopes.count = 0
    for index in range(e.line_count):
        if lacks_of(g, mover_attacks, &e.lines[index], &live):
            if hopes.count == MAX_LINES or count_cells(&live) > SET_CELLS:
                return False
            lines[hopes.count] = &e.lines[index]
            hopes.rays[hopes.count] = e.ray_of_line[index]
            hopes.count += 1
    memset(bits, 0, sizeof(bits))
    for index in range(list_cells(&live, cells)):
        bits[cells[index]] = bit(index)
    for index in range(hopes.count):
        hopes.lacking[index] = 0
        for place in range(e.length):
            hopes.lacking[index] |= bits[cell_on(lines[index], place)]
    advance_hopes(hopes, 0, 0, hopes)
    return True
