# Perft, and minimax and alpha-beta as the textbooks give them: cells in order, no table.

cdef enum:
    UNBOUNDED = 2  # outside the scores 1, 0 and -1

# One node of a traced search. Its window and score are for the side to move there.
cdef struct Visit:
    Plies ply
    Cell cell        # the move that led here, or NO_CELL at the root
    int alpha
    int beta
    int score
    bint at_horizon  # the depth ran out here or somewhere below
    int64_t nodes    # this one and all below it

cdef struct Trace:
    Visit* visits   # parents before their children
    int count
    int capacity    # one more visit than this stops the search
    Plies ply
    Plies last_ply  # deeper nodes are only counted
    Line line

cdef struct NoTrace:
    char nothing

# Decided at compile time, so a search that is not traced pays nothing.
ctypedef fused Tracer:
    NoTrace
    Trace


cdef uint64_t count_sequences(Worker* w, const Game* g, Plies depth) noexcept nogil:
    cdef PackedCell[MAX_CELLS] cells
    cdef Game child
    cdef uint64_t total = 0
    cdef int64_t quick
    cdef int index
    if depth == 0:
        return 1
    if standing(g) != ONGOING:
        return 0
    if depth == 1:
        return move_count(g)
    if must_stop(w):
        return 0
    for index in range(legal_moves(g, cells)):
        child = g[0]
        play(&child, cells[index])
        quick = quick_two_ply_count(&child) if depth == 3 else -1
        total += <uint64_t>quick if quick >= 0 else count_sequences(w, &child, depth - 1)
    return total


cdef Visit* begin_visit(
    Worker* w, Trace* trace, Cell cell, int alpha, int beta, bint* cut_off
) noexcept nogil:
    """NULL if it is not recorded. Until it ends, it holds the count and `cut_off` from before."""
    trace.ply += 1
    if trace.ply - 1 > trace.last_ply:
        return NULL
    if trace.count == trace.capacity:
        w.last_node = w.next_poll = w.nodes
        return NULL
    cdef Visit* visit = &trace.visits[trace.count]
    visit[0] = Visit(trace.ply - 1, cell, alpha, beta, 0, cut_off[0], w.nodes)
    trace.count += 1
    cut_off[0] = False
    return visit


cdef void end_visit(Worker* w, Trace* trace, Visit* visit, int score, bint* cut_off) noexcept nogil:
    trace.ply -= 1
    if visit:
        visit.score, visit.nodes = score, w.nodes - visit.nodes
        visit.at_horizon, cut_off[0] = cut_off[0], cut_off[0] or visit.at_horizon


cdef int negamax(
    Worker* w, const Game* g, Plies depth, bint prune, int alpha, int beta, Line* line,
    bint* cut_off, Tracer* trace,
) noexcept nogil:
    """An unfinished game at depth 0 scores 0 and sets `cut_off`."""
    cdef PackedCell[MAX_CELLS] cells
    cdef Game child
    cdef Line rest
    cdef Visit* visit
    cdef int index, score, best = -UNBOUNDED
    ensure(not prune or alpha < beta)
    line.length = 0
    if must_stop(w):
        return best
    score = standing(g)
    if score != ONGOING:
        return score
    if depth == 0:
        cut_off[0] = True
        return 0
    for index in range(legal_moves(g, cells)):
        child = g[0]
        play(&child, cells[index])
        alpha = max(alpha, best)
        if Tracer is Trace:
            visit = begin_visit(w, trace, cells[index], -beta, -alpha, cut_off)
        score = -negamax(w, &child, depth - 1, prune, -beta, -alpha, &rest, cut_off, trace)
        if Tracer is Trace:
            end_visit(w, trace, visit, -score, cut_off)
        if w.stopped:
            break
        if score > best:
            best = score
            line.cells[0], line.length = cells[index], rest.length + 1
            copy_cells(line.cells + 1, rest.cells, rest.length)
            if prune and best >= beta:
                break
    return best


cdef int textbook(
    Worker* w, const Game* g, Plies depth, bint prune, int alpha, int beta, Line* line,
    bint* cut_off,
) noexcept nogil:
    return negamax(w, g, depth, prune, alpha, beta, line, cut_off, <NoTrace*>NULL)


cdef void trace_textbook(
    Worker* w, const Game* g, Plies depth, bint prune, Trace* trace
) noexcept nogil:
    cdef bint cut_off = False
    cdef Visit* root = begin_visit(w, trace, NO_CELL, -UNBOUNDED, UNBOUNDED, &cut_off)
    cdef int score = negamax(
        w, g, depth, prune, -UNBOUNDED, UNBOUNDED, &trace.line, &cut_off, trace
    )
    end_visit(w, trace, root, score, &cut_off)
