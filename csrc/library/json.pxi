# The answers of the HTTP API, as JSON. docs/http-api.md has their keys. Only the engine's own words
# go into them, and none of those needs escaping.

cdef extern from "library/json.h" nogil:
    char* reply
    size_t reply_length
    void put(const char* format, ...)
    void end(const char* bracket)


cdef const char* outcome_json(int outcome) noexcept nogil:
    cdef const char* words[4]
    words[:] = ["null", '"X"', '"O"', '"draw"']
    return words[outcome]


cdef void put_count(const char* key, int count) noexcept nogil:
    """A negative one is null."""
    put('"%s":', key)
    if count < 0:
        put("null,")
    else:
        put("%d,", count)


cdef void put_move(const char* key, const Rules* rules, int cell) noexcept nogil:
    """`key` comes with its quotes and colon, or is empty."""
    cdef char[NAME_BYTES] name
    if cell == NO_CELL:
        put("%snull,", key)
    else:
        write_move(rules, cell, name)
        put('%s"%s",', key, name)


cdef void put_moves(
    const char* key, const Rules* rules, const uint8_t* cells, int count
) noexcept nogil:
    cdef int index
    put('"%s":[', key)
    for index in range(count):
        put_move("", rules, cells[index])
    end("],")


cdef void put_numbers(const uint8_t* numbers, int count) noexcept nogil:
    cdef int index
    put("[")
    for index in range(count):
        put("%d,", numbers[index])
    end("],")


cdef void put_position(const Position* p) noexcept nogil:
    cdef char[TEXT_BYTES] text
    write_position(p, text)
    put('"position":"%s",', text)


cdef void put_standing(const Position* p) noexcept nogil:
    put_position(p)
    put('"game":"%s","to_move":"%c",', p.rules.name, sign_of(1 + p.side))
    put('"outcome":%s,', outcome_json(outcome_of(p)))


cdef void put_value(const char* key, int value) noexcept nogil:
    cdef const char* words[3]
    words[:] = ['"loss"', '"draw"', '"win"']
    put('"%s":%s,', key, <const char*>"null" if value == UNKNOWN else words[1 + value])


cdef void put_verdict(Verdict verdict) noexcept nogil:
    put_value("value", verdict.value)
    put_count("distance", verdict.distance)
    put('"score":%.4f,', verdict.score)


cdef void put_solution(
    const Position* p, const Answer* answer, bint all_moves, double seconds
) noexcept nogil:
    cdef const MoveAnswer* move
    cdef int index, best = NO_CELL
    if answer.line.length:
        best = answer.line.cells[0]
    put("{")
    put_standing(p)
    put_verdict(answer.verdict)
    put('"proven":%s,', "false" if answer.verdict.value == UNKNOWN else "true")
    put_move('"best_move":', p.rules, best)
    put_moves("pv", p.rules, answer.line.cells, answer.line.length)
    put('"depth":%d,"nodes":%lld,"seconds":%.6f,', answer.depth, answer.nodes, seconds)
    if all_moves:
        put('"moves":[')
        for index in range(answer.move_count):
            move = &answer.moves[index]
            put_move('{"move":', p.rules, move.cell)
            put_verdict(move.verdict)
            put_moves("pv", p.rules, move.line.cells, move.line.length)
            put_count("depth", move.depth)
            end("},")
        end("]")
    end("}")


cdef void put_review(
    const Position* start, const Position* last, const Line* played, const MoveReview* moves
) noexcept nogil:
    cdef const char* judgements[3]
    cdef const MoveReview* move
    cdef int ply
    judgements[:] = ["null", '"doubtful"', '"blunder"']
    put("{")
    put_position(start)
    put('"game":"%s","outcome":%s,"moves":[', start.rules.name, outcome_json(outcome_of(last)))
    for ply in range(played.length):
        move = &moves[ply]
        put_move('{"move":', start.rules, played.cells[ply])
        put('"by":"%c",', sign_of(1 + (start.side + ply) % 2))
        put_move('"best_move":', start.rules, move.best_cell)
        put_value("before", move.before.value)
        put_value("after", move.after.value)
        put('"best_score":%.4f,"score":%.4f,', move.before.score, move.after.score)
        put('"judgement":%s},', judgements[move.judgement])
    end("]}")


cdef void put_made_lines(const Position* p) noexcept nogil:
    cdef const Grid* grid = p.rules.grid
    cdef uint8_t[64] cells
    cdef uint64_t line, x, o
    cdef int board, index, size = 9 if board_count(p.rules) else p.rules.cells
    put('"made_lines":[')
    for board in range(p.rules.cells // size):
        x, o = mask_of(p.marks + board * size, size, 1), mask_of(p.marks + board * size, size, 2)
        for index in range(grid.line_count):
            line = grid.lines[index]
            if not line & ~x or not line & ~o:
                put_numbers(cells, list_bits(line, board * size, cells))
    end("],")


cdef void put_lines_within(const Grid* grid, uint64_t chosen, int first) noexcept nogil:
    cdef uint8_t[64] cells
    cdef int index
    for index in range(grid.line_count):
        if not grid.lines[index] & ~chosen:
            put_numbers(cells, list_bits(grid.lines[index], first, cells))


cdef void put_winning_lines(const Position* p) noexcept nogil:
    cdef uint8_t[MAX_CELLS] cells
    cdef uint64_t[9] by_board
    cdef uint64_t boards = 0
    cdef int index, count = list_winning_cells(p, cells), size = 9 if board_count(p.rules) else 64
    memset(by_board, 0, sizeof(by_board))
    for index in range(count):
        by_board[cells[index] // size] |= bit(cells[index] % size)
        boards |= bit(cells[index] // size)
    put('"winning_cells":')
    put_numbers(cells, count)
    put('"winning_lines":[')
    for index in range(9):
        put_lines_within(p.rules.grid, by_board[index], 9 * index)
    end('],"winning_board_lines":[')
    put_lines_within(p.rules.grid, boards, 0)
    end("],")


cdef void put_drawing(const Position* p) noexcept nogil:
    cdef const Rules* rules = p.rules
    cdef Shape shape = rules.shape
    cdef uint8_t[MAX_CELLS] cells
    cdef char[TEXT_BYTES] why
    cdef char[NAME_BYTES] name
    cdef int cell
    put("{")
    put_standing(p)
    if board_count(rules):
        put('"shape":[%d,%d],', shape.grids, shape.rows * shape.columns)
    elif shape.grids > 1:
        put('"shape":[%d,%d,%d],', shape.grids, shape.rows, shape.columns)
    else:
        put('"shape":[%d,%d],', shape.rows, shape.columns)
    put('"cells":[')
    for cell in range(rules.cells):
        put('"%c",', sign_of(p.marks[cell]))
        cells[cell] = cell
    end("],")
    put_moves("cell_names", rules, cells, rules.cells)
    put_moves("legal_moves", rules, cells, list_moves(p, cells))
    put('"illegal_moves":{')
    for cell in range(rules.cells):
        if check_move(p, cell, why) != OK:
            write_move(rules, cell, name)
            put('"%s":"%s",', name, why)
    end("},")
    put_winning_lines(p)
    put_made_lines(p)
    put_count("forced_board", forced_board(p))
    put('"boards":[')
    for cell in range(board_count(rules)):
        put("%s,", outcome_json(board_outcome(p, cell)))
    end("]}")
