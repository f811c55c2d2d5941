# The review of a game: what each move was worth, and which moves threw something away.

cdef enum:
    DOUBTFUL_FALL = 50  # in hundredths of an expected result


cdef inline Verdict turned(Verdict verdict) noexcept nogil:
    """A position's verdict as that of the move which led to it, but for the distance."""
    cdef Value value = UNKNOWN if verdict.value == UNKNOWN else -verdict.value
    return Verdict(value, NO_PLIES, NO_PLIES, NO_PLIES, 0 - verdict.score)


cdef Judgement judge(const MoveReview* move) noexcept nogil:
    """A move that was not the best, between two positions that were both searched."""
    if move.before.value != UNKNOWN and move.after.value != UNKNOWN:
        return BLUNDER if move.after.value < move.before.value else NO_JUDGEMENT
    if PERCENT * (move.before.score - move.after.score) >= DOUBTFUL_FALL:
        return DOUBTFUL
    return NO_JUDGEMENT


cdef void refute(const Context* c, const Task* later, Line* refutation) noexcept nogil:
    """The line of the position after a blunder, with limits of its own."""
    cdef Variation found
    begin_search(c)
    trace_line(c, later.board, best_cell(later), later.known.bounds, later.proof_nodes, &found)
    refutation[0] = found.line


cdef Board board_after(const Position* start, const Line* played, Plies plies) noexcept nogil:
    cdef Board board = start.board
    cdef Plies ply
    for ply in range(plies):
        start.rules.play(&board, played.cells[ply])
    return board


cdef Status review(
    Engine* engine, const Position* start, const Line* played, const Request* request,
    MoveReview* moves,
) noexcept nogil:
    """The request's time is for the game, and its other limits for each position.

    It goes backwards: late positions are quick to prove, and help with the earlier."""
    cdef Board board
    cdef Context* c = &engine.context
    cdef Task* root = &engine.report.root
    cdef Task later
    cdef Bounds worth
    cdef MoveReview* move
    cdef double deadline = monotonic_seconds() + request.seconds
    cdef Plies ply
    if not played.length:
        return OK
    cdef Status status = claim(engine, start.rules, request, True)
    if status != OK:
        return status
    memset(&later, 0, sizeof(Task))
    for ply in reversed(range(played.length + 1)):
        board = board_after(start, played, ply)
        c.request.seconds = (deadline - monotonic_seconds()) / (ply + 1)
        begin_search(c)
        open_report(c, &board, False, &engine.report)
        if ply < played.length:
            worth = bounds_before(later.known.bounds)
            narrow(&root.known, at_least(worth.lower), played.cells[ply], False)
        work_through(c, &engine.report)
        if ply < played.length:
            move = &moves[ply]
            move.best_cell, move.judgement = best_cell(root), NO_JUDGEMENT
            move.before = verdict_of(c.rules, &root.known, root.estimate.score)
            move.after = turned(verdict_of(c.rules, &later.known, later.estimate.score))
            if move.best_cell != played.cells[ply] and is_searched(root) and is_searched(&later):
                move.judgement = judge(move)
            move.refutation.length = 0
            if move.judgement == BLUNDER:
                refute(c, &later, &move.refutation)
            move.before, move.after = with_modest_score(move.before), with_modest_score(move.after)
        later = root[0]
    release(engine)
    return OK
