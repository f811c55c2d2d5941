# Qubic's threat search: can the attacker win by making three in a line at every move?
#
# A sequence that it finds is a proof, since each reply is forced. A failure proves nothing, so the
# search may skip whatever seldom wins, and the proof search covers the rest. It keeps to chains,
# in which each threat uses the mark before it, and allows a few chains in one sequence.

cdef struct Attack:
    uint64_t empty
    LineCounts attacker
    LineCounts defender

cdef struct Sequence:
    int first_cell
    # The relevance zone: an extra defender's mark outside it would leave the sequence intact. It
    # holds the lines that the attacker uses, and every line that such a mark would bring to three
    # unless the attacker's next move blocks it anyway.
    uint64_t zone


cdef inline bint extend_threats(
    Worker* w, const Attack* a, LineSet lines, uint64_t allowed, LineSet openers, int chains,
    Sequence* found,
) noexcept nogil:
    """Try each `allowed` cell of `lines` as the next threat."""
    cdef Attack after
    cdef uint64_t pair, cells, counter
    cdef int line, cell, reply
    while lines:
        line = lowest_bit128(lines)
        lines &= lines - 1
        # Independent chains commute, so they are tried in one order only.
        openers &= ~(<LineSet>1 << line)
        pair = QUBIC_GRID.lines[line] & a.empty
        cells = pair & allowed
        while cells:
            cell = lowest_bit(cells)
            cells &= cells - 1
            reply = lowest_bit(pair ^ bit(cell))
            after.empty = a.empty ^ pair
            after.defender = with_mark(a.defender, reply)
            after.attacker = with_mark(a.attacker, cell)
            # A threat that makes no new two seldom leads anywhere, unless it is a forced block.
            if not (after.attacker.two & ~after.defender.one & LINES_THROUGH[cell]):
                if allowed == a.empty and chains < 2:
                    continue
            # The block may itself make three, which the attacker must then answer.
            counter = after.empty & cells_of(
                a.defender.two & LINES_THROUGH[reply] & ~after.attacker.one
            )
            if counter & (counter - 1):
                continue
            if find_threats(w, &after, counter, LINES_THROUGH[cell], openers, chains, found):
                found.first_cell = cell
                found.zone |= pair | cells_of(a.defender.two & ~after.attacker.one)
                return True
    return False


cdef bint find_threats(
    Worker* w, const Attack* a, uint64_t must, LineSet recent, LineSet openers, int chains,
    Sequence* found,
) noexcept nogil:
    """The attacker is to move and has no three. `must` is the one cell, if any, that the defender
    threatens to win on. `recent` are the lines through the attacker's last mark, and `openers`
    those that may begin one of `chains` further chains."""
    cdef LineSet twos = a.attacker.two & ~a.defender.one, lines = twos
    cdef uint64_t line, once = 0, forks = 0, allowed = must if must else a.empty
    if must_stop(w):
        return False
    while lines:
        line = QUBIC_GRID.lines[lowest_bit128(lines)]
        forks |= once & line
        once |= line
        lines &= lines - 1
    if forks & allowed:
        found.first_cell = lowest_bit(forks & allowed)
        lines = LINES_THROUGH[found.first_cell]
        found.zone = cells_of(twos & lines | a.defender.two & ~a.attacker.one & ~lines)
        return True
    if must:
        return extend_threats(
            w, a, twos & LINES_THROUGH[lowest_bit(must)], must, openers, chains, found
        )
    return extend_threats(w, a, twos & recent, allowed, openers, chains, found) or (
        chains > 0
        and extend_threats(w, a, twos & openers & ~recent, allowed, openers, chains - 1, found)
    )


cdef bint wins_by_threats(
    Worker* w, const Attack* a, uint64_t must, int chains, Sequence* found
) noexcept nogil:
    """Sequences of fewer chains come first: they are quicker to find and have smaller zones."""
    cdef int allowed
    if must & (must - 1):
        return False
    for allowed in range(1, chains + 1):
        if find_threats(w, a, must, 0, ~<LineSet>0, allowed, found):
            return True
    return False


cdef inline Attack attack_of(uint64_t attacker, uint64_t defender) noexcept nogil:
    return Attack(~(attacker | defender), count_lines(attacker), count_lines(defender))


cdef inline Attack reversed_attack(const Attack* a) noexcept nogil:
    return Attack(a.empty, a.defender, a.attacker)


cdef inline Attack attack_after(const Attack* a, int cell) noexcept nogil:
    """The other side's attack, once this attacker has played `cell`."""
    return Attack(a.empty ^ bit(cell), a.defender, with_mark(a.attacker, cell))


cdef inline uint64_t threats_made(const Attack* a, int cell) noexcept nogil:
    """Where the attacker, who has no three, would threaten to win after playing `cell`."""
    return cells_of(a.attacker.two & ~a.defender.one & LINES_THROUGH[cell]) & a.empty & ~bit(cell)
