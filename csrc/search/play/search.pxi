# The playing search: principal-variation search to a depth, on evaluations. It reduces and prunes
# by guesswork, so nothing that it finds is ever called proven.
#
# Table payload:  16 bits estimate | 7 bits depth | 2 bits bound flags | 7 bits best cell

cdef enum:
    AT_LEAST = 1
    AT_MOST = 2
    NO_STORED_CELL = 0x7F

cdef enum:
    FIRST_WINDOW = 2
    KILLER_MERIT = 600
    HISTORY_BONUS = 64
    HINDSIGHT_DEPTH = 3  # from here, moves are ranked with what earlier searches found


cdef inline Guess shift_mate(Guess score, Plies plies) noexcept nogil:
    """The table counts a mate from its own position, and the search from the root."""
    return score + plies if score > MATE_BOUND else score - plies if score < -MATE_BOUND else score


cdef inline Key estimate_key(const Worker* w, const Narrow* g) noexcept nogil:
    return make_key(plain_identity(g), w.team.game, ABOUT_ESTIMATE)


cdef inline Cell stored_cell(uint64_t data) noexcept nogil:
    return data & NO_STORED_CELL


cdef inline int stored_flags(uint64_t data) noexcept nogil:
    return (data >> 7) & (AT_LEAST | AT_MOST)


cdef inline Plies stored_depth(uint64_t data) noexcept nogil:
    return <uint16_t>data >> 9


cdef inline Guess stored_guess(uint64_t data) noexcept nogil:
    return <int16_t>(data >> 16)


cdef Cell usual_remembered_cell(const Worker* w, const Narrow* g) noexcept nogil:
    cdef uint64_t data = probe(w.table, estimate_key(w, g))
    return stored_cell(data) if data and stored_cell(data) != NO_STORED_CELL else NO_CELL


cdef inline void reward(int16_t* history, int bonus) noexcept nogil:
    history[0] += bonus - history[0] * abs(bonus) // 4096


cdef inline Guess guess_move(
    Worker* w, const Narrow* g, const View* view, Cell cell
) noexcept nogil:
    cdef Narrow child = g[0]
    play(&child, cell)
    if must_stop(w) or is_drawn(&child):
        return 0
    cdef Guess guess = -evaluate_child(w, g, view, &child, cell) + correction(w, &child)
    return max(-ESTIMATE_LIMIT, min(guess, ESTIMATE_LIMIT))


cdef inline Guess with_hindsight(
    const Worker* w, const Narrow* g, Cell cell, Guess guess
) noexcept nogil:
    """Move a guess halfway to what a search has shown the move to be worth at most."""
    cdef Narrow child = g[0]
    play(&child, cell)
    cdef uint64_t data = probe(w.table, estimate_key(w, &child))
    if not stored_flags(data) & AT_LEAST:
        return guess
    return guess + (max(-1000, min(-stored_guess(data), 1000)) - guess) // 2


cdef inline Guess estimate_frontier(
    Worker* w, const Narrow* g, const View* view, PackedCell* cells, int count, Guess beta,
    Plies ply,
) noexcept nogil:
    """One ply from the horizon: the best evaluation, or the first that is good enough."""
    cdef int16_t[NARROW_CELLS] merits
    cdef int16_t* history = w.history[ply & 1]
    cdef PackedCell* killers = w.killers[ply]
    cdef int index, best = -MATE
    cdef Cell cell
    rate_moves(g, cells, count, merits)
    for index in range(count):
        cell = cells[index]
        merits[cell] = 32 * merits[cell] + history[cell]
        merits[cell] += KILLER_MERIT * (cell == killers[cell // 9])
    sort_moves(cells, count, merits)
    for index in range(count):
        best = max(best, guess_move(w, g, view, cells[index]))
        if best >= beta:
            killers[cells[index] // 9] = cells[index]
            if index:
                reward(&history[cells[index]], HISTORY_BONUS)
                reward(&history[cells[0]], -HISTORY_BONUS)
            break
    return best


cdef Guess estimate_move(
    Worker* w, const Narrow* g, const View* view, Cell cell, Guess guess, Plies depth, Guess alpha,
    Guess beta, Plies ply,
) noexcept nogil:
    """The estimate of a safe move whose evaluation is `guess`, looking `depth` plies past it."""
    cdef PackedCell[NARROW_CELLS] cells
    cdef Narrow child = g[0]
    cdef View ahead
    cdef int count, weight, low, high
    cdef Guess score
    ensure(alpha < beta)
    if depth == 0:
        return guess
    play(&child, cell)
    if is_drawn(&child) or must_stop(w):
        return 0
    count = safe_moves(&child, cells)
    if not count:
        return MATE - ply - 3
    if depth > 1:
        prefetch(bucket_of(w.table, estimate_key(w, &child)))
    advance_view(g, view, &child, cell, depth == 1, &ahead)
    weight = guess_weight(&w.team.margins, g, depth)
    low = unblend(alpha, guess, weight)
    if depth == 1:
        score = -estimate_frontier(w, &child, &ahead, cells, count, -low, ply + 1)
        return blend(score, guess, weight)
    high = 1 + (low if beta - alpha == 1 else unblend(beta - 1, guess, weight))
    score = -estimate_node(w, &child, &ahead, cells, count, depth, -high, -low, ply + 1).score
    score = blend(score, guess, weight)
    # A bound shows an error only if the guess lies on the wrong side of it.
    if not (w.stopped or guess <= score <= alpha or beta <= score <= guess):
        learn_correction(w, &child, score - guess, depth)
    return score


cdef inline Guess estimate_first_move(
    Worker* w, const Narrow* g, const View* view, Cell cell, Guess guess, bint singular,
    Plies depth, Guess alpha, Guess beta, Plies ply,
) noexcept nogil:
    """Deeper if no other move comes close, and at first less deep if it looks far too good."""
    cdef Guess score
    cdef int reach = depth + singular
    if reach > 1 and beta - alpha == 1 and -MATE_BOUND < beta < guess:
        reach = max(1, reach - (guess - beta) // w.team.margins.surplus_per_reduction)
    score = estimate_move(w, g, view, cell, guess, reach, alpha, beta, ply)
    if reach < depth and score < beta:
        score = estimate_move(w, g, view, cell, guess, depth, alpha, beta, ply)
    return score


cdef inline Guess estimate_later_move(
    Worker* w, const Narrow* g, const View* view, Cell cell, Guess guess, int gap, Plies depth,
    Guess alpha, Guess beta, Plies ply,
) noexcept nogil:
    """At first less deep, and again in full if it surprises."""
    cdef Guess score
    cdef int reduced = reduced_depth(&w.team.margins, depth, gap, guess, alpha)
    if is_futile(&w.team.margins, guess, reduced, alpha):
        return guess
    score = estimate_move(w, g, view, cell, guess, reduced, alpha, alpha + 1, ply)
    if score > alpha and reduced < depth:
        score = estimate_move(w, g, view, cell, guess, depth, alpha, alpha + 1, ply)
    if alpha < score < beta:
        score = estimate_move(w, g, view, cell, guess, depth, alpha, beta, ply)
    return score


cdef Estimate estimate_node(
    Worker* w, const Narrow* g, const View* view, PackedCell* cells, int count, Plies depth,
    Guess alpha, Guess beta, Plies ply,
) noexcept nogil:
    """Fail-soft search of the `count` safe moves. If stopped, it gives the best move that it
    searched to the end."""
    cdef int[NARROW_CELLS] guesses
    cdef Key key = estimate_key(w, g)
    cdef uint64_t data = probe(w.table, key)
    cdef Estimate best = Estimate(-MATE, NO_CELL)
    cdef int index, other, flags, gap, ranked = 0, trust = WHOLE
    cdef Guess score, top_guess = -MATE
    cdef bint singular = False
    cdef const Margins* m = &w.team.margins
    ensure(alpha < beta)
    ensure(count > 0)
    ensure(0 < depth <= MAX_PLIES)
    if data:
        score = shift_mate(stored_guess(data), -ply)
        flags = stored_flags(data)
        if ply and beta - alpha == 1 and stored_depth(data) >= depth:
            if flags & (AT_LEAST if score >= beta else AT_MOST):
                return Estimate(score, NO_CELL)
        # The remembered move often cuts at once, so the others are evaluated only after it.
        for index in range(count):
            if cells[index] == stored_cell(data):
                cells[0], cells[index] = cells[index], cells[0]
                top_guess = guesses[0] = guess_move(w, g, view, cells[0])
                ranked = 1
    for index in range(count):
        if index == ranked:
            for other in range(index, count):
                score = guess_move(w, g, view, cells[other])
                if depth >= HINDSIGHT_DEPTH:
                    score = with_hindsight(w, g, cells[other], score)
                insert_by_rank(cells + index, guesses + index, other - index, cells[other], score)
            top_guess = max(top_guess, guesses[index])
            trust = trust_in_gaps(m, g, alpha)
        if index:
            gap = (top_guess - guesses[index]) * trust // WHOLE + m.gap_per_rank * (index - 1)
            score = estimate_later_move(
                w, g, view, cells[index], guesses[index], gap, depth - 1, max(alpha, best.score),
                beta, ply,
            )
        elif ranked or not is_futile(m, top_guess, depth - 1, alpha):
            if has(g, NETWORK):
                singular = count == 1 or (not ranked and guesses[0] - guesses[1] > m.singular_gap)
            score = estimate_first_move(
                w, g, view, cells[0], guesses[0], singular and ply != 0, depth - 1, alpha, beta, ply
            )
        else:
            score = top_guess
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


cdef Estimate usual_estimate_root(
    Worker* w, const Narrow* g, Plies depth, Guess expected
) noexcept nogil:
    """In a window around `expected` that widens until the estimate falls inside."""
    cdef PackedCell[NARROW_CELLS] cells
    cdef View view
    cdef Estimate found, best = Estimate(expected, NO_CELL)
    cdef Guess alpha, beta
    cdef int margin = FIRST_WINDOW if depth >= 4 else 2 * MATE
    open_view(w, g, ABOUT_ESTIMATE, &view)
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
