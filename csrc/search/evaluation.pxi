# Guesses at a position's worth, for the estimating search and for first proof numbers.

# What a game carries down a search so as to evaluate positions incrementally.
cdef union View:
    Accumulator sides[2]  # ultimate: X's and O's; a proof has only the attacker's, in the first
    QubicAttack qubic     # the line counts, with the side to move as the attacker
    FieldAttack field


cdef inline void open_view(Worker* w, const Game* g, int about, View* view) noexcept nogil:
    cdef bint attacking = about == ABOUT_ATTACK
    cdef const Weights* net
    cdef int side
    cdef bint mode = has(g, BOARDS_COUNT)
    if Game is Ultimate:
        if not has(g, NETWORK):
            return
        if about == ABOUT_ESTIMATE:
            for side in range(2):
                accumulate(&networks_of(w)[PLAYING_NETWORK], g, side, mode, &view.sides[side])
        else:
            net = &networks_of(w)[PROVING_NETWORKS + mode]
            accumulate(net, g, viewer_of(True, g.side, attacking), attacking, view.sides)
    elif Game is Qubic:
        view.qubic = qubic_attack(g)
    elif Game is InRow:
        view.field = field_attack(g)


cdef inline void advance_view(
    const Game* g, const View* view, const Game* child, int cell, bint last, View* out
) noexcept nogil:
    """The view from `child`. If it is the `last` one needed, half of it is enough."""
    cdef int index, side
    if Game is Ultimate:
        for index in range(2 - last if has(g, NETWORK) else 0):
            side = g.side ^ index
            accumulate_move(&view.sides[side], child, cell // 9, by_count(g), &out.sides[side])
    elif Game is Qubic:
        out.qubic = attack_after(&view.qubic, cell)
    elif Game is InRow:
        out.field = attack_after(&view.field, cell)


cdef inline int strength(const Attack* a) noexcept nogil:
    if Attack is QubicAttack:
        return 10 * near_lines(a) + 16 * nearer_lines(a)
    else:
        return run_worth(&a.attacker, &a.defender, a.field.runs)


cdef inline int evaluate_attack(Worker* w, Attack attack, uint64_t must) noexcept nogil:
    cdef Attack other = reversed_attack(&attack)
    cdef Sequence sequence
    if wins_by_threats(w, &attack, must, 1, &sequence):
        return ESTIMATE_LIMIT
    return 30 + strength(&attack) - strength(&other)


cdef inline int evaluate_child(
    Worker* w, const Game* g, const View* view, const Game* child, int cell
) noexcept nogil:
    """An estimate for the side to move in `child`."""
    cdef int32_t estimate
    if not usually(has(g, LINES_WIN)):
        if Game is InRow:  # whoever has fewer cells to shun is better off
            if has(g, ONLY_LINES_LOSE):
                return 20 * (
                    popcount(completing_cells(child, child.you))
                    - popcount(completing_cells(child, child.me))
                )
        return 0
    if Game is Ultimate:
        if not usually(has(g, NETWORK)):
            return (open_advantage(child, child.side) - open_advantage(child, g.side)) // 24
        outputs_after_move(&view.sides[child.side], child, cell // 9, 1, &estimate)
    elif Game is Qubic:
        estimate = evaluate_attack(
            w, attack_after(&view.qubic, cell), completing_cells(child, child.you)
        )
    elif Game is InRow:
        estimate = evaluate_attack(
            w, attack_after(&view.field, cell), completing_cells(child, child.you)
        )
    else:
        estimate = 25 + 12 * (
            line_potential(grid_of(child), child.me, child.you)
            - line_potential(grid_of(child), child.you, child.me)
        )
    return estimate
