# Ultimate's cases of search/guidance.cases. Those that correct it are in corrections.pxi.


cdef inline void ultimate_open_view(
    Worker* w, const Ultimate* g, About about, View* view
) noexcept nogil:
    cdef bint attacking = about == ABOUT_ATTACK
    cdef const Weights* net
    cdef int side
    if not has(g, NETWORK):
        return
    if about == ABOUT_ESTIMATE:
        for side in range(2):
            accumulate(&networks_of(w)[PLAYING_NETWORK], g, side, by_count(g), &view.sides[side])
    else:
        net = &networks_of(w)[PROVING_NETWORKS + by_count(g)]
        accumulate(net, g, viewer_of(True, g.side, attacking), attacking, view.sides)


cdef inline void ultimate_advance_view(
    const Ultimate* g, const View* view, const Ultimate* child, Cell cell, bint last, View* out
) noexcept nogil:
    cdef int side = g.side
    if not has(g, NETWORK):
        return
    accumulate_move(&view.sides[side], child, cell // 9, by_count(g), &out.sides[side])
    if not last:
        accumulate_move(&view.sides[side ^ 1], child, cell // 9, by_count(g), &out.sides[side ^ 1])


cdef inline Guess ultimate_evaluate_child(
    Worker* w, const Ultimate* g, const View* view, const Ultimate* child, Cell cell
) noexcept nogil:
    cdef int32_t estimate
    if not usually(has(g, LINES_WIN)):
        return 0
    if not usually(has(g, NETWORK)):
        return (open_advantage(child, child.side) - open_advantage(child, g.side)) // 24
    outputs_after_move(&view.sides[child.side], child, cell // 9, 1, &estimate)
    return estimate


cdef inline void ultimate_expand(
    Worker* w, const Ultimate* g, const View* above, const Child* node, bint attacking, Plies ply,
    Children* children, View* view,
) noexcept nogil:
    if usually(has(g, GUARDED | NETWORK)):
        if not (ply and is_settled_as_tiny(w, g, node, attacking, children)):
            expand_guarded(w, g, above.sides, node, attacking, children, view.sides)
    elif has(g, WON_BOARDS_OPEN):
        expand_open(w, g, attacking, children)
    else:
        expand_plainly(w, g, attacking, children)
