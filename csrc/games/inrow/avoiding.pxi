# Misere: showing without a search that one side, the avoider, need never complete a line.
# `hopes` are its open lines, as in the game of blocking. Either side may be the one to move.

cdef enum:
    WHOLE_LINE = 1 << LONGEST_SIDE  # the weight of a line that lacks nothing
    SPARED_TRIES = 6                # the heaviest cells are tried as the one to leave
    NEAR_SHORTFALL = 3              # after a worse try, no other is likely to give a pairing


cdef inline bint avoids_by_weight(const Hopes* hopes, bint moves_last) noexcept nogil:
    """Lu's criterion, where a line weighs half for each mark that it lacks. The avoider takes the
    lightest cell, and any reply removes as much weight as that added. A last move, which has no
    reply, at most doubles the weight."""
    cdef int index, total = 0
    for index in range(hopes.count):
        total += WHOLE_LINE >> popcount(hopes.lacking[index])
    return total << moves_last < WHOLE_LINE


cdef inline int shortfall_without(const Hopes* hopes, CellSet cells) noexcept nogil:
    cdef Hopes rest
    cdef Matching matching
    advance_hopes(hopes, 0, cells, &rest)
    match_cells(&rest, &matching)
    return matching.shortfall


cdef bint avoids_by_pairs(const Hopes* hopes, CellSet barred, bint moves_last) noexcept nogil:
    """With a pair on every line, and the other cells in any twos, it takes just one cell of each:
    the partner of the opponent's move, or else one of a new pair. An opponent who moves last can
    also be left any one cell, whose lines then need no pair."""
    cdef int[SET_CELLS] weights
    cdef int shortfall, _try
    cdef Cell spared
    if popcount(barred) > (not moves_last):
        return False
    if barred or moves_last:
        return not shortfall_without(hopes, barred)
    cdef CellSet cells = cells_in(hopes)
    weigh_cells(hopes, weights)
    for _try in range(min(SPARED_TRIES, popcount(cells))):
        spared = heaviest(cells, weights)
        cells ^= bit(spared)
        shortfall = shortfall_without(hopes, bit(spared))
        if shortfall == 0 or shortfall > NEAR_SHORTFALL:
            return shortfall == 0
    return False
