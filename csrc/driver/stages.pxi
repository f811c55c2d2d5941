# The order of a search's work: the position's value, then its moves' values, then distances. The
# first stage runs just as it would if nothing more were asked. A stage may never end, so it
# leaves a small part of the nodes to the next.

cdef enum:
    LATER_PART = 8  # one node in so many


cdef inline int64_t nodes_of(const Task* task) noexcept nogil:
    return task.proof_nodes + task.estimate_nodes


cdef inline Context for_replies(const Context* c, bint distance) noexcept nogil:
    """The request's depth limits their estimates. Their proofs keep to their own horizons."""
    cdef Context below = c[0]
    below.request.distance = distance
    if c.request.depth < MAX_PLIES:
        below.request.depth = max(c.request.depth - 1, 1)
    return below


cdef inline bint wants_line(
    const Context* c, const Report* report, const RootMove* move
) noexcept nogil:
    """A proven line costs nodes, so it is traced while there are some."""
    if not report.with_lines or not has_value(move.reply.known.bounds):
        return False
    cdef Bounds bounds = known_of_move(c, report, move).bounds
    if not is_large(c.rules) and not is_exact(bounds):
        return False
    return needs_tracing(report, &move.variation, move.cell, bounds)


cdef RootMove* neediest_move(const Context* below, const Report* report) noexcept nogil:
    """Of those with work left, the one that has had the least; or NULL."""
    cdef RootMove* move
    cdef RootMove* chosen = NULL
    cdef int index
    for index in range(report.move_count):
        move = &report.moves[index]
        if not chosen or nodes_of(&move.reply) < nodes_of(&chosen.reply):
            if is_open(below, &move.reply) or wants_line(below, report, move):
                chosen = move
    return chosen


cdef bint step_a_move(const Context* c, Report* report, bint distance) noexcept nogil:
    """False if none has work left."""
    cdef Context below = for_replies(c, distance)
    cdef RootMove* move = neediest_move(&below, report)
    if not move:
        return False
    cdef Task* reply = &move.reply
    # Where the position itself resists proof, most of its moves will too.
    cdef bint hard = not has_value(report.root.known.bounds) and not c.request.playing
    if wants_line(c, report, move):
        trace_move(c, report, move)
    elif hard and reply.estimate_nodes < reply.proof_nodes and wants_estimate(&below, reply):
        step_estimate(&below, reply)
    else:
        step(&below, reply)
        share_bounds(report)
    return True


cdef void settle_position(const Context* c, Report* report) noexcept nogil:
    """Under a limit of nodes the moves get their part at the end, and so cannot disturb this
    search. Otherwise they get it as it goes, and in play they get half."""
    cdef Task* root = &report.root
    cdef Context alone = c[0]
    cdef bint takes_turns = c.request.playing or c.request.nodes == INT64_MAX
    cdef int parts = 2 if c.request.playing else LATER_PART
    cdef int64_t by_moves
    alone.request.all_moves = alone.request.distance = False
    if report.move_count and not takes_turns:
        alone.request.nodes -= c.request.nodes // LATER_PART
    while is_open(&alone, root) and not out_of_budget(&alone):
        # If it is lost, a limit will end its search for resistance, and leave no time for a line.
        if report.with_lines and is_large(c.rules) and is_answered(root):
            if not has_value(report.variation.kept):
                trace_root(c, report)
        by_moves = team_nodes(c.team) - nodes_of(root)
        if not (
            takes_turns and by_moves * parts < team_nodes(c.team) and step_a_move(c, report, False)
        ):
            step(&alone, root)


cdef void conclude(const Context* c, Report* report) noexcept nogil:
    """Choose the best move, and trace its line."""
    cdef Task* root = &report.root
    if is_large(c.rules) and is_in_sight(root, root.known.bounds):
        break_ties(c, root)
    elif not report.move_count and not has_value(root.known.bounds):
        shun_quick_loss(c, root)
    if report.move_count:
        share_bounds(report)
    if report.with_lines:
        trace_root(c, report)


cdef bint step_distances(const Context* c, Report* report, int64_t root_nodes) noexcept nogil:
    """The root, which has had `root_nodes` for this, counts for as much as all its moves."""
    cdef Task* root = &report.root
    cdef bint is_due = root_nodes <= team_nodes(c.team) - nodes_of(root)
    if not (is_due and is_open(c, root)) and step_a_move(c, report, True):
        return True
    if not is_open(c, root):
        return False
    step(c, root)
    if not is_open(c, root):
        conclude(c, report)
    return True


cdef void go_further(const Context* c, Report* report) noexcept nogil:
    """The moves' values, and the distances."""
    cdef Task* root = &report.root
    cdef int64_t start = team_nodes(c.team), root_start = nodes_of(root), by_distances = 0, before
    cdef bint is_due, has_values = False, has_all_distances = not c.request.distance
    while not out_of_budget(c):
        before = team_nodes(c.team)
        is_due = has_value(root.known.bounds) and by_distances * LATER_PART < before - start
        if not has_all_distances and (has_values or is_due):
            has_all_distances = not step_distances(c, report, nodes_of(root) - root_start)
            by_distances += team_nodes(c.team) - before
        elif has_values:
            return
        else:
            has_values = not step_a_move(c, report, False)


cdef void work_through(const Context* c, Report* report) noexcept nogil:
    cdef int index
    ensure(c.request.algorithm == AUTO)
    settle_position(c, report)
    conclude(c, report)
    if not (report.move_count or c.request.distance):
        return
    go_further(c, report)
    if report.move_count:
        learn_from_replies(c, report)
    conclude(c, report)
    if report.with_lines:
        for index in range(report.move_count):
            trace_move(c, report, &report.moves[index])


cdef void work_on(const Context* c, const Board* board, Report* report) noexcept nogil:
    """The whole search, but for the lines."""
    open_report(c, board, False, report)
    work_through(c, report)


cdef void work_with_line(const Context* c, const Board* board, Report* report) noexcept nogil:
    open_report(c, board, True, report)
    if c.request.algorithm == AUTO:
        work_through(c, report)
    else:
        textbook_report(c, report)
