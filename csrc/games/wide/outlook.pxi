# An outlook is a guess at a position's value, with its likeliest moves. Both the playing search and
# the proof search go by it, and it costs as much as a hundred nodes, so the table keeps it.
#
# Table payload of part 0:  16 bits value | 1 bit settled | 1 bit thorough | 9 bits first cell |
# 5 bits count of moves. Of each later part:  two moves, each 9 bits cell | 7 bits gap.

cdef enum:
    LIKELY_MOVES = 16
    OUTLOOK_PARTS = 1 + LIKELY_MOVES // 2
    GAP_UNIT = 32      # of merit
    WIDEST_GAP = 0x7F
    VALUE_SCALE = 0x7FFF
    COUNT_BITS = 5
    CELLS_PER_NODE = 2  # a run of the network counts as one node for so many

# Nodes for finding a sequence at a glance: the mover's, and the opponent's after a pass.
cdef enum:
    GLANCE_NODES = 24
    GLANCE_PASS_NODES = 14

# Where there is no network.
cdef enum:
    PLAIN_MERIT = 12  # for each unit of a move's rating
    WIDEST_RATING = 2000
    CLEAR_LEAD = 6

cdef struct Outlook:
    float value       # for the side to move, from -1 to 1
    bint is_settled   # by the rules or a sequence
    bint is_thorough  # sequences were looked for at length
    int count         # 0 if it is settled, and no move is better than another
    PackedCell cells[LIKELY_MOVES]  # the likeliest first
    uint8_t gaps[LIKELY_MOVES]      # from the first one's merit


cdef inline Key outlook_key(const Worker* w, const Wide* g, int part) noexcept nogil:
    cdef Identity identity = plain_identity(g)
    identity.rest = part
    return make_key(identity, w.team.game, ABOUT_OUTLOOK)


cdef bint recall_outlook(const Worker* w, const Wide* g, Outlook* o) noexcept nogil:
    """False unless the table has every part."""
    cdef int index, move
    for index in range(OUTLOOK_PARTS):
        prefetch(bucket_of(w.table, outlook_key(w, g, index)))
    cdef uint64_t data = probe(w.table, outlook_key(w, g, 0))
    if not data:
        return False
    o.value, o.count = <int16_t>(data >> 16) / <float>VALUE_SCALE, data % bit(COUNT_BITS)
    o.is_settled, o.is_thorough = data >> 15 & 1, data >> 14 & 1
    o.cells[0], o.gaps[0] = (data >> COUNT_BITS) % CELL_CODES, 0
    for index in range(1, o.count):
        data = probe(w.table, outlook_key(w, g, (index + 1) // 2)) if index % 2 else data >> 16
        if index % 2 and not data:
            return False
        move = <uint16_t>data
        o.cells[index], o.gaps[index] = move // (WIDEST_GAP + 1), move & WIDEST_GAP
    return True


cdef inline uint32_t packed_move(const Outlook* o, int index) noexcept nogil:
    """A reader may get parts of two outlooks, so even a spare place has a move that is safe."""
    index = min(index, o.count - 1)
    return o.cells[index] * (WIDEST_GAP + 1) + o.gaps[index]


cdef void remember_outlook(Worker* w, const Wide* g, const Outlook* o) noexcept nogil:
    cdef int part, worth = bit_length(g.expanse.cells // (CELLS_PER_NODE * OUTLOOK_PARTS))
    cdef uint32_t payload
    for part in range(1, 1 + o.count // 2):
        payload = packed_move(o, 2 * part) << 16 | packed_move(o, 2 * part - 1)
        store(w.table, outlook_key(w, g, part), payload, worth)
    payload = <uint32_t><int>(o.value * VALUE_SCALE) << 16 | o.is_settled << 15
    payload |= o.is_thorough << 14 | (o.cells[0] % CELL_CODES) << COUNT_BITS | o.count
    store(w.table, outlook_key(w, g, 0), payload, worth)


cdef void settle_outlook(Outlook* o, Value value, Cell cell) noexcept nogil:
    o.value, o.is_settled, o.count = value, True, cell != NO_CELL
    o.cells[0], o.gaps[0] = cell, 0


cdef void keep_likeliest(Outlook* o, const WideSet* cells, const int16_t* merits) noexcept nogil:
    cdef PackedCell[MAX_CELLS] moves
    cdef int[LIKELY_MOVES] ranks
    cdef int index
    o.count = 0
    for index in range(list_cells(cells, moves)):
        if o.count < LIKELY_MOVES or merits[moves[index]] > ranks[LIKELY_MOVES - 1]:
            o.count = min(o.count + 1, LIKELY_MOVES)
            insert_by_rank(o.cells, ranks, o.count - 1, moves[index], merits[moves[index]])
    for index in range(o.count):
        o.gaps[index] = min((ranks[0] - ranks[index]) // GAP_UNIT, WIDEST_GAP)


cdef float rate_plainly(const Wide* g, int16_t* merits) noexcept nogil:
    """In misere, whoever has fewer cells to shun is better off."""
    cdef int cell, lead = 0
    wide_rate_moves(g, NULL, 0, merits)
    for cell in range(g.expanse.cells):
        merits[cell] = PLAIN_MERIT * max(-WIDEST_RATING, min(merits[cell], WIDEST_RATING))
    if has(g, ONLY_LINES_LOSE):
        lead = count_cells(&side_in(g, False).threats) - count_cells(&side_in(g, True).threats)
    return lead / <float>(abs(lead) + CLEAR_LEAD)


cdef float rate_position(Worker* w, const Wide* g, int16_t* merits) noexcept nogil:
    """As run_network, for a game with one or without."""
    cdef int _node
    for _node in range(g.expanse.cells // CELLS_PER_NODE):
        must_stop(w)
    if not has(g, LINE_NETWORK):
        return rate_plainly(g, merits)
    cdef const LineNetwork* network = <const LineNetwork*>w.team.request.data.start
    return run_network(network, g, &w.surveyor.activations, merits)


cdef WideSet plausible_moves(Worker* w, const Wide* g) noexcept nogil:
    """The safe moves, but for those that lose to a fork, or to a sequence that is seen at once."""
    cdef PackedCell[MAX_CELLS] moves
    cdef WideSet cells
    cdef int index
    if not has(g, SEQUENCES_FORCE) or side_in(g, False).open_lines[1]:
        memset(&cells, 0, sizeof(cells))
        for index in range(safe_moves(g, moves)):
            add_cell(&cells, moves[index])
        return cells
    cells = wide_empty_cells(g)
    if not keep_to_stops(w, g, &cells):
        keep_to_zone(w, g, GLANCE_PASS_NODES, &cells)
    return cells


cdef bint sees_a_sequence(Worker* w, const Wide* g, int64_t nodes, Outlook* o) noexcept nogil:
    if not has(g, SEQUENCES_FORCE):
        return False
    cdef Survey* s = survey_of(w, g, True)
    if not find_sequence(w, s, NO_CELL, nodes, NULL):
        return False
    settle_outlook(o, WON, first_move_of(s, &s.recent[0]))
    return True


cdef void glance_at(Worker* w, const Wide* g, Outlook* o) noexcept nogil:
    """The game must be unfinished, with no winning move. If there is just one move to try, the
    value means nothing: it is that of the next position."""
    cdef int16_t[MAX_CELLS] merits
    cdef WideSet cells
    if recall_outlook(w, g, o):
        return
    o.is_settled = o.is_thorough = False
    if not sees_a_sequence(w, g, GLANCE_NODES, o):
        cells = plausible_moves(w, g)
        if count_cells(&cells) > 1:
            o.value = rate_position(w, g, merits)
            keep_likeliest(o, &cells, merits)
        elif count_cells(&cells):
            o.value, o.count, o.cells[0], o.gaps[0] = 0, 1, first_of(&cells), 0
        else:
            settle_outlook(o, LOST, NO_CELL)
    if not w.stopped:
        remember_outlook(w, g, o)


cdef bint are_all_within(const Outlook* o, const WideSet* cells) noexcept nogil:
    cdef int index
    for index in range(o.count):
        if not includes(cells, o.cells[index]):
            return False
    return True


cdef void look_thoroughly(Worker* w, const Wide* g, Outlook* o) noexcept nogil:
    """After a glance, take longer over the sequences of both sides."""
    cdef int16_t[MAX_CELLS] merits
    cdef WideSet cells
    if o.is_settled or o.is_thorough or not has(g, SEQUENCES_FORCE):
        return
    o.is_thorough = True
    if not sees_a_sequence(w, g, ATTACKER_NODES, o) and o.count > 1:
        cells = defences_in(w, g, o, False)
        if not count_cells(&cells):
            settle_outlook(o, LOST, o.cells[0])
        elif not are_all_within(o, &cells):
            rate_position(w, g, merits)
            keep_likeliest(o, &cells, merits)
    if not w.stopped:
        remember_outlook(w, g, o)
