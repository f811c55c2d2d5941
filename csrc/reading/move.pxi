# One move, by its name or in another notation.

cdef enum Notation:
    NO_NOTATION   # none was given
    STANDARD      # the parts of a move's name, which count from 1
    CODINGAME     # a row and a column of the whole picture, from 0
    CELL_NUMBERS  # from 0
    PLACES        # cell numbers along the rows of ultimate's picture

# What a move's name is made of: such as a floor, a row and a column.
cdef struct Axes:
    int count
    const char* names[MOST_AXES]
    int lengths[MOST_AXES]
    int longest


cdef void add_axis(Axes* axes, const char* name, int length) noexcept nogil:
    axes.names[axes.count], axes.lengths[axes.count] = name, length
    axes.count += 1
    axes.longest = max(axes.longest, length)


cdef Axes axes_in(const Rules* rules) noexcept nogil:
    cdef Axes axes
    axes.count = axes.longest = 0
    if board_count(rules):
        add_axis(&axes, "board", rules.shape.grids)
        add_axis(&axes, "cell", rules.shape.rows * rules.shape.columns)
        return axes
    if rules.shape.grids > 1:
        add_axis(&axes, "floor", rules.shape.grids)
    add_axis(&axes, "row", rules.shape.rows)
    add_axis(&axes, "column", rules.shape.columns)
    return axes


cdef int split_name(Span text, const char* gaps, Span* parts) noexcept nogil:
    """Into its numbers and letters. Returns how many; 0 for too many, or for any other sign."""
    cdef int count = 0
    while text.start < text.end:
        if count == MOST_AXES:
            return 0
        if is_letter(text.start[0]):
            parts[count] = span_of(text.start, text.start + 1)
        elif is_digit(text.start[0]):
            parts[count] = span_of(text.start, end_of_digits(text))
        else:
            return 0
        text.start = first_not_among(span_of(parts[count].end, text.end), gaps)
        count += 1
    return count


cdef Cell refuse_move(Span text, const char* advice, Refusal* refusal) noexcept nogil:
    cdef char[QUOTE_BYTES] quote
    if span_length(text) == 0:
        refuse_with(refusal, "unreadable-move", "the move is empty: give ")
    else:
        snprintf(
            refuse_as(refusal, "unreadable-move"), TEXT_BYTES, "cannot read the move %s: give ",
            quoted(text, quote),
        )
    add_to_reason(refusal, advice)
    return NO_CELL


cdef Cell refuse_name(const Rules* rules, Span text, Refusal* refusal) noexcept nogil:
    cdef char[NAME_BYTES] example
    cdef Axes axes = axes_in(rules)
    cdef int axis
    refuse_move(text, "the ", refusal)
    for axis in range(axes.count):
        add_to_reason(refusal, axes.names[axis])
        add_to_reason(refusal, ", then the " if axis + 1 < axes.count else ", as in ")
    write_move(rules, rules.cells // 2, example)
    add_to_reason(refusal, example)
    return NO_CELL


cdef Cell read_compass(Span text) noexcept nogil:
    """Ultimate's board and cell as points of the compass, such as C/NE; or NO_CELL."""
    cdef const char* points = "nw n ne w c e sw s se"
    cdef const char* slash = first_among(text, "/")
    if slash == text.end:
        return NO_CELL
    cdef int board = place_in(trimmed(span_of(text.start, slash)), points)
    cdef int cell = place_in(trimmed(span_of(slash + 1, text.end)), points)
    return NO_CELL if board < 0 or cell < 0 else 9 * board + cell


cdef int read_part(
    const Rules* rules, Span text, Span part, const char* axis, int length, Refusal* refusal
) noexcept nogil:
    """The index from 0, or -1. A letter may name a row, or in ultimate a board and a cell."""
    cdef char[QUOTE_BYTES] quote
    cdef char[NAME_BYTES] letters
    cdef bint is_row = strcmp(axis, "row") == 0
    cdef int index
    if is_digit(part.start[0]):
        index = number_in(part) - 1
    elif is_row or board_count(rules) > 0:
        index = lower_case(part.start[0]) - c"a"
    else:
        snprintf(
            refuse_as(refusal, "unreadable-move"), TEXT_BYTES,
            "the %s in %s must be a number, 1-%d", axis, quoted(text, quote), length,
        )
        return -1
    if 0 <= index < length:
        return index
    snprintf(letters, NAME_BYTES, "A-%c or ", c"A" + length - 1)
    snprintf(
        refuse_as(refusal, "unreadable-move"), TEXT_BYTES,
        "%s %.*s does not exist: the %ss are %s1-%d", axis, <int>min(span_length(part), NAME_BYTES),
        part.start, axis, <const char*>letters if is_row else <const char*>"", length,
    )
    return -1


cdef Cell read_name(const Rules* rules, Span text, Refusal* refusal) noexcept nogil:
    cdef char[QUOTE_BYTES] quote
    cdef Span[MOST_AXES] parts
    cdef Axes axes = axes_in(rules)
    cdef int axis, index, cell = 0, count = split_name(text, " \t\n,;-", parts)
    if board_count(rules) > 0 and read_compass(text) != NO_CELL:
        return read_compass(text)
    if count == 1 and axes.longest <= 9 and span_length(parts[0]) == axes.count:  # 22 for 2 2
        count = axes.count
        for axis in range(count):
            parts[axis] = span_of(text.start + axis, text.start + axis + 1)
    if count != axes.count:
        return refuse_name(rules, text, refusal)
    if board_count(rules) > 0 and is_digit(parts[0].start[0]) != is_digit(parts[1].start[0]):
        snprintf(
            refuse_as(refusal, "unreadable-move"), TEXT_BYTES,
            "%s looks like a square of the 9x9 grid: give the board, then the cell, as in 5-3",
            quoted(text, quote),
        )
        return NO_CELL
    for axis in range(count):
        index = read_part(rules, text, parts[axis], axes.names[axis], axes.lengths[axis], refusal)
        if index < 0:
            return NO_CELL
        cell = cell * axes.lengths[axis] + index
    return cell


cdef Cell read_row_and_column(const Rules* rules, Span text, Refusal* refusal) noexcept nogil:
    cdef char[TEXT_BYTES] advice
    cdef Span[MOST_AXES] parts
    cdef Axes axes = axes_in(rules)
    cdef int row, column, rows = axes.lengths[0], columns = axes.lengths[1]
    if axes.count != 2:
        snprintf(
            refuse_as(refusal, "unreadable-move"), TEXT_BYTES,
            "a row and a column cannot name a cell of %s", rules.name,
        )
        return NO_CELL
    if split_name(text, " \t\n,;", parts) == 2:
        if is_digit(parts[0].start[0]) and is_digit(parts[1].start[0]):
            row, column = number_in(parts[0]), number_in(parts[1])
            if row < rows and column < columns:
                return cell_as_drawn(rules, row * columns + column)
    snprintf(
        advice, TEXT_BYTES, "a row 0-%d, then a column 0-%d, as in '0 0'", rows - 1, columns - 1
    )
    return refuse_move(text, advice, refusal)


cdef Cell read_move(
    const Rules* rules, Span text, Notation notation, Refusal* refusal
) noexcept nogil:
    """The cell, whether or not it may be played; NO_CELL if the text is refused."""
    cdef char[QUOTE_BYTES] advice
    text = stripped(text, " \t\n()[]")
    if notation == CODINGAME:
        return read_row_and_column(rules, text, refusal)
    if notation not in (CELL_NUMBERS, PLACES):
        return read_name(rules, text, refusal)
    if span_length(text) == 0 or end_of_digits(text) < text.end or number_in(text) >= rules.cells:
        snprintf(advice, QUOTE_BYTES, "a cell's number, 0-%d", rules.cells - 1)
        return refuse_move(text, advice, refusal)
    if notation == PLACES and board_count(rules) > 0:
        return cell_as_drawn(rules, number_in(text))
    return number_in(text)
