# Perft, and minimax and alpha-beta as the textbooks give them: cells in order, no table.

cdef enum:
    UNBOUNDED = 2  # outside the scores 1, 0 and -1


cdef uint64_t count_sequences(Worker* w, const Game* g, int depth) noexcept nogil:
    cdef uint8_t[MAX_CELLS] cells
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


cdef int textbook(
    Worker* w, const Game* g, int depth, bint prune, int alpha, int beta, Line* line, bint* cut_off
) noexcept nogil:
    """Negamax. An unfinished game at depth 0 scores 0 and sets `cut_off`."""
    cdef uint8_t[MAX_CELLS] cells
    cdef Game child
    cdef Line rest
    cdef int index, score, best = -UNBOUNDED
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
        score = -textbook(w, &child, depth - 1, prune, -beta, -max(alpha, best), &rest, cut_off)
        if w.stopped:
            break
        if score > best:
            best = score
            line.cells[0], line.length = cells[index], rest.length + 1
            memcpy(line.cells + 1, rest.cells, rest.length)
            if prune and best >= beta:
                break
    return best
