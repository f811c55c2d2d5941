# A report as the faces give it out.

cdef Verdict verdict_of(Bounds bounds, int estimate) noexcept nogil:
    cdef double score = <int>(10000 * expected_result(bounds, estimate)) / 10000.0
    return Verdict(value_in(bounds), distance_in(bounds), score)


cdef inline int haste_of(Verdict verdict) noexcept nogil:
    """Lower for a quicker win or a slower loss."""
    return sign(verdict.value) * (MAX_PLIES if verdict.distance < 0 else verdict.distance)


cdef bint ranks_above(
    const Rules* rules, const Board* board, MoveAnswer a, MoveAnswer b, int best
) noexcept nogil:
    if a.cell == best or b.cell == best:
        return a.cell == best
    if a.verdict.score != b.verdict.score:
        return a.verdict.score > b.verdict.score
    if haste_of(a.verdict) != haste_of(b.verdict):
        return haste_of(a.verdict) < haste_of(b.verdict)
    return rules.wins_at(board, False, a.cell) and not rules.wins_at(board, False, b.cell)


cdef void write_answer(const Context* c, const Report* report, Answer* answer) noexcept nogil:
    cdef const Task* root = &report.root
    cdef const Task* reply
    cdef Line* line = &answer.line
    cdef MoveAnswer move
    cdef int index, place, cell = best_cell(c.rules, root)
    line[0] = root.line
    if c.request.algorithm == AUTO and cell != NO_CELL:
        if not line.length or line.cells[0] != cell:
            line.length, line.cells[0] = 1, cell
    answer.verdict, answer.nodes = verdict_of(root.bounds, root.estimate.score), team_nodes(c.team)
    answer.depth = max(root.depth, answer.verdict.distance, line.length * has_value(root.bounds))
    answer.move_count = report.cell_count
    for index in range(report.cell_count):
        reply, place = &report.replies[index], index
        move.cell = report.cells[index]
        move.verdict = verdict_of(bounds_before(reply.bounds), -reply.estimate.score)
        while place and ranks_above(
            c.rules, &root.board, move, answer.moves[place - 1], line.cells[0]
        ):
            answer.moves[place] = answer.moves[place - 1]
            place -= 1
        answer.moves[place] = move


cdef void write_interim_answer(
    const Context* c, const Report* live, Task* scratch, Answer* answer
) noexcept nogil:
    """For a search under way. It works on a copy, so that watching changes nothing."""
    cdef Report report = live[0]
    report.replies = <Task*>memcpy(scratch, live.replies, live.cell_count * sizeof(Task))
    if report.cell_count:
        learn_from_replies(c, &report)
    if not has_value(report.root.bounds):
        trace_line(c, &report.root)
    write_answer(c, &report, answer)


cdef bint says_the_same(const Answer* a, const Answer* b) noexcept nogil:
    return (
        a.verdict.value == b.verdict.value and a.verdict.distance == b.verdict.distance
        and a.verdict.score == b.verdict.score and a.depth == b.depth
        and a.line.length == b.line.length and not memcmp(a.line.cells, b.line.cells, a.line.length)
    )
