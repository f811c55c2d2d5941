# The playing search on a wide board: Monte Carlo tree search as in AlphaZero, since there are too
# many moves to evaluate them all. Nothing that it finds is ever called proven.
#
# The tree lies in the table, so threads share it, and it outlasts a move. A position's value is
# worked out afresh from its children's at each visit, which lets move orders share what they find.
#
# Table payload:  12 bits value | 1 bit settled | 19 bits visits

cdef enum:
    VISIT_BITS = 19
    TALLY_SCALE = 0x7FF
    THOROUGH_VISITS = 24  # after which a position is worth a thorough look

# In hundredths.
cdef enum:
    DISCOUNT = 98  # for each ply, so that a quick win, which has a small proof, is worth more
    CURIOSITY = 120
    FIRST_VISIT_DOUBT = 25

cdef struct Tally:
    float value
    int visits
    bint is_settled

# A likely move. Its tally is for the side that makes it.
cdef struct Bough:
    Key key
    Tally tally
    float prior


cdef inline Key tally_key(const Worker* w, Identity identity) noexcept nogil:
    return make_key(identity, w.team.game, ABOUT_TALLY)


cdef inline Tally recall_tally(const Worker* w, Key key) noexcept nogil:
    cdef uint64_t data = probe(w.table, key)
    return Tally(
        (<int32_t>data >> (VISIT_BITS + 1)) / <float>TALLY_SCALE, data & (bit(VISIT_BITS) - 1),
        data >> VISIT_BITS & 1,
    )


cdef Tally count_visit(Worker* w, Key key, float value, bint is_settled) noexcept nogil:
    cdef uint32_t visits = min(recall_tally(w, key).visits + 1, (1 << VISIT_BITS) - 1)
    cdef uint32_t verdict = <uint32_t><int>(value * TALLY_SCALE) << 1 | is_settled
    store(w.table, key, verdict << VISIT_BITS | visits, 4 + bit_length(visits))
    return Tally(value, visits, is_settled)


cdef inline Tally one_ply_earlier(Tally tally) noexcept nogil:
    return Tally(-tally.value * DISCOUNT / PERCENT, tally.visits, tally.is_settled)


cdef inline Value settled_value(Tally tally) noexcept nogil:
    """DRAWN too if it is not settled."""
    return tally.is_settled * ((tally.value > 0) - (tally.value < 0))


cdef void list_boughs(const Worker* w, const Wide* g, const Outlook* o, Bough* out) noexcept nogil:
    cdef float total = 0
    cdef int index
    for index in range(o.count):
        out[index].key = tally_key(w, identity_after(g, o.cells[index]))
        prefetch(bucket_of(w.table, out[index].key))
        out[index].prior = power_of_two(GAP_UNIT * (WIDEST_GAP - o.gaps[index]))
        total += out[index].prior
    for index in range(o.count):
        out[index].tally = one_ply_earlier(recall_tally(w, out[index].key))
        out[index].prior /= total


cdef int most_urgent(
    const Worker* w, const Bough* boughs, int count, float own_value, Plies ply
) noexcept nogil:
    """By the PUCT rule. A move that other threads are in counts as lost once for each of them."""
    cdef float value, urgency, tried = 0, top = -INFINITY, visits = 1
    cdef int index, others, chosen = 0
    cdef const Tally* tally
    for index in range(count):
        visits += boughs[index].tally.visits
        tried += boughs[index].prior * (boughs[index].tally.visits != 0)
    cdef float curiosity = CURIOSITY * sqrtf(visits) / PERCENT
    cdef float untried_value = own_value - FIRST_VISIT_DOUBT * sqrtf(tried) / PERCENT
    for index in range(count):
        tally, others = &boughs[index].tally, others_at(w, ply + 1, boughs[index].key)
        value = tally.value if tally.visits else untried_value
        value -= others * (1 + value) / (1 + tally.visits + others)
        urgency = value + curiosity * boughs[index].prior / (1 + tally.visits + others)
        if urgency > top and settled_value(tally[0]) != LOST:
            top, chosen = urgency, index
    return chosen


cdef inline float standing_of(const Bough* bough) noexcept nogil:
    """A move's value, less a doubt that shrinks with its visits."""
    if bough.tally.is_settled:
        return bough.tally.value + 8 * settled_value(bough.tally)
    if not bough.tally.visits:
        return bough.prior - 4
    return bough.tally.value - 1 / sqrtf(bough.tally.visits)


cdef int best_bough(const Bough* boughs, int count) noexcept nogil:
    cdef int index, best = 0
    for index in range(count):
        if standing_of(&boughs[index]) > standing_of(&boughs[best]):
            best = index
    return best


cdef Tally sum_up(Worker* w, Key key, const Outlook* o, const Bough* boughs) noexcept nogil:
    cdef float weight, weights = o.count > 1, total = weights * o.value
    cdef Tally best = boughs[best_bough(boughs, o.count)].tally
    cdef bint is_settled = True
    cdef int index
    for index in range(o.count):
        is_settled &= boughs[index].tally.is_settled
        if settled_value(boughs[index].tally) != LOST:
            weight = boughs[index].tally.visits
            weights, total = weights + weight, total + weight * boughs[index].tally.value
    if settled_value(best) == WON:
        return count_visit(w, key, best.value, True)
    if is_settled:  # a thorough look may yet bring in moves that were not listed
        return count_visit(w, key, best.value, o.is_thorough or o.count < LIKELY_MOVES)
    return count_visit(w, key, total / weights, False)


cdef Tally visit(Worker* w, const Wide* g, Key key, Plies ply) noexcept nogil:
    """Go down to a new position. The result means nothing if the search is stopped."""
    cdef Bough[LIKELY_MOVES] boughs
    cdef Tally tally = recall_tally(w, key)
    cdef Outlook o
    if must_stop(w):
        return tally
    if is_drawn(g) or not (can_still_win(g, True) or can_still_win(g, False)):
        return count_visit(w, key, DRAWN, True)
    enter(w, ply, key)
    glance_at(w, g, &o)
    if tally.visits >= (THOROUGH_VISITS if ply else 2):
        look_thoroughly(w, g, &o)
    if w.stopped:
        pass
    elif o.is_settled or (o.count > 1 and not tally.visits):
        tally = count_visit(w, key, o.value, o.is_settled)
    else:
        list_boughs(w, g, &o, boughs)
        visit_a_bough(w, g, &o, boughs, tally.value, ply)
        if not w.stopped:
            tally = sum_up(w, key, &o, boughs)
    leave(w, ply)
    return tally


cdef inline void visit_a_bough(
    Worker* w, const Wide* g, const Outlook* o, Bough* boughs, float own_value, Plies ply
) noexcept nogil:
    cdef int index = most_urgent(w, boughs, o.count, own_value, ply)
    cdef Wide after = g[0]
    play(&after, o.cells[index])
    boughs[index].tally = one_ply_earlier(visit(w, &after, boughs[index].key, ply + 1))


cdef Tally grow_tree(Worker* w, const Wide* g, int visits) noexcept nogil:
    """Until the root has had so many. It counts them itself too, since the table may forget."""
    cdef Key key = tally_key(w, plain_identity(g))
    cdef Tally tally = recall_tally(w, key)
    cdef int done = tally.visits
    while done < visits and not (tally.is_settled or w.stopped):
        tally = visit(w, g, key, 0)
        done = max(done + 1, tally.visits)
    return tally


cdef Cell favourite_cell(const Worker* w, const Wide* g, const Outlook* o) noexcept nogil:
    cdef Bough[LIKELY_MOVES] boughs
    if not o.count:
        return NO_CELL
    list_boughs(w, g, o, boughs)
    return o.cells[best_bough(boughs, o.count)]


cdef Cell wide_remembered_cell(const Worker* w, const Wide* g) noexcept nogil:
    cdef Outlook o
    return favourite_cell(w, g, &o) if recall_outlook(w, g, &o) else NO_CELL


cdef Estimate wide_estimate_root(
    Worker* w, const Wide* g, Plies depth, Guess expected
) noexcept nogil:
    """A depth stands for its cube in visits."""
    cdef PackedCell[MAX_CELLS] cells
    cdef Outlook o
    cdef Tally tally = grow_tree(w, g, depth * depth * depth)
    if not recall_outlook(w, g, &o):
        if w.stopped:
            return Estimate(expected, NO_CELL)
        glance_at(w, g, &o)
    cdef Cell cell = favourite_cell(w, g, &o)
    if cell == NO_CELL:  # all is lost
        ordered_moves(g, cells)
        cell = cells[0]
    cdef double value = min(max(tally.value, -0.9999), 0.9999)
    return Estimate(<Guess>(ESTIMATE_UNIT * atanh(value)), cell)
