# The wide boards' cases of search/guidance.cases for the playing search.

cdef enum:
    ROOT_MOVES = 14
    LIKELY_MOVES = 10     # below the root
    BLOCK_SHARE = 12      # in sixteenths: what the opponent's rating of a cell adds to the mover's
    FAVOURITE_SHARE = 12  # times the others' nodes, to check the last iteration's best move
    DEEPEST_CHECK = 24    # those nodes double with each iteration up to this one
    LEAF_NODES = 12       # for a sequence, in an evaluation

# An evaluation's terms. The weights are out of 256.
cdef enum:
    TEMPO = 60
    OWN_WORTH_GUESS = 16
    OWN_LINKS_GUESS = 40
    OTHER_LINKS_GUESS = 20


cdef Guess wide_evaluate_child(
    Worker* w, const Wide* g, const View* view, const Wide* child, Cell cell
) noexcept nogil:
    cdef Ratings r
    cdef Threats found
    if has(g, ONLY_LINES_LOSE):  # whoever has fewer cells to shun is better off
        return 20 * (side_in(child, False).open_lines[1] - side_in(child, True).open_lines[1])
    if not has(g, SEQUENCES_FORCE):
        return 0
    if wide_is_doomed(child):
        return -ESTIMATE_LIMIT
    cdef Survey* s = survey_of(w, child, True)
    if search_sequence(w, s, LEAF_NODES, &found, NULL):
        return ESTIMATE_LIMIT
    rate_cells(s, &r)
    cdef Guess guess = TEMPO + g.expanse.remoteness[cell] // 2 + (
        OWN_WORTH_GUESS * (r.worth[ATTACKER] - r.worth[DEFENDER])
        + OWN_LINKS_GUESS * r.links[ATTACKER] - OTHER_LINKS_GUESS * r.links[DEFENDER]
    ) // 256
    return max(-ESTIMATE_LIMIT // 2, min(guess, ESTIMATE_LIMIT // 2))


cdef WideSet plausible_moves(Worker* w, const Wide* g, bint at_root) noexcept nogil:
    """Against a fork, only a four or a stop. At the root, nothing that loses to a sequence."""
    if at_root:
        return defences_in(w, g, False)
    cdef Survey* s = survey_of(w, g, False)
    cdef Forks forks = forks_of(s, ATTACKER)
    cdef int index
    if forks.cell == NO_CELL:
        return wide_empty_cells(g)
    cdef WideSet cells = cells_of_kind(s, DEFENDER, FOUR_CELLS)
    for index in range(forks.stop_count):
        add_cell(&cells, forks.stops[index])
    return cells


cdef bint is_seen_to_lose(Worker* w, const Wide* g, Cell cell, int64_t nodes) noexcept nogil:
    """By a short proof search. The table keeps its work, so each iteration takes it further."""
    cdef Wide after = g[0]
    cdef View view
    play(&after, cell)
    if is_drawn(&after):
        return False
    cdef Child reply = Child(proof_key(w, &after, True), Numbers(1, 1), 0, cell, 0)
    if not (recall(w, &reply) and is_solved(reply.numbers)):
        w.job_end = w.nodes + nodes
        prove_node(w, &after, &view, &reply, True, Numbers(INFINITY, INFINITY), 1)
    return reply.numbers.phi == 0


cdef int keep_sound_moves(
    Worker* w, const Wide* g, Plies depth, PackedCell* cells, int count
) noexcept nogil:
    """The first few that are not seen to lose; or if all are, just the first few."""
    cdef int64_t nodes = bit(min(depth, DEEPEST_CHECK) + 2)
    cdef Cell favourite = remembered_cell(w, g)
    cdef int index, share, kept = 0
    for index in range(count):
        share = FAVOURITE_SHARE if cells[index] == favourite else 1
        if kept < ROOT_MOVES and not is_seen_to_lose(w, g, cells[index], share * nodes):
            cells[kept] = cells[index]
            kept += 1
    return kept if kept else min(count, ROOT_MOVES)


cdef int wide_likely_moves(
    Worker* w, const Wide* g, Plies root_depth, PackedCell* cells
) noexcept nogil:
    """The best rated, since to evaluate them all would leave no time to look ahead."""
    cdef PackedCell[MAX_CELLS] moves
    cdef int[MAX_CELLS] merits
    cdef Ratings r
    cdef int index, merit, kept = 0, most = 2 * ROOT_MOVES if root_depth else LIKELY_MOVES
    if not has(g, SEQUENCES_FORCE) or side_in(g, False).open_lines[1]:
        return safe_moves(g, cells)
    cdef WideSet plausible = plausible_moves(w, g, root_depth > 0)
    cdef int count = list_cells(&plausible, moves)
    if not count:
        count = legal_moves(g, moves)
    rate_cells(survey_of(w, g, False), &r)
    for index in range(count):
        merit = 16 * r.of[DEFENDER][moves[index]] + BLOCK_SHARE * r.of[ATTACKER][moves[index]]
        merit -= 4 * g.expanse.remoteness[moves[index]]
        if kept < most or merit > merits[kept - 1]:
            kept = min(kept + 1, most)
            insert_by_rank(cells, merits, kept - 1, moves[index], merit)
    return keep_sound_moves(w, g, root_depth, cells, kept) if root_depth > 1 else kept
