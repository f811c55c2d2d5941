# What the proof search keeps as it leaves a node, where first numbers come from a network.

# What a move's history tends to as it does or does not give the proof, as 256 * log2 of the factor
# that divides its delta. Moves that work in one line of a position tend to work in the next.
cdef enum:
    CHOSEN_MERIT = 106
    PASSED_OVER_MERIT = -48


cdef inline void usual_keep_lessons(
    Worker* w, const Game* g, const Child* node, bint attacking, const Children* children
) noexcept nogil:
    """Which move worked, or else the children's first numbers, which were costly."""
    cdef const Child* child
    cdef int16_t* merit
    cdef int index, target
    if not has(g, NETWORK):
        return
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
