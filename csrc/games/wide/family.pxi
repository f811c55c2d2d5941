# The wide boards' part of a row of the table of games.


cdef void wide_family(Rules* rules) noexcept nogil:
    """The row must have its expanse."""
    if not TUNED.patience:
        use_tuned_numbers()
    rules.blank.wide.expanse = rules.expanse
    specialise(rules, &rules.blank.wide)
    bind(&rules.book_key, <void*>wide_book_key)
    bind(&rules.open_hopes, <void*>wide_hopes)
    bind(&rules.winning_threats, <void*>winning_threats)


cdef Masks wide_book_key(const Wide* g, int symmetry) noexcept nogil:
    cdef Identity image = wide_image(g, symmetry)
    return Masks(image.first, image.second)
