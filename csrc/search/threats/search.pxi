# The threat search: can the attacker win by threatening to make a line at every move?
#
# A sequence that it finds is a proof, since each reply is forced. A failure proves nothing, so the
# search may skip whatever seldom wins, and the proof search covers the rest. It keeps to chains,
# in which each threat uses the mark before it, and allows a few chains in one sequence. A "two" is
# an open line that lacks two marks, so that one more makes a threat.

cdef struct Sequence:
    Cell first_cell
    # The relevance zone: an extra defender's mark outside it would leave the sequence intact. It
    # holds the lines that the attacker uses, and every line where such a mark would make a threat,
    # unless the attacker's next move blocks it anyway.
    CellSet zone


@cython.infer_types(True)
cdef inline bint extend_threats(
    Worker* w, const Attack* a, Cell mark, bint opening, CellSet allowed, int chains,
    Sequence* found,
) noexcept nogil:
    """Try as the next threat each `allowed` cell of the twos through `mark`, or if `opening` a new
    chain, of the other twos."""
    cdef const Field* field = field_of(a)
    cdef Attack after
    cdef CellSet pair, cells, counter
    cdef Cell cell, reply
    twos = chained = a.attacker.two & ~a.defender.one
    keep_through(&chained, mark, field)
    lines = (twos ^ chained) & ~a.spent if opening else chained
    untried = lines
    while any_line(untried):
        pair = take_line(&untried, field) & a.empty
        cells = pair & allowed
        while cells:
            cell = lowest_bit(cells)
            cells &= cells - 1
            reply = lowest_bit(pair ^ bit(cell))
            exchange(a, cell, reply, &after)
            # A threat that makes no new two seldom leads anywhere, unless it is a forced block.
            new_twos = after.attacker.two & ~after.defender.one
            keep_through(&new_twos, cell, field)
            if not any_line(new_twos) and allowed == a.empty and chains < 2:
                continue
            # The block may itself be a threat, which the attacker must then answer.
            counters = a.defender.two & ~after.attacker.one
            counter = after.empty & cells_through(counters, reply, field)
            if counter & (counter - 1):
                continue
            # Independent chains commute, so they are tried in one order only.
            after.spent = a.spent | (lines ^ untried)
            if find_threats(w, &after, counter, cell, chains, found):
                found.first_cell = cell
                found.zone |= pair | cells_of(counters, field)
                return True
    return False


@cython.infer_types(True)
cdef bint find_threats(
    Worker* w, const Attack* a, CellSet must, Cell last_mark, int chains, Sequence* found
) noexcept nogil:
    """The attacker is to move and has no threat. `must` is the one cell, if any, that the defender
    threatens to win on. The sequence may begin `chains` further chains."""
    cdef CellSet line, once = 0, forks = 0, allowed = must if must else a.empty
    ensure(not must & (must - 1))
    ensure(not must & ~a.empty)
    if must_stop(w):
        return False
    twos = lines = a.attacker.two & ~a.defender.one
    while any_line(lines):
        line = take_line(&lines, field_of(a))
        forks |= once & line
        once |= line
    if forks & allowed:
        found.first_cell = lowest_bit(forks & allowed)
        counters = blocked = a.defender.two & ~a.attacker.one
        keep_through(&blocked, found.first_cell, field_of(a))
        keep_through(&twos, found.first_cell, field_of(a))
        found.zone = cells_of(twos | (counters ^ blocked), field_of(a))
        return True
    if must:
        return extend_threats(w, a, lowest_bit(must), False, must, chains, found)
    return extend_threats(w, a, last_mark, False, allowed, chains, found) or (
        chains > 0 and extend_threats(w, a, last_mark, True, allowed, chains - 1, found)
    )


cdef bint wins_by_threats(
    Worker* w, const Attack* a, CellSet must, int chains, Sequence* found
) noexcept nogil:
    """Sequences of fewer chains come first: they are quicker to find and have smaller zones."""
    cdef int allowed
    if must & (must - 1):
        return False
    for allowed in range(1, chains + 1):
        if find_threats(w, a, must, NO_MARK, allowed, found):
            return True
    return False
