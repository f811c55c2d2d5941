# The wide boards' part of a row of the table of games.


cdef void wide_family(Rules* rules) noexcept nogil:
    """The row must have its expanse."""
    if not TUNED.patience:
        use_tuned_numbers()
    rules.blank.wide.expanse = rules.expanse
    specialise(rules, &rules.blank.wide)
    bind(&rules.open_hopes, <void*>wide_hopes)
    bind(&rules.winning_threats, <void*>winning_threats)
