# Whether the rows of a sheet are those of its game, and in which order its cells run.

cdef enum Order:
    NO_ORDER
    BY_GRIDS  # floor by floor, or board by board, as cells are numbered
    BY_ROWS   # along the rows of the picture, which has the floors or boards side by side

# Cells that have been read, before any question of order or turn.
cdef struct Cells:
    const Rules* rules
    uint8_t marks[MAX_CELLS]
    int owners
    Order order
    bint order_is_shown  # by the text itself; if not, `order` is only the default for its form
    bint are_numbers

# The groups of cells that one kind of separator makes.
cdef struct Groups:
    int count
    int shortest
    int longest
    int common_factor  # of their lengths


cdef Groups groups_of(const Sheet* sheet, int gaps) noexcept nogil:
    cdef Groups groups
    cdef int cell, length, rest, start = 0, count = min(sheet.count, MAX_CELLS)
    groups.count, groups.shortest, groups.longest, groups.common_factor = 0, count, 0, 0
    for cell in range(1, count + 1):
        if cell == count or (sheet.gaps[cell] & gaps) != 0:
            length, start = cell - start, cell
            groups.count += 1
            groups.shortest = min(groups.shortest, length)
            groups.longest = max(groups.longest, length)
            while length:
                rest = groups.common_factor % length
                groups.common_factor, length = length, rest
    return groups


cdef inline bint are_even(Groups groups) noexcept nogil:
    return groups.shortest == groups.longest


cdef void advise_flat_board(int rows, int columns, Refusal* refusal) noexcept nogil:
    cdef char[TEXT_BYTES] advice
    cdef FlatName flat
    flat.rows, flat.columns, flat.length = rows, columns, usual_line(rows, columns)
    if not broken_limit(flat):
        snprintf(
            advice, TEXT_BYTES, "; a flat board needs its name, such as %dx%dk%d", rows, columns,
            flat.length,
        )
        add_to_reason(refusal, advice)
        refusal.option = "game"


cdef bint refuse_shape(const char* what, const Rules* named, Refusal* refusal) noexcept nogil:
    refuse_with(refusal, "bad-shape", what)
    add_to_reason(refusal, " does not fit " if named else " fits no game")
    if named:
        add_to_reason(refusal, named.name)
    return False


cdef bint refuse_rows(Groups rows, const Rules* named, Refusal* refusal) noexcept nogil:
    cdef char[QUOTE_BYTES] what
    if are_even(rows):
        snprintf(what, QUOTE_BYTES, "a board with %d rows of %d cells", rows.count, rows.longest)
        refuse_shape(what, named, refusal)
        advise_flat_board(rows.count, rows.longest, refusal)
    else:
        snprintf(
            refuse_as(refusal, "bad-shape"), TEXT_BYTES,
            "the rows differ in length: there are %d rows of %d to %d cells", rows.count,
            rows.shortest, rows.longest,
        )
    return False


cdef bint refuse_count(int count, const Rules* named, Refusal* refusal) noexcept nogil:
    cdef char[QUOTE_BYTES] size
    cdef char* reason = refuse_as(refusal, "wrong-count", count)
    cdef const Rules* row
    cdef int number, rows, squarest = 0
    if named:
        snprintf(
            reason, TEXT_BYTES, "%d %s given, but %s has %d", count,
            "cell" if count == 1 else "cells", named.name, named.cells,
        )
        return False
    snprintf(reason, TEXT_BYTES, "%d %s no game", count, "cell fits" if count == 1 else "cells fit")
    for number in range(game_count()):
        row = &GAME_ROWS[number]
        if game_of_size(row.cells, NULL) == row:
            add_to_reason(refusal, ", " if number else ": ")
            snprintf(size, QUOTE_BYTES, "%s has %d", row.name, row.cells)
            add_to_reason(refusal, size)
    for rows in range(SHORTEST_LINE, LONGEST_SIDE + 1):
        if rows * rows <= count and count % rows == 0:
            squarest = rows
    if squarest:
        advise_flat_board(squarest, count // squarest, refusal)
    return False


cdef bint refuse_size(const Sheet* sheet, const Rules* named, Refusal* refusal) noexcept nogil:
    """For a number of cells that is not the game's. Where there are rows, they say more."""
    cdef Groups rows = groups_of(sheet, LINE_GAP)
    if rows.count == 1 and not named:
        rows = groups_of(sheet, SLASH_GAP)
        if not are_even(rows):
            return refuse_count(sheet.count, named, refusal)
    if sheet.count <= MAX_CELLS and 1 < rows.count < sheet.count:
        return refuse_rows(rows, named, refusal)
    return refuse_count(sheet.count, named, refusal)


cdef bint is_part_of_game(const Rules* rules, int cells) noexcept nogil:
    """Whether so many are a cell, a row, a floor or a board, a row of boards, or the whole."""
    cdef int area = rules.shape.rows * rules.shape.columns
    if cells == 1 or cells == rules.shape.columns or cells == area or cells == rules.cells:
        return True
    return board_count(rules) > 0 and cells == 3 * area


cdef bint check_rows(
    const Sheet* sheet, const Rules* rules, const Rules* named, Refusal* refusal
) noexcept nogil:
    """Rows that are not the game's would put marks in other cells than their writer meant."""
    cdef Groups slashed = groups_of(sheet, SLASH_GAP), lines = groups_of(sheet, LINE_GAP)
    cdef Groups groups = groups_of(sheet, SLASH_GAP | LINE_GAP)
    cdef int gap = SPACE_GAP
    if slashed.count == 1 and not are_even(lines):
        return refuse_rows(lines, named, refusal)
    # Slashes may skip the end of a row, where a space or a new line parts the floors.
    if not are_even(groups) and slashed.common_factor % rules.shape.columns != 0:
        return refuse_rows(groups, named, refusal)
    while gap <= BREAK_GAP:
        if are_even(groups) and not is_part_of_game(rules, groups.longest):
            return refuse_rows(groups, named, refusal)
        groups = groups_of(sheet, gap)
        gap <<= 1
    return True


cdef bint has_gap_inside(const Sheet* sheet, int width, int gaps) noexcept nogil:
    """Whether one of these stands within a group of `width` cells."""
    cdef int cell
    for cell in range(sheet.count):
        if cell % width != 0 and (sheet.gaps[cell] & gaps) != 0:
            return True
    return False


cdef bint find_order(
    const Sheet* sheet, Order shown, Cells* cells, Refusal* refusal
) noexcept nogil:
    """Only a line as long as a floor or a board leaves a doubt: it may be one, or a row of the
    picture. `shown` is what titles or labels said."""
    cdef const Rules* rules = cells.rules
    cdef Groups lines = groups_of(sheet, LINE_GAP)
    cdef int area = rules.shape.rows * rules.shape.columns
    cells.order, cells.order_is_shown = BY_GRIDS, shown != NO_ORDER or sheet.owners != 0
    if rules.shape.grids == 1 or not are_even(lines) or lines.longest != area or sheet.owners != 0:
        return True
    if shown != NO_ORDER:
        cells.order = shown
    elif sheet.gaps[area] & SLASH_GAP:  # one line that was broken after its slashes
        return True
    elif board_count(rules):
        cells.order = BY_ROWS
        if sheet.gaps[3 * area] & CROSSED_GAP:
            cells.order_is_shown = True
        elif sheet.gaps[3 * area] & ~sheet.gaps[area] & BREAK_GAP:
            cells.order_is_shown = True
    elif has_gap_inside(sheet, area, ~0) and not has_gap_inside(sheet, area, SLASH_GAP):
        return refuse_with(
            refusal, "doubtful-floors", "each line could be a floor, or a row of floors side by "
            "side: put the floors one below another, or on one line with / between them",
        )
    return True
