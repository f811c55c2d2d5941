# Ultimate's nodes in the proof search, with first numbers from the proving network.

cdef enum:
    ODDS_STEPS = 512  # log-odds from -16 to 16
    SMALL_REFUTATION = 10

# By how much a goal's odds raise its proof number, as 256 * log2: it divides the proof's size by
# the chance of success to the power 0.6, which gave the fewest nodes.
cdef int DOUBT_BY_ODDS[ODDS_STEPS]


cdef void build_proof_tables() noexcept nogil:
    cdef int step
    for step in range(ODDS_STEPS):
        DOUBT_BY_ODDS[step] = <int>(152 * log2(1 + exp(16 - (step + 0.5) / 16)))


cdef inline void set_first_numbers(Child* node, const int32_t* heads, int merit) noexcept nogil:
    """Sizes count to the power 25/32, so the search looks around before a large proof."""
    cdef int odds = max(0, min(ODDS_STEPS // 2 + (heads[0] >> 4), ODDS_STEPS - 1))
    node.numbers.phi = power_of_two((25 * heads[1] >> 3) + DOUBT_BY_ODDS[odds])
    node.numbers.delta = power_of_two(
        (25 * heads[2] >> 3) + DOUBT_BY_ODDS[ODDS_STEPS - 1 - odds] - merit
    )


cdef inline bint can_trap(const Ultimate* g) noexcept nogil:
    """Whether the mover, who has no winning move, can send the opponent to a board from which every
    cell leads to a board where the mover wins the game, or to a free move."""
    cdef int targets, exits = deciding_boards(g, g.side)
    if not exits or g.board == FREE_MOVE:
        return False
    exits |= closed_boards(g)
    targets = board_at(g, g.board).playable & ~(exits | 1 << g.board)
    targets &= ~deciding_boards(g, g.side ^ 1)
    while targets and board_at(g, lowest_bit(targets)).playable & ~exits:
        targets &= targets - 1
    return targets != 0


cdef inline int distinct_cells(const Ultimate* g, int board, int cells) noexcept nogil:
    """The moves that win a board leave the same boards behind, and differ only in where they send
    the opponent. A free move includes every other choice, so it is given only if it must be."""
    cdef int winning = cells & board_at(g, board).completing[g.side]
    cdef int freeing = winning & (closed_boards(g) | 1 << board)
    return cells ^ (freeing if freeing != winning else freeing & (freeing - 1))


cdef inline Value static_verdict(
    const Ultimate* after, bint attacked, Guards guards, int board
) noexcept nogil:
    """WON if a safe move on `board` reaches its goal, LOST if it misses, or else ONGOING."""
    cdef int attacker = after.side ^ attacked
    if is_drawn(after) | (not side_can_win(after, attacker)):
        return LOST if attacked else WON
    guards = guards_after(guards, after, attacker, board)
    if is_held(after, guards):
        return WON if after.side == guards.rival else LOST
    return WON if ultimate_is_doomed(after) else LOST if can_trap(after) else ONGOING


cdef inline bint list_children(
    const Ultimate* g, bint attacking, Children* children, Ultimate* positions
) noexcept nogil:
    """The moves that need a search, and where they lead. False if one succeeds without."""
    cdef int board, cells, verdict, count = 0, boards = playable_boards(g)
    cdef bint in_danger = is_in_danger(g)
    cdef Guards guards = guards_of(g, side_of(g, attacking))
    cdef Ultimate* after
    while boards:
        board = lowest_bit(boards)
        boards &= boards - 1
        cells = safe_cells_on_board(g, board) if in_danger else board_at(g, board).playable
        cells = distinct_cells(g, board, cells)
        while cells:
            after = &positions[count]
            after[0] = g[0]
            play_on(after, board, lowest_bit(cells))
            verdict = static_verdict(after, attacking, guards, board)
            if verdict == WON:
                children.success = 9 * board + lowest_bit(cells)
                return False
            children.items[count].cell = 9 * board + lowest_bit(cells)
            count += verdict == ONGOING
            cells &= cells - 1
    children.count = count
    return True


cdef inline void evaluate_children(
    Worker* w, const Accumulator* own, const Ultimate* positions, bint attacking, Children* children
) noexcept nogil:
    """In stages, so that the later ones, which have no branches, overlap between children."""
    cdef Products* products = w.products
    cdef uint8_t[NARROW_CELLS] fresh
    cdef int32_t[HEADS] heads
    cdef Child* child
    cdef int index, forced, count = 0
    for index in range(children.count):
        fresh[count] = index
        count += children.items[index].size == 0
    for index in range(count):
        child = &children.items[fresh[index]]
        products_after_move(own, &positions[fresh[index]], child.cell // 9, &products[index])
    for index in range(count):
        child, forced = &children.items[fresh[index]], positions[fresh[index]].board + 1
        network_outputs(heads, HEADS, own.net, &products[index], not attacking, forced)
        set_first_numbers(child, heads, w.proof_history[attacking][child.cell])


cdef inline void expand_guarded(
    Worker* w, const Ultimate* g, const Accumulator* parent, const Child* node, bint attacking,
    Children* children, Accumulator* own,
) noexcept nogil:
    cdef Ultimate* positions = w.positions
    cdef Child* child
    cdef int index
    if not list_children(g, attacking, children, positions) or not children.count:
        return
    for index in range(children.count):
        child = &children.items[index]
        child.key, child.size, child.worth = proof_key(w, &positions[index], not attacking), 0, 0
        prefetch(bucket_of(w.table, child.key))
    accumulate_move(parent, g, node.cell // 9, not attacking, own)  # while the table's lines come
    if recall_children(w, children):
        return
    # Where every move will soon be refuted, their order is not worth the network's time.
    if children.count > 1 and node.numbers.delta >= min(node.numbers.phi, SMALL_REFUTATION):
        evaluate_children(w, own, positions, attacking, children)
        return
    for index in range(children.count):
        child = &children.items[index]
        if not child.size:
            child.numbers = Numbers(max(node.numbers.delta / children.count, 1), node.numbers.phi)
