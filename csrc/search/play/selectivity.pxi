# How far the playing search trusts an evaluation: what it skips, reduces and blends. The numbers
# that are not margins also come from self-play in ultimate.


cdef inline bint is_futile(const Margins* m, Guess guess, Plies depth, Guess alpha) noexcept nogil:
    """Whether a move looks too poor to be worth a search this shallow."""
    return guess + m.futility_base + m.futility_per_ply * depth <= alpha and alpha < MATE_BOUND


cdef inline int trust_in_gaps(const Margins* m, const Game* g, Guess alpha) noexcept nogil:
    """A gap between two evaluations says less late in a game, in a lopsided one, and among the
    many moves of a free turn."""
    cdef int trust = WHOLE
    if has(g, NETWORK):
        trust = 15 * WHOLE * max(6, plies_left(g) - 24) // (384 + min(abs(alpha), 600))
        if board_to_play(g) == FREE_MOVE:
            trust = trust * m.free_move_trust // WHOLE
    return trust


cdef inline Plies reduced_depth(
    const Margins* m, Plies depth, int gap, Guess guess, Guess alpha
) noexcept nogil:
    """The further a move looks behind the best, by `gap`, the less deeply it is tried at first."""
    cdef int least = 1 if depth and guess - m.promise_margin > alpha else 0
    return max(least, depth - (gap * (depth + 13) + 250) // 216)


cdef inline int guess_weight(const Margins* m, const Game* g, Plies depth) noexcept nogil:
    """Evaluations along a line err differently, so a move's own keeps a part in its estimate."""
    if has(g, NETWORK):
        return m.frontier_weight if depth == 1 else m.deep_weight // (depth + 2)
    return WHOLE // 2 if depth == 1 else 0


cdef inline Guess blend(Guess score, Guess guess, int weight) noexcept nogil:
    """An end that the search saw is no guess, and is kept as it is."""
    if abs(score) > ESTIMATE_LIMIT:
        return score
    return (score * (WHOLE - weight) + guess * weight) >> 8


cdef inline Guess unblend(Guess bound, Guess guess, int weight) noexcept nogil:
    """The highest score that blends to `bound` or less."""
    if abs(bound) > ESTIMATE_LIMIT:
        return bound
    # Counted from the lowest answer, the quotient is not negative and so rounds down.
    cdef int lowest = -ESTIMATE_LIMIT - 1, rest = WHOLE - weight
    cdef int room = (bound + 1) * WHOLE - 1 - guess * weight - lowest * rest
    return min(lowest + max(0, room) // rest, ESTIMATE_LIMIT)
