# K in a row, and its misere, on a flat board of any size.

cdef struct InRow:
    CellSet me
    CellSet you
    Traits traits
    const Field* field


cdef void inrow_family(Rules* rules) noexcept nogil:
    """The row must have its field."""
    build_odds_table()
    rules.blank.inrow.field = rules.field
    specialise_flat(rules, &rules.blank.inrow)
    bind(&rules.open_hopes, <void*>field_hopes)


cdef inline const Grid* inrow_grid_of(const InRow* g) noexcept nogil:
    return &g.field.grid


cdef inline int inrow_cell_count(const InRow* g) noexcept nogil:
    return g.field.cells


cdef inline int inrow_symmetry_count(const InRow* g) noexcept nogil:
    return g.field.symmetries


cdef inline Cell inrow_cell_image(const InRow* g, int symmetry, Cell cell) noexcept nogil:
    return g.field.images[symmetry][cell]


cdef inline bint inrow_last_move_made_a_line(const InRow* g) noexcept nogil:
    return any_direction(runs_within(g.field, g.you)) != 0


cdef inline CellSet inrow_completing(const InRow* g, CellSet marks) noexcept nogil:
    return field_completing(g.field, marks)
