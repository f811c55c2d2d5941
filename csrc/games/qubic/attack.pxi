# Qubic's cases of threats/attack.cases.

cdef struct QubicAttack:
    CellSet empty
    LineCounts attacker
    LineCounts defender
    LineSet spent  # the lines that may no longer begin a chain


cdef inline QubicAttack qubic_attack(const Qubic* g) noexcept nogil:
    return QubicAttack(~(g.me | g.you), count_lines(g.me), count_lines(g.you), 0)


cdef inline void qubic_exchange(
    const QubicAttack* a, Cell cell, Cell reply, QubicAttack* after
) noexcept nogil:
    after.empty = a.empty ^ bit(cell) ^ bit(reply)
    after.attacker, after.defender = with_mark(a.attacker, cell), with_mark(a.defender, reply)


cdef inline QubicAttack qubic_reversed_attack(const QubicAttack* a) noexcept nogil:
    return QubicAttack(a.empty, a.defender, a.attacker, 0)


cdef inline QubicAttack qubic_attack_after(const QubicAttack* a, Cell cell) noexcept nogil:
    return QubicAttack(a.empty ^ bit(cell), a.defender, with_mark(a.attacker, cell), 0)


cdef inline const Field* qubic_field_of(const QubicAttack* a) noexcept nogil:
    return NULL


cdef inline int qubic_open_lines(const QubicAttack* a) noexcept nogil:
    return popcount128(lines_without(&a.defender))


cdef inline int qubic_near_lines(const QubicAttack* a) noexcept nogil:
    return popcount128(a.attacker.one & ~a.defender.one)


cdef inline CellSet qubic_live_cells(const QubicAttack* a, CellSet cells) noexcept nogil:
    if popcount(a.empty) > QUBIC_CELLS // 2:  # hardly any is dead yet
        return cells
    return cells & cells_of(lines_without(&a.attacker) | lines_without(&a.defender), NULL)


cdef inline int qubic_strength(const QubicAttack* a) noexcept nogil:
    return 10 * near_lines(a) + 16 * nearer_lines(a)


cdef inline int qubic_proving_lead(const QubicAttack* a) noexcept nogil:
    return 17 * near_lines(a) + 70 * nearer_lines(a) - 400


cdef inline float qubic_forced_cost(const QubicAttack* a) noexcept nogil:
    return 30


cdef inline bint qubic_any_line(LineSet lines) noexcept nogil:
    return lines != 0


cdef inline int qubic_count_of(LineSet lines) noexcept nogil:
    return popcount128(lines)


cdef inline void qubic_keep_through(LineSet* lines, Cell cell, const Field* field) noexcept nogil:
    lines[0] &= LINES_THROUGH[cell]


cdef inline CellSet qubic_take_line(LineSet* lines, const Field* field) noexcept nogil:
    cdef int line = lowest_bit128(lines[0])
    lines[0] &= lines[0] - 1
    return QUBIC_GRID.lines[line]


cdef inline CellSet qubic_cells_of(LineSet lines, const Field* field) noexcept nogil:
    cdef CellSet cells = 0
    while lines:
        cells |= qubic_take_line(&lines, field)
    return cells
