# The flat boards' cases of search/guidance.cases.

cdef enum:
    BLOCKING_NODES = 30  # for a try at the game of blocking, before the attacker's moves


cdef inline void inrow_open_view(Worker* w, const InRow* g, About about, View* view) noexcept nogil:
    view.field = field_attack(g)


cdef inline void inrow_advance_view(
    const InRow* g, const View* view, const InRow* child, Cell cell, bint last, View* out
) noexcept nogil:
    out.field = attack_after(&view.field, cell)


cdef inline Guess inrow_evaluate_child(
    Worker* w, const InRow* g, const View* view, const InRow* child, Cell cell
) noexcept nogil:
    if usually(has(g, LINES_WIN)):
        return evaluate_attack(
            w, attack_after(&view.field, cell), completing_cells(child, child.you)
        )
    if has(g, ONLY_LINES_LOSE):  # whoever has fewer cells to shun is better off
        return 20 * (
            popcount(completing_cells(child, child.you))
            - popcount(completing_cells(child, child.me))
        )
    return 0


cdef inline void inrow_expand(
    Worker* w, const InRow* g, const View* above, const Child* node, bint attacking, Plies ply,
    Children* children, View* view,
) noexcept nogil:
    if has(g, ONLY_LINES_LOSE):
        expand_misere(w, g, attacking, children)
    else:
        expand_by_threats(w, g, &above.field, node, attacking, ply, children, &view.field)


cdef inline bint inrow_is_soon_blocked(Worker* w, const InRow* g) noexcept nogil:
    cdef Hopes hopes
    if not has(g, PAIRS_WELL):
        return False
    open_hopes(g.field, masks_of(g), True, &hopes)
    return blocks_within(w, hopes, BLOCKING_NODES)
