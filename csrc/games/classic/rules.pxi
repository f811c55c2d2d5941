# Classic: bit 3 * row + column.

cdef struct Classic:
    CellSet me
    CellSet you
    Traits traits


cdef void classic_family(Rules* rules) noexcept nogil:
    specialise_flat(rules, <Classic*>NULL)


cdef inline const Grid* classic_grid_of(const Classic* g) noexcept nogil:
    return &SQUARE_GRID


cdef inline int classic_cell_count(const Classic* g) noexcept nogil:
    return 9


cdef inline int classic_symmetry_count(const Classic* g) noexcept nogil:
    return 8


cdef inline Cell classic_cell_image(const Classic* g, int symmetry, Cell cell) noexcept nogil:
    return square_image(symmetry, cell)


cdef inline bint classic_last_move_made_a_line(const Classic* g) noexcept nogil:
    return HAS_LINE[g.you]


cdef inline CellSet classic_completing(const Classic* g, CellSet marks) noexcept nogil:
    return COMPLETING[marks]


cdef inline int classic_marks_needed(const Classic* g, bint mover) noexcept nogil:
    if not usually(has(g, LINES_WIN)):
        return 0
    return marks_needed_on_square(marks_of(g, mover), marks_of(g, not mover))


cdef inline Identity classic_merged_identity(const Classic* g) noexcept nogil:
    cdef int symmetry
    cdef uint16_t code, least = 0xFFFF
    if not has(g, SYMMETRIC):
        return plain_identity(g)
    for symmetry in range(8):
        code = TERNARY_IMAGES[g.me][symmetry] + 2 * TERNARY_IMAGES[g.you][symmetry]
        least = min(least, code)
    return Identity(least, 0, 0)
