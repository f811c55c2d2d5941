# The flat boards' cases of shortcuts.cases.

cdef enum:
    TWINNED_CELLS = 12  # past this many marks, twins are too rare to repay the search for them


cdef inline int field_marks_needed(
    const Field* field, CellSet marks, CellSet blockers
) noexcept nogil:
    """At most the marks that a line lacks: exact from two to four, where the search uses it."""
    cdef RunSet live = runs_within(field, ~blockers)
    cdef RunCounts counts = count_runs_of(field, marks)
    if not any_direction(live):
        return NEVER
    return 1 if any_direction(live & counts.two) else 3 if any_direction(live & counts.near) else 4


cdef inline int inrow_marks_needed(const InRow* g, bint mover) noexcept nogil:
    if not usually(has(g, LINES_WIN)):
        return 0
    return field_marks_needed(g.field, marks_of(g, mover), marks_of(g, not mover))


cdef inline int turns_to_lose(const InRow* g, bint mover) noexcept nogil:
    """At most the turns before a side can be made to complete a line. It first takes its share of
    the cells that lie on none of its open lines."""
    cdef CellSet marks = marks_of(g, mover), blockers = marks_of(g, not mover)
    cdef CellSet risky = any_direction(cells_along(g.field, runs_within(g.field, ~blockers)))
    cdef int harmless = popcount(empty_cells(g) & ~risky)
    return field_marks_needed(g.field, marks, blockers) + (harmless + mover) // 2


cdef inline int inrow_turns_needed(const InRow* g, bint mover) noexcept nogil:
    """In misere they are the loser's."""
    return turns_to_lose(g, not mover) if has(g, ONLY_LINES_LOSE) else marks_needed(g, mover)


cdef inline Plies inrow_plies_to_win(const InRow* g, bint mover, int turns) noexcept nogil:
    if has(g, ONLY_LINES_LOSE):
        return max(2 * turns - (not mover), soonest_win(mover))
    return usual_plies_to_win(g, mover, turns)


cdef Identity field_canonical(const InRow* g) noexcept nogil:
    cdef CellSet me, you
    cdef Identity least = Identity(g.me, g.you, 0)
    cdef int symmetry
    for symmetry in range(1, g.field.symmetries):
        me = field_image(g.field, symmetry, g.me)
        if me <= least.first:
            you = field_image(g.field, symmetry, g.you)
            if me < least.first or you < least.second:
                least = Identity(me, you, 0)
    return least


cdef inline Identity inrow_merged_identity(const InRow* g) noexcept nogil:
    if popcount(g.me | g.you) <= TWINNED_CELLS and has(g, SYMMETRIC):
        return field_canonical(g)
    return plain_identity(g)


cdef inline Identity inrow_proof_identity(const InRow* g) noexcept nogil:
    cdef Identity marks = inrow_merged_identity(g)
    if usually(not has(g, ONLY_LINES_LOSE)):
        return marks
    return identity_by_rooms(g.field, marks.first, marks.second)


cdef inline int run_worth(
    const RunCounts* mine, const RunCounts* yours, RunSet runs
) noexcept nogil:
    """A guess at what these lines are worth to one player."""
    runs &= ~yours.one
    return (
        count_runs(runs) + 2 * count_runs(runs & mine.one) + 6 * count_runs(runs & mine.near)
        + 16 * count_runs(runs & mine.two)
    )


cdef inline void inrow_rate_moves(
    const InRow* g, const PackedCell* cells, int count, int16_t* merits
) noexcept nogil:
    """In misere, a cell on the opponent's lines can wait, and one on the mover's is a risk."""
    cdef RunCounts mine = count_runs_of(g.field, g.me), yours = count_runs_of(g.field, g.you)
    cdef RunSet runs
    cdef int index, liking = -1 if has(g, LINE_LOSES) else 1
    for index in range(count):
        runs = g.field.through[cells[index]]
        merits[cells[index]] = liking * (
            3 * run_worth(&mine, &yours, runs) + 2 * run_worth(&yours, &mine, runs)
        ) // 4
