# Depth-first proof-number search (Nagai's df-pn), with Pawlewicz and Lew's 1 + epsilon rule.
#
# A node keeps its children's numbers itself, so a full table costs time and nothing else.

cdef struct Choice:
    Numbers numbers  # the node's own
    int index        # the child to search next
    float runner_up  # the delta at which another child would take its place


cdef inline Choice choose_child(const Children* children) noexcept nogil:
    cdef Choice choice = Choice(Numbers(INFINITY, 0), 0, INFINITY)
    cdef const Numbers* numbers
    cdef int index
    for index in range(children.count):
        numbers = &children.items[index].numbers
        choice.numbers.delta += numbers.phi
        choice.runner_up = min(choice.runner_up, max(numbers.delta, choice.numbers.phi))
        if numbers.delta < choice.numbers.phi:
            choice.numbers.phi, choice.index = numbers.delta, index
    if choice.numbers.phi:
        # Transpositions count many times in a sum, which must not overflow to a false infinity.
        choice.numbers.delta = min(choice.numbers.delta, 1e30)
    return choice


cdef inline bint exceeds(Numbers numbers, Numbers caps) noexcept nogil:
    return numbers.phi >= caps.phi or numbers.delta >= caps.delta


cdef inline float widened(float slack) noexcept nogil:
    return slack * <float>1.01


cdef inline Numbers caps_below(
    const Game* g, Numbers caps, const Choice* choice, Numbers child, float slack
) noexcept nogil:
    """The chosen child's numbers at which its parent would reach a cap, or choose another.

    `slack` must grow with every visit. With a table too small to remember anything, the caps then
    reach infinity in the end, so the search cannot go round in circles.
    """
    cdef float delta = min(
        caps.phi * (child.delta / choice.numbers.phi), choice.runner_up * patience_in(g)
    )
    return Numbers((caps.delta - choice.numbers.delta + child.phi) * slack, delta * slack)


cdef Cell most_stubborn(const Children* children) noexcept nogil:
    cdef int index, best = 0
    for index in range(children.count):
        if children.items[index].worth > children.items[best].worth:
            best = index
    if not children.count:
        return NO_CELL
    return children.items[best].cell


cdef inline Cell close_node(
    Worker* w, const Game* g, Child* node, bint attacking, const Children* children,
    Numbers numbers, int64_t nodes, Plies ply,
) noexcept nogil:
    """Store what a visit of so many nodes has found."""
    cdef int index
    leave(w, ply)
    # What another worker has solved meanwhile must not be stored over. The root needs a move too.
    if w.team.active > 1 and ply and not is_solved(numbers):
        if recall(w, node) and is_solved(node.numbers):
            return NO_CELL
    if not is_solved(numbers):
        numbers.phi += toil_in(g, attacking, node, nodes)
    node.numbers, node.size = numbers, children.size
    if numbers.delta == 0:
        for index in range(children.count):
            node.size += children.items[index].size
    node.worth = max(node.worth, bit_length(nodes))
    remember(w, node)
    keep_lessons(w, g, node, attacking, children)
    return children.success if children.success != NO_CELL else most_stubborn(children)


cdef Cell prove_node(
    Worker* w, const Game* g, const View* above, Child* node, bint attacking, Numbers caps,
    Plies ply,
) noexcept nogil:
    """Search until the node is solved, a number reaches its cap or the job ends, and update `node`.

    The game must be unfinished, with no winning move. Returns the move that reaches the goal, or
    if there is none the one that was hardest to refute.
    """
    cdef Children children = children_at(w, g, ply)
    cdef Choice choice = Choice(reached(), 0, 0)
    cdef Child* child
    cdef Game after
    cdef View view
    cdef Numbers caps_left, child_caps
    cdef float toil, slack = widened(1)
    cdef int64_t first_node = w.nodes
    ensure(needs_a_search(g))
    expand(w, g, above, node, attacking, ply, &children, &view)
    # An expansion that was stopped has children that were never looked at.
    if w.stopped:
        return NO_CELL
    enter(w, ply, node.key)
    while children.success == NO_CELL:
        choice = choose_child(&children)
        child = &children.items[choice.index]
        if choice.numbers.phi == 0:
            succeed(&children, child)
        if is_solved(choice.numbers):
            break
        toil = toil_in(g, attacking, node, w.nodes - first_node)
        caps_left = Numbers(caps.phi - toil, caps.delta)
        if exceeds(choice.numbers, caps_left) or w.stopped or w.nodes >= w.job_end:
            break
        child_caps = caps_below(g, caps_left, &choice, child.numbers, slack)
        slack = widened(slack)
        after = g[0]
        play(&after, child.cell)
        prove_node(w, &after, &view, child, not attacking, child_caps, ply + 1)
    return close_node(w, g, node, attacking, &children, choice.numbers, w.nodes - first_node, ply)
