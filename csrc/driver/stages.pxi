# The order of a search's work: the position's value, then its moves' values, then distances. The
# first stage is the very search that would run if nothing more were asked. A stage may never end,
# so it leaves a small part of the nodes to the next.

cdef enum:
    LATER_PART = 8  # one node in so many


cdef inline int64_t nodes_of(const Task* task) noexcept nogil:
    return task.proof_nodes + task.estimate_nodes


cdef inline Context for_replies(const Context* c, bint distance) noexcept nogil:
    cdef Context below = c[0]
    below.request.distance = distance
    if c.request.depth < MAX_PLIES:
        below.request.depth = max(c.request.depth - 1, 1)
    return below


cdef inline bint wants_line(const Context* c, const Report* report, int index) noexcept nogil:
    """A proven line costs nodes, so it is traced while there are some."""
    cdef const Task* reply = &report.replies[index]
    cdef int enough = VALUE_ONLY if is_large(c.rules) else EXACT_SCORE
    return (
        report.with_lines and knowledge_in(reply.bounds) >= enough
        and not has_line_for(reply, report.cells[index])
    )


cdef int neediest_reply(const Context* below, const Report* report) noexcept nogil:
    """Of those with work left, the one that has had the least; or -1."""
    cdef const Task* reply
    cdef int index, chosen = -1
    for index in range(report.cell_count):
        reply = &report.replies[index]
        if chosen < 0 or nodes_of(reply) < nodes_of(&report.replies[chosen]):
            if is_open(below, reply) or wants_line(below, report, index):
                chosen = index
    return chosen


cdef bint step_a_move(const Context* c, Report* report, bint distance) noexcept nogil:
    """False if none has work left."""
    cdef Context below = for_replies(c, distance)
    cdef int index = neediest_reply(&below, report)
    if index < 0:
        return False
    cdef Task* reply = &report.replies[index]
    # Where the position itself resists proof, most of its moves will too.
    cdef bint hard = not has_value(report.root.bounds) and not c.request.playing
    if wants_line(c, report, index):
        trace_move(c, report, index)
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
    if report.cell_count and not takes_turns:
        alone.request.nodes -= c.request.nodes // LATER_PART
    while is_open(&alone, root) and not out_of_budget(&alone):
        if report.with_lines and is_large(c.rules) and has_value(root.bounds) and not root.traced:
            trace_root(c, root)  # it is lost, and a limit will end its search for resistance
        by_moves = team_nodes(c.team) - nodes_of(root)
        if not (
            takes_turns and by_moves * parts < team_nodes(c.team) and step_a_move(c, report, False)
        ):
            step(&alone, root)


cdef void conclude(const Context* c, Report* report) noexcept nogil:
    """Choose the best move, and trace its line."""
    if is_large(c.rules) and has_value(report.root.bounds):
        break_ties(c, &report.root)
    if report.cell_count:
        share_bounds(report)
    if report.with_lines:
        trace_root(c, &report.root)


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
    cdef bint has_values = False, has_all_distances = not c.request.distance
    while not out_of_budget(c):
        before = team_nodes(c.team)
        if has_value(root.bounds) and not has_all_distances and (
            has_values or by_distances * LATER_PART < before - start
        ):
            has_all_distances = not step_distances(c, report, nodes_of(root) - root_start)
            by_distances += team_nodes(c.team) - before
        elif has_values:
            return
        else:
            has_values = not step_a_move(c, report, False)


cdef void work_through(const Context* c, Report* report) noexcept nogil:
    cdef int index
    settle_position(c, report)
    conclude(c, report)
    if not (report.cell_count or c.request.distance):
        return
    go_further(c, report)
    if report.cell_count:
        learn_from_replies(c, report)
    conclude(c, report)
    for index in range(report.cell_count if report.with_lines else 0):
        trace_move(c, report, index)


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
