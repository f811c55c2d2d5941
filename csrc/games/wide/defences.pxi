# Which moves do not lose to a sequence of threats.
#
# If the opponent would win by one were we to pass, only a move in its zone can help. Each of those
# is tried. A sequence that beats one move mostly wins after a pass too, and then its zone also
# holds for the rest. What is left is costly to find again, so the table keeps it.
#
# Table payload:  a bit for each of 32 cells, clear if that move loses. Each is true by itself.

cdef enum:
    CELLS_PER_ENTRY = 32
    MANY_DEFENCES = 4  # a first look ends once more have held

# Nodes for finding a sequence: at a new position, after a pass, and after each defence.
cdef enum:
    ATTACKER_NODES = 950
    PASS_NODES = 1550
    DEFENCE_NODES = 7


cdef inline Key losing_moves_key(const Worker* w, const Wide* g, int part) noexcept nogil:
    cdef Identity identity = plain_identity(g)
    identity.rest = part
    return make_key(identity, w.team.game, ABOUT_LOSING_MOVES)


cdef bint recall_defences(const Worker* w, const Wide* g, WideSet* cells) noexcept nogil:
    """False unless the table has every part."""
    cdef uint64_t data
    cdef int part, parts = 1 + (g.expanse.cells - 1) // CELLS_PER_ENTRY
    for part in range(parts):
        prefetch(bucket_of(w.table, losing_moves_key(w, g, part)))
    for part in range(parts):
        data = probe(w.table, losing_moves_key(w, g, part))
        if not data:
            return False
        cells.words[part // 2] &= ~(<uint64_t><uint32_t>~data << CELLS_PER_ENTRY * (part % 2))
    return True


cdef void remember_defences(
    Worker* w, const Wide* g, const WideSet* cells, int64_t nodes
) noexcept nogil:
    cdef int part
    for part in range(1 + (g.expanse.cells - 1) // CELLS_PER_ENTRY):
        store(
            w.table, losing_moves_key(w, g, part),
            cells.words[part // 2] >> CELLS_PER_ENTRY * (part % 2), bit_length(nodes),
        )


cdef bint keep_to_zone(Worker* w, const Wide* g, int64_t nodes, WideSet* cells) noexcept nogil:
    """`cells` are safe moves. False if the opponent is not seen to threaten anything."""
    cdef WideSet zone
    if side_in(g, False).open_lines[1]:
        return True
    if not find_sequence(w, survey_of(w, g, False), NO_CELL, nodes, &zone):
        return False
    keep_within(cells, &zone)
    return True


cdef bint keep_to_stops(Worker* w, const Wide* g, WideSet* cells) noexcept nogil:
    """The opponent has no threat. If it has a fork, only a four or a stop can answer that."""
    cdef Survey* s = survey_of(w, g, False)
    cdef Forks forks = forks_of(s, ATTACKER)
    cdef int index
    if forks.cell == NO_CELL:
        return False
    cdef WideSet answers = cells_of_kind(s, DEFENDER, FOUR_CELLS)
    for index in range(forks.stop_count):
        add_cell(&answers, forks.stops[index])
    keep_within(cells, &answers)
    return True


cdef bint try_defences(
    Worker* w, const Wide* g, const Outlook* o, int most, WideSet* cells
) noexcept nogil:
    """Drops the moves that lose, the likeliest defences first. False if it has ended early, since
    more than `most` have held."""
    cdef Survey* s = survey_of(w, g, False)
    cdef bint may_pass = not side_in(g, False).open_lines[1], loses
    cdef PackedCell[MAX_CELLS + LIKELY_MOVES] moves
    cdef Undo undo
    cdef WideSet zone
    cdef Threats last = s.recent[0]
    cdef WideSet unlikely = cells[0]
    cdef int index
    for index in range(o.count):
        moves[index] = o.cells[index]
        drop_cell(&unlikely, moves[index])
    for index in range(o.count + list_cells(&unlikely, moves + o.count)):
        if not includes(cells, moves[index]):
            continue
        toggle(s, DEFENDER, moves[index], &undo)
        loses = find_sequence(w, s, moves[index], DEFENCE_NODES, NULL)
        take_back(s, DEFENDER, moves[index], &undo)
        if not loses:
            most -= 1
            if most < 0 or w.stopped:
                return False
            continue
        drop_cell(cells, moves[index])
        if may_pass and not are_same_threats(&last, &s.recent[0]):
            last = s.recent[0]
            if sequence_wins(w, s, &last, &zone):
                keep_within(cells, &zone)
    return True


cdef WideSet defences_in(
    Worker* w, const Wide* g, const Outlook* o, bint is_first_look
) noexcept nogil:
    """The safe moves, but for some that lose. Most positions get only a first look, since the move
    before them was too weak, and so that look is short."""
    cdef WideSet cells = wide_safe_set(g)
    cdef int64_t first_node = w.nodes
    cdef int most = MANY_DEFENCES if is_first_look else MAX_CELLS
    cdef bint is_done = not is_first_look
    if not is_first_look and recall_defences(w, g, &cells):
        return cells
    if keep_to_zone(w, g, PASS_NODES, &cells):
        is_done = try_defences(w, g, o, most, &cells)
    else:
        keep_to_stops(w, g, &cells)
    if is_done and not w.stopped:
        remember_defences(w, g, &cells, w.nodes - first_node)
    return cells
