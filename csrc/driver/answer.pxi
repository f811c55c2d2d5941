# A report as the faces give it out.

# The playing network learns from quick games with random moves in them, so it takes a lead for less
# sure than a real search finds it. benchmarks/calibration.py measures what is left of that.
cdef enum:
    STRETCH_PERCENT = 125


cdef Verdict verdict_of(const Rules* rules, const Known* known, Guess estimate) noexcept nogil:
    cdef Bounds bounds = known.bounds
    if game_has(rules, NETWORK):
        estimate = estimate * STRETCH_PERCENT // PERCENT
    cdef double score = <int>(10000 * expected_result(bounds, estimate)) / 10000.0
    cdef Verdict verdict = Verdict(value_in(bounds), NO_PLIES, NO_PLIES, NO_PLIES, score)
    if verdict.value == WON or verdict.value == LOST:
        verdict.least = nearest_end(bounds)
        verdict.most = most_plies(known, bounds)
        ensure((verdict.least == verdict.most) == is_exact(bounds))
        if is_exact(bounds):
            verdict.distance = verdict.least
    return verdict


cdef inline int haste_of(Verdict verdict) noexcept nogil:
    """Lower for a win that is sure to be quicker, or a loss that may be slower."""
    if verdict.value != WON and verdict.value != LOST:
        return 0
    return verdict.value * (2 * verdict.most + (verdict.distance == NO_PLIES))


cdef bint ranks_above(
    const Rules* rules, const Board* board, const MoveAnswer* a, const MoveAnswer* b, Cell best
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


cdef inline Plies depth_reached(Plies depth, Verdict verdict, const Line* line) noexcept nogil:
    return max(depth, verdict.distance, line.length * (verdict.value != UNKNOWN))


cdef void write_move_answer(
    const Context* c, const Report* report, const RootMove* move, MoveAnswer* out
) noexcept nogil:
    cdef const Task* reply = &move.reply
    cdef Known known = known_of_move(c, report, move)
    out.cell, out.line = move.cell, move.variation.line
    out.verdict = verdict_of(c.rules, &known, -reply.estimate.score)
    if not is_searched(reply) or not is_line_for(&move.variation, move.cell, known.bounds):
        out.line.length, out.line.cells[0] = 1, move.cell
    out.depth = min(reply.depth + 1, max(c.request.depth, 1)) if is_searched(reply) else 0
    out.depth = depth_reached(out.depth, out.verdict, &out.line)


cdef void agree_on_best(Answer* answer, MoveAnswer* best, bint promise_alike) noexcept nogil:
    """The position and its best move have one score, one line and one depth. More may be proven of
    the move than of the position, and then the move's hold."""
    if not promise_alike:
        answer.verdict.score, answer.line = best.verdict.score, best.line
    elif answer.verdict.value != UNKNOWN and best.line.length > answer.line.length:
        answer.line = best.line
    best.verdict.score, best.line = answer.verdict.score, answer.line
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
    cdef Cell best = answer.line.cells[0]
    cdef int index, place
    for index in range(1, answer.move_count):
        move, place = answer.moves[index], index
        while place and ranks_above(rules, board, &move, &answer.moves[place - 1], best):
            answer.moves[place] = answer.moves[place - 1]
            place -= 1
        answer.moves[place] = move


cdef void write_all_known(const Context* c, const Report* report, Answer* answer) noexcept nogil:
    """With the wins and losses past the horizon too, which only the engine's own players see."""
    cdef const Task* root = &report.root
    cdef const RootMove* move
    cdef Line* line = &answer.line
    cdef Bounds promise = promise_of(root.known.bounds), moves_promise
    cdef Cell cell = best_cell(root)
    cdef bint is_auto = c.request.algorithm == AUTO
    cdef int index
    line[0] = report.variation.line
    if is_auto and cell != NO_CELL and not is_line_for(&report.variation, cell, promise):
        line.length, line.cells[0] = 1, cell
    answer.verdict = verdict_of(c.rules, &root.known, root.estimate.score)
    answer.nodes = team_nodes(c.team)
    answer.depth = depth_reached(root.depth, answer.verdict, line)
    answer.move_count = report.move_count
    for index in range(report.move_count):
        move = &report.moves[index]
        write_move_answer(c, report, move, &answer.moves[index])
        if is_auto and move.cell == cell:
            moves_promise = promise_of(known_of_move(c, report, move).bounds)
            ensure(not has_value(promise) or moves_promise.lower >= promise.lower)
            agree_on_best(answer, &answer.moves[index], same_bounds(promise, moves_promise))
    if is_auto:
        limit_estimates(answer)
    sort_move_answers(c.rules, &root.board, answer)


cdef inline Verdict with_modest_score(Verdict verdict) noexcept nogil:
    """An estimate stays short of 1 even when it is rounded to two places."""
    if verdict.value == UNKNOWN:
        verdict.score = min(max(verdict.score, -0.99), 0.99)
    return verdict


cdef void withhold(Plies horizon, Verdict* verdict, Line* line, Plies* depth) noexcept nogil:
    """Turn a win or loss into an estimate of a search that looked no further than `horizon`."""
    verdict[0] = Verdict(UNKNOWN, NO_PLIES, NO_PLIES, NO_PLIES, verdict.score)
    line.length = min(line.length, max(horizon, 1))
    depth[0] = horizon


cdef inline Plies plies_without_win(const Task* task, Score upper) noexcept nogil:
    """For the side whose score is `upper` at most."""
    return min(WIN - upper - 1 if upper > 0 else task.known.longest, task.horizon)


cdef void write_answer(const Context* c, const Report* report, Answer* answer) noexcept nogil:
    """A book or an earlier search may know of an end past the horizon. It is not called proven, so
    that a depth means the same with them as without."""
    cdef const Task* root = &report.root
    cdef MoveAnswer* move
    cdef int index
    write_all_known(c, report, answer)
    cdef bint is_late = answer.verdict.most > root.horizon
    if is_late:
        withhold(root.horizon, &answer.verdict, &answer.line, &answer.depth)
    answer.verdict = with_modest_score(answer.verdict)
    answer.no_win_within = answer.no_loss_within = NO_PLIES
    if answer.verdict.value == UNKNOWN:
        answer.no_win_within = plies_without_win(root, root.known.bounds.upper)
        answer.no_loss_within = plies_without_win(root, -root.known.bounds.lower)
    ensure(line_fits(c.rules, root.board, &answer.line, answer.verdict))
    for index in range(answer.move_count):
        move = &answer.moves[index]
        if move.verdict.most > root.horizon or (is_late and index == 0):
            withhold(root.horizon, &move.verdict, &move.line, &move.depth)
        move.verdict = with_modest_score(move.verdict)
        ensure(line_fits(c.rules, root.board, &move.line, move.verdict))


cdef void write_interim_answer(
    const Context* c, const Report* live, RootMove* scratch, Answer* answer
) noexcept nogil:
    """For a search under way. It works on a copy, so that watching changes nothing."""
    cdef Report report = live[0]
    cdef int index
    report.moves = <RootMove*>memcpy(scratch, live.moves, live.move_count * sizeof(RootMove))
    if report.move_count:
        learn_from_replies(c, &report)
    if not has_value(report.root.known.bounds):
        trace_root(c, &report)
    for index in range(report.move_count):
        if not has_value(report.moves[index].reply.known.bounds):
            trace_move(c, &report, &report.moves[index])
    write_answer(c, &report, answer)


cdef bint says_the_same(const Answer* a, const Answer* b) noexcept nogil:
    return (
        a.verdict.value == b.verdict.value and a.verdict.score == b.verdict.score
        and a.verdict.least == b.verdict.least and a.verdict.most == b.verdict.most
        and a.depth == b.depth and are_one_line(&a.line, &b.line)
    )
