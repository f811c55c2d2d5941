# The proof search's nodes on a wide board, where sequences of threats settle most moves.
#
# The numbers here and in defences.pxi gave the fewest nodes on positions from Gomoku's openings.

cdef enum:
    WIDE_BLOCKING_NODES = 300
    NODES_PER_TOIL = 27

# Terms of the first numbers, as 256 * log2.
cdef enum:
    PROOF_COST = 1850
    DOUBT_COST = 2000
    DEAREST_DOUBT = 1650
    ESCAPE_COST = 2350
    LEAD_ESCAPE = 1700
    HINT_BONUS = 280
    WEAK_HINT_BONUS = 170
    UNLIKELY_GAP = 550  # past the last move of an outlook
    FORCING_GAP = 700   # the most for a four or a three, which has few replies to try
    # No first move's proof looks small, so the search would work on them all alike.
    OTHER_FIRST_MOVE_GAP = 30 * 256


cdef inline float wide_patience_in(const Wide* g) noexcept nogil:
    return 1.125


cdef inline float wide_toil_in(
    const Wide* g, bint attacking, const Child* node, int64_t nodes
) noexcept nogil:
    """The attacker always has one more move to try, so its proof number hardly grows where it has
    no win. Without this, such a node could hold the search for billions of nodes."""
    return <float>(bit(node.worth) + nodes) / NODES_PER_TOIL if attacking else 0


cdef inline int cost_of_doubt(float doubt) noexcept nogil:
    """For how far the attacker's value is short of 1. The network misses some wins, and without a
    limit the search would never get to them."""
    return min(<int>(DOUBT_COST * doubt), DEAREST_DOUBT)


cdef void list_gaps(const Wide* g, const Outlook* o, int16_t* gaps) noexcept nogil:
    """By cell: how far its merit is behind the best."""
    cdef int index, widest = GAP_UNIT * o.gaps[o.count - 1] + UNLIKELY_GAP
    cdef int listed = o.count
    if g.empty_count == g.expanse.cells:
        widest, listed = OTHER_FIRST_MOVE_GAP, 1
    for index in range(g.expanse.cells):
        gaps[index] = widest
    for index in range(listed):
        gaps[o.cells[index]] = GAP_UNIT * o.gaps[index]


cdef void guess_attacks(
    Worker* w, const Wide* g, const Outlook* o, Cell last, Children* children
) noexcept nogil:
    """The less likely a move, the harder its proof and the easier the defender's escape."""
    cdef int16_t[MAX_CELLS] gaps
    cdef Cell hint = hinted_move(w, g, last), weak_hint = hinted_move(w, g, NO_CELL)
    cdef int cost = PROOF_COST + cost_of_doubt(1 - o.value)
    cdef int index, gap, escape = ESCAPE_COST + <int>(LEAD_ESCAPE * (1 + o.value))
    cdef const Survey* s = survey_of(w, g, True)
    cdef WideSet forcing = cells_of_kind(s, ATTACKER, FOUR_CELLS)
    cdef Cell cell
    add_cells_of(s, ATTACKER, NEAR_CELLS, &forcing)
    list_gaps(g, o, gaps)
    for index in range(children.count):
        cell = children.items[index].cell
        gap = min(gaps[cell], FORCING_GAP) if includes(&forcing, cell) else gaps[cell]
        gap -= HINT_BONUS if cell == hint else WEAK_HINT_BONUS * (cell == weak_hint)
        children.items[index].numbers = Numbers(
            power_of_two(escape - gap), power_of_two(cost + gap + gap // 8)
        )


cdef void guess_defences(const Wide* g, const Outlook* o, Children* children) noexcept nogil:
    """Each needs a proof, however unlikely it is. The likeliest is tried first."""
    cdef int16_t[MAX_CELLS] gaps
    cdef float cost = power_of_two(PROOF_COST + cost_of_doubt(1 + o.value))
    cdef int index, escape = ESCAPE_COST + <int>(LEAD_ESCAPE * (1 - o.value))
    cdef Child* child
    list_gaps(g, o, gaps)
    for index in range(children.count):
        child = &children.items[index]
        child.numbers = Numbers(cost, power_of_two(escape + gaps[child.cell]))


cdef void drop_dead_cells(const Survey* s, WideSet* cells) noexcept nogil:
    """A mark never hurts its owner, so a cell on no open line is no better than any other."""
    cdef const Expanse* e = s.expanse
    cdef PackedCell[MAX_CELLS] moves
    cdef uint32_t is_live
    cdef int index, direction, count = list_cells(cells, moves), left = count
    for index in range(count):
        for direction in range(4):
            is_live = s.rays[e.ray_of[moves[index]][direction]].live
            if is_live >> e.place_of[moves[index]][direction] & 1:
                break
        else:
            if left > 1:
                drop_cell(cells, moves[index])
                left -= 1


cdef void add_wide_children(
    Worker* w, const Wide* g, const WideSet* cells, bint attacking, Children* children
) noexcept nogil:
    cdef About about = ABOUT_DEFENCE if attacking else ABOUT_ATTACK
    cdef PackedCell[MAX_CELLS] moves
    cdef Wide after
    cdef Key key
    cdef int index
    for index in range(list_cells(cells, moves)):
        if merges_twins(g, 1):
            after = g[0]
            play(&after, moves[index])
            add_child(w, children, &after, moves[index], not attacking, True)
        else:
            key = make_key(identity_after(g, moves[index]), w.team.game, about)
            add_keyed_child(w, children, key, moves[index])


cdef void list_wide_children(
    Worker* w, const Wide* g, const Outlook* o, const Child* node, WideSet cells, bint attacking,
    Children* children,
) noexcept nogil:
    cdef Child* child
    cdef int index
    if has(g, MARKS_NEVER_HURT):
        drop_dead_cells(survey_of(w, g, attacking), &cells)
    add_wide_children(w, g, &cells, attacking, children)
    if o.count > 1 and attacking:
        guess_attacks(w, g, o, node.cell, children)
    elif o.count > 1:
        guess_defences(g, o, children)
    elif children.count == 1:  # a forced move has no value of its own, so the guess above stands
        ensure(not is_solved(node.numbers))
        children.items[0].numbers = Numbers(node.numbers.delta, node.numbers.phi)
    for index in range(children.count):
        child = &children.items[index]
        if index % 8 == 0 and must_stop(w):  # so many look-ups take about as long as a node
            return
        if recall(w, child) and child.numbers.delta == 0:
            succeed(children, child)
            return


cdef bint is_wide_blocked(Worker* w, const Wide* g) noexcept nogil:
    cdef PackedCell[SET_CELLS] cells
    cdef Hopes hopes
    if not has(g, PAIRS_WELL) or not wide_hopes(g, True, &hopes, cells):
        return False
    return blocks_within(w, hopes, WIDE_BLOCKING_NODES)


cdef void wide_expand(
    Worker* w, const Wide* g, const View* above, const Child* node, bint attacking, Plies ply,
    Children* children, View* view,
) noexcept nogil:
    cdef bint is_first_look = not node.size
    cdef int nodes = ATTACKER_NODES if attacking else GLANCE_NODES
    cdef Survey* s
    cdef WideSet cells
    cdef Outlook outlook
    if not has(g, SEQUENCES_FORCE) or g.empty_count == 1 or not can_still_win(g, attacking):
        expand_plainly(w, g, attacking, children)
        return
    if must_stop(w):
        return
    if is_first_look or ply == 0:
        s = survey_of(w, g, True)
        if find_sequence(w, s, node.cell, nodes, NULL):
            children.success = first_move_of(s, &s.recent[0])
            return
    if attacking and is_wide_blocked(w, g):
        return
    glance_at(w, g, &outlook)
    if attacking:
        cells = plausible_moves(w, g)
    else:
        cells = defences_in(w, g, &outlook, is_first_look)
    list_wide_children(w, g, &outlook, node, cells, attacking, children)
