# Reads the cells of a position, in the first style that gives a game's board.

# What a caller knows beside the text.
cdef struct Hints:
    const Rules* rules    # or NULL
    int side              # or INFER_SIDE
    int board             # or NO_BOARD_GIVEN
    Order order           # as the user gave it, for ultimate
    Order shown           # as titles or labels showed it, before they were taken off
    const Coding* coding  # or NULL


cdef Hints no_hints() noexcept nogil:
    cdef Hints hints
    hints.rules, hints.side, hints.board = NULL, INFER_SIDE, NO_BOARD_GIVEN
    hints.order, hints.shown, hints.coding = NO_ORDER, NO_ORDER, NULL
    return hints


cdef bint read_sheet_signs(
    const Sheet* sheet, const Rules* named, Cells* cells, Refusal* refusal
) noexcept nogil:
    """The game is left NULL if the number of cells fits none."""
    cdef int cell, count = min(sheet.count, MAX_CELLS)
    cells.rules, cells.owners = game_of_size(sheet.count, named), sheet.owners
    cells.are_numbers = True
    for cell in range(count):
        if not is_number(&sheet.signs[cell]):
            cells.are_numbers = False
    return read_signs(sheet.signs, count, sheet.coding, cells.marks, refusal)


cdef bint read_sheet(
    const Sheet* sheet, const Hints* hints, Cells* cells, Refusal* refusal
) noexcept nogil:
    if not read_sheet_signs(sheet, hints.rules, cells, refusal):
        return False
    if not cells.rules:
        return refuse_size(sheet, hints.rules, refusal)
    if not check_rows(sheet, cells.rules, hints.rules, refusal):
        return False
    return find_order(sheet, hints.shown, cells, refusal)


cdef bint has_unknown_sign(const Sheet* sheet) noexcept nogil:
    cdef int cell
    for cell in range(min(sheet.count, MAX_CELLS)):
        if sheet.signs[cell].kind == NO_SIGN:
            return True
    return False


cdef int nearness(const Sheet* sheet, const Cells* cells, const Refusal* refusal) noexcept nogil:
    """How near a style came to a board. The nearest has the refusal that tells the user most."""
    cdef bint signs_are_clear = not contains(whole_span(refusal.cause), "-sign")
    return 4 * (cells.rules != NULL) + 2 * signs_are_clear + are_even(groups_of(sheet, LINE_GAP))


cdef bint read_text_cells(
    Span text, const Hints* hints, Cells* cells, Refusal* refusal
) noexcept nogil:
    cdef Shape shape = (hints.rules if hints.rules else rules_of(0)).shape
    cdef Refusal latest
    cdef Sheet sheet
    cdef Style style
    cdef int choices, nearest = -1
    start_sheet(&sheet, hints.coding)
    if scan_spaced(&sheet, text, shape.rows, shape.columns):
        if game_of_size(sheet.count, hints.rules):
            return read_sheet(&sheet, hints, cells, refusal)
    if span_length(trimmed(text)) == 0:
        return refuse_with(refusal, "empty", "the input is empty: give a position or a game's name")
    for choices in range(8):
        style.words_are_cells = (choices & 1) == 0
        style.has_frame = (choices & 2) != 0
        style.dashes_are_rules = (choices & 4) != 0
        start_sheet(&sheet, hints.coding)
        scan_text(&sheet, text, style)
        if style.words_are_cells and (sheet.count == 1 or has_unknown_sign(&sheet)):
            continue
        if read_sheet(&sheet, hints, cells, &latest):
            return True
        if nearness(&sheet, cells, &latest) > nearest:
            nearest, refusal[0] = nearness(&sheet, cells, &latest), latest
    return False


cdef bint read_lists(
    Span text, bint items_are_rows, const Hints* hints, Cells* cells, Refusal* refusal
) noexcept nogil:
    cdef int[MOST_LEVELS] lengths
    cdef Nesting nesting
    cdef Sheet sheet
    cells.rules = NULL
    start_sheet(&sheet, hints.coding)
    if not scan_lists(&sheet, text, items_are_rows, &nesting, refusal):
        return False
    if not read_sheet_signs(&sheet, hints.rules, cells, refusal):
        return False
    cdef int axes = axes_of(&nesting, lengths)
    if axes == 1 and not cells.rules:
        return refuse_count(sheet.count, hints.rules, refusal)
    if axes > 1 and not (cells.rules != NULL and has_axes(cells.rules, lengths, axes)):
        return refuse_axes(lengths, axes, hints.rules, refusal)
    cells.order = BY_ROWS if axes > 1 and board_count(cells.rules) > 0 else BY_GRIDS
    cells.order_is_shown = False
    return True


cdef bint read_list_cells(
    Span text, const Hints* hints, Cells* cells, Refusal* refusal
) noexcept nogil:
    """An item is a cell, or else a string that holds a row."""
    cdef Refusal as_rows
    cdef Cells rows
    cdef bint are_cells = read_lists(text, False, hints, cells, refusal)
    cdef bint are_rows = read_lists(text, True, hints, &rows, &as_rows)
    if are_cells and are_rows and rows.rules != cells.rules:
        return refuse_with(
            refusal, "bad-shape", "each string could be a padded cell, or a row with spaces", "game"
        )
    if are_rows:
        cells[0] = rows
    elif not are_cells and not cells.rules and rows.rules != NULL:
        refusal[0] = as_rows
    return are_cells or are_rows


cdef bint read_bare_cells(const char* text, const Hints* hints, Cells* cells) noexcept nogil:
    """A short way for the commonest spelling, X...O.... and no more. False for any other."""
    cdef size_t cell, count = strspn(text, ".XO")
    if text[count] != 0 or count > MAX_CELLS or hints.coding != NULL or hints.shown != NO_ORDER:
        return False
    memset(cells, 0, sizeof(Cells))
    cells.rules, cells.order = game_of_size(count, hints.rules), BY_GRIDS
    for cell in range(count):
        cells.marks[cell] = (text[cell] == c"X") + 2 * (text[cell] == c"O")
    return cells.rules != NULL


cdef bint read_cells(Span text, const Hints* hints, Cells* cells, Refusal* refusal) noexcept nogil:
    if starts_with(trimmed(text), "[") or starts_with(trimmed(text), "("):
        return read_list_cells(text, hints, cells, refusal)
    return read_text_cells(stripped(text, "\n"), hints, cells, refusal)
