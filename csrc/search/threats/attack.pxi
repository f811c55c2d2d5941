# A position as the threat search sees it: both players' counts on every line. The search is written
# once, for qubic and for flat boards, and all that differs between them is here. Where it leaves a
# variable's type to Cython, that is the family's set of lines.

cdef struct QubicAttack:
    uint64_t empty
    LineCounts attacker
    LineCounts defender
    LineSet spent  # the lines that may no longer begin a chain

cdef struct FieldAttack:
    uint64_t empty
    RunCounts attacker
    RunCounts defender
    RunSet spent
    const Field* field

ctypedef fused Attack:
    QubicAttack
    FieldAttack

ctypedef fused Lines:
    LineSet
    RunSet

cdef enum:
    NO_MARK = 64  # a cell that no line passes through


cdef inline QubicAttack qubic_attack(const Qubic* g) noexcept nogil:
    return QubicAttack(~(g.me | g.you), count_lines(g.me), count_lines(g.you), 0)


cdef inline FieldAttack field_attack(const InRow* g) noexcept nogil:
    cdef FieldAttack a
    a.empty, a.spent, a.field = empty_cells(g), each_direction(0), g.field
    a.attacker, a.defender = count_runs_of(g.field, g.me), count_runs_of(g.field, g.you)
    return a


# These fill in each field once. To copy a struct that was just written, and then change it, stalls.

cdef inline void exchange(const Attack* a, int cell, int reply, Attack* after) noexcept nogil:
    """All but `spent`, once the attacker has played `cell` and the defender `reply`."""
    after.empty = a.empty ^ bit(cell) ^ bit(reply)
    if Attack is QubicAttack:
        after.attacker, after.defender = with_mark(a.attacker, cell), with_mark(a.defender, reply)
    else:
        after.field = a.field
        after.attacker = count_runs_of(a.field, a.attacker.marks | bit(cell))
        after.defender = count_runs_of(a.field, a.defender.marks | bit(reply))


cdef inline Attack reversed_attack(const Attack* a) noexcept nogil:
    cdef Attack other
    other.empty, other.attacker, other.defender = a.empty, a.defender, a.attacker
    if Attack is QubicAttack:
        other.spent = 0
    else:
        other.spent, other.field = each_direction(0), a.field
    return other


cdef inline Attack attack_after(const Attack* a, int cell) noexcept nogil:
    """The other side's attack, once this attacker has played `cell`."""
    cdef Attack other = reversed_attack(a)
    other.empty ^= bit(cell)
    if Attack is QubicAttack:
        other.defender = with_mark(a.attacker, cell)
    else:
        other.defender = count_runs_of(a.field, a.attacker.marks | bit(cell))
    return other


cdef inline bint any_line(Lines lines) noexcept nogil:
    if Lines is LineSet:
        return lines != 0
    else:
        return any_direction(lines) != 0


cdef inline int count_of(Lines lines) noexcept nogil:
    if Lines is LineSet:
        return popcount128(lines)
    else:
        return count_runs(lines)


cdef inline uint64_t take_line(Lines* lines, const Field* field) noexcept nogil:
    """Remove the first, and give its cells."""
    cdef int line
    if Lines is LineSet:
        line = lowest_bit128(lines[0])
        lines[0] &= lines[0] - 1
        return QUBIC_GRID.lines[line]
    else:
        line = first_run(lines[0])
        lines[0] ^= one_run(line)
        return field.shapes[line >> 6] << (line & 63)


cdef inline uint64_t cells_of(Lines lines, const Field* field) noexcept nogil:
    cdef uint64_t cells = 0
    if Lines is LineSet:
        while lines:
            cells |= take_line(&lines, field)
        return cells
    else:
        return any_direction(cells_along(field, lines))


cdef inline const Field* field_of(const Attack* a) noexcept nogil:
    if Attack is QubicAttack:
        return NULL
    else:
        return a.field


cdef inline int open_lines(const Attack* a) noexcept nogil:
    """How many lines the defender has not blocked."""
    if Attack is QubicAttack:
        return popcount128(lines_without(&a.defender))
    else:
        return count_runs(a.field.runs & ~a.defender.one)


cdef inline int near_lines(const Attack* a) noexcept nogil:
    """How many of those the attacker lacks three marks for, or fewer."""
    if Attack is QubicAttack:
        return popcount128(a.attacker.one & ~a.defender.one)
    else:
        return count_runs(a.attacker.near & ~a.defender.one)


cdef inline int nearer_lines(const Attack* a) noexcept nogil:
    """And two or fewer."""
    return count_of(a.attacker.two & ~a.defender.one)


cdef inline uint64_t threats_made(const Attack* a, int cell) noexcept nogil:
    """Where the attacker, who has no threat, would threaten to win after playing `cell`."""
    cdef uint64_t rest = a.empty & ~bit(cell)
    if Attack is QubicAttack:
        return rest & cells_of(a.attacker.two & ~a.defender.one & LINES_THROUGH[cell], NULL)
    else:
        return rest & cells_of(a.attacker.two & ~a.defender.one & a.field.through[cell], a.field)


cdef inline uint64_t useful_cells(const Attack* a, uint64_t cells) noexcept nogil:
    """A mark never hurts its owner, so a cell on no open line is no better than any other."""
    cdef uint64_t live
    if Attack is QubicAttack:
        if popcount(a.empty) > 32:
            return cells
        live = cells & cells_of(lines_without(&a.attacker) | lines_without(&a.defender), NULL)
    else:
        live = undominated(a.field, a.field.runs & ~(a.attacker.one & a.defender.one), cells)
    return live if live else cells


cdef uint64_t undominated(const Field* field, RunSet live, uint64_t cells) noexcept nogil:
    """Nor is a cell better than one that lies on all its open lines: whoever takes that one instead
    can play on as if the two had changed places. Such lines must all run one way."""
    cdef RunSet reach = cells_along(field, live), lines
    cdef uint64_t a = along(reach, 0), b = along(reach, 1), c = along(reach, 2), d = along(reach, 3)
    cdef uint64_t shared, rest = cells & (a | b | c | d) & ~(a & b | c & d | (a | b) & (c | d))
    cells &= a | b | c | d
    while rest:
        lines, shared = live & field.through[lowest_bit(rest)], cells ^ rest & -rest
        while any_line(lines):
            shared &= take_line(&lines, field)
        if shared:
            cells ^= rest & -rest
        rest &= rest - 1
    return cells
