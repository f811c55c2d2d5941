# Depth-first proof-number search (Nagai's df-pn), with Pawlewicz and Lew's 1 + epsilon rule.
#
# A node keeps its children's numbers in its own frame, so a full table costs time and nothing else.
# Workers all start from the root. As in Kaneko's parallel df-pn, a child that another worker is in
# looks costlier than it is, which spreads them over the moves that all have to be refuted.

cdef struct Choice:
    Numbers numbers  # the node's own
    int index        # the child to search next
    float runner_up  # the delta at which another child would take its place


cdef inline int sharing_nodes(const Game* g) noexcept nogil:
    """After a child that took this many nodes, other workers may have joined its parent."""
    return 32 if has(g, NETWORK) else 512


cdef inline float patience_in(const Game* g) noexcept nogil:
    """1 + epsilon: how far a child may fall behind the runner-up before the search leaves it."""
    return 1.2 if has(g, NETWORK) else 1.5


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


cdef inline float toll_at(const Game* g, Numbers numbers) noexcept nogil:
    """By how much of itself a child's delta rises for each worker in it.

    Where one move will probably do, workers had better stay together in it, unless the first
    numbers are too crude to say which move that is.
    """
    if has(g, NETWORK):
        return 20 if numbers.phi > numbers.delta else 0.15
    return 2


cdef bint avoid_others(
    Worker* w, const Children* children, Choice* choice, float toll, Plies ply
) noexcept nogil:
    """Choose again, by deltas raised where other workers are. True if it joins one of them."""
    cdef float delta, least = INFINITY
    cdef int index, crowd, joined = 0
    choice.runner_up = INFINITY
    for index in range(children.count):
        crowd = others_at(w, ply + 1, children.items[index].key)
        delta = children.items[index].numbers.delta * (1 + toll * crowd)
        choice.runner_up = min(choice.runner_up, max(delta, least))
        if delta < least:
            least, choice.index, joined = delta, index, crowd
    choice.runner_up /= 1 + toll * joined
    return joined != 0


cdef void look_for_settled_nodes(Worker* w, Plies ply) noexcept nogil:
    """Find the highest node above us that another worker has solved: the rest is wasted work."""
    cdef Child node
    cdef int above
    for above in range(1, ply):
        node.key = w.keys[above]
        if recall(w, &node) and is_solved(node.numbers):
            w.settled_ply = min(w.settled_ply, above)
            return


cdef Cell most_stubborn(const Children* children) noexcept nogil:
    cdef int index, best = 0
    for index in range(children.count):
        if children.items[index].worth > children.items[best].worth:
            best = index
    if not children.count:
        return NO_CELL
    return children.items[best].cell


cdef Cell prove_node(
    Worker* w, const Game* g, const View* above, Child* node, bint attacking, Numbers caps,
    bint crowded, Plies ply,
) noexcept nogil:
    """Search until the node is solved or a number reaches its cap, and update `node`.

    The game must be unfinished, with no winning move. Returns the move that reaches the goal, or
    if there is none the one that was hardest to refute. `crowded` says that others may be here.
    """
    cdef Children children
    cdef Choice choice = Choice(reached(), 0, 0)
    cdef Child* child
    cdef Game after
    cdef View view
    cdef Numbers child_caps
    cdef float slack = 1.01, patience = patience_in(g)
    cdef int index
    cdef int64_t before, first_node = w.nodes
    ensure(needs_a_search(g))
    ensure(ply < MAX_PLIES)
    children.count, children.success, children.size = 0, NO_CELL, 1
    expand(w, g, above, node, attacking, ply, &children, &view)
    # An expansion that was stopped has children that were never looked at.
    if w.stopped:
        return NO_CELL
    enter(w, ply, node.key)
    if w.team.active > 1 and w.nodes >= w.next_look:
        w.next_look = w.nodes + 2 * sharing_nodes(g)
        look_for_settled_nodes(w, ply)
    while children.success == NO_CELL:
        choice = choose_child(&children)
        if choice.numbers.phi == 0:
            succeed(&children, &children.items[choice.index])
        if is_solved(choice.numbers) or w.stopped or w.settled_ply <= ply:
            break
        if choice.numbers.phi >= caps.phi or choice.numbers.delta >= caps.delta:
            break
        if crowded:
            crowded = avoid_others(w, &children, &choice, toll_at(g, choice.numbers), ply)
        child = &children.items[choice.index]
        child_caps.phi = caps.delta - choice.numbers.delta + child.numbers.phi
        child_caps.delta = min(
            caps.phi * (child.numbers.delta / choice.numbers.phi), choice.runner_up * patience
        )
        # The caps widen with every visit. With a table too small to remember anything, they reach
        # infinity in the end, so the search cannot go round in circles.
        child_caps.phi *= slack
        child_caps.delta *= slack
        slack *= 1.01
        after = g[0]
        play(&after, child.cell)
        before = w.nodes
        prove_node(w, &after, &view, child, not attacking, child_caps, crowded, ply + 1)
        if w.team.active > 1 and (crowded or w.nodes - before > sharing_nodes(g)):
            crowded = True
            for index in range(children.count):
                if not is_solved(children.items[index].numbers):
                    recall(w, &children.items[index])
    leave(w, ply)
    if w.settled_ply == ply:
        w.settled_ply = MAX_PLIES
    # What another worker has solved meanwhile must not be stored over. The root needs a move too.
    if w.team.active > 1 and ply and not is_solved(choice.numbers):
        if recall(w, node) and is_solved(node.numbers):
            return NO_CELL
    node.numbers, node.size = choice.numbers, children.size
    if node.numbers.delta == 0:
        for index in range(children.count):
            node.size += children.items[index].size
    node.worth = max(node.worth, bit_length(w.nodes - first_node))
    remember(w, node)
    if has(g, NETWORK):
        keep_lessons(w, node, attacking, &children)
    return children.success if children.success != NO_CELL else most_stubborn(&children)


cdef Numbers prove_root(Worker* w, const Game* g, bint attacking, Cell* cell) noexcept nogil:
    cdef Child root = Child(proof_key(w, g, attacking), Numbers(1, 1), 1, 0, 0)
    cdef View view
    open_view(w, g, ABOUT_ATTACK if attacking else ABOUT_DEFENCE, &view)
    w.settled_ply = MAX_PLIES
    cell[0] = prove_node(w, g, &view, &root, attacking, Numbers(INFINITY, INFINITY), True, 0)
    return root.numbers
