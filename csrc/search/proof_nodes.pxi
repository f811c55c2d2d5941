# The nodes of the proof search: which moves count, and their first proof numbers.
#
# A proof has an attacker, whose goal is to win, and a defender, whose goal is anything else. The
# numbers are for the side to move: phi guesses the work to prove that it reaches its goal, and
# delta the work to refute that. Guesses only steer. A number is 0 by the rules alone.
#
# Table payload:  16 bits phi | 16 bits delta, each a float's exponent and top 8 mantissa bits

cdef struct Numbers:
    float phi
    float delta

cdef struct Child:
    Key key
    Numbers numbers
    uint8_t cell
    uint8_t worth  # as in the table; 0 if it has never been entered

cdef struct Children:
    int count
    int success  # a move that is already known to reach the goal, or NO_CELL
    Child items[MAX_CELLS]

cdef union FloatBits:
    float number
    uint32_t bits

cdef enum:
    ODDS_STEPS = 512  # log-odds from -16 to 16

cdef float PHI_BY_ODDS[ODDS_STEPS]
cdef float DELTA_BY_ODDS[ODDS_STEPS]
cdef float WORK_BY_PLIES[4][MAX_CELLS + 1]


cdef void build_proof_tables() noexcept nogil:
    cdef int step
    for step in range(ODDS_STEPS):
        PHI_BY_ODDS[step] = pow(1 + exp(TUNE[21] + 16 - step / 16.0), TUNE[20]) 
        DELTA_BY_ODDS[step] = pow(1 + exp(TUNE[22] + step / 16.0 - 16), TUNE[20])
    for step in range(MAX_CELLS + 1):
        WORK_BY_PLIES[0][step] = 16 * exp(TUNE[23] * step)
        WORK_BY_PLIES[1][step] = 16 * exp(TUNE[55] * step)
        WORK_BY_PLIES[2][step] = exp(TUNE[56] * step)
        WORK_BY_PLIES[3][step] = pow(1 + step, TUNE[57])


cdef inline Numbers reached() noexcept nogil:
    return Numbers(0, INFINITY)


cdef inline Numbers missed() noexcept nogil:
    return Numbers(INFINITY, 0)


cdef inline bint is_solved(Numbers numbers) noexcept nogil:
    return numbers.phi == 0 or numbers.delta == 0


cdef inline Numbers unpack_numbers(uint64_t data) noexcept nogil:
    cdef FloatBits phi, delta
    phi.bits, delta.bits = (data >> 16 & 0xFFFF) << 15, (data & 0xFFFF) << 15
    return Numbers(phi.number, delta.number)


cdef inline void store_numbers(Worker* w, Key key, Numbers numbers, int worth) noexcept nogil:
    """Unsolved numbers are at least 1, so dropping mantissa bits cannot make one 0."""
    cdef FloatBits phi, delta
    phi.number, delta.number = numbers.phi, numbers.delta
    store(w.table, key, phi.bits >> 15 << 16 | delta.bits >> 15, worth)


cdef inline Key proof_key(const Worker* w, const Game* g, bint attacking) noexcept nogil:
    return make_key(merged_identity(g), w.team.game, ABOUT_ATTACK if attacking else ABOUT_DEFENCE)


cdef inline bint recall(const Worker* w, Child* child) noexcept nogil:
    cdef uint64_t data = probe(w.table, child.key)
    if data:
        child.numbers, child.worth = unpack_numbers(data), worth_of(data) - 1
    return data != 0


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
    if Game is Qubic:
        if popcount(child.me | child.you) > SYMMETRIC_MARKS:
            index = children.count
        else:
            index = 0
    else:
        index = 0
    while index < children.count:
        if same_key(children.items[index].key, key):
            return
        index += 1
    prefetch(bucket_of(w.table, key))
    children.items[index] = Child(key, Numbers(1, 1), cell, 0)
    children.count += 1


cdef inline Numbers first_numbers(
    Worker* w, const Game* g, const View* view, const Game* child, int cell, bint attacking
) noexcept nogil:
    cdef uint8_t[MAX_CELLS] cells
    cdef int odds, width = safe_moves(child, cells)
    cdef float to_prove, to_refute
    cdef int attacker
    if not width:
        return missed()
    if Game is Ultimate:
        odds = output_after_move(
            w.team.weights, g, child, cell // 9, WIN_HEAD if attacking else LOSS_HEAD,
            &view.sums[child.side],
        )
        odds = max(0, min(ODDS_STEPS // 2 + (odds if attacking else -odds) // 16, ODDS_STEPS - 1))
        attacker = child.side ^ (not attacking)
        to_prove = WORK_BY_PLIES[0][plies_left(child)] * WORK_BY_PLIES[2][min(ultimate_marks_needed(child, attacker), 9)]
        to_refute = WORK_BY_PLIES[1][plies_left(child)] * WORK_BY_PLIES[3][LINE_COUNT[winnable_boards(child, attacker)]]
        return Numbers(
            (to_prove if attacking else to_refute) * PHI_BY_ODDS[odds] * (1 + <float>TUNE[58] * width),
            (to_refute if attacking else to_prove) * DELTA_BY_ODDS[odds] * (<float>TUNE[24] + <float>TUNE[25] * width),
        )
    else:
        return Numbers(1, width)


cdef inline void expand(
    Worker* w, const Game* g, const View* view, bint attacking, Children* children
) noexcept nogil:
    cdef uint8_t[MAX_CELLS] cells
    cdef Game after
    cdef Child* child
    cdef int index
    for index in range(safe_moves(g, cells)):
        after = g[0]
        play(&after, cells[index])
        if not is_drawn(&after) and can_still_win(&after, not attacking):
            add_child(w, children, &after, cells[index], not attacking)
        elif not attacking:
            children.success = cells[index]
            return
    for index in range(children.count):
        child = &children.items[index]
        if must_stop(w):
            return
        if not recall(w, child):
            after = g[0]
            play(&after, child.cell)
            child.numbers = first_numbers(w, g, view, &after, child.cell, not attacking)
        if child.numbers.delta == 0:
            children.success = child.cell
            return
