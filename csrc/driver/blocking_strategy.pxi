# Writes out how the defender holds the game of blocking, in the grammar of docs/proofs.md.

cdef enum:
    PAIR = 0xF5
    KNOWN = 0xF6
    NO_LINES = 0xF7
    MAX_KNOWN = 1 << 22


cdef void write_pairs(Strategy* s, Hopes* hopes, const Pairs* pairs) noexcept nogil:
    cdef Cell cell
    for cell in range(SET_CELLS):
        if pairs.cells & bit(cell) and cell < pairs.partners[cell]:
            emit(s, PAIR)
            emit(s, cell)
            emit(s, pairs.partners[cell])
    commit_pairs(hopes, pairs, hopes)


cdef Status write_hopes(Strategy* s, Blocker* b, Hopes* hopes) noexcept nogil:
    """The attacker is to move, and the defender is known to hold. It uses up `hopes`."""
    cdef CellSet[SET_CELLS] companions
    cdef CellSet zone, cells
    cdef Pairs pairs
    cdef Matching matching
    cdef Hopes after
    cdef Status status
    cdef Cell block
    if not make_room(s):  # which is enough for a pair of every cell
        return NO_MEMORY
    while True:
        while find_twins(hopes, companions, &pairs):
            write_pairs(s, hopes, &pairs)
        if not hopes.count:
            emit(s, NO_LINES)
            return OK
        match_cells(hopes, &matching)
        pair_the_outskirts(hopes, &matching, &pairs)
        commit_pairs(hopes, &pairs, &after)
        if not pairs.cells or not is_blocked(b, &after, SYMMETRIC_PLIES, &zone):
            break
        write_pairs(s, hopes, &pairs)
    cdef uint64_t digest = hopes_identity(hopes).first | 1
    if branch_slot(s, digest).digest:
        emit(s, KNOWN)
        return OK
    if s.size >= MAX_STRATEGY_BYTES or s.known_count >= MAX_KNOWN:
        return OVER_BUDGET
    branch_slot(s, digest).digest, s.known_count = digest, s.known_count + 1
    cells = strongest_cells(cells_in(hopes), companions)
    emit(s, BRANCH)
    emit(s, popcount(cells))
    while cells:
        advance_hopes(hopes, cells & -cells, 0, &after)
        block = find_block(b, &after, SYMMETRIC_PLIES, &zone)
        if block == NO_CELL:
            return OVER_BUDGET
        emit(s, lowest_bit(cells))
        emit(s, block)
        advance_hopes(&after, 0, bit(block), &after)
        status = write_hopes(s, b, &after)
        if status != OK:
            return status
        cells &= cells - 1
    return OK


cdef bint write_blocking(Strategy* s, const Position* p, Status* status) noexcept nogil:
    """False if a short search does not show that the side to move can be blocked."""
    cdef Blocker b = Blocker(s.context.team.workers, NULL, INT64_MAX, False)
    cdef PackedCell[SET_CELLS] cells
    cdef Hopes hopes
    grant(b.worker, nodes_left(s.context))
    if not p.rules.open_hopes(&p.board, True, &hopes, cells):
        return False
    if not blocks_within(b.worker, hopes, 8 * FIRST_SLICE):
        return False
    emit(s, BLOCKED)
    status[0] = write_hopes(s, &b, &hopes)
    return True
