# What a front end needs to draw a position without knowing the rules. See docs/http-api.md.


cdef void add_shape(const Writer* out, const Rules* rules) noexcept nogil:
    cdef Shape shape = rules.shape
    start_list(out, "shape")
    if shape.grids > 1:
        add_count(out, NULL, shape.grids)
    if board_count(rules):
        add_count(out, NULL, shape.rows * shape.columns)
    else:
        add_count(out, NULL, shape.rows)
        add_count(out, NULL, shape.columns)
    end_list(out)


cdef void add_illegal_moves(const Writer* out, const Position* p) noexcept nogil:
    cdef char[TEXT_BYTES] why
    cdef char[NAME_BYTES] name
    cdef int cell
    start_object(out, "illegal_moves")
    for cell in range(p.rules.cells):
        if check_move(p, cell, why) != OK:
            write_move(p.rules, cell, name)
            add_text(out, name, why)
    end_object(out)


cdef void add_filled_lines(
    const Writer* out, const char* key, const uint8_t* marks, int boards
) noexcept nogil:
    """The lines that X or O fills, on so many of ultimate's boards or on another game's one."""
    cdef PackedCell[LONGEST_SIDE] cells
    cdef Stretch line
    cdef int board, index, first, mark, size = out.rules.cells // max(board_count(out.rules), 1)
    start_list(out, key)
    for board in range(boards):
        first = board * size
        for index in range(line_count(out.rules)):
            line = line_at(out.rules, index)
            mark = marks[first + line.first]
            if mark and count_on(line, marks + first, mark) == line.length:
                if not is_overlong(line, marks, mark):
                    add_cells(out, NULL, WHOLE_ITEM, cells, list_line(line, first, cells))
    end_list(out)


cdef void add_lines(const Writer* out, const Position* p) noexcept nogil:
    cdef PackedCell[MAX_CELLS] cells
    cdef uint8_t[MAX_CELLS] winning_marks   # the position with only its winning cells
    cdef uint8_t[MAX_CELLS] winning_boards  # the same for ultimate's board of boards
    cdef int index, cell, count = list_winning_cells(p, cells)
    cdef int boards = max(board_count(p.rules), 1)
    memset(winning_marks, 0, sizeof(winning_marks))
    memset(winning_boards, 0, sizeof(winning_boards))
    for index in range(count):
        cell = cells[index]
        winning_marks[cell] = p.marks[cell]
        winning_boards[cell * boards // p.rules.cells] = p.marks[cell]
    add_cells(out, "winning_cells", WHOLE_ITEM, cells, count)
    add_filled_lines(out, "winning_lines", winning_marks, boards)
    add_filled_lines(out, "winning_board_lines", winning_boards, 1 if boards > 1 else 0)
    add_filled_lines(out, "made_lines", p.marks, boards)


cdef void add_drawing(const Writer* out, const Position* p) noexcept nogil:
    cdef PackedCell[MAX_CELLS] cells
    cdef int cell, board, legal_count = list_moves(p, cells)
    add_standing(out, p)
    add_shape(out, p.rules)
    start_list(out, "cells")
    for cell in range(p.rules.cells):
        add_mark(out, NULL, p.marks[cell])
    end_list(out)
    start_list(out, "cell_names")
    for cell in range(p.rules.cells):
        add_move(out, NULL, cell)
    end_list(out)
    add_cells(out, "legal_moves", MOVE_ITEM, cells, legal_count)
    add_cells(out, "legal_cells", WHOLE_ITEM, cells, legal_count)
    add_illegal_moves(out, p)
    add_lines(out, p)
    add_count(out, "forced_board", forced_board(p))
    start_list(out, "boards")
    for board in range(board_count(p.rules)):
        add_outcome(out, NULL, board_outcome(p, board))
    end_list(out)
