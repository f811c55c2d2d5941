# The keys of a solution and of a review, for Python, the command, the server and JavaScript.
# A key that is added here reaches them all. Declare its type in solver.Result or MoveResult, from
# which the server's OpenAPI description is made, and in js/src/types.d.ts.


cdef void add_mark(const Writer* out, const char* key, int mark) noexcept nogil:
    cdef char[2] text = [sign_of(mark), 0]
    add_text(out, key, text)


cdef void add_outcome(const Writer* out, const char* key, int outcome) noexcept nogil:
    cdef const char* words[4]
    words[:] = [NULL, "X", "O", "draw"]
    add_text(out, key, words[outcome])


cdef void add_value(const Writer* out, const char* key, int value) noexcept nogil:
    cdef const char* words[3]
    words[:] = ["loss", "draw", "win"]
    if value == UNKNOWN:
        add_text(out, key, NULL)
    else:
        add_text(out, key, words[value - LOST])


cdef void add_position(const Writer* out, const Position* p) noexcept nogil:
    cdef char[POSITION_BYTES] text
    write_position(p, text)
    add_text(out, "position", text)


cdef void add_standing(const Writer* out, const Position* p) noexcept nogil:
    """A solution and a drawing both begin with these."""
    add_position(out, p)
    add_text(out, "game", p.rules.name)
    add_mark(out, "to_move", 1 + p.side)
    add_outcome(out, "outcome", outcome_of(p))


cdef void add_distance(const Writer* out, Verdict verdict) noexcept nogil:
    add_count(out, "distance", verdict.distance)
    if verdict.least == NO_PLIES:
        add_item(out, "distance_bounds", NULL_ITEM, 0)
        return
    start_list(out, "distance_bounds")
    add_count(out, NULL, verdict.least)
    add_count(out, NULL, verdict.most)
    end_list(out)


cdef void add_best_line(const Writer* out, const Line* line) noexcept nogil:
    add_cells(out, "pv", MOVE_ITEM, line.cells, line.length)
    add_cells(out, "pv_cells", WHOLE_ITEM, line.cells, line.length)


cdef void add_move_answer(const Writer* out, const MoveAnswer* move) noexcept nogil:
    add_move_and_cell(out, "move", "cell", move.cell)
    add_value(out, "value", move.verdict.value)
    add_distance(out, move.verdict)
    add_real(out, "score", move.verdict.score)
    add_best_line(out, &move.line)
    add_count(out, "depth", move.depth)


cdef void add_answer(
    const Writer* out, const Answer* answer, bint all_moves, double seconds
) noexcept nogil:
    cdef int index, best = NO_CELL
    if answer.line.length:
        best = answer.line.cells[0]
    add_value(out, "value", answer.verdict.value)
    add_flag(out, "proven", answer.verdict.value != UNKNOWN)
    add_distance(out, answer.verdict)
    add_count(out, "no_win_within", answer.no_win_within)
    add_count(out, "no_loss_within", answer.no_loss_within)
    add_move_and_cell(out, "best_move", "cell", best)
    add_best_line(out, &answer.line)
    add_real(out, "score", answer.verdict.score)
    add_count(out, "depth", answer.depth)
    add_count(out, "nodes", answer.nodes)
    add_real(out, "seconds", seconds)
    if all_moves:
        start_list(out, "moves")
        for index in range(answer.move_count):
            start_object(out, NULL)
            add_move_answer(out, &answer.moves[index])
            end_object(out)
        end_list(out)


cdef void add_move_reviews(
    const Writer* out, const Position* start, const Line* played, const MoveReview* moves
) noexcept nogil:
    cdef const char* judgements[3]
    cdef const MoveReview* move
    cdef int ply
    judgements[:] = [NULL, "doubtful", "blunder"]
    start_list(out, "moves")
    for ply in range(played.length):
        move = &moves[ply]
        start_object(out, NULL)
        add_move_and_cell(out, "move", "cell", played.cells[ply])
        add_mark(out, "by", 1 + (start.side + ply) % 2)
        add_move_and_cell(out, "best_move", "best_cell", move.best_cell)
        add_value(out, "before", move.before.value)
        add_value(out, "after", move.after.value)
        add_real(out, "best_score", move.before.score)
        add_real(out, "score", move.after.score)
        add_text(out, "judgement", judgements[<int>move.judgement])
        add_cells(out, "refutation", MOVE_ITEM, move.refutation.cells, move.refutation.length)
        add_cells(
            out, "refutation_cells", WHOLE_ITEM, move.refutation.cells, move.refutation.length
        )
        end_object(out)
    end_list(out)
