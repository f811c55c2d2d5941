# The move that won where the attacker had the same marks, whatever the defender had. Most of the
# defender's moves are far from the fight, so the same attack is proven again and again.
#
# Table payload:  the cell


cdef inline Key hint_key(const Worker* w, const Wide* g, Cell defence) noexcept nogil:
    """`defence` is the defender's last move, or NO_CELL for any."""
    cdef MarkSum marks = side_in(g, True).sum
    return make_key(Identity(marks.first, marks.second, 1 + defence), w.team.game, ABOUT_HINT)


cdef inline Cell hinted_move(const Worker* w, const Wide* g, Cell defence) noexcept nogil:
    cdef uint64_t data = probe(w.table, hint_key(w, g, defence))
    return <Cell><uint16_t>data if data else NO_CELL


cdef inline void wide_keep_lessons(
    Worker* w, const Wide* g, const Child* node, bint attacking, const Children* children
) noexcept nogil:
    if attacking and children.success != NO_CELL and children.count > 1:
        store(w.table, hint_key(w, g, node.cell), children.success, node.worth)
        store(w.table, hint_key(w, g, NO_CELL), children.success, node.worth)
