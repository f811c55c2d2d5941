# Guesses at a position's worth: the usual cases of guidance.cases, and what families share.

cdef struct Estimate:
    Guess score
    Cell cell

# What a family carries down a search so as to evaluate positions incrementally.
cdef union View:
    Accumulator sides[2]  # ultimate: X's and O's; a proof has only the attacker's, in the first
    QubicAttack qubic     # the line counts, with the side to move as the attacker
    FieldAttack field


cdef inline void usual_open_view(Worker* w, const Game* g, About about, View* view) noexcept nogil:
    pass


cdef inline void usual_advance_view(
    const Game* g, const View* view, const Game* child, Cell cell, bint last, View* out
) noexcept nogil:
    pass


cdef inline Guess usual_evaluate_child(
    Worker* w, const Flat* g, const View* view, const Flat* child, Cell cell
) noexcept nogil:
    if not usually(has(g, LINES_WIN)):
        return 0
    return 25 + 12 * (
        line_potential(grid_of(child), child.me, child.you)
        - line_potential(grid_of(child), child.you, child.me)
    )


cdef inline Guess usual_correction(Worker* w, const Game* g) noexcept nogil:
    return 0


cdef inline void usual_learn_correction(
    Worker* w, const Game* g, Guess error, Plies depth
) noexcept nogil:
    pass


cdef inline Guess evaluate_attack(Worker* w, Attack attack, CellSet must) noexcept nogil:
    cdef Attack other = reversed_attack(&attack)
    cdef Sequence sequence
    if wins_by_threats(w, &attack, must, 1, &sequence):
        return ESTIMATE_LIMIT
    return 30 + strength(&attack) - strength(&other)
