# Arrays of cells, as JSON, Python and NumPy print them. Each face hands its own arrays over so.

cdef enum:
    MOST_AXES = 3
    MOST_LEVELS = MOST_AXES + 1  # the text as a whole is a level too, since it may be several lists

cdef struct Nesting:
    int depth                 # of the list that is open
    int cell_depth            # of the lists that hold cells; 0 until there is one
    int items[MOST_LEVELS]    # so far, in each list that is open
    int lengths[MOST_LEVELS]  # of the lists that were closed at each depth, or -1


cdef bint open_list(Nesting* nesting, Refusal* refusal) noexcept nogil:
    if nesting.depth == MOST_AXES:
        return refuse_with(refusal, "bad-shape", "the lists are nested more deeply than any game's")
    nesting.items[nesting.depth] += 1
    nesting.depth += 1
    nesting.items[nesting.depth] = 0
    return True


cdef bint close_list(Nesting* nesting, Refusal* refusal) noexcept nogil:
    cdef int depth = nesting.depth
    if depth == 0:
        return refuse_with(refusal, "bad-syntax", "a bracket is closed that was never opened")
    if nesting.lengths[depth] >= 0 and nesting.lengths[depth] != nesting.items[depth]:
        return refuse_with(refusal, "bad-shape", "the rows differ in length")
    nesting.lengths[depth] = nesting.items[depth]
    nesting.depth -= 1
    return True


cdef bint add_list_item(
    Sheet* sheet, Nesting* nesting, Sign found, Refusal* refusal
) noexcept nogil:
    if nesting.depth == 0:
        return refuse_with(refusal, "bad-syntax", "there is text outside the brackets")
    if nesting.cell_depth != 0 and nesting.cell_depth != nesting.depth:
        return refuse_with(refusal, "bad-shape", "the rows differ in length")
    nesting.cell_depth = nesting.depth
    nesting.items[nesting.depth] += 1
    add_sign(sheet, found)
    return True


cdef bint add_row_item(Sheet* sheet, Nesting* nesting, Span row, Refusal* refusal) noexcept nogil:
    """A string such as "X.O", which stands for a list of its characters."""
    cdef Span character
    if not open_list(nesting, refusal):
        return False
    while row.start < row.end:
        character = first_character(row)
        if not add_list_item(sheet, nesting, sign_in(trimmed(character), sheet.coding), refusal):
            return False
        row.start = character.end
    return close_list(nesting, refusal)


cdef Span take_list_item(Span* text) noexcept nogil:
    """A word, or what stands between two quotes."""
    cdef Span item = span_of(text.start, first_among(text[0], " \t\n,;[]()"))
    if is_among(text.start[0], "\"'"):
        item.start += 1
        item.end = first_among(span_of(item.start, text.end), '"' if text.start[0] == c'"' else "'")
        text.start = item.end + (item.end < text.end)
    else:
        text.start = item.end
    return item


cdef bint scan_lists(
    Sheet* sheet, Span text, bint items_are_rows, Nesting* nesting, Refusal* refusal
) noexcept nogil:
    cdef Span item
    cdef Sign found
    cdef bint is_fine
    cdef char first
    cdef int depth
    nesting.depth = nesting.cell_depth = nesting.items[0] = 0
    for depth in range(MOST_LEVELS):
        nesting.lengths[depth] = -1
    text = stripped(text, " \t\n,;")
    while text.start < text.end:
        first = text.start[0]
        if first in b"[(":
            text.start += 1
            is_fine = open_list(nesting, refusal)
        elif first in b"])":
            text.start += 1
            is_fine = close_list(nesting, refusal)
        elif items_are_rows:
            is_fine = add_row_item(sheet, nesting, take_list_item(&text), refusal)
        else:
            found = sign_in(trimmed(take_list_item(&text)), sheet.coding)
            if found.kind == ZERO_DIGIT and first == c"0":  # without quotes it is the number
                found.kind = NUMBER_SIGN
            is_fine = add_list_item(sheet, nesting, found, refusal)
        if not is_fine:
            return False
        text.start = first_not_among(text, " \t\n,;")
    if nesting.depth:
        return refuse_with(refusal, "bad-syntax", "a bracket is not closed")
    return True


cdef int axes_of(const Nesting* nesting, int* lengths) noexcept nogil:
    """Returns how many there are. `lengths` has room for MOST_LEVELS."""
    cdef int depth, count = 0
    if nesting.items[0] > 1:
        lengths[0], count = nesting.items[0], 1
    for depth in range(1, MOST_LEVELS):
        if nesting.lengths[depth] >= 0:
            lengths[count] = nesting.lengths[depth]
            count += 1
    return count


cdef bint has_axes(const Rules* rules, const int* lengths, int count) noexcept nogil:
    """The number of cells is known to fit. Ultimate's array is its 9x9 picture."""
    cdef Shape shape = rules.shape
    if board_count(rules):
        return count == 2 and lengths[0] == shape.grids
    if shape.grids > 1:
        return count == 3 and lengths[0] == shape.grids and lengths[1] == shape.rows
    return count == 2 and lengths[0] == shape.rows


cdef bint refuse_axes(
    const int* lengths, int count, const Rules* named, Refusal* refusal
) noexcept nogil:
    cdef char[TEXT_BYTES] what
    cdef int axis, used = snprintf(what, TEXT_BYTES, "the shape (%d", lengths[0])
    for axis in range(1, count):
        used += snprintf(what + used, TEXT_BYTES - used, ", %d", lengths[axis])
    snprintf(what + used, TEXT_BYTES - used, ")")
    refuse_shape(what, named, refusal)
    if count == 2:
        advise_flat_board(lengths[0], lengths[1], refusal)
    return False
