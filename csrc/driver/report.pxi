# What a whole search knows: the root's task, a task for each move if asked, and their lines.

cdef struct Report:
    Task root
    int cell_count
    uint8_t cells[MAX_CELLS]
    Task* replies  # with all_moves: the position after each of `cells`. Its line starts with that.
    bint with_lines

# How much is known of a position.
cdef enum:
    NO_VALUE, VALUE_ONLY, EXACT_SCORE


cdef inline bint has_distances(const Context* c, Bounds known) noexcept nogil:
    """Whether alpha-beta found this score. In a large game, a draw comes from the proof search."""
    return known.lower == known.upper and (known.lower != 0 or not is_large(c.rules))


cdef int keeping_move(const Context* c, Task* task, Bounds known, int64_t nodes) noexcept nogil:
    """A move that keeps a proven value or score, or NO_CELL if it costs too much."""
    cdef bint exact = has_distances(c, known)
    if task.bounds.lower == task.bounds.upper or exact and task.bounds.lower == known.lower:
        return task.proven_cell
    if not exact and has_value(task.bounds):  # by the book
        return task.proven_cell
    cdef Round job = round_of(PROOF_ROUND, c.rules, &task.board, known.lower > 0)
    if exact:
        job.kind, job.goal = BOUND_ROUND, known.lower
    elif proves_to_a_depth(c.rules) and known.lower != 0:
        job.horizon = max(c.rules.plies_left(&task.board) - WIN + max(known.lower, -known.upper), 0)
    run_round(c.team, &job, min(nodes, nodes_left(c)), False)
    if not job.finished:
        return NO_CELL
    return task.proven_cell if job.cell == NO_CELL else job.cell


cdef inline int knowledge_in(Bounds known) noexcept nogil:
    if known.lower == known.upper:
        return EXACT_SCORE
    return VALUE_ONLY if has_value(known) else NO_VALUE


cdef inline bint has_line_for(const Task* task, int cell) noexcept nogil:
    """Whether its line starts with `cell`, and keeps all that is now proven."""
    return (
        task.line.length != 0 and task.line.cells[0] == cell
        and task.traced == knowledge_in(task.bounds)
    )


cdef void trace_line(
    const Context* c, Board board, int cell, Bounds known, Task* owner
) noexcept nogil:
    """Follow `cell`, which is worth `known`, with proven moves where the value is proven, and else
    with guesses. Only a proven line costs nodes."""
    cdef uint8_t[MAX_CELLS] cells
    cdef Task task
    cdef Line* line = &owner.line
    cdef int64_t last_node = team_nodes(c.team) + 4 * FIRST_SLICE + owner.proof_nodes // 16
    if has_distances(c, known):
        last_node = INT64_MAX
    line.length, owner.traced = 0, knowledge_in(owner.bounds)
    while cell != NO_CELL:
        line.cells[line.length] = cell
        line.length += 1
        c.rules.play(&board, cell)
        open_task(c.rules, &board, &task)
        if task.proven_cell == NO_CELL:
            return
        if has_value(known):
            known = Bounds(score_after(known.upper), score_after(known.lower))
            consult_book(c, &task)
            cell = keeping_move(c, &task, known, last_node - team_nodes(c.team))
        elif task.bounds.lower == task.bounds.upper:
            cell = task.proven_cell
        else:
            cell = c.rules.remembered_cell(c.team.workers, &board)
            if not is_listed(cells, c.rules.legal_moves(&board, cells), cell):
                return


cdef void prefer(const Context* c, Task* root, int cell) noexcept nogil:
    """Make `cell` the best move if it keeps a win or draw whose distance is not known."""
    cdef Board after = after_move(c.rules, &root.board, cell)
    cdef Context value_only = c[0]
    cdef Task reply
    cdef int value = sign(root.bounds.lower)
    open_task(c.rules, &after, &reply)
    value_only.request.distance = False
    reply.goal = WHETHER_IT_HOLDS if value else WHETHER_IT_WINS
    while wants_proof(&value_only, &reply) and not out_of_budget(c):
        step(&value_only, &reply)
    if reply.bounds.upper <= -value:
        root.proven_cell = cell


cdef void break_ties(const Context* c, Task* root) noexcept nogil:
    """The proof search takes any move that keeps the value. Put a block first, or in play the move
    that gives the opponent the most chances to go wrong."""
    cdef uint8_t[MAX_CELLS] cells
    cdef int index, chosen = best_cell(c.rules, root)
    if root.bounds.lower == root.bounds.upper != 0 or chosen == NO_CELL:
        return
    if c.rules.wins_at(&root.board, False, chosen):
        return
    for index in range(c.rules.ordered_moves(&root.board, cells)):
        if not c.rules.wins_at(&root.board, False, cells[index]):
            break
        if root.bounds.upper < 0:
            root.estimate.cell = cells[index]
            return
        prefer(c, root, cells[index])
        if root.proven_cell != chosen:
            return
    if c.request.playing and root.bounds.upper == 0 and root.estimate.cell not in (NO_CELL, chosen):
        prefer(c, root, root.estimate.cell)


cdef inline int bound_before(int bound) noexcept nogil:
    """An unknown distance stays unknown."""
    return -bound if abs(bound) == 1 else score_before(bound)


cdef inline Bounds bounds_before(Bounds reply) noexcept nogil:
    """A move's bounds from those of the position after it."""
    return Bounds(bound_before(reply.upper), bound_before(reply.lower))


cdef inline int bound_after(int bound) noexcept nogil:
    return -bound if abs(bound) == 1 else score_after(bound)


cdef void trace_root(const Context* c, Task* root) noexcept nogil:
    cdef int cell = best_cell(c.rules, root)
    if not has_value(root.bounds) or not has_line_for(root, cell):
        trace_line(c, root.board, cell, root.bounds, root)


cdef void trace_move(const Context* c, Report* report, int index) noexcept nogil:
    cdef Task* reply = &report.replies[index]
    cdef int cell = report.cells[index]
    if not has_value(reply.bounds) or not has_line_for(reply, cell):
        trace_line(c, report.root.board, cell, bounds_before(reply.bounds), reply)


cdef void share_bounds(Report* report) noexcept nogil:
    """The root is worth its best move, and no move is worth more than the root."""
    cdef Task* root = &report.root
    cdef Bounds* reply
    cdef Bounds move
    cdef int index, upper = -WIN
    for index in range(report.cell_count):
        move = bounds_before(report.replies[index].bounds)
        raise_lower(root, move.lower, report.cells[index])
        upper = max(upper, move.upper)
    root.bounds.upper = min(root.bounds.upper, upper)
    for index in range(report.cell_count):
        reply = &report.replies[index].bounds
        reply.lower = max(reply.lower, bound_after(root.bounds.upper))
        if report.cells[index] == root.proven_cell:
            reply.upper = min(reply.upper, bound_after(root.bounds.lower))


cdef inline bint is_searched(const Task* task) noexcept nogil:
    return task.depth != 0 or has_value(task.bounds)


cdef void learn_from_replies(const Context* c, Report* report) noexcept nogil:
    """Make the root agree with its moves. Their estimates replace its own where they look as far,
    or if its best move has turned out to lose."""
    cdef Task* root = &report.root
    cdef const Task* reply
    cdef double result, top = -2
    cdef int index, best = 0, depth = MAX_PLIES
    share_bounds(report)
    if has_value(root.bounds):
        return
    for index in range(report.cell_count):
        reply = &report.replies[index]
        if report.cells[index] == best_cell(c.rules, root):
            if reply.bounds.lower > 0:
                depth = 0
            elif has_value(reply.bounds) or reply.depth >= max(root.depth - 1, 1):
                depth = max(root.depth - 1, 1)
    if depth == MAX_PLIES:
        return
    for index in range(report.cell_count):
        reply = &report.replies[index]
        result = -expected_result(reply.bounds, reply.estimate.score)
        if result > top and (reply.depth >= depth or has_value(reply.bounds)):
            top, best = result, index
    reply = &report.replies[best]
    root.estimate.cell = report.cells[best]
    root.estimate.score = 0 if has_value(reply.bounds) else -reply.estimate.score
    root.depth = max(root.depth, min(reply.depth + is_searched(reply), c.request.depth))


cdef void open_report(
    const Context* c, const Board* board, bint with_lines, Report* report
) noexcept nogil:
    cdef Board after
    cdef int index
    open_task(c.rules, board, &report.root)
    consult_book(c, &report.root)
    report.cell_count, report.with_lines = 0, with_lines
    if c.request.all_moves and c.rules.standing(board) == ONGOING:
        report.cell_count = c.rules.legal_moves(board, report.cells)
        for index in range(report.cell_count):
            after = after_move(c.rules, board, report.cells[index])
            open_task(c.rules, &after, &report.replies[index])
            consult_book(c, &report.replies[index])


cdef inline Bounds value_bounds(int value) noexcept nogil:
    return Bounds(1, WIN) if value > 0 else Bounds(-WIN, -1) if value else Bounds(0, 0)


cdef void run_textbook(const Context* c, Task* task, int depth) noexcept nogil:
    """Its score is a value, unless it was stopped or a 0 may stand for a game that was cut off."""
    cdef Worker* w = c.team.workers
    cdef bint cut_off = False
    cdef uint8_t[MAX_CELLS] cells
    grant(w, nodes_left(c))
    cdef int score = c.rules.textbook(
        w, &task.board, depth, c.request.algorithm == ALPHABETA, -UNBOUNDED, UNBOUNDED,
        &task.line, &cut_off,
    )
    task.depth = min(depth, task.line.length)
    if c.rules.standing(&task.board) != ONGOING:
        return
    task.bounds = Bounds(-WIN, WIN)
    if not w.stopped and (score or not cut_off):
        task.bounds = value_bounds(score)
    if not task.line.length:
        c.rules.legal_moves(&task.board, cells)
        task.line.length, task.line.cells[0] = 1, cells[0]


cdef void textbook_report(const Context* c, Report* report) noexcept nogil:
    cdef Task* reply
    cdef Line rest
    cdef int index
    run_textbook(c, &report.root, c.request.depth)
    for index in range(report.cell_count):
        reply = &report.replies[index]
        run_textbook(c, reply, max(c.request.depth - 1, 0))
        if has_value(reply.bounds):
            reply.bounds = value_bounds(reply.bounds.lower)
        if c.team.workers.stopped and not has_value(reply.bounds):
            reply.depth = reply.line.length = 0
        elif c.request.depth == 1:
            reply.depth = 1  # the move itself was looked at
        rest = reply.line
        memcpy(reply.line.cells + 1, rest.cells, rest.length)
        reply.line.cells[0], reply.line.length = report.cells[index], 1 + rest.length
        reply.traced = knowledge_in(reply.bounds)
