# A position as the threat search sees it: both players' counts on every line. The search is written
# once, for qubic and for flat boards, and attack.cases lists all that differs between them. Where
# it leaves a variable's type to Cython, that is the family's set of lines.

ctypedef fused Threatening:
    Qubic
    InRow

ctypedef fused Attack:
    QubicAttack
    FieldAttack

ctypedef fused Lines:
    LineSet
    RunSet

cdef enum:
    NO_MARK = SET_CELLS  # a cell that no line passes through

include "cases/attack.pxi"


cdef inline int nearer_lines(const Attack* a) noexcept nogil:
    """How many open lines the attacker lacks two marks for, or fewer."""
    return count_of(a.attacker.two & ~a.defender.one)


cdef inline CellSet cells_through(Lines lines, Cell cell, const Field* field) noexcept nogil:
    """The cells of those `lines` that pass through `cell`."""
    keep_through(&lines, cell, field)
    return cells_of(lines, field)


cdef inline CellSet threats_made(const Attack* a, Cell cell) noexcept nogil:
    """Where the attacker, who has no threat, would threaten to win after playing `cell`."""
    cdef CellSet reached = cells_through(a.attacker.two & ~a.defender.one, cell, field_of(a))
    return reached & a.empty & ~bit(cell)


cdef inline CellSet useful_cells(const Attack* a, CellSet cells) noexcept nogil:
    """A mark never hurts its owner, so a cell on no open line is no better than any other."""
    cdef CellSet live = live_cells(a, cells)
    return live if live else cells
