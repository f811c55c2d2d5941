# The wide boards' part of a row of the table of games.


cdef void wide_family(Rules* rules) noexcept nogil:
    """The row must have its expanse."""
    rules.blank.wide.expanse = rules.expanse
    bind_rules(rules, &rules.blank.wide)
    if HAS_WIDE_SEARCHES:
        bind_searches(rules, &rules.blank.wide)
        bind(&rules.book_key, <void*>wide_book_key)
        bind(&rules.open_hopes, <void*>wide_hopes)
        bind(&rules.winning_threats, <void*>winning_threats)


cdef Masks wide_book_key(const Wide* g, int symmetry) noexcept nogil:
    cdef Identity image = wide_image(g, symmetry)
    return Masks(image.first, image.second)


cdef inline const Wide* as_wide(const Rules* rules, const Board* board) noexcept nogil:
    """For the tools that serve this family alone."""
    ensure(rules.family == wide_family)
    return &board.wide
