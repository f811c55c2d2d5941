# What a whole search knows: the position, each of its moves if they are asked for, and their lines.

cdef struct RootMove:
    Cell cell
    Task reply  # the position after it
    Variation variation

cdef struct Report:
    Task root
    Variation variation
    int move_count
    RootMove* moves  # with all_moves
    MoveAnswer* answers  # room for those of an Answer that stays inside the engine
    bint with_lines


cdef inline Plies horizon_of(const Context* c, const Board* board) noexcept nogil:
    return NO_HORIZON if c.rules.plies_left(board) <= c.request.depth else c.request.depth


cdef void open_report(
    const Context* c, const Board* board, bint with_lines, Report* report
) noexcept nogil:
    cdef PackedCell[MAX_CELLS] cells
    cdef RootMove* move
    cdef Board after
    cdef int index
    open_task(c.rules, board, horizon_of(c, board), &report.root)
    consult_book(c, &report.root)
    clear_variation(&report.variation)
    report.move_count, report.with_lines = 0, with_lines
    if c.request.all_moves and not is_over(&report.root):
        report.move_count = c.rules.legal_moves(board, cells)
    for index in range(report.move_count):
        move, after = &report.moves[index], after_move(c.rules, board, cells[index])
        move.cell = cells[index]
        open_task(c.rules, &after, horizon_after(report.root.horizon), &move.reply)
        consult_book(c, &move.reply)
        clear_variation(&move.variation)


cdef Known known_of_move(
    const Context* c, const Report* report, const RootMove* move
) noexcept nogil:
    """For the player who makes it."""
    cdef Known known = nothing_known(c.rules, report.root.known.longest)
    narrow(&known, bounds_before(move.reply.known.bounds), move.cell, False)
    return known


cdef inline bint needs_tracing(
    const Report* report, const Variation* variation, Cell cell, Bounds bounds
) noexcept nogil:
    """A guessed line may have changed. That of an end past the horizon is never shown."""
    if not has_value(bounds):
        return True
    return is_in_sight(&report.root, bounds) and not is_line_for(variation, cell, bounds)


cdef void trace_root(const Context* c, Report* report) noexcept nogil:
    cdef const Task* root = &report.root
    cdef Bounds bounds = root.known.bounds
    cdef Cell cell = best_cell(root)
    if needs_tracing(report, &report.variation, cell, bounds):
        trace_line(c, root.board, cell, bounds, root.proof_nodes, &report.variation)


cdef void trace_move(const Context* c, const Report* report, RootMove* move) noexcept nogil:
    cdef Bounds bounds = known_of_move(c, report, move).bounds
    if needs_tracing(report, &move.variation, move.cell, bounds):
        trace_line(c, report.root.board, move.cell, bounds, move.reply.proof_nodes, &move.variation)


cdef void share_bounds(Report* report) noexcept nogil:
    """The position is worth its best move, and no move is worth more than the position."""
    cdef Known* root = &report.root.known
    cdef RootMove* move
    cdef Bounds bounds
    cdef Score upper
    cdef int index
    cdef bint stubborn, has_news = True
    ensure(report.move_count > 0)
    while has_news:
        has_news, upper = False, -WIN
        for index in range(report.move_count):
            move = &report.moves[index]
            bounds = bounds_before(move.reply.known.bounds)
            stubborn = move.cell == report.root.estimate.cell and root.bounds.upper < 0
            narrow(root, at_least(bounds.lower), move.cell, stubborn and not is_exact(root.bounds))
            upper = max(upper, bounds.upper)
        narrow(root, at_most(upper), NO_CELL, False)
        for index in range(report.move_count):
            move = &report.moves[index]
            bounds = root.bounds if move.cell == root.cell else at_most(root.bounds.upper)
            has_news |= narrow(&move.reply.known, bounds_after(bounds), NO_CELL, False)


cdef inline bint is_searched(const Task* task) noexcept nogil:
    return task.depth != 0 or has_value(task.known.bounds)


cdef void learn_from_replies(const Context* c, Report* report) noexcept nogil:
    """Make the root agree with its moves. Their estimates replace its own where they look as far,
    or if its best move has turned out to lose."""
    cdef Task* root = &report.root
    cdef const Task* reply
    cdef double result, top = -2
    cdef Plies depth = MAX_PLIES
    cdef int index, best = 0
    share_bounds(report)
    if has_value(root.known.bounds):
        return
    for index in range(report.move_count):
        reply = &report.moves[index].reply
        if report.moves[index].cell == best_cell(root):
            if reply.known.bounds.lower > 0:
                depth = 0
            elif has_value(reply.known.bounds) or reply.depth >= max(root.depth - 1, 1):
                depth = max(root.depth - 1, 1)
    if depth == MAX_PLIES:
        return
    for index in range(report.move_count):
        reply = &report.moves[index].reply
        result = -expected_result(reply.known.bounds, reply.estimate.score)
        if result > top and (reply.depth >= depth or has_value(reply.known.bounds)):
            top, best = result, index
    reply = &report.moves[best].reply
    root.estimate.cell = report.moves[best].cell
    root.estimate.score = 0 if has_value(reply.known.bounds) else -reply.estimate.score
    root.depth = max(root.depth, min(reply.depth + is_searched(reply), c.request.depth))
