# From text to a sheet: the sign of each cell, and the separators that stand before it.

cdef enum:
    SPACE_GAP = 1 << 0
    WIDE_GAP = 1 << 1  # two spaces or more
    COMMA_GAP = 1 << 2
    SEMICOLON_GAP = 1 << 3
    BAR_GAP = 1 << 4   # or a plus sign
    TAB_GAP = 1 << 5
    SLASH_GAP = 1 << 6
    LINE_GAP = 1 << 7
    BREAK_GAP = 1 << 8    # a blank line or a rule
    CROSSED_GAP = 1 << 9  # a rule with crossings

# What the text itself cannot say. cells.pxi tries the styles in turn.
cdef struct Style:
    bint words_are_cells   # 1.0 and 12 are one cell each, and not a cell for each character
    bint has_frame         # no cell lies beyond the separator at either end of a line
    bint dashes_are_rules  # a line such as --- is not a row of empty cells

cdef struct Sheet:
    const Coding* coding
    int count  # it may exceed MAX_CELLS, but only so many are kept
    Sign signs[MAX_CELLS]
    uint16_t gaps[MAX_CELLS]
    int open_gap  # the separators since the last cell
    int owners    # of ultimate's boards, as owners_in gives them


cdef void start_sheet(Sheet* sheet, const Coding* coding) noexcept nogil:
    sheet.coding = coding
    sheet.count = sheet.open_gap = sheet.owners = 0


cdef void add_sign(Sheet* sheet, Sign found) noexcept nogil:
    if sheet.count < MAX_CELLS:
        sheet.signs[sheet.count], sheet.gaps[sheet.count] = found, sheet.open_gap
    sheet.count += 1
    sheet.open_gap = 0


cdef inline bint plus_is_a_cell(const Coding* coding) noexcept nogil:
    return coding != NULL and sign_in(whole_span("+"), coding).kind != NO_SIGN


cdef int separator_at(Span line, const char* at, const Coding* coding) noexcept nogil:
    """Its kind of gap, or 0. Spaces are not separators here, since they may pad a cell."""
    if at[0] == c",":
        return COMMA_GAP
    if at[0] == c";":
        return SEMICOLON_GAP
    if at[0] == c"|":
        return BAR_GAP
    if at[0] == c"\t":
        return TAB_GAP
    if at[0] == c"/":
        return SLASH_GAP
    if at[0] != c"+" or plus_is_a_cell(coding):
        return 0
    cdef bint before_digit = at + 1 < line.end and is_digit(at[1])
    cdef bint after_cell = at > line.start and not is_among(byte_before(at), " ,;|\t/\"'eE")
    return 0 if before_digit and not after_cell else BAR_GAP  # as in +1 and 1.0e+00


cdef const char* end_of_field(Span line, const char* at, const Coding* coding) noexcept nogil:
    while at < line.end and not separator_at(line, at, coding):
        at += 1
    return at


cdef bint add_owner(Sheet* sheet, Span rest) noexcept nogil:
    """Takes the =X or =O that says whose line came first on the board just read."""
    if span_length(rest) < 2 or rest.start[0] != c"=" or not is_among(rest.start[1], "XOxo"):
        return False
    if sheet.count == 0 or sheet.count > 9 * 9 or sheet.count % 9 != 0:
        return False
    sheet.owners |= 1 << (sheet.count // 9 - 1 + 9 * is_among(rest.start[1], "Oo"))
    return True


cdef bint is_one_cell(Sign word) noexcept nogil:
    """Whether a word is one cell even among words such as "X.O", as EMPTY and -1 are."""
    if word.kind == NO_SIGN or contains(word.text, "."):
        return False
    return word.kind != NUMBER_SIGN or not is_digit(word.text.start[0])


cdef void add_word(Sheet* sheet, Span word, Style style) noexcept nogil:
    cdef Span character
    cdef Sign whole = sign_in(word, sheet.coding)
    if style.words_are_cells or is_one_cell(whole):
        add_sign(sheet, whole)
        return
    while word.start < word.end:
        if add_owner(sheet, word):
            word.start += 2
        else:
            character = first_character(word)
            add_sign(sheet, sign_in(character, sheet.coding))
            word.start = character.end


cdef void add_field(Sheet* sheet, Span field, Style style) noexcept nogil:
    cdef const char* start
    while field.start < field.end:
        start = first_not_among(field, " \"'")
        if start > field.start:
            sheet.open_gap |= SPACE_GAP
        if contains(span_of(field.start, start), "  "):
            sheet.open_gap |= WIDE_GAP
        field.start = first_among(span_of(start, field.end), " \"'")
        if field.start > start:
            add_word(sheet, span_of(start, field.start), style)


cdef int add_fields(Sheet* sheet, Span line, Style style, bint blanks_are_cells) noexcept nogil:
    """Returns the most cells that one field has."""
    cdef Span field = span_of(line.start, line.start)
    cdef int before, most = 0
    while True:
        field.end, before = end_of_field(line, field.start, sheet.coding), sheet.count
        add_field(sheet, field, style)
        if blanks_are_cells and sheet.count == before:
            add_sign(sheet, sign_in(span_of(field.end, field.end), sheet.coding))
        most = max(most, sheet.count - before)
        if field.end == line.end:
            return most
        sheet.open_gap |= separator_at(line, field.end, sheet.coding)
        field.start = field.end + 1


cdef inline bint is_between_bars(Span line) noexcept nogil:
    return span_length(line) > 2 and line.start[0] == c"|" and byte_before(line.end) == c"|"


cdef bint is_one_frame(Span line) noexcept nogil:
    """Whether a line between bars is a whole row, like | X     |, and not a middle cell, like
    | X |. A cell stands in the centre of its field."""
    cdef Span inner = span_of(line.start + 1, line.end - 1)
    cdef Span content = stripped(inner, " ")
    if contains(inner, "|") or span_length(content) == 0:
        return False
    return abs(<int>(content.start - inner.start) - <int>(inner.end - content.end)) > 1


cdef void add_row_of_text(Sheet* sheet, Span line, Style style) noexcept nogil:
    """Where separators part single cells, a field with nothing in it is an empty cell."""
    cdef int count = sheet.count, open_gap = sheet.open_gap, owners = sheet.owners
    cdef Span bare = trimmed(line)
    if is_between_bars(bare) and (style.has_frame or is_one_frame(bare)):
        line = span_of(bare.start + 1, bare.end - 1)
    elif style.has_frame and not has_inner_blank(line, sheet.coding):
        line = stripped(line, " ,;|\t/")
    if add_fields(sheet, line, style, True) > 1:
        sheet.count, sheet.open_gap, sheet.owners = count, open_gap, owners
        add_fields(sheet, line, style, False)


cdef bint has_inner_blank(Span line, const Coding* coding) noexcept nogil:
    """Whether there is nothing between two of its separators."""
    cdef const char* end = end_of_field(line, line.start, coding)
    cdef const char* start
    while end < line.end:
        start = end + 1
        end = end_of_field(line, start, coding)
        if end < line.end and span_length(stripped(span_of(start, end), " \"'")) == 0:
            return True
    return False


cdef bint is_crossed_rule(Span line) noexcept nogil:
    """A rule with crossings, or the edge of a frame, which may have a title in it."""
    line = trimmed(line)
    if starts_with(line, "+") and byte_before(line.end) == c"+":
        return True
    if contains(line, "==") or contains(line, "-+") or contains(line, "+-"):
        return first_among(line, "XOxo.") == line.end
    return False


cdef bint is_dashed_rule(Span line) noexcept nogil:
    if first_not_among(line, "-_|/ ") < line.end:
        return False
    return contains(line, "--") or contains(line, "__")


cdef Span take_text_line(Span* text) noexcept nogil:
    cdef Span line = span_of(text.start, first_among(text[0], "\n"))
    text.start = line.end + (line.end < text.end)
    return line


cdef void scan_text(Sheet* sheet, Span text, Style style) noexcept nogil:
    cdef bint has_crossings = style.dashes_are_rules or not plus_is_a_cell(sheet.coding)
    cdef Span line
    while text.start < text.end:
        line = take_text_line(&text)
        if has_crossings and is_crossed_rule(line):
            sheet.open_gap |= BREAK_GAP | CROSSED_GAP
        elif first_not_among(line, " ") == line.end:
            sheet.open_gap |= BREAK_GAP
        elif style.dashes_are_rules and (is_dashed_rule(line) or span_length(trimmed(line)) == 0):
            sheet.open_gap |= BREAK_GAP
        else:
            add_row_of_text(sheet, line, style)
        sheet.open_gap |= LINE_GAP


cdef bint add_spaced(Sheet* sheet, Span line, int step) noexcept nogil:
    """Every `step`th character is a cell. False unless they are all spaces, X and O."""
    cdef Span character
    cdef Sign found
    cdef int place = 0
    while line.start < line.end:
        character = first_character(line)
        line.start = character.end
        place += 1
        if place % step != 0:
            if character.start[0] != c" ":
                return False
        elif character.start[0] == c"/":
            sheet.open_gap |= SLASH_GAP
        else:
            found = sign_in(stripped(character, " "), sheet.coding)
            if found.kind not in (PLAYER_SIGN, ZERO_DIGIT) and character.start[0] != c" ":
                return False
            add_sign(sheet, found)
    return True


cdef bint scan_spaced(Sheet* sheet, Span text, int rows, int columns) noexcept nogil:
    """Text in which spaces are the empty cells: one line, a flat board's rows, or rows framed as
    |XO | or | X O   |. False for any other."""
    cdef Sign blank = sign_in(span_of(text.end, text.end), sheet.coding)
    cdef Span line, bare
    cdef int step, row_end
    cdef bint is_framed = contains(text, "|")
    if blank.kind != EMPTY_SIGN or not contains(text, " "):
        return False
    if not contains(text, "\n"):
        return add_spaced(sheet, text, 1)
    while text.start < text.end:
        line, step, row_end = take_text_line(&text), 1, sheet.count + columns
        bare = trimmed(line)
        if is_crossed_rule(line) or is_dashed_rule(line) or is_framed and span_length(bare) == 0:
            continue
        if is_between_bars(bare):
            line = span_of(bare.start + 1, bare.end - 1)
            if span_length(line) == 2 * columns + 1:
                step = 2
            elif span_length(line) != columns:
                return False
        if not add_spaced(sheet, line, step) or sheet.count > row_end:
            return False
        while sheet.count < row_end:  # editors drop the spaces at the end of a line
            add_sign(sheet, blank)
        sheet.open_gap |= LINE_GAP
    return is_framed or sheet.count == rows * columns
