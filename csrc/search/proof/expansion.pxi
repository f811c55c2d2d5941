# Entering and leaving a node of the proof search. A family's own nodes are used where the game's
# traits allow their rules, and plain ones elsewhere.

# What a move's history tends to as it does or does not give the proof, as 256 * log2 of the factor
# that divides its delta. Moves that work in one line of a position tend to work in the next.
cdef enum:
    CHOSEN_MERIT = 106
    PASSED_OVER_MERIT = -48


cdef inline void expand(
    Worker* w, const Game* g, const View* above, const Child* node, bint attacking, int ply,
    Children* children, View* view,
) noexcept nogil:
    """`above` is the view from the parent, or at the root from the node itself."""
    cdef bint unchecked = ply == 0 or not attacking and not node.worth
    if Game is Qubic:
        if usually(has(g, THREATS_FORCE)):
            view.qubic = attack_after(&above.qubic, node.cell) if ply else above.qubic
            expand_by_threats(w, g, &view.qubic, attacking, unchecked, children)
            return
    elif Game is InRow:
        if usually(has(g, THREATS_FORCE)):
            view.field = attack_after(&above.field, node.cell) if ply else above.field
            expand_by_threats(w, g, &view.field, attacking, unchecked, children)
            return
    elif Game is Ultimate:
        if usually(has(g, GUARDED)):
            expand_ultimate(w, g, above.sides, node, attacking, children, view.sides)
            return
        if has(g, WON_BOARDS_OPEN):
            expand_open(w, g, attacking, children)
            return
    expand_plainly(w, g, attacking, children)


cdef inline void keep_lessons(
    Worker* w, const Child* node, bint attacking, const Children* children
) noexcept nogil:
    """Where first numbers are costly: which move worked, or else those of the children."""
    cdef const Child* child
    cdef int16_t* merit
    cdef int index, target
    if children.success != NO_CELL and children.count > 1:
        for index in range(children.count):
            child = &children.items[index]
            target = CHOSEN_MERIT if child.cell == children.success else PASSED_OVER_MERIT
            merit = &w.proof_history[attacking][child.cell]
            merit[0] += (target - merit[0]) >> 1
    elif not is_solved(node.numbers):
        for index in range(children.count):
            child = &children.items[index]
            # Another worker may have been there since, and knows better.
            if not child.size and (w.team.active == 1 or not probe(w.table, child.key)):
                remember(w, child)
