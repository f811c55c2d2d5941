# The proof search's nodes on a wide board, where sequences of threats settle most moves.

cdef enum:
    DEFENDER_NODES = 12  # for the defender's own sequences
    WIDE_BLOCKING_NODES = 300
    NODES_PER_TOIL = 8
    # No first move's proof looks small, so the search would work on them all alike. This cost keeps
    # it to the best rated, which has the most room.
    OTHER_FIRST_MOVE_COST = 30 * 256


cdef inline float wide_patience_in(const Wide* g) noexcept nogil:
    return TUNED.patience / <float>16


cdef inline float wide_toil_in(const Wide* g, bint attacking, int64_t nodes) noexcept nogil:
    """The attacker always has one more move to try, so its proof number hardly grows where it has
    no win. Without this, such a node could hold the search for billions of nodes."""
    return <float>nodes / NODES_PER_TOIL if attacking else 0


cdef inline int lead_in(const Ratings* r) noexcept nogil:
    """The attacker's. Like all that goes into the first numbers, it is 256 * log2 of a factor."""
    return (
        TUNED.worth_lead * (r.worth[ATTACKER] - r.worth[DEFENDER])
        + TUNED.own_links_lead * r.links[ATTACKER] - TUNED.other_links_lead * r.links[DEFENDER]
    ) // 16


cdef inline int attack_merit(const Survey* s, const Ratings* r, Cell cell) noexcept nogil:
    cdef int rating = 16 * r.of[ATTACKER][cell] + TUNED.attack_block_share * r.of[DEFENDER][cell]
    return TUNED.attack_steepness * rating // 256 - TUNED.remote_cost * s.expanse.remoteness[cell]


cdef void guess_attacks(
    const Survey* s, const Ratings* r, Cell hint, Cell weak_hint, Children* children
) noexcept nogil:
    """The further a move's merit is behind the best, the harder its proof and the easier the
    defender's escape. A threat that won no sequence mostly wastes the attacker's lines."""
    cdef int[MAX_CELLS] merits
    cdef WideSet forcing = cells_of_kind(s, ATTACKER, FOUR_CELLS)
    cdef int index, gap, top = -MATE, lead = lead_in(r)
    cdef int cost = max(TUNED.attack_cost - lead, TUNED.least_attack_cost)
    cdef int escape = TUNED.escape_cost + TUNED.escape_lead * lead // 16
    cdef bint is_first_move = count_cells(&s.marks[ATTACKER]) + count_cells(&s.marks[DEFENDER]) == 0
    cdef Cell cell
    add_cells_of(s, ATTACKER, NEAR_CELLS, &forcing)
    for index in range(children.count):
        cell = children.items[index].cell
        merits[index] = attack_merit(s, r, cell) - TUNED.forcing_cost * includes(&forcing, cell)
        top = max(top, merits[index])
    for index in range(children.count):
        cell, gap = children.items[index].cell, top - merits[index]
        if gap and is_first_move:
            gap += OTHER_FIRST_MOVE_COST
        elif cell == hint:
            gap = -TUNED.hint_bonus
        elif cell == weak_hint:
            gap = gap * TUNED.weak_hint_share // 16 - TUNED.weak_hint_bonus
        children.items[index].numbers = Numbers(
            power_of_two(escape - TUNED.escape_steepness * gap // 16), power_of_two(cost + gap)
        )


cdef void guess_defences(const Ratings* r, Children* children) noexcept nogil:
    cdef int index, gain, lead = lead_in(r)
    cdef Cell cell
    for index in range(children.count):
        cell = children.items[index].cell
        gain = TUNED.block_gain * r.of[ATTACKER][cell] + TUNED.counter_gain * r.of[DEFENDER][cell]
        children.items[index].numbers = Numbers(
            power_of_two(TUNED.defence_cost - lead + gain // 16),
            power_of_two(TUNED.defence_escape_cost + TUNED.escape_lead * (lead - gain // 16) // 16),
        )


cdef void drop_dead_cells(const Ratings* r, WideSet* cells) noexcept nogil:
    """A mark never hurts its owner, so a cell on no open line is no better than any other."""
    cdef PackedCell[MAX_CELLS] moves
    cdef int index, count = list_cells(cells, moves), left = count
    for index in range(count):
        if left > 1 and not (r.of[ATTACKER][moves[index]] | r.of[DEFENDER][moves[index]]):
            drop_cell(cells, moves[index])
            left -= 1


cdef void add_wide_children(
    Worker* w, const Wide* g, const WideSet* cells, bint attacking, Children* children
) noexcept nogil:
    """Most children are never entered, so their keys are found without making the move."""
    cdef About about = ABOUT_DEFENCE if attacking else ABOUT_ATTACK
    cdef PackedCell[MAX_CELLS] moves
    cdef MarkSum marks
    cdef Wide after
    cdef Key key
    cdef int index
    for index in range(list_cells(cells, moves)):
        if merges_twins(g, 1):
            after = g[0]
            play(&after, moves[index])
            add_child(w, children, &after, moves[index], not attacking, True)
        else:
            marks = sum_with(side_in(g, True).sum, g.expanse, moves[index])
            key = make_key(identity_by_sums(side_in(g, False).sum, marks), w.team.game, about)
            add_keyed_child(w, children, key, moves[index])


cdef void list_wide_children(
    Worker* w, const Wide* g, Cell last, WideSet cells, bint attacking, Children* children
) noexcept nogil:
    cdef Survey* s = survey_of(w, g, attacking)
    cdef Ratings ratings
    cdef Child* child
    cdef int index
    rate_cells(s, &ratings)
    if has(g, MARKS_NEVER_HURT):
        drop_dead_cells(&ratings, &cells)
    add_wide_children(w, g, &cells, attacking, children)
    if attacking:
        guess_attacks(s, &ratings, hinted_move(w, g, last), hinted_move(w, g, NO_CELL), children)
    else:
        guess_defences(&ratings, children)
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
    cdef int nodes = TUNED.attacker_nodes if attacking else DEFENDER_NODES
    cdef Survey* s
    cdef WideSet cells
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
    if not attacking:
        cells = defences_in(w, g, is_first_look)
    elif is_wide_blocked(w, g):
        return
    else:
        cells = wide_safe_set(g)
        keep_to_zone(w, g, DEFENDER_NODES, &cells)
    list_wide_children(w, g, node.cell, cells, attacking, children)
