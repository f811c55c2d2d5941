# Alpha-beta on exact scores. It has no horizon and no evaluation, so all that it returns is
# proven. A high or low target limits its depth, since a win that comes too late cannot reach it.
#
# Table payload:  8 bits each: the lower bound's laps, the upper's, the lower bound's rest, the
# upper's. A distance is so many laps of LAP_PLIES and a rest, which is kept as a short score plus
# SHORT_WIN_SCORE. Only a wide board has room for a lap.

cdef enum:
    LAP_PLIES = 96
    SHARING_PLIES = 12  # nearer the end than this, asking where other workers are costs too much
    BLOCK_MERIT = 10000  # more than any other


cdef inline Score fastest_win(const Game* g, bint mover, int turns) noexcept nogil:
    """A draw's score, if the game must end before a win that takes `turns`."""
    cdef Plies plies = plies_to_win(g, mover, turns)
    return WIN - plies if plies <= plies_left(g) else 0


cdef Bounds static_bounds(const Game* g) noexcept nogil:
    """Bounds that every safe move keeps: nobody wins sooner than the marks they lack allow."""
    return Bounds(
        -fastest_win(g, False, marks_needed(g, False)), fastest_win(g, True, marks_needed(g, True))
    )


cdef inline uint32_t pack_score(Score score) noexcept nogil:
    cdef unsigned int plies = WIN - abs(score) if score else 0
    cdef int rest = SHORT_WIN_SCORE - plies % LAP_PLIES
    return (plies // LAP_PLIES) << 16 | (SHORT_WIN_SCORE + sign(score) * rest)


cdef inline Score unpack_score(uint32_t bits) noexcept nogil:
    cdef int rest = <int>(bits & 0xFF) - SHORT_WIN_SCORE, laps = bits >> 16 & 0xFF
    return from_short(rest) - sign(rest) * laps * LAP_PLIES


cdef inline Bounds within_entry(Bounds bounds, uint64_t data) noexcept nogil:
    """What both `bounds` and the table's data word allow. The word may be 0."""
    if data:
        bounds.lower = max(bounds.lower, unpack_score(data >> 8))
        bounds.upper = min(bounds.upper, unpack_score(data))
    return bounds


cdef inline void order_moves(
    const Game* g, PackedCell* cells, int count, bint at_root
) noexcept nogil:
    """Likeliest first. At the root blocks lead, so that they win ties."""
    cdef int16_t[MAX_CELLS] merits
    cdef int index
    rate_moves(g, cells, count, merits)
    if at_root:
        for index in range(count):
            merits[cells[index]] += BLOCK_MERIT * wins_at(g, False, cells[index])
    sort_moves(cells, count, merits)


cdef int ordered_moves(const Game* g, PackedCell* cells) noexcept nogil:
    """The safe moves, as the root tries them."""
    cdef int count = safe_moves(g, cells)
    order_moves(g, cells, count, True)
    return count


cdef inline Score bound_move(
    Worker* w, const Game* g, Cell cell, Score target, Plies ply
) noexcept nogil:
    cdef Game child = g[0]
    play(&child, cell)
    if is_drawn(&child):
        return 0
    return score_before(bound_score(w, &child, score_after(target) + 1, ply + 1))


cdef Score bound_moves(
    Worker* w, const Game* g, PackedCell* cells, int count, Score target, Plies ply
) noexcept nogil:
    """The best bound of the moves. If one reaches the target, it is left first in `cells`."""
    cdef Game child
    cdef Cell cell
    cdef Score score, best = -WIN
    cdef int index = 0, waiting = 0
    cdef bint sharing = w.team.active > 1 and ply > 0 and plies_left(g) >= SHARING_PLIES
    ensure(count > 0)
    # After the first `count` turns come the moves that were left waiting, at the front of `cells`.
    while index < count + waiting:
        cell = cells[index if index < count else index - count]
        index += 1
        if sharing and 1 < index <= count:
            # The first move failed, so all probably will: leave for last those that others have.
            child = g[0]
            play(&child, cell)
            if others_at(w, ply + 1, make_key(merged_identity(&child), w.team.game, ABOUT_SCORE)):
                cells[waiting] = cell
                waiting += 1
                continue
        score = bound_move(w, g, cell, target, ply)
        if w.stopped:
            break
        best = max(best, score)
        if best >= target:
            cells[0] = cell
            break
    return best


cdef inline bint wins_in_three(const Game* g, const PackedCell* cells, int count) noexcept nogil:
    cdef Game child
    cdef int index
    for index in range(count):
        child = g[0]
        play(&child, cells[index])
        if is_doomed(&child) and not is_drawn(&child):
            return True
    return False


cdef Score bound_score(Worker* w, const Game* g, Score target, Plies ply) noexcept nogil:
    """A null-window search of an unfinished game with no winning move.

    A result of `target` or more is a lower bound on the score, and any other an upper bound.
    """
    cdef PackedCell[MAX_CELLS] cells
    cdef Score score
    cdef int count
    cdef int64_t first_node = w.nodes
    cdef Bounds bounds = Bounds(-WIN, WIN)
    cdef Key key
    ensure(needs_a_search(g))
    if must_stop(w):
        return 0
    count = safe_moves(g, cells)
    if not count:
        return doomed_score(g)
    if target > 0:
        bounds.upper = fastest_win(g, True, turns_needed(g, True))
    else:
        bounds.lower = -fastest_win(g, False, turns_needed(g, False))
    if bounds.lower >= target:
        return bounds.lower
    if bounds.upper < target:
        return bounds.upper
    # Most nodes ask only for a win in three plies, which needs no table and no recursion.
    if target == WIN - 3 and has(g, LINES_WIN | ONLY_LINES_WIN):
        return WIN - 3 if wins_in_three(g, cells, count) else WIN - 5
    if count == 1:
        return bound_move(w, g, cells[0], target, ply)
    # Nor does a defence against that repay a look in the table.
    if target == 5 - WIN:
        order_moves(g, cells, count, False)
        return bound_moves(w, g, cells, count, target, ply)
    key = make_key(merged_identity(g), w.team.game, ABOUT_SCORE)
    prefetch(bucket_of(w.table, key))
    order_moves(g, cells, count, False)  # while the entry is on its way from memory
    bounds = within_entry(bounds, probe(w.table, key))
    ensure(are_ordered(bounds))
    if bounds.lower >= target:
        return bounds.lower
    if bounds.upper < target:
        return bounds.upper
    enter(w, ply, key)
    score = bound_moves(w, g, cells, count, target, ply)
    leave(w, ply)
    if w.stopped:
        return 0
    if score >= target:
        bounds.lower = score
    else:
        bounds.upper = score
    ensure(are_ordered(within_entry(bounds, probe(w.table, key))))
    store(
        w.table, key, pack_score(bounds.lower) << 8 | pack_score(bounds.upper),
        bit_length(w.nodes - first_node),
    )
    return score


cdef Score bound_root(Worker* w, const Game* g, Score target, int* best_cell) noexcept nogil:
    """As bound_score, for a position with a safe move, naming the first that reaches `target`."""
    cdef PackedCell[MAX_CELLS] cells
    ensure(needs_a_search(g))
    ensure(-WIN < target < WIN)
    if must_stop(w):
        return 0
    cdef Score score = bound_moves(w, g, cells, ordered_moves(g, cells), target, 0)
    best_cell[0] = cells[0]
    return score
