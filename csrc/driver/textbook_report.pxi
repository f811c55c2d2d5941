# A report by minimax or alpha-beta alone. It has only what they find: a value, and a line.


cdef void run_textbook(const Context* c, Task* task, Plies depth, Line* line) noexcept nogil:
    """Its score is a value, unless it was stopped or a 0 may stand for a game that was cut off."""
    cdef Worker* w = c.team.workers
    cdef bint cut_off = False
    cdef Score win = WIN - task.horizon
    ensure(c.request.algorithm != AUTO)
    grant(w, nodes_left(c))
    cdef Value value = c.rules.textbook(
        w, &task.board, depth, c.request.algorithm == ALPHABETA, -UNBOUNDED, UNBOUNDED, line,
        &cut_off,
    )
    task.depth = min(depth, line.length)
    if c.rules.standing(&task.board) != ONGOING:
        value = c.rules.standing(&task.board)
    elif w.stopped or (value == DRAWN and cut_off):
        return
    cdef Cell cell = <Cell>line.cells[0] if line.length else NO_CELL
    if value == DRAWN:
        narrow(&task.known, Bounds(0, 0), cell, False)
    else:
        narrow(&task.known, at_least(win) if value == WON else at_most(-win), cell, False)


cdef void run_textbook_move(const Context* c, const Report* report, RootMove* move) noexcept nogil:
    cdef Board after = move.reply.board
    cdef Task* reply = &move.reply
    cdef Line* line = &move.variation.line
    cdef Line rest
    open_blank_task(c.rules, &after, reply.horizon, report.root.known.longest - 1, reply)
    run_textbook(c, reply, max(c.request.depth - 1, 0), &rest)
    if c.team.workers.stopped and not has_value(reply.known.bounds):
        reply.depth = rest.length = 0
    elif c.request.depth == 1:
        reply.depth = 1  # the move itself was looked at
    line.cells[0], line.length = move.cell, 1 + rest.length
    copy_cells(line.cells + 1, rest.cells, rest.length)
    move.variation.kept = promise_of(known_of_move(c, report, move).bounds)


cdef void textbook_report(const Context* c, Report* report) noexcept nogil:
    cdef PackedCell[MAX_CELLS] cells
    cdef Task* root = &report.root
    cdef Board board = root.board
    cdef Line* line = &report.variation.line
    cdef int index
    if not is_over(root):
        open_blank_task(c.rules, &board, root.horizon, root.known.longest, root)
        narrow(&root.known, Bounds(1 - WIN, WIN - 1), NO_CELL, False)
    run_textbook(c, root, c.request.depth, line)
    if not is_over(root) and not line.length:
        c.rules.legal_moves(&board, cells)
        line.length, line.cells[0] = 1, cells[0]
    for index in range(report.move_count):
        run_textbook_move(c, report, &report.moves[index])
