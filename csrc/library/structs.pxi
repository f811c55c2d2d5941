# The structs of ttt.h, which documents them, and how the engine's own are written into them.

cdef extern from "library/path.h" nogil:
    enum:
        TTT_OK, TTT_BAD_POSITION, TTT_BAD_MOVE, TTT_BAD_ARGUMENT, TTT_NO_MEMORY, TTT_BUSY
        TTT_ALL_MOVES, TTT_DISTANCE, TTT_NO_BOOK, TTT_PLAYING
        TTT_MAX_CELLS, TTT_LINE_BYTES
    ctypedef struct ttt_limits:
        int64_t nodes
        double seconds
        int depth
        unsigned flags
        int64_t reserved[8]
    ctypedef struct ttt_move_value:
        char* move
        int value, distance, depth
        int* distance_bounds
        double score
        char* pv
    ctypedef struct ttt_answer:
        int value, proven, distance, depth, move_count, no_win_within, no_loss_within
        int* distance_bounds
        double score, seconds
        int64_t nodes, judged_count
        char* best_move
        char* pv
        ttt_move_value* moves
    ctypedef struct ttt_position:
        char* text
        char* cells
        char to_move
        int grids, rows, columns, outcome, forced_board, move_count
        int* board_outcomes
        char** moves
        int* move_cells
    ctypedef struct ttt_wide_position:
        char* text
        char* cells
        char to_move
        int grids, rows, columns, outcome, forced_board, move_count
        int* board_outcomes
        char** moves
        int* move_cells
    ctypedef int (*ttt_progress)(void* context, const ttt_answer* so_far) noexcept nogil
    ctypedef struct Embedded:
        const char* name
        const void* start
        size_t size
    const Embedded* ttt_embedded

ctypedef fused Described:
    ttt_position
    ttt_wide_position


cdef void export_line(const Rules* rules, const Line* line, char* text) noexcept nogil:
    """As many of its moves as fit."""
    cdef char[NAME_BYTES] name
    cdef int index, used = 0
    for index in range(line.length):
        write_move(rules, line.cells[index], name)
        if used + 1 + strlen(name) >= TTT_LINE_BYTES:
            return
        used += snprintf(text + used, TTT_LINE_BYTES - used, " %s" if index else "%s", name)


cdef void export_move(
    const Rules* rules, const MoveAnswer* move, ttt_move_value* out
) noexcept nogil:
    cdef Verdict verdict = move.verdict
    memset(out, 0, sizeof(ttt_move_value))
    write_move(rules, move.cell, out.move)
    out.value, out.distance, out.score = verdict.value, verdict.distance, verdict.score
    out.distance_bounds[0], out.distance_bounds[1] = verdict.least, verdict.most
    out.depth = move.depth
    export_line(rules, &move.line, out.pv)


cdef void export_answer(
    const Rules* rules, const Answer* answer, double seconds, ttt_answer* out
) noexcept nogil:
    cdef Verdict verdict = answer.verdict
    cdef int index
    memset(out, 0, sizeof(ttt_answer))
    out.value, out.distance, out.score = verdict.value, verdict.distance, verdict.score
    out.distance_bounds[0], out.distance_bounds[1] = verdict.least, verdict.most
    out.no_win_within, out.no_loss_within = answer.no_win_within, answer.no_loss_within
    out.proven, out.depth = verdict.value != UNKNOWN, answer.depth
    out.nodes, out.seconds, out.judged_count = answer.nodes, seconds, answer.move_count
    out.move_count = min(answer.move_count, TTT_MAX_CELLS)
    if answer.line.length:
        write_move(rules, answer.line.cells[0], out.best_move)
    export_line(rules, &answer.line, out.pv)
    for index in range(out.move_count):
        export_move(rules, &answer.moves[index], &out.moves[index])


cdef void export_position(const Position* p, Described* out) noexcept nogil:
    cdef Shape shape = p.rules.shape
    cdef PackedCell[MAX_CELLS] cells
    cdef int index
    memset(out, 0, sizeof(out[0]))
    cdef char[POSITION_BYTES] text
    memcpy(out.text, text, write_position(p, text))
    for index in range(p.rules.cells):
        out.cells[index] = sign_of(p.marks[index])
    for index in range(board_count(p.rules)):
        out.board_outcomes[index] = board_outcome(p, index)
    out.to_move, out.outcome, out.forced_board = sign_of(1 + p.side), outcome_of(p), forced_board(p)
    out.grids, out.rows, out.columns = shape.grids, shape.rows, shape.columns
    out.move_count = list_moves(p, cells)
    for index in range(out.move_count):
        out.move_cells[index] = cells[index]
        write_move(p.rules, cells[index], out.moves[index])
