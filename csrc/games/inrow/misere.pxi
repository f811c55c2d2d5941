# The proof search's nodes in misere, where the attacker wants the defender to complete a line.

# How moves are ranked. The numbers gave the fewest nodes on empty boards of 20 to 28 cells.
cdef enum:
    MIRROR_LEAD = 5000
    PER_ESCAPE_BIT = 300

# First numbers, as 256 * log2. They fall so steeply with the plies that the search leaves a move
# only once its proof has grown far beyond what is usual.
cdef enum:
    DELTA_PER_PLY = 576
    PHI_PER_PLY = 400
    MOST_EXPONENT = 80 * 256


cdef CellSet weakest_cells(const InRow* g) noexcept nogil:
    """The safe moves, without those that lie on all the lines of another, for both sides. A mark
    on that other brings the mover no nearer to a line, and blocks no more of the opponent's. A cell
    that is barred to the opponent counts as lying on all of its lines."""
    cdef CellSet[SET_CELLS] on_mine, on_yours
    cdef CellSet my_barred = completing_cells(g, g.me), your_barred = completing_cells(g, g.you)
    cdef CellSet cells = empty_cells(g) & ~my_barred, rest = cells
    cdef Hopes hopes
    cdef Cell cell
    open_hopes(g.field, Masks(g.me, g.you | my_barred), True, &hopes)
    find_companions(&hopes, on_mine)
    open_hopes(g.field, Masks(g.you, g.me | your_barred), True, &hopes)
    find_companions(&hopes, on_yours)
    while rest:
        cell = lowest_bit(rest)
        if your_barred & bit(cell):
            on_yours[cell] = 0
        cells &= ~(on_mine[cell] & (on_yours[cell] | your_barred)) | bit(cell)
        rest &= cells & ~bit(cell)
    return cells


cdef inline int comfort_of(const Field* field, const Room* own, const Room* other) noexcept nogil:
    """A guess at how many moves a side has left, in sixteenths."""
    cdef RunCounts counts = count_runs_of(field, own.marks)
    return (
        16 * popcount(own.safe) + 20 * popcount(own.safe & ~other.safe)
        + 4 * popcount(own.safe & ~own.on_lines) - 6 * count_runs(own.lines & counts.two)
        - count_runs(own.lines & counts.near) - 2 * count_runs(own.lines)
    )


cdef void list_misere_children(
    Worker* w, const InRow* g, bint attacking, Children* children, int* leads
) noexcept nogil:
    """With a guess at how good each move is, by cell."""
    cdef InRow after
    cdef Room own, other
    cdef int[SET_CELLS] escapes
    cdef CellSet holding = 0
    cdef Cell cell
    children.success = mirror_move(g, attacking, &holding, escapes)
    if children.success != NO_CELL:
        return
    cdef CellSet cells = weakest_cells(g) | holding
    while cells:
        cell = lowest_bit(cells)
        cells &= cells - 1
        after = g[0]
        play(&after, cell)
        own = room_of(g.field, after.you, empty_cells(&after))
        other = room_of(g.field, after.me, empty_cells(&after))
        if outlasts(g.field, &own, &other, False, plies_left(&after), attacking):
            children.success = cell
            return
        if outlasts(g.field, &other, &own, True, plies_left(&after), not attacking):
            continue
        leads[cell] = 16 * comfort_of(g.field, &own, &other)
        leads[cell] -= (24 if attacking else 12) * comfort_of(g.field, &other, &own)
        if holding & bit(cell):
            leads[cell] += MIRROR_LEAD - PER_ESCAPE_BIT * bit_length(escapes[cell])
        add_child(w, children, &after, cell, not attacking, True)


cdef void refute_by_avoiding(const InRow* g, Children* children) noexcept nogil:
    """Solves the attacker's moves after which the defender need never complete a line. The
    defender's own moves need no such look, since they block none of its lines."""
    cdef Hopes hopes, left
    cdef Child* child
    cdef CellSet barred = completing_cells(g, g.you)
    cdef bint moves_last = plies_left(g) % 2 == 0
    cdef int index
    if popcount(barred) > 2:  # the move takes one at most, and neither rule allows two
        return
    open_hopes(g.field, masks_of(g), False, &hopes)
    for index in range(children.count):
        child = &children.items[index]
        if not child.size:
            advance_hopes(&hopes, 0, bit(child.cell), &left)
            if (
                avoids_by_weight(&left, moves_last)
                or avoids_by_pairs(&left, barred & ~bit(child.cell), moves_last)
            ):
                child.numbers = reached()


cdef void expand_misere(
    Worker* w, const InRow* g, bint attacking, Children* children
) noexcept nogil:
    cdef Child* child
    cdef int[SET_CELLS] leads
    cdef int index, behind, best = -(1 << 30), plies = plies_left(g) - 1
    cdef int slope = min(DELTA_PER_PLY, MOST_EXPONENT // g.field.cells)
    list_misere_children(w, g, attacking, children, leads)
    if children.success != NO_CELL or recall_children(w, children):
        return
    for index in range(children.count):
        best = max(best, leads[children.items[index].cell])
    for index in range(children.count):
        child = &children.items[index]
        if not child.size:
            behind = best - leads[child.cell]
            child.numbers.phi = power_of_two(min(PHI_PER_PLY, slope) * plies - behind // 2)
            child.numbers.delta = power_of_two(slope * plies + 4 * behind // 3)
    if attacking:
        refute_by_avoiding(g, children)
