# The proof search on many threads, after Pawlewicz and Hayward's "Scalable Parallel DFPN Search".
#
# A job is a search of one node for a bounded number of nodes. Above the jobs lie the shared nodes:
# those that have taken more than a job, or that another worker is in. There a worker chooses by
# forecasts, which are the numbers that the children would have if every running job ended as its
# own numbers suggest. So it takes the job that a single thread would most likely come to next.
# Forecasts only steer, and never reach the table.

cdef enum:
    LEAST_JOB_BITS = 10  # log2 of a job's nodes
    JOB_COUNT_BITS = 12  # log2 of about how many jobs a worker does in a long search
    FORESEEN = 1024      # the factor by which a job is expected to change its numbers

# A shared node on a worker's path.
cdef struct Level:
    Level* above
    Key key
    Children* children
    int index  # the child that the worker is in


cdef inline int job_bits(const Worker* w) noexcept nogil:
    """Jobs grow with the search, so that in the end they outgrow any table that forgets."""
    return max(LEAST_JOB_BITS, bit_length(w.nodes) - JOB_COUNT_BITS)


cdef inline Numbers as_expected(Numbers numbers) noexcept nogil:
    """Not quite solved, so that a worker who finds nothing else to do can still join in."""
    if numbers.phi < numbers.delta:
        return Numbers(numbers.phi / FORESEEN, numbers.delta * FORESEEN)
    return Numbers(numbers.phi * FORESEEN, numbers.delta / FORESEEN)


cdef inline void publish_forecast(Worker* w, Key key, Numbers numbers) noexcept nogil:
    """It is kept from 0 and infinity, which would read as solved."""
    numbers.phi = min(max(numbers.phi, 1e-3), 1e30)
    numbers.delta = min(max(numbers.delta, 1e-3), 1e30)
    cdef uint64_t word = key.check << 32 | pack_numbers(numbers)
    store_relaxed(&w.team.forecasts[key.place % FORECASTS], word)


cdef inline Numbers forecast_of(const Worker* w, const Child* child) noexcept nogil:
    """For a child that another worker is in. One with no published forecast is part of a job."""
    cdef uint64_t word = load_relaxed(&w.team.forecasts[child.key.place % FORECASTS])
    if word >> 32 == <uint32_t>child.key.check:
        return unpack_numbers(word)
    return as_expected(child.numbers)


cdef void look_again(Worker* w, Children* children, Plies ply, Children* forecasts) noexcept nogil:
    """Bring the children up to date with the table, and give each its forecast."""
    cdef Child* child
    cdef int index
    forecasts.count = children.count
    for index in range(children.count):
        child = &children.items[index]
        if not is_solved(child.numbers):
            recall(w, child)
        forecasts.items[index].numbers = child.numbers
        if not is_solved(child.numbers) and others_at(w, ply + 1, child.key):
            forecasts.items[index].numbers = forecast_of(w, child)


cdef Plies review_path(
    Worker* w, const Level* level, Children forecasts, Plies ply, float patience
) noexcept nogil:
    """Publish what the job ahead would change above it. Returns the highest ply at which the
    others' work has made another child the better choice, or MAX_PLIES."""
    cdef Numbers* own
    cdef Numbers without_job = level.children.items[level.index].numbers
    cdef Numbers with_job = as_expected(without_job), best
    cdef Plies turning = MAX_PLIES
    while level:
        look_again(w, level.children, ply, &forecasts)
        own = &forecasts.items[level.index].numbers
        if is_solved(own[0]):
            without_job = with_job = own[0]
        own[0] = without_job
        best = choose_child(&forecasts).numbers
        if is_solved(without_job) or without_job.delta > patience * best.phi:
            turning = ply
        own[0] = with_job
        without_job, with_job = best, choose_child(&forecasts).numbers
        publish_forecast(w, level.key, with_job)
        level, ply = level.above, ply - 1
    return turning


cdef bint takes_job(
    Worker* w, const Level* level, Children forecasts, Plies ply, float patience
) noexcept nogil:
    """False if it should first turn back, which it does only once between two jobs."""
    cdef int64_t nodes = bit(job_bits(w))
    cdef Plies turning
    if w.nodes >= w.next_review:
        turning = review_path(w, level, forecasts, ply, patience)
        if turning <= ply and not w.has_turned:
            w.turning_ply, w.has_turned = turning, True
            return False
        w.next_review = w.nodes + nodes // 4
    w.job_end, w.has_turned = w.nodes + nodes, False
    return True


cdef Cell share_node(
    Worker* w, const Game* g, const View* above, Child* node, bint attacking, Numbers caps,
    Level* parent, Plies ply,
) noexcept nogil:
    """As prove_node. The caps are for its forecast, and count only after a first visit below."""
    cdef Children children = children_at(w, g, ply)
    cdef Children forecasts = children_at(w, g, cell_count(g))  # no node lies so deep
    cdef Choice choice = Choice(reached(), 0, 0), plan
    cdef Level level = Level(parent, node.key, &children, 0)
    cdef Child* child
    cdef Game after
    cdef View view
    cdef Numbers caps_left, child_caps, forecast
    cdef float toil, slack = widened(1)
    cdef bint has_gone_below = False
    cdef int64_t first_node = w.nodes
    ensure(needs_a_search(g))
    expand(w, g, above, node, attacking, ply, &children, &view)
    if w.stopped:
        return NO_CELL
    enter(w, ply, node.key)
    while children.success == NO_CELL:
        look_again(w, &children, ply, &forecasts)
        choice, plan = choose_child(&children), choose_child(&forecasts)
        if choice.numbers.phi == 0:
            succeed(&children, &children.items[choice.index])
        if is_solved(choice.numbers) or w.stopped or w.turning_ply < ply:
            break
        w.turning_ply = MAX_PLIES
        toil = toil_in(g, attacking, node, w.nodes - first_node)
        caps_left = Numbers(caps.phi - toil, caps.delta)
        if has_gone_below and exceeds(plan.numbers, caps_left):
            publish_forecast(w, node.key, Numbers(plan.numbers.phi + toil, plan.numbers.delta))
            break
        level.index = plan.index
        child, forecast = &children.items[plan.index], forecasts.items[plan.index].numbers
        child_caps = caps_below(g, caps_left, &plan, forecast, slack)
        # Caps from above may be spent already, and the visit must get something done.
        child_caps.phi = max(child_caps.phi, forecast.phi * patience_in(g))
        child_caps.delta = max(child_caps.delta, forecast.delta * patience_in(g))
        slack, has_gone_below = widened(slack), True
        after = g[0]
        play(&after, child.cell)
        if child.worth > job_bits(w) or others_at(w, ply + 1, child.key):
            share_node(w, &after, &view, child, not attacking, child_caps, &level, ply + 1)
        elif takes_job(w, &level, forecasts, ply, patience_in(g)):
            if not is_solved(child.numbers):  # by another worker, as this one has just learned
                prove_node(w, &after, &view, child, not attacking, child_caps, ply + 1)
    return close_node(w, g, node, attacking, &children, choice.numbers, w.nodes - first_node, ply)


cdef Numbers prove_root(Worker* w, const Game* g, bint attacking, Cell* cell) noexcept nogil:
    cdef Child root = Child(proof_key(w, g, attacking), Numbers(1, 1), 1, 0, 0)
    cdef Numbers no_caps = Numbers(INFINITY, INFINITY)
    cdef View view
    open_view(w, g, ABOUT_ATTACK if attacking else ABOUT_DEFENCE, &view)
    w.job_end, w.next_review, w.turning_ply, w.has_turned = INT64_MAX, 0, MAX_PLIES, False
    if not HAS_THREADS or w.team.active == 1:
        cell[0] = prove_node(w, g, &view, &root, attacking, no_caps, 0)
    else:
        cell[0] = share_node(w, g, &view, &root, attacking, no_caps, NULL, 0)
    return root.numbers
