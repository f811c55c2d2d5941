# The flat boards' cases of threats/attack.cases.

cdef struct FieldAttack:
    CellSet empty
    RunCounts attacker
    RunCounts defender
    RunSet spent
    const Field* field

cdef enum:
    FIELD_FORCED_COST = 100


cdef inline FieldAttack field_attack(const InRow* g) noexcept nogil:
    cdef FieldAttack a
    a.empty, a.spent, a.field = empty_cells(g), each_direction(0), g.field
    a.attacker, a.defender = count_runs_of(g.field, g.me), count_runs_of(g.field, g.you)
    return a


cdef inline void inrow_exchange(
    const FieldAttack* a, Cell cell, Cell reply, FieldAttack* after
) noexcept nogil:
    after.empty, after.field = a.empty ^ bit(cell) ^ bit(reply), a.field
    after.attacker = count_runs_of(a.field, a.attacker.marks | bit(cell))
    after.defender = count_runs_of(a.field, a.defender.marks | bit(reply))


cdef inline FieldAttack inrow_reversed_attack(const FieldAttack* a) noexcept nogil:
    cdef FieldAttack other
    other.empty, other.attacker, other.defender = a.empty, a.defender, a.attacker
    other.spent, other.field = each_direction(0), a.field
    return other


cdef inline FieldAttack inrow_attack_after(const FieldAttack* a, Cell cell) noexcept nogil:
    cdef FieldAttack other = inrow_reversed_attack(a)
    other.empty ^= bit(cell)
    other.defender = count_runs_of(a.field, a.attacker.marks | bit(cell))
    return other


cdef inline const Field* inrow_field_of(const FieldAttack* a) noexcept nogil:
    return a.field


cdef inline int inrow_open_lines(const FieldAttack* a) noexcept nogil:
    return count_runs(a.field.runs & ~a.defender.one)


cdef inline int inrow_near_lines(const FieldAttack* a) noexcept nogil:
    return count_runs(a.attacker.near & ~a.defender.one)


cdef CellSet undominated(const Field* field, RunSet live, CellSet cells) noexcept nogil:
    """A cell is no better than one that lies on all its open lines: whoever takes that one
    instead can play on as if the two had changed places. Such lines must all run one way."""
    cdef RunSet reach = cells_along(field, live), lines
    cdef CellSet a = along(reach, 0), b = along(reach, 1), c = along(reach, 2), d = along(reach, 3)
    cdef CellSet shared, rest = cells & (a | b | c | d) & ~(a & b | c & d | (a | b) & (c | d))
    cells &= a | b | c | d
    while rest:
        lines, shared = live & field.through[lowest_bit(rest)], cells ^ (rest & -rest)
        while inrow_any_line(lines):
            shared &= inrow_take_line(&lines, field)
        if shared:
            cells ^= rest & -rest
        rest &= rest - 1
    return cells


cdef inline CellSet inrow_live_cells(const FieldAttack* a, CellSet cells) noexcept nogil:
    return undominated(a.field, a.field.runs & ~(a.attacker.one & a.defender.one), cells)


cdef inline int inrow_strength(const FieldAttack* a) noexcept nogil:
    return run_worth(&a.attacker, &a.defender, a.field.runs)


cdef inline int inrow_proving_lead(const FieldAttack* a) noexcept nogil:
    return 5 * open_lines(a) + 25 * near_lines(a) + 40 * nearer_lines(a) - 300


cdef inline float inrow_forced_cost(const FieldAttack* a) noexcept nogil:
    return FIELD_FORCED_COST


cdef inline bint inrow_any_line(RunSet lines) noexcept nogil:
    return any_direction(lines) != 0


cdef inline int inrow_count_of(RunSet lines) noexcept nogil:
    return count_runs(lines)


cdef inline void inrow_keep_through(RunSet* lines, Cell cell, const Field* field) noexcept nogil:
    lines[0] &= field.through[cell]


cdef inline CellSet inrow_take_line(RunSet* lines, const Field* field) noexcept nogil:
    cdef unsigned int line = first_run(lines[0])
    lines[0] ^= one_run(line)
    return field.shapes[line // <unsigned int>SET_CELLS] << (line % <unsigned int>SET_CELLS)


cdef inline CellSet inrow_cells_of(RunSet lines, const Field* field) noexcept nogil:
    return any_direction(cells_along(field, lines))
