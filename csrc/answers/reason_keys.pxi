# The keys of a reason. Declare their types in solver.Reason and in js/src/types.d.ts.


cdef void add_line_list(
    const Writer* out, const char* key, const LineList* lines, Cell first
) noexcept nogil:
    cdef PackedCell[LONGEST_SIDE] cells
    cdef int index
    start_list(out, key)
    for index in range(lines.count):
        add_cells(out, NULL, MOVE_ITEM, cells, list_line(lines.lines[index], first, cells))
    end_list(out)


cdef void add_reason(const Writer* out, const Position* p, Cell cell, bint in_pairs) noexcept nogil:
    cdef Reason r
    cdef Sentence sentence
    find_reason(p, cell, &r)
    write_sentence(p.rules, &r, in_pairs, &sentence)
    add_move_and_cell(out, "move", "cell", cell)
    add_mark(out, "by", 1 + p.side)
    add_text(out, "sentence", sentence.text)
    add_flag(out, "wins", wins_the_game(&r))
    add_outcome(out, "outcome", r.outcome)
    add_line_list(out, "makes", &r.makes, r.first)
    add_line_list(out, "blocks", &r.blocks, r.first)
    add_count(out, "open_lines", r.open_lines)
    add_cells(out, "threats", MOVE_ITEM, r.threats.cells, r.threats.count)
    add_flag(out, "forks", r.threats.count > 1)
    add_flag(out, "forced", r.forced)
    add_cells(out, "allows", MOVE_ITEM, r.allows.cells, r.allows.count)
    add_cells(out, "safe_replies", MOVE_ITEM, r.safe_replies.cells, r.safe_replies.count)
    add_count(out, "sends_to", r.sends_to)
