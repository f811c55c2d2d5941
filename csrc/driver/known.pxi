# What is proven about a position or a move. Only `narrow` changes it, and it can only add to it, so
# a search that ends at any moment leaves a true answer.

cdef enum:
    # As a lower bound, a win of unknown distance: it is below the score of every real win. Its
    # negative, as an upper bound, is a loss of unknown distance.
    SOME_WIN = 1

# The plies after which the side to move can win. It can lose after the others.
cdef enum Parity:
    ANY_PLY, ODD_PLIES, EVEN_PLIES

cdef struct Known:
    Bounds bounds
    Cell cell       # a move that is worth bounds.lower at least, or NO_CELL if none is known
    Plies longest   # the most plies that the game can still last
    Parity parity


cdef inline Known nothing_known(const Rules* rules, Plies longest) noexcept nogil:
    cdef Known known = Known(Bounds(-WIN, WIN), NO_CELL, longest, ANY_PLY)
    if game_has(rules, ONLY_LINES_WIN):
        known.parity = ODD_PLIES
    elif game_has(rules, ONLY_LINES_LOSE):
        known.parity = EVEN_PLIES
    return known


cdef inline bint can_end(const Known* known, bint winning, Plies plies) noexcept nogil:
    if known.parity == ANY_PLY:
        return True
    return (plies & 1) == ((known.parity == ODD_PLIES) == winning)


cdef inline Plies latest_end(const Known* known, bint winning, Plies plies) noexcept nogil:
    """The last ply, up to `plies`, on which the side to move could win, or else lose."""
    plies = min(plies, known.longest)
    return plies if can_end(known, winning, plies) else plies - 1


cdef inline Score real_upper(const Known* known, bint mover, Score upper) noexcept nogil:
    """An upper bound for the side to move, or else the other, brought down to a score that the game
    can have."""
    cdef Plies plies = WIN - abs(upper)
    if upper > 0:
        plies += not can_end(known, mover, plies)
        return WIN - plies if plies <= known.longest else 0
    if upper < -SOME_WIN and not can_end(known, not mover, plies):
        return upper - 1
    return upper


cdef bint narrow(Known* known, Bounds bounds, Cell cell, bint wins_ties) noexcept nogil:
    """Add that the score is within `bounds`. `cell` must be worth bounds.lower at least, or be
    NO_CELL. Returns whether the bounds have changed."""
    cdef Bounds old = known.bounds
    cdef Score lower = -real_upper(known, False, -bounds.lower)
    cdef Score upper = min(old.upper, real_upper(known, True, bounds.upper))
    if lower > old.lower or (lower == old.lower and wins_ties):
        known.cell = cell
    lower = max(lower, old.lower)
    # An end that is certain, and cannot come before the last ply, comes on that ply.
    if lower > 0 and WIN - upper == latest_end(known, True, MAX_PLIES):
        lower = upper
    elif upper < 0 and WIN + lower == latest_end(known, False, MAX_PLIES):
        upper = lower
    known.bounds = Bounds(lower, upper)
    ensure(are_ordered(known.bounds))
    return not same_bounds(known.bounds, old)


cdef inline Bounds at_least(Score score) noexcept nogil:
    return Bounds(score, WIN)


cdef inline Bounds at_most(Score score) noexcept nogil:
    return Bounds(-WIN, score)


cdef inline bint same_bounds(Bounds a, Bounds b) noexcept nogil:
    return a.lower == b.lower and a.upper == b.upper


cdef inline bint overlap(Bounds a, Bounds b) noexcept nogil:
    return a.lower <= b.upper and b.lower <= a.upper


cdef inline bint is_exact(Bounds bounds) noexcept nogil:
    return bounds.lower == bounds.upper


cdef inline bint has_value(Bounds bounds) noexcept nogil:
    return sign(bounds.lower) == sign(bounds.upper)


cdef inline Value value_in(Bounds bounds) noexcept nogil:
    return sign(bounds.lower) if has_value(bounds) else UNKNOWN


cdef inline Plies nearest_end(Bounds bounds) noexcept nogil:
    """Nobody wins in fewer plies."""
    return WIN - max(bounds.upper, -bounds.lower)


cdef inline Plies surest_end(Bounds bounds) noexcept nogil:
    """The winner needs no more plies. It is WIN or more unless there is a winner."""
    return WIN - max(bounds.lower, -bounds.upper)


cdef inline Plies most_plies(const Known* known, Bounds bounds) noexcept nogil:
    """Those that a win or loss within `bounds` can take."""
    ensure(bounds.lower > 0 or bounds.upper < 0)
    return latest_end(known, bounds.lower > 0, surest_end(bounds))


cdef inline Score bound_before(Score bound) noexcept nogil:
    return -bound if abs(bound) == SOME_WIN else score_before(bound)


cdef inline Score bound_after(Score bound) noexcept nogil:
    return -bound if abs(bound) == SOME_WIN else max(-WIN, min(score_after(bound), WIN))


cdef inline Bounds bounds_before(Bounds reply) noexcept nogil:
    """A move's bounds, from those of the position after it."""
    return Bounds(bound_before(reply.upper), bound_before(reply.lower))


cdef inline Bounds bounds_after(Bounds move) noexcept nogil:
    return Bounds(bound_after(move.upper), bound_after(move.lower))
