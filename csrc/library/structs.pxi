# The structs of ttt.h, which documents them, and how the engine's own are written into them.

cdef extern from "library/path.h" nogil:
    enum:
        TTT_OK, TTT_BAD_POSITION, TTT_BAD_MOVE, TTT_BAD_ARGUMENT, TTT_NO_MEMORY, TTT_BUSY
        TTT_ALL_MOVES, TTT_DISTANCE, TTT_NO_BOOK, TTT_PLAYING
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
        int64_t nodes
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
    ctypedef int (*ttt_progress)(void* context, const ttt_answer* so_far) noexcept nogil
    ctypedef struct Embedded:
        const char* name
        const void* start
        size_t size
    const Embedded* ttt_embedded


cdef void export_line(const Rules* rules, const Line* line, char* text) noexcept nogil:
    cdef char[NAME_BYTES] name
    cdef int index
    for index in range(line.length):
        write_move(rules, line.cells[index], name)
        text += snprintf(text, 1 + NAME_BYTES, " %s" if index else "%s", name)


cdef void export_answer(
    const Rules* rules, const Answer* answer, double seconds, ttt_answer* out
) noexcept nogil:
    cdef Verdict verdict = answer.verdict
    cdef ttt_move_value* move
    cdef int index
    memset(out, 0, sizeof(ttt_answer))
    out.value, out.distance, out.score = verdict.value, verdict.distance, verdict.score
    out.distance_bounds[0], out.distance_bounds[1] = verdict.least, verdict.most
    out.no_win_within, out.no_loss_within = answer.no_win_within, answer.no_loss_within
    out.proven, out.depth = verdict.value != UNKNOWN, answer.depth
    out.nodes, out.seconds, out.move_count = answer.nodes, seconds, answer.move_count
    if answer.line.length:
        write_move(rules, answer.line.cells[0], out.best_move)
    export_line(rules, &answer.line, out.pv)
    for index in range(answer.move_count):
        move, verdict = &out.moves[index], answer.moves[index].verdict
        write_move(rules, answer.moves[index].cell, move.move)
        move.value, move.distance, move.score = verdict.value, verdict.distance, verdict.score
        move.distance_bounds[0], move.distance_bounds[1] = verdict.least, verdict.most
        move.depth = answer.moves[index].depth
        export_line(rules, &answer.moves[index].line, move.pv)


cdef void export_position(const Position* p, ttt_position* out) noexcept nogil:
    cdef Shape shape = p.rules.shape
    cdef uint8_t[MAX_CELLS] cells
    cdef int index
    memset(out, 0, sizeof(ttt_position))
    write_position(p, out.text)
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
