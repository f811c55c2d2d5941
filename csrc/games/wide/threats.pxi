# Tests a sequence of fours and threes against every defence. Only this makes one a proof.
#
# A four has one answer. A three has up to three that stop it, and the defender is given them all at
# once, as in Allis's threat-space search: if the attacker wins even so, it wins against each. But
# the defender may first play a four of its own, so each of those is followed up. Any other move
# loses to the fork. docs/proofs.md gives the checker the same rules.
#
# The test can also gather the sequence's relevance zone. One more defender's mark outside the zone
# would change none of its steps. So it holds each cell that a step uses, and each cell that would
# give the defender a threat, or a four at a time when the attacker has only a three.

cdef enum:
    REPLAY_STEPS = 128  # the defender's fours can come in any order, so there must be a limit

cdef struct Replay:
    Worker* worker
    Survey* survey
    const Threats* threats
    int steps_left
    WideSet* zone  # or NULL


cdef inline void widen_zone(Replay* r, int side, int kind) noexcept nogil:
    if r.zone:
        add_cells_of(r.survey, side, kind, r.zone)


cdef inline bint are_same_threats(const Threats* a, const Threats* b) noexcept nogil:
    return a.length == b.length and not memcmp(a.cells, b.cells, a.length * sizeof(PackedCell))


cdef bint wins_despite(Replay* r, const PackedCell* given, int count) noexcept nogil:
    """Whether the attacker wins, once the defender has all these cells."""
    cdef Survey* s = r.survey
    cdef WideSet winning
    cdef Undo undo
    if not count:
        return attack_wins(r)
    if rays_with(s, DEFENDER, WINNING_CELLS):
        winning = cells_of_kind(s, DEFENDER, WINNING_CELLS)
        if includes(&winning, given[0]):
            return False
    toggle(s, DEFENDER, given[0], &undo)
    cdef bint wins = wins_despite(r, given + 1, count - 1)
    take_back(s, DEFENDER, given[0], &undo)
    return wins


cdef bint defences_fail(Replay* r) noexcept nogil:
    """The defender is to move, and has no threat."""
    cdef Survey* s = r.survey
    cdef PackedCell cell
    cdef int threats = count_threats(s, ATTACKER, &cell)
    if threats:
        widen_zone(r, ATTACKER, WINNING_CELLS)
        return threats > 1 or wins_despite(r, &cell, 1)
    cdef Forks forks = forks_of(s, ATTACKER)
    if forks.cell == NO_CELL:
        return False
    widen_zone(r, ATTACKER, FOUR_CELLS)
    widen_zone(r, DEFENDER, NEAR_CELLS)
    if forks.stop_count and not wins_despite(r, forks.stops, forks.stop_count):
        return False
    if not rays_with(s, DEFENDER, FOUR_CELLS):
        return True
    cdef WideSet fours = cells_of_kind(s, DEFENDER, FOUR_CELLS)
    while count_cells(&fours):
        cell = first_of(&fours)
        drop_cell(&fours, cell)
        if not wins_despite(r, &cell, 1):
            return False
    return True


cdef inline Cell next_threat(const Survey* s, const Threats* threats) noexcept nogil:
    """The first that the attacker has yet to play; NO_CELL if there is none, or it is taken."""
    cdef int index
    for index in range(threats.length):
        if includes(&s.marks[DEFENDER], threats.cells[index]):
            break
        if not includes(&s.marks[ATTACKER], threats.cells[index]):
            return threats.cells[index]
    return NO_CELL


cdef bint attack_wins(Replay* r) noexcept nogil:
    """The attacker is to move, and has no threat. It blocks if it must, and else takes a fork."""
    cdef Survey* s = r.survey
    cdef PackedCell block
    cdef int threats = count_threats(s, DEFENDER, &block)
    ensure(not rays_with(s, ATTACKER, WINNING_CELLS))
    r.steps_left -= 1
    if threats > 1 or r.steps_left < 0 or must_stop(r.worker):
        return False
    widen_zone(r, DEFENDER, FOUR_CELLS)
    if not threats and has_fork(s, ATTACKER):
        widen_zone(r, ATTACKER, FOUR_CELLS)
        return True
    cdef Cell cell = <Cell>block if threats else next_threat(s, r.threats)
    if cell == NO_CELL:
        return False
    if r.zone:
        add_cell(r.zone, cell)
    cdef Undo undo
    toggle(s, ATTACKER, cell, &undo)
    cdef bint wins = defences_fail(r)
    take_back(s, ATTACKER, cell, &undo)
    return wins


cdef bint sequence_wins(Worker* w, Survey* s, const Threats* threats, WideSet* zone) noexcept nogil:
    """`zone` may be NULL. It means nothing unless the sequence wins."""
    cdef Replay r = Replay(w, s, threats, REPLAY_STEPS, zone)
    if zone:
        memset(zone, 0, sizeof(WideSet))
    return attack_wins(&r)


cdef Cell first_move_of(const Survey* s, const Threats* threats) noexcept nogil:
    """For a sequence that wins."""
    cdef PackedCell block
    if count_threats(s, DEFENDER, &block):
        return block
    cdef Cell fork = forks_of(s, ATTACKER).cell
    return next_threat(s, threats) if fork == NO_CELL else fork
