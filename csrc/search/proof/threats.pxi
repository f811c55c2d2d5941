# The proof search's nodes in qubic and on flat boards, where threat sequences settle most moves
# without a child.

cdef enum:
    ATTACKER_CHAINS = 3
    DEFENDER_CHAINS = 2
    WIDEST_LEAD = 3000
    LEAD_UNIT = 100

# exp(lead / LEAD_UNIT), from the most negative lead. Systems agree on this, unlike on expf.
cdef float ODDS_BY_LEAD[2 * WIDEST_LEAD + 1]


cdef void build_odds_table() noexcept nogil:
    cdef int lead
    if ODDS_BY_LEAD[0]:  # another family has built it, and may be reading it
        return
    for lead in range(-WIDEST_LEAD, WIDEST_LEAD + 1):
        ODDS_BY_LEAD[WIDEST_LEAD + lead] = exp(lead / <float>LEAD_UNIT)


cdef inline bint defender_holds(const Attack* a, bint attacker_moves) noexcept nogil:
    """Erdos and Selfridge's criterion, for an attacker who has no threat.

    Give each line that is still open to the attacker 16, halved for each mark that it lacks. A
    defender who always takes the cell with the most through it never lets the sum rise from one of
    its turns to the next, and a made line alone is 16. The attacker's move at most doubles the sum.
    A line that lacks more than four counts as 1, which is too much, and so is safe.
    """
    cdef int total = open_lines(a) + near_lines(a) + 2 * nearer_lines(a)
    return (total << attacker_moves) < 16


cdef inline Numbers first_numbers(
    const Attack* a, bint attacker_moves, bint forced
) noexcept nogil:
    """The weights gave the fewest nodes on random openings. A forced move is cheap to look past."""
    cdef Attack other = reversed_attack(a)
    cdef int lead = proving_lead(a) - 2 * near_lines(&other) - 70 * nearer_lines(&other)
    cdef float odds = ODDS_BY_LEAD[min(max(WIDEST_LEAD + lead, 0), 2 * WIDEST_LEAD)]
    if attacker_moves:
        return Numbers(1 + 20 / odds, 1 + 10 * odds)
    return Numbers(1 + 3 * odds, 1 + (forced_cost(a) if forced else 240) / odds)


cdef inline bint usual_is_soon_blocked(Worker* w, const Threatening* g) noexcept nogil:
    return False


cdef void list_by_threats(
    Worker* w, const Threatening* g, const Attack* mine, bint attacking, bint unchecked,
    Children* children,
) noexcept nogil:
    """`unchecked` says that the mover's own threats have not been tried yet."""
    cdef Attack theirs = reversed_attack(mine), reply, attack
    cdef CellSet forced, must = completing_cells(g, g.you), cells = safe_cells(g), rest
    cdef Sequence sequence
    cdef Threatening after
    cdef Child* child
    cdef int index, kept = 0
    cdef int my_chains = ATTACKER_CHAINS if attacking else DEFENDER_CHAINS
    cdef int chains = DEFENDER_CHAINS if attacking else ATTACKER_CHAINS
    cdef bint threatened = must != 0, has_twins = popcount(g.me | g.you) < SYMMETRIC_MARKS
    if unchecked and wins_by_threats(w, mine, must, my_chains, &sequence):
        children.success = sequence.first_cell
        return
    if attacking and is_soon_blocked(w, g):
        return
    # If the opponent would win by threats were we to pass, only a move in that zone can help.
    if not must and wins_by_threats(w, &theirs, 0, chains, &sequence):
        cells &= sequence.zone
        threatened = True
    rest = cells = useful_cells(mine, cells)
    while rest:
        after = g[0]
        play(&after, lowest_bit(rest))
        if is_drawn(&after):
            if not attacking:
                children.success = lowest_bit(rest)
            return
        add_child(w, children, &after, lowest_bit(rest), not attacking, has_twins)
        rest &= rest - 1
    for index in range(children.count):
        child = &children.items[index]
        if not cells & bit(child.cell):
            continue
        if must_stop(w):
            return
        if not recall(w, child):
            reply = attack_after(mine, child.cell)
            attack = reversed_attack(&reply) if attacking else reply
            forced = threats_made(mine, child.cell)
            if forced & (forced - 1):
                child.numbers = missed()
            elif not (attacking and forced) and defender_holds(&attack, not attacking):
                child.numbers = reached() if attacking else missed()
            elif attacking or not threatened:
                child.numbers = first_numbers(&attack, not attacking, forced != 0)
            elif wins_by_threats(w, &reply, forced, chains, &sequence):
                # The sequence also works without this defence, so its zone holds for the others.
                cells &= sequence.zone & ~bit(child.cell)
            else:
                child.numbers = first_numbers(&attack, True, forced != 0)
                remember(w, child)
        if child.numbers.delta == 0:
            succeed(children, child)
            return
    for index in range(children.count):
        if cells & bit(children.items[index].cell):
            children.items[kept] = children.items[index]
            kept += 1
    children.count = kept


cdef inline void expand_by_threats(
    Worker* w, const Threatening* g, const Attack* above, const Child* node, bint attacking,
    Plies ply, Children* children, Attack* own,
) noexcept nogil:
    cdef bint unchecked = ply == 0 or (not attacking and not node.worth)
    if usually(has(g, THREATS_FORCE)):
        own[0] = attack_after(above, node.cell) if ply else above[0]
        list_by_threats(w, g, own, attacking, unchecked, children)
    else:
        expand_plainly(w, g, attacking, children)
