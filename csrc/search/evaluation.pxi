# Guesses at a position's worth, for the estimating search and for first proof numbers.

# What a game carries down a search so as to evaluate positions incrementally.
cdef struct View:
    Accumulator sides[2]  # ultimate: X's and O's; a proof has only the attacker's, in the first
    Attack attack         # qubic: the line counts, with the side to move as the attacker


cdef inline void open_view(Worker* w, const Game* g, int about, View* view) noexcept nogil:
    cdef bint attacking = about == ABOUT_ATTACK
    cdef const Weights* net
    cdef int side
    cdef bint mode = has(g, BOARDS_COUNT)
    if Game is Ultimate:
        if about == ABOUT_ESTIMATE:
            for side in range(2):
                accumulate(&networks_of(w)[PLAYING_NETWORK], g, side, mode, &view.sides[side])
        else:
            net = &networks_of(w)[PROVING_NETWORKS + mode]
            accumulate(net, g, viewer_of(True, g.side, attacking), attacking, view.sides)
    elif Game is Qubic:
        view.attack = attack_of(g.me, g.you)


cdef inline void advance_view(
    const Game* g, const View* view, const Game* child, int cell, bint last, View* out
) noexcept nogil:
    """The view from `child`. If it is the `last` one needed, half of it is enough."""
    cdef int index, side
    if Game is Ultimate:
        for index in range(2 - last):
            side = g.side ^ index
            accumulate_move(&view.sides[side], child, cell // 9, by_count(g), &out.sides[side])
    elif Game is Qubic:
        out.attack = attack_after(&view.attack, cell)


cdef inline int qubic_strength(const LineCounts* mine, const LineCounts* yours) noexcept nogil:
    return 10 * popcount128(mine.one & ~yours.one) + 16 * popcount128(mine.two & ~yours.one)


cdef inline int evaluate_child(
    Worker* w, const Game* g, const View* view, const Game* child, int cell
) noexcept nogil:
    """An estimate for the side to move in `child`."""
    cdef int32_t estimate
    cdef Attack attack
    cdef Sequence sequence
    if not usually(has(g, LINES_WIN)):
        return 0
    if Game is Ultimate:
        outputs_after_move(&view.sides[child.side], child, cell // 9, 1, &estimate)
    elif Game is Qubic:
        attack = attack_after(&view.attack, cell)
        if wins_by_threats(w, &attack, completing_cells(child, child.you), 1, &sequence):
            return ESTIMATE_LIMIT
        estimate = (
            30 + qubic_strength(&attack.attacker, &attack.defender)
            - qubic_strength(&attack.defender, &attack.attacker)
        )
    else:
        estimate = 25 + 12 * (
            line_potential(grid_of(child), child.me, child.you)
            - line_potential(grid_of(child), child.you, child.me)
        )
    return estimate
