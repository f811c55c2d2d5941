# The cube's cases of search/guidance.cases.


cdef inline void cube_expand(
    Worker* w, const Cube* g, const View* above, const Child* node, bint attacking, Plies ply,
    Children* children, View* view,
) noexcept nogil:
    cdef int[SET_CELLS] escapes
    cdef CellSet holding = 0
    if has(g, ONLY_LINES_LOSE):
        children.success = mirror_move(g, attacking, &holding, escapes)
    if children.success == NO_CELL:
        expand_plainly(w, g, attacking, children)
