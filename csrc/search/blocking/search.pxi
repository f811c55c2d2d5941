# Solves the game of blocking, depth first. "Held" is proven; "broken" only ends the attempt, so a
# search that is stopped answers that, and stores nothing. Several ideas are from Hsu and others,
# "On solving the 7,7,5-game and the 8,8,5-game".
#
# Each answer comes with a zone. If held, the attacker could have every cell outside it as well. If
# broken, the defender could.
#
# Table payload:  1 if held

cdef struct Blocker:
    Worker* worker
    const Field* field  # for its symmetries; or NULL
    int64_t last_node  # where this attempt's own budget ends
    bint sharing       # other workers are at the same task

# How the defender's moves are ranked. The numbers gave the fewest nodes on boards with K = 5.
cdef enum:
    MATCHED_MOVES = 8  # the heaviest are ranked again, by how near they come to a pairing
    PER_SHORTFALL = 10000
    PER_SCARCE_CELL = 1000
    SYMMETRIC_PLIES = 3

cdef int WEIGHT_BY_LACKING[LONGEST_SIDE + 1]


cdef void build_blocking_tables() noexcept nogil:
    cdef int lacking
    WEIGHT_BY_LACKING[0] = 1 << 16
    for lacking in range(LONGEST_SIDE):
        WEIGHT_BY_LACKING[lacking + 1] = WEIGHT_BY_LACKING[lacking] * 10 // 17


cdef inline bint has_stopped(const Blocker* b) noexcept nogil:
    return b.worker.stopped or b.worker.nodes >= b.last_node


cdef void weigh_cells(const Hopes* hopes, int* weights) noexcept nogil:
    """Where a line overlaps the one before it, one block often stops both, so it counts less."""
    cdef CellSet cells, overlap = 0
    cdef int index, weight, discount, previous = 0
    memset(weights, 0, SET_CELLS * sizeof(int))
    for index in range(hopes.count):
        cells = hopes.lacking[index]
        weight = WEIGHT_BY_LACKING[popcount(cells)]
        discount = min(weight, previous) // 4
        if not index or hopes.rays[index] != hopes.rays[index - 1]:
            overlap = 0
        while cells:
            weights[lowest_bit(cells)] += weight - discount * ((overlap & cells & -cells) != 0)
            cells &= cells - 1
        overlap, previous = hopes.lacking[index], weight


cdef inline Cell heaviest(CellSet cells, const int* weights) noexcept nogil:
    cdef int best = lowest_bit(cells)
    while cells:
        if weights[lowest_bit(cells)] > weights[best]:
            best = lowest_bit(cells)
        cells &= cells - 1
    return best


cdef CellSet urgent_cells(const Hopes* hopes, CellSet* zone) noexcept nogil:
    """Where the defender must play, or else lose to the lines in `zone`: to one that lacks a cell,
    or to two that lack two, of which they share one. All cells, if there are no such lines."""
    cdef CellSet line, once = 0, forks = 0, urgent = ~<uint64_t>0
    cdef int index, other
    zone[0] = 0
    for index in range(hopes.count):
        line = hopes.lacking[index]
        if popcount(line) <= 1:
            urgent, zone[0] = urgent & line, zone[0] | line
        elif popcount(line) == 2:
            if once & line:
                for other in range(index):
                    forks = hopes.lacking[other] | line
                    if popcount(hopes.lacking[other]) == 2 and popcount(forks) == 3:
                        urgent, zone[0] = urgent & forks, zone[0] | forks
            once |= line
    return urgent


cdef Cell find_block(Blocker* b, const Hopes* hopes, Plies ply, CellSet* zone) noexcept nogil:
    """A move with which the defender holds, or NO_CELL. There must be a line."""
    cdef Hopes after
    cdef Matching matching
    cdef int[SET_CELLS] weights
    cdef CellSet reply_zone, cells = cells_in(hopes) & urgent_cells(hopes, zone), rest = cells
    cdef Cell cell
    cdef int _rank, matched = min(MATCHED_MOVES, popcount(cells))
    ensure(hopes.count > 0)
    if matched == 1:  # there is nothing to rank
        matched = 0
    weigh_cells(hopes, weights)
    for _rank in range(matched):
        if must_stop(b.worker):
            return NO_CELL
        cell = heaviest(rest, weights)
        rest ^= bit(cell)
        advance_hopes(hopes, 0, bit(cell), &after)
        match_cells(&after, &matching)
        if not matching.shortfall:
            zone[0] = matching.taken | bit(cell)
            return cell
        weights[cell] += PER_SHORTFALL * (2 * MAX_LINES - matching.shortfall)
        weights[cell] -= PER_SCARCE_CELL * popcount(matching.scarce)
    while cells and not has_stopped(b):
        cell = heaviest(cells, weights)
        advance_hopes(hopes, 0, bit(cell), &after)
        if is_blocked(b, &after, ply + 1, &reply_zone):
            zone[0] = reply_zone | bit(cell)
            return cell
        # The attack that beats this move beats every move outside its zone.
        zone[0] |= reply_zone
        cells &= reply_zone & ~bit(cell)
    return NO_CELL


cdef CellSet attacking_moves(
    const Blocker* b, const Hopes* hopes, const CellSet* companions, Plies ply
) noexcept nogil:
    cdef CellSet line, rest, once = 0, twice = 0, cells = cells_in(hopes)
    cdef int index, symmetry
    for index in range(hopes.count):
        once, twice = once | hopes.lacking[index], twice | (once & hopes.lacking[index])
    # A threat that draws the defender to a cell on no other line is a mark for nothing.
    for index in range(hopes.count):
        line = hopes.lacking[index]
        if popcount(line) == 2 and popcount(line & twice) == 1:
            return line & twice
    if ply >= SYMMETRIC_PLIES or not b.field:
        return strongest_cells(cells, companions)
    for symmetry in range(1, b.field.symmetries):
        rest = cells if keeps_hopes(b.field, symmetry, hopes) else 0
        while rest:
            if b.field.images[symmetry][lowest_bit(rest)] < lowest_bit(rest):
                cells ^= rest & -rest
            rest &= rest - 1
    return strongest_cells(cells, companions)


cdef bint blocks_every_move(
    Blocker* b, const Hopes* hopes, CellSet cells, Key key, Plies ply, CellSet* zone
) noexcept nogil:
    cdef Worker* w = b.worker
    cdef Hopes after
    cdef int[SET_CELLS] weights
    cdef CellSet deferred = 0
    cdef Cell cell, block
    cdef Key move = key
    weigh_cells(hopes, weights)
    while cells:
        cell = heaviest(cells & ~deferred if cells & ~deferred else cells, weights)
        move.check = key.check + cell
        if b.sharing:
            if not deferred & bit(cell) and others_at(w, ply, move):
                deferred |= bit(cell)
                continue
            enter(w, ply, move)
        advance_hopes(hopes, bit(cell), 0, &after)
        block = find_block(b, &after, ply, zone)
        if b.sharing:
            leave(w, ply)
        if block == NO_CELL:
            zone[0] |= bit(cell)
            return False
        # The same answer holds against every move outside its zone.
        cells &= zone[0] & ~bit(cell)
    return True


cdef bint is_blocked(Blocker* b, Hopes* hopes, Plies ply, CellSet* zone) noexcept nogil:
    """Whether the defender holds, with the attacker to move. It may simplify `hopes`."""
    cdef Worker* w = b.worker
    cdef CellSet[SET_CELLS] companions
    cdef Pairs pairs
    cdef Matching matching
    cdef Hopes core
    cdef CellSet paired = 0, moves
    cdef uint64_t data
    cdef int64_t first_node = w.nodes
    cdef bint held = False
    zone[0] = 0
    if must_stop(w) or ~urgent_cells(hopes, zone):
        return False
    while find_twins(hopes, companions, &pairs):
        paired |= pairs.cells
        commit_pairs(hopes, &pairs, hopes)
    match_cells(hopes, &matching)
    if not matching.shortfall:
        zone[0] = paired | matching.taken
        return True
    cdef Key key = make_key(hopes_identity(hopes), w.team.game, ABOUT_BLOCKING)
    data = probe(w.table, key)
    if data:
        zone[0] = paired | cells_in(hopes)
        return data & 1
    # The defender can mostly afford to settle the outskirts by pairs, and then fewer moves matter.
    pair_the_outskirts(hopes, &matching, &pairs)
    if pairs.cells:
        commit_pairs(hopes, &pairs, &core)
        held = is_blocked(b, &core, ply, zone)
        zone[0] |= pairs.cells
    if not held and not has_stopped(b):
        moves = attacking_moves(b, hopes, companions, ply)
        held = blocks_every_move(b, hopes, moves, key, ply, zone)
        if held:
            zone[0] = cells_in(hopes)
    if held or not has_stopped(b):
        store(w.table, key, held, bit_length(w.nodes - first_node))
    zone[0] |= paired
    return held


cdef bint blocks_within(Worker* w, Hopes hopes, int64_t nodes) noexcept nogil:
    """Whether so many nodes show that the attacker, who is to move, can be blocked."""
    cdef Blocker b = Blocker(w, NULL, w.nodes + nodes, False)
    cdef CellSet zone
    return is_blocked(&b, &hopes, SYMMETRIC_PLIES, &zone)


cdef bint block_root(
    Worker* w, const Field* field, Hopes* hopes, bint mover_attacks, Cell* cell
) noexcept nogil:
    """Whether the defender holds. If it is to move, `cell` is how, or NO_CELL if any move does."""
    cdef Blocker b = Blocker(w, field, INT64_MAX, w.team.active > 1)
    cdef CellSet zone
    cell[0] = NO_CELL
    if mover_attacks or not hopes.count:
        return is_blocked(&b, hopes, 0, &zone)
    cell[0] = find_block(&b, hopes, 0, &zone)
    return cell[0] != NO_CELL
