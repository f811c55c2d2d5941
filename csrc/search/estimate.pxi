# The playing search: principal-variation search to a depth, on evaluations. It reduces and prunes
# by guesswork, so nothing that it finds is ever called proven.
#
# Table payload:  16 bits estimate | 7 bits depth | 2 bits bound flags | 7 bits best cell

cdef enum:
    AT_LEAST = 1
    AT_MOST = 2
    MATE_BOUND = MATE - 2 * MAX_PLIES
    NO_STORED_CELL = 0x7F

cdef struct Estimate:
    int score
    int cell


cdef inline int shift_mate(int score, int plies) noexcept nogil:
    """The table counts a mate from its own position, and the search from the root."""
    return score + plies if score > MATE_BOUND else score - plies if score < -MATE_BOUND else score


cdef inline Key estimate_key(const Worker* w, const Game* g) noexcept nogil:
    return make_key(plain_identity(g), w.team.game, ABOUT_ESTIMATE)


cdef int remembered_cell(const Worker* w, const Game* g) noexcept nogil:
    cdef uint64_t data = probe(w.table, estimate_key(w, g))
    return data & 0x7F if data and data & 0x7F != NO_STORED_CELL else NO_CELL


cdef inline void reward(int16_t* history, int bonus) noexcept nogil:
    history[0] += bonus - history[0] * abs(bonus) // 4096


cdef inline int guess_move(Worker* w, const Game* g, const View* view, int cell) noexcept nogil:
    cdef Game child = g[0]
    play(&child, cell)
    if must_stop(w) or is_drawn(&child):
        return 0
    return -evaluate_child(w, g, view, &child, cell)


cdef inline int estimate_frontier(
    Worker* w, const Game* g, const View* view, uint8_t* cells, int count, int beta, int ply
) noexcept nogil:
    """One ply from the horizon: the best evaluation, or the first that is good enough."""
    cdef int[MAX_CELLS] ranks
    cdef int16_t* history = w.history[plies_parity(g, ply)]
    cdef int index, best = -MATE
    for index in range(count):
        insert_by_rank(
            cells, ranks, index, cells[index], 32 * merit(g, cells[index]) + history[cells[index]]
        )
    for index in range(count):
        best = max(best, guess_move(w, g, view, cells[index]))
        if best >= beta:
            if index:
                reward(&history[cells[index]], 64)
                reward(&history[cells[0]], -64)
            break
    return best


cdef inline int plies_parity(const Game* g, int ply) noexcept nogil:
    return ply & 1


cdef int estimate_move(
    Worker* w, const Game* g, const View* view, int cell, int guess, int depth, int alpha,
    int beta, int ply,
) noexcept nogil:
    """The estimate of a safe move whose evaluation is `guess`, looking `depth` plies past it."""
    cdef uint8_t[MAX_CELLS] cells
    cdef Game child = g[0]
    cdef View child_view
    cdef int count
    # A move that looks far too poor is not worth a search that is this shallow.
    if depth <= 0 or guess + TUNE[10] + TUNE[11] * depth <= alpha < MATE_BOUND:
        return guess
    play(&child, cell)
    if is_drawn(&child) or must_stop(w):
        return 0
    count = safe_moves(&child, cells)
    if not count:
        return MATE - ply - 3
    if count == 1 and TUNE[15]:
        depth += 1  # a forced move costs nothing to see past
    advance_view(w, g, view, &child, cell, depth == 1, &child_view)
    if depth == 1:
        return -estimate_frontier(w, &child, &child_view, cells, count, -alpha, ply + 1)
    return -estimate_node(w, &child, &child_view, cells, count, depth, -beta, -alpha, ply + 1).score


cdef Estimate estimate_node(
    Worker* w, const Game* g, const View* view, uint8_t* cells, int count, int depth, int alpha,
    int beta, int ply,
) noexcept nogil:
    """Fail-soft search of the `count` safe moves. If stopped, it gives the best move that it
    searched to the end."""
    cdef int[MAX_CELLS] guesses
    cdef Key key = estimate_key(w, g)
    cdef uint64_t data = probe(w.table, key)
    cdef Estimate best = Estimate(-MATE, NO_CELL)
    cdef int index, other, score, floor, reduction, flags, top_guess = -MATE, ranked = 0
    cdef bint principal = beta - alpha > 1
    if data:
        score = shift_mate(<int16_t>(data >> 16), -ply)
        flags = data >> 7 & 3
        if not principal and <int>(data >> 9 & 0x7F) >= depth:
            if flags & (AT_LEAST if score >= beta else AT_MOST):
                return Estimate(score, NO_CELL)
        # The remembered move often cuts at once, so the others are evaluated only after it.
        for index in range(count):
            if cells[index] == data & 0x7F:
                cells[0], cells[index] = cells[index], cells[0]
                top_guess = guesses[0] = guess_move(w, g, view, cells[0])
                ranked = 1
    for index in range(count):
        if index == ranked:
            for other in range(index, count):
                score = guess_move(w, g, view, cells[other])
                insert_by_rank(cells + index, guesses + index, other - index, cells[other], score)
            top_guess = max(top_guess, guesses[index])
        floor = max(alpha, best.score)
        if index == 0:
            score = estimate_move(w, g, view, cells[0], guesses[0] if ranked == 0 or not TUNE[16] else MATE_BOUND, depth - 1, floor, beta, ply)
        else:
            # The further a move looks behind the best, the less deeply it is searched at first.
            reduction = <int>(
                TUNE[12] + (top_guess - guesses[index]) / TUNE[13] + TUNE[14] * bit_length(depth) * bit_length(index) - TUNE[17] * principal
            )
            reduction = max(0, min(reduction, depth - 1 - (guesses[index] + TUNE[18] > floor)))
            score = estimate_move(
                w, g, view, cells[index], guesses[index], depth - 1 - reduction, floor, floor + 1,
                ply,
            )
            if score > floor and reduction:
                score = estimate_move(
                    w, g, view, cells[index], MATE_BOUND if depth > 1 else score, depth - 1, floor, floor + 1, ply
                )
            if floor < score < beta and depth > 1:
                score = estimate_move(w, g, view, cells[index], score, depth - 1, floor, beta, ply)
        if w.stopped:
            return best
        if score > best.score:
            best = Estimate(score, cells[index])
            if score >= beta:
                break
    flags = AT_LEAST * (best.score > alpha) | AT_MOST * (best.score < beta)
    other = best.cell if best.score > alpha else cells[0] if ranked else NO_STORED_CELL
    store(
        w.table, key,
        <uint32_t><uint16_t>shift_mate(best.score, ply) << 16 | depth << 9 | flags << 7 | other,
        depth,
    )
    return best


cdef Estimate estimate_root(Worker* w, const Game* g, int depth, int expected) noexcept nogil:
    """One iteration, in a window around `expected` that widens until the estimate falls inside.

    The position must have a safe move. The cell is NO_CELL if it stopped with nothing to show.
    """
    cdef uint8_t[MAX_CELLS] cells
    cdef View view
    cdef Estimate found, best = Estimate(expected, NO_CELL)
    cdef int alpha, beta, margin = <int>TUNE[19] if depth >= 4 else 2 * MATE
    open_view(w, g, &view)
    alpha, beta = max(expected - margin, -MATE), min(expected + margin, MATE)
    while True:
        found = estimate_node(w, g, &view, cells, safe_moves(g, cells), depth, alpha, beta, 0)
        if found.score > alpha:
            best = found
        if w.stopped or alpha < found.score < beta:
            return best
        margin *= 2
        if found.score <= alpha:
            alpha = max(found.score - margin, -MATE)
        else:
            beta = min(found.score + margin, MATE)
