# A report as the faces give it out.

# The playing network learns from quick games with random moves in them, so it takes a lead for less
# sure than a real search finds it. benchmarks/calibration.py measures what is left of that.
cdef enum:
    STRETCH_PERCENT = 125


cdef Verdict verdict_of(const Rules* rules, Bounds bounds, int estimate) noexcept nogil:
    if game_has(rules, NETWORK):
        estimate = estimate * STRETCH_PERCENT // PERCENT
    cdef double score = <int>(10000 * expected_result(bounds, estimate)) / 10000.0
    return Verdict(value_in(bounds), distance_in(bounds), score)


cdef inline int haste_of(Verdict verdict) noexcept nogil:
    """Lower for a quicker win or a slower loss."""
    return sign(verdict.value) * (MAX_PLIES if verdict.distance < 0 else verdict.distance)


cdef bint ranks_above(
    const Rules* rules, const Board* board, const MoveAnswer* a, const MoveAnswer* b, int best
) noexcept nogil:
    if a.cell == best or b.cell == best:
        return a.cell == best
    if a.verdict.score != b.verdict.score:
        return a.verdict.score > b.verdict.score
    if a.depth == 0 or b.depth == 0:
        return a.depth != 0
    if haste_of(a.verdict) != haste_of(b.verdict):
        return haste_of(a.verdict) < haste_of(b.verdict)
    return rules.wins_at(board, False, a.cell) and not rules.wins_at(board, False, b.cell)


cdef inline int depth_reached(int depth, Verdict verdict, const Line* line) noexcept nogil:
    return max(depth, verdict.distance, line.length * (verdict.value != UNKNOWN))


cdef void write_move_answer(
    const Context* c, const Report* report, int index, MoveAnswer* move
) noexcept nogil:
    cdef const Task* reply = &report.replies[index]
    move.cell, move.line = report.cells[index], reply.line
    move.verdict = verdict_of(c.rules, bounds_before(reply.bounds), -reply.estimate.score)
    if not is_searched(reply) or not has_line_for(reply, move.cell):
        move.line.length, move.line.cells[0] = 1, move.cell
    move.depth = min(reply.depth + 1, max(c.request.depth, 1)) if is_searched(reply) else 0
    move.depth = depth_reached(move.depth, move.verdict, &move.line)


cdef void agree_on_best(Answer* answer, MoveAnswer* best) noexcept nogil:
    """The position and its best move have one score, one line and one depth."""
    best.verdict.score = answer.verdict.score
    if answer.verdict.value != UNKNOWN and best.line.length > answer.line.length:
        answer.line = best.line
    best.line = answer.line
    answer.depth = best.depth = max(answer.depth, best.depth)


cdef void limit_estimates(Answer* answer) noexcept nogil:
    """A move that was searched less deeply than the best cannot claim more. One that was not
    searched gets the lowest estimate of any."""
    cdef MoveAnswer* move
    cdef double lowest = min(answer.verdict.score, 0.0)
    cdef int index
    for index in range(answer.move_count):
        move = &answer.moves[index]
        if move.verdict.value == UNKNOWN and move.depth != 0:
            move.verdict.score = min(move.verdict.score, answer.verdict.score)
            lowest = min(lowest, move.verdict.score)
    for index in range(answer.move_count):
        move = &answer.moves[index]
        if move.depth == 0 and move.cell != answer.line.cells[0]:
            move.verdict.score = lowest


cdef void sort_move_answers(const Rules* rules, const Board* board, Answer* answer) noexcept nogil:
    cdef MoveAnswer move
    cdef int index, place, best = answer.line.cells[0]
    for index in range(1, answer.move_count):
        move, place = answer.moves[index], index
        while place and ranks_above(rules, board, &move, &answer.moves[place - 1], best):
            answer.moves[place] = answer.moves[place - 1]
            place -= 1
        answer.moves[place] = move


cdef void write_answer(const Context* c, const Report* report, Answer* answer) noexcept nogil:
    cdef const Task* root = &report.root
    cdef Line* line = &answer.line
    cdef int index, cell = best_cell(c.rules, root)
    cdef bint is_auto = c.request.algorithm == AUTO
    line[0] = root.line
    if is_auto and cell != NO_CELL and not has_line_for(root, cell):
        line.length, line.cells[0] = 1, cell
    answer.verdict = verdict_of(c.rules, root.bounds, root.estimate.score)
    answer.nodes = team_nodes(c.team)
    answer.depth = depth_reached(root.depth, answer.verdict, line)
    answer.move_count = report.cell_count
    for index in range(report.cell_count):
        write_move_answer(c, report, index, &answer.moves[index])
        if is_auto and report.cells[index] == cell:
            agree_on_best(answer, &answer.moves[index])
    if is_auto:
        limit_estimates(answer)
    sort_move_answers(c.rules, &root.board, answer)


cdef void write_interim_answer(
    const Context* c, const Report* live, Task* scratch, Answer* answer
) noexcept nogil:
    """For a search under way. It works on a copy, so that watching changes nothing."""
    cdef Report report = live[0]
    cdef int index
    report.replies = <Task*>memcpy(scratch, live.replies, live.cell_count * sizeof(Task))
    if report.cell_count:
        learn_from_replies(c, &report)
    if not has_value(report.root.bounds):
        trace_root(c, &report.root)
    for index in range(report.cell_count):
        if not has_value(report.replies[index].bounds):
            trace_move(c, &report, index)
    write_answer(c, &report, answer)


cdef bint says_the_same(const Answer* a, const Answer* b) noexcept nogil:
    return (
        a.verdict.value == b.verdict.value and a.verdict.distance == b.verdict.distance
        and a.verdict.score == b.verdict.score and a.depth == b.depth
        and a.line.length == b.line.length and not memcmp(a.line.cells, b.line.cells, a.line.length)
    )
