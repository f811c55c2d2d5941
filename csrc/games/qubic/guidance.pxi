# Qubic's cases of search/guidance.cases.


cdef inline void qubic_open_view(Worker* w, const Qubic* g, About about, View* view) noexcept nogil:
    view.qubic = qubic_attack(g)


cdef inline void qubic_advance_view(
    const Qubic* g, const View* view, const Qubic* child, Cell cell, bint last, View* out
) noexcept nogil:
    out.qubic = attack_after(&view.qubic, cell)


cdef inline Guess qubic_evaluate_child(
    Worker* w, const Qubic* g, const View* view, const Qubic* child, Cell cell
) noexcept nogil:
    if usually(has(g, LINES_WIN)):
        return evaluate_attack(
            w, attack_after(&view.qubic, cell), completing_cells(child, child.you)
        )
    return 0


cdef inline void qubic_expand(
    Worker* w, const Qubic* g, const View* above, const Child* node, bint attacking, Plies ply,
    Children* children, View* view,
) noexcept nogil:
    expand_by_threats(w, g, &above.qubic, node, attacking, ply, children, &view.qubic)
