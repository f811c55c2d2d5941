# The line of play that an answer shows. Where the value is proven, so is each of its moves.

cdef struct Variation:
    Line line
    Bounds kept  # by every move of it, as the player of the first one sees them


cdef inline void clear_variation(Variation* variation) noexcept nogil:
    variation.line.length, variation.kept = 0, Bounds(-WIN, WIN)


cdef inline bint are_one_line(const Line* one, const Line* other) noexcept nogil:
    if one.length != other.length:
        return False
    return memcmp(one.cells, other.cells, one.length * sizeof(PackedCell)) == 0


cdef inline Bounds promise_of(Bounds bounds) noexcept nogil:
    """What a line must keep. Without a distance the winner is held to its bound, and the loser to
    nothing, since all its moves lose."""
    if is_exact(bounds):
        return bounds
    return Bounds(
        bounds.lower if bounds.lower > 0 else -WIN, bounds.upper if bounds.upper < 0 else WIN
    )


cdef inline bint is_line_for(const Variation* variation, Cell cell, Bounds bounds) noexcept nogil:
    """Whether it starts with `cell`, and keeps all that is now proven."""
    return (
        variation.line.length != 0 and variation.line.cells[0] == cell
        and same_bounds(variation.kept, promise_of(bounds))
    )


cdef inline bint is_by_alpha_beta(const Rules* rules, Bounds kept) noexcept nogil:
    """In a large game, a draw comes from the proof search."""
    return is_exact(kept) and (kept.lower != 0 or not is_large(rules))


cdef Cell keeping_move(const Context* c, Task* task, Bounds kept, int64_t nodes) noexcept nogil:
    """A move that is worth kept.lower, as the position is known to be; or NO_CELL if finding it
    costs too much."""
    cdef Bounds* bounds = &task.known.bounds
    cdef bint by_alpha_beta = is_by_alpha_beta(c.rules, kept)
    cdef Round job
    ensure(overlap(bounds[0], kept))
    if bounds.lower >= kept.lower and (by_alpha_beta or has_value(bounds[0])):
        return task.known.cell
    if can_prove(c.rules, task) and not by_alpha_beta:
        job = proof_round(c, task, kept.lower > 0)
    elif bounds.lower < kept.lower:
        job = bound_round(c, task, kept.lower)
    else:
        return task.known.cell
    run_round(c.team, &job, min(nodes, nodes_left(c)), False)
    learn(task, &job)
    ensure(overlap(bounds[0], kept))
    return best_cell(task) if job.finished and bounds.lower >= kept.lower else NO_CELL


cdef Cell likely_move(const Context* c, const Task* task) noexcept nogil:
    """One that needs no search, or else the playing search's, or NO_CELL."""
    if is_exact(task.known.bounds):
        return task.known.cell
    cdef Cell cell = c.rules.remembered_cell(c.team.workers, &task.board)
    return cell if c.rules.is_legal(&task.board, cell) else NO_CELL


cdef void trace_line(
    const Context* c, Board board, Cell cell, Bounds bounds, int64_t proof_nodes, Variation* out
) noexcept nogil:
    """Follow `cell`, a move that is worth `bounds`. Only a proven line costs nodes: without a
    distance, a small part of the `proof_nodes` that the value took."""
    cdef Task task
    cdef Bounds kept = promise_of(bounds)
    cdef int64_t last_node = team_nodes(c.team) + 4 * FIRST_SLICE + proof_nodes // 16
    if is_by_alpha_beta(c.rules, kept):
        last_node = INT64_MAX
    out.line.length, out.kept = 0, kept
    while cell != NO_CELL:
        out.line.cells[out.line.length] = cell
        out.line.length += 1
        c.rules.play(&board, cell)
        kept = promise_of(bounds_after(kept))
        open_task(c.rules, &board, min(surest_end(kept), NO_HORIZON), &task)
        if is_over(&task):
            return
        if has_value(kept):
            consult_book(c, &task)
            cell = keeping_move(c, &task, kept, last_node - team_nodes(c.team))
        else:
            cell = likely_move(c, &task)


cdef bint line_fits(
    const Rules* rules, Board board, const Line* line, Verdict verdict
) noexcept nogil:
    """Whether it is legal, and ends neither later nor otherwise than the verdict says."""
    cdef int index
    for index in range(line.length):
        if not rules.is_legal(&board, line.cells[index]):
            return False
        rules.play(&board, line.cells[index])
    cdef Value result = rules.standing(&board)
    if verdict.value == UNKNOWN:
        return True
    if result == ONGOING:
        return verdict.value == DRAWN or line.length < verdict.most
    if (-result if line.length & 1 else result) != verdict.value:
        return False
    if verdict.distance >= 0:
        return line.length == verdict.distance
    return verdict.value == DRAWN or line.length <= verdict.most
