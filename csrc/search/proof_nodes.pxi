# The nodes of the proof search: which moves count, and their first proof numbers.
#
# A proof has an attacker, whose goal is to win, and a defender, whose goal is anything else. The
# numbers are for the side to move: phi guesses the work to prove that it reaches its goal, and
# delta the work to refute that. Guesses only steer. A number is 0 by the rules alone.
#
# Table payload:  16 bits phi | 16 bits delta, each a float's exponent and top 8 mantissa bits. In a
# solved node one of them is 0, and the size of the proof takes the place of the other.

cdef struct Numbers:
    float phi
    float delta

cdef struct Child:
    Key key
    Numbers numbers
    float size     # once solved: the nodes of its proof, counted as a tree; 0 if not in the table
    uint8_t cell
    uint8_t worth  # as in the table; 0 if it has never been entered

cdef struct Children:
    int count
    int success  # a move that is already known to reach the goal, or NO_CELL
    float size   # of the proof by that move
    Child items[MAX_CELLS]

cdef union FloatBits:
    float number
    uint32_t bits

# A solved node, as the trainer of the proving networks reads it.
cdef packed struct Solved:
    uint16_t patterns[9]
    uint8_t side
    uint8_t forced
    uint8_t attacking
    uint8_t reached
    float size

cdef struct ProofLog:
    Solved* items
    int64_t count
    int64_t capacity

cdef enum:
    ODDS_STEPS = 512  # log-odds from -16 to 16
    CHEAP_PROOF = 128
    ALWAYS_LOGGED = 512  # smaller proofs are too many, and are sampled

# By how much a goal's odds raise its proof number, as 256 * log2: it divides the proof's size by
# the chance of success to the power 0.45, which gave the fewest nodes.
cdef int DOUBT_BY_ODDS[ODDS_STEPS]


cdef void build_proof_tables() noexcept nogil:
    cdef int step
    for step in range(ODDS_STEPS):
        DOUBT_BY_ODDS[step] = <int>(115 * log2(1 + exp(16 - (step + 0.5) / 16)))


cdef inline float power_of_two(int exponent) noexcept nogil:
    """About 2**(exponent / 256), kept between 1 and 2**90."""
    cdef FloatBits power
    power.bits = (127 * 256 + max(0, min(exponent, 90 * 256))) << 15
    return power.number


cdef void log_proof(
    ProofLog* log, const Ultimate* g, const Child* node, bint attacking
) noexcept nogil:
    cdef Solved* item = &log.items[log.count]
    if log.count < log.capacity and node.key.check % ALWAYS_LOGGED < node.size:
        memcpy(item.patterns, g.patterns, sizeof(item.patterns))
        item.side, item.forced, item.attacking = g.side, g.board + 1, attacking
        item.reached, item.size = node.numbers.phi == 0, node.size
        log.count += 1


cdef inline Numbers reached() noexcept nogil:
    return Numbers(0, INFINITY)


cdef inline Numbers missed() noexcept nogil:
    return Numbers(INFINITY, 0)


cdef inline bint is_solved(Numbers numbers) noexcept nogil:
    return numbers.phi == 0 or numbers.delta == 0


cdef inline void remember(Worker* w, const Child* node) noexcept nogil:
    """Unsolved numbers and sizes are at least 1, so dropping mantissa bits cannot make one 0."""
    cdef FloatBits phi, delta
    phi.number = node.size if node.numbers.delta == 0 else node.numbers.phi
    delta.number = node.size if node.numbers.phi == 0 else node.numbers.delta
    store(w.table, node.key, phi.bits >> 15 << 16 | delta.bits >> 15, node.worth)


cdef inline Key proof_key(const Worker* w, const Game* g, bint attacking) noexcept nogil:
    return make_key(merged_identity(g), w.team.game, ABOUT_ATTACK if attacking else ABOUT_DEFENCE)


cdef inline bint recall(const Worker* w, Child* child) noexcept nogil:
    cdef uint64_t data = probe(w.table, child.key)
    cdef FloatBits phi, delta
    if not data:
        return False
    phi.bits, delta.bits = (data >> 16 & 0xFFFF) << 15, (data & 0xFFFF) << 15
    child.size, child.worth = phi.number + delta.number, worth_of(data) - 1
    child.numbers.phi = phi.number if delta.bits else INFINITY
    child.numbers.delta = delta.number if phi.bits else INFINITY
    return True


cdef inline void succeed(Children* children, const Child* refuted) noexcept nogil:
    children.success, children.size = refuted.cell, 1 + refuted.size


cdef inline bint can_still_win(const Game* g, bint mover) noexcept nogil:
    """False if every way to win is blocked for good, which settles the proof for the defender."""
    if Game is Ultimate:
        return ultimate_can_win(g, g.side ^ (not mover))
    else:
        return marks_needed(g, mover) != NEVER


cdef inline void add_child(
    Worker* w, Children* children, const Game* child, int cell, bint attacking
) noexcept nogil:
    """Moves that lead to the same key lead to the same value, so only the first is kept."""
    cdef Key key = proof_key(w, child, attacking)
    cdef int index
    cdef bint may_have_twin = True
    if Game is Qubic:
        may_have_twin = popcount(child.me | child.you) <= SYMMETRIC_MARKS
    for index in range(children.count if may_have_twin else 0):
        if same_key(children.items[index].key, key):
            return
    prefetch(bucket_of(w.table, key))
    children.items[children.count] = Child(key, Numbers(1, 1), 0, cell, 0)
    children.count += 1


cdef inline Numbers first_numbers(
    const Game* g, const View* view, const Game* child, int cell
) noexcept nogil:
    cdef int32_t[HEADS] heads
    cdef int odds
    if Game is Ultimate:
        outputs_after_move(&view.accumulator, g, child, cell // 9, HEADS, heads)
        odds = max(0, min(ODDS_STEPS // 2 + (heads[0] >> 4), ODDS_STEPS - 1))
        return Numbers(
            power_of_two(4 * heads[1] + DOUBT_BY_ODDS[odds]),
            power_of_two(4 * heads[2] + DOUBT_BY_ODDS[ODDS_STEPS - 1 - odds]),
        )
    else:
        return Numbers(1, move_count(child))


cdef inline void expand(
    Worker* w, const Game* g, const View* view, bint attacking, Numbers own, Children* children
) noexcept nogil:
    """The cheapest ways to succeed are all tried before any child is evaluated."""
    cdef uint8_t[MAX_CELLS] cells
    cdef Game[MAX_CELLS] positions
    cdef Game* after
    cdef Child* child
    cdef int index
    for index in range(safe_moves(g, cells)):
        after = &positions[children.count]
        after[0] = g[0]
        play(after, cells[index])
        if not is_drawn(after) and can_still_win(after, not attacking):
            add_child(w, children, after, cells[index], not attacking)
        elif not attacking:
            children.success = cells[index]
            return
    for index in range(children.count):
        if is_doomed(&positions[index]):
            children.success = children.items[index].cell
            return
    for index in range(children.count):
        child = &children.items[index]
        if must_stop(w):
            return
        if recall(w, child) and child.numbers.delta == 0:
            succeed(children, child)
            return
    for index in range(children.count):
        child = &children.items[index]
        if child.size:
            continue
        # Evaluations have nothing to choose if there is one move, or all will soon be refuted.
        if children.count == 1 or own.delta < CHEAP_PROOF and own.phi > 8 * own.delta:
            child.numbers = Numbers(max(1, own.delta / children.count), own.phi)
        else:
            child.numbers = first_numbers(g, view, &positions[index], child.cell)
