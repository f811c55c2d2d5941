# Misere: the strategy of answering each move with its image under a symmetry of the board.

cdef enum:
    MIRROR_TRIES = 4096
    COUNTED_CELLS = 20  # the ways to fill fewer cells than these count as one


cdef inline Cell odd_cell_out(const Field* field, int symmetry, CellSet cells) noexcept nogil:
    """The one cell without which the symmetry swaps the others in twos, or NO_CELL."""
    cdef const PackedCell* images = field.images[symmetry]
    cdef Cell cell, odd = NO_CELL
    while cells:
        cell = lowest_bit(cells)
        cells &= cells - 1
        if cells & bit(images[cell]) and images[images[cell]] == cell:
            cells ^= bit(images[cell])
        elif odd == NO_CELL:
            odd = cell
        else:
            return NO_CELL
    return odd


cdef bint mirror_holds(const InRow* g, int symmetry) noexcept nogil:
    """For the side that has just moved, where the symmetry pairs the empty cells. It can complete
    no line that lacks both cells of a pair, nor one whose image first gives the opponent a line."""
    cdef Hopes hopes
    cdef CellSet image
    cdef int index
    open_hopes(g.field, masks_of(g), False, &hopes)
    for index in range(hopes.count):
        image = field_image(g.field, symmetry, hopes.lacking[index])
        if not image & hopes.lacking[index]:
            if not any_direction(runs_within(g.field, g.me | image)):
                return False
    return True


cdef int escapes_from_mirror(
    const Field* field, int symmetry, CellSet marks, CellSet empty, int* tries
) noexcept nogil:
    """About how many choices of one cell from each pair make no line with `marks`. It is 0 only if
    so many `tries` show that there is none, and then the mirror wins."""
    tries[0] -= 1
    if any_direction(runs_within(field, marks)):
        return 0
    if not empty or tries[0] < 0:
        return 1
    cdef CellSet one = empty & -empty, other = bit(field.images[symmetry][lowest_bit(empty)])
    empty ^= one | other
    cdef int escapes = escapes_from_mirror(field, symmetry, marks | one, empty, tries)
    if escapes and popcount(empty) < COUNTED_CELLS:
        return escapes
    return escapes + escapes_from_mirror(field, symmetry, marks | other, empty, tries)


cdef Cell mirror_move(const InRow* g, bint must_win, CellSet* holding, int* escapes) noexcept nogil:
    """A move after which a mirror reaches the goal, or NO_CELL. Those after which one at least
    cannot lose are added to `holding`, with their `escapes` by cell."""
    cdef InRow after
    cdef Cell cell
    cdef int symmetry, tries
    for symmetry in range(1, g.field.symmetries):
        cell = odd_cell_out(g.field, symmetry, empty_cells(g))
        if cell == NO_CELL or completing_cells(g, g.me) & bit(cell):
            continue
        after, tries = g[0], MIRROR_TRIES
        play(&after, cell)
        if not mirror_holds(&after, symmetry):
            continue
        if not must_win:
            return cell
        escapes[cell] = escapes_from_mirror(g.field, symmetry, g.you, empty_cells(&after), &tries)
        if not escapes[cell]:
            return cell
        holding[0] |= bit(cell)
    return NO_CELL
