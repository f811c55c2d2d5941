# The names of games, as people write them: "Ultimate Count", "8×8k5" or "8,8,5".

cdef enum:
    GAME_NAME_BYTES = 40
    FLAT_ADVICE_LINE = 5  # the longest line that a message proposes


cdef bint spell_as_table(Span text, char* name) noexcept nogil:
    """In lower case, with a dash between words and no other gap. False if it is too long."""
    cdef Span character
    cdef int length = 0
    cdef bint after_gap = False, after_digit, starts_word
    text = stripped(text, " \t\n()")
    while text.start < text.end:
        if length + strlen("-x") >= GAME_NAME_BYTES:
            return False
        character = first_character(text)
        text.start = character.end
        if is_among(character.start[0], " _-"):
            after_gap = True
            continue
        if after_gap:
            starts_word = text.start < text.end and is_letter(text.start[0])
            after_digit = length > 0 and is_digit(name[length - 1])
            if length == 0 or starts_word or after_digit and is_digit(character.start[0]):
                name[length] = c"-"
                length += 1
        if wide_character(character) == TIMES_SIGN:
            name[length] = c"x"
        elif wide_character(character) in (0xE8, 0xC8):  # as in misère
            name[length] = c"e"
        else:
            name[length] = lower_case(character.start[0])
        length += 1
        after_gap = False
    name[length] = 0
    return True


cdef int read_sizes(const char* name, char between, int* sizes, Span* variant) noexcept nogil:
    """How many numbers, up to three, make up a name such as "4x4x4"; 0 for any other name.
    `variant` is what follows them: nothing, or a rule such as "-misere"."""
    cdef Span rest = whole_span(name)
    cdef int count = 0
    while count < 3 and is_among(rest.start[0], "123456789"):
        sizes[count] = number_in(span_of(rest.start, end_of_digits(rest)))
        count += 1
        rest.start = end_of_digits(rest)
        if rest.start[0] != between or count == 3:
            variant[0] = rest
            return 0 if rule_named(rest.start, span_length(rest)) == NO_RULE else count
        rest.start += 1
    return 0


cdef inline int usual_line(int rows, int columns) noexcept nogil:
    return max(SHORTEST_LINE, min(rows, columns, FLAT_ADVICE_LINE))


cdef bint has_rule(const Rules* row, Span variant) noexcept nogil:
    """For a row of the table, none of which is exact."""
    cdef int rule = MISERE_RULE if game_has(row, LINE_LOSES) else USUAL_RULE
    return rule == rule_named(variant.start, span_length(variant))


cdef void refuse_bare_size(
    const char* quote, const int* sizes, int count, Span variant, Refusal* refusal
) noexcept nogil:
    """A size does not say which rules are meant, so the message names the games that have it."""
    cdef char[TEXT_BYTES] name
    cdef const char* joint = " "
    cdef const Rules* row
    cdef int number, line
    cdef const char* limit = broken_limit(FlatName(sizes[0], sizes[1], SHORTEST_LINE, USUAL_RULE))
    if count == 2 and limit != NULL:
        snprintf(
            refuse_as(refusal, "unknown-game"), TEXT_BYTES, "there is no game %s: %s", quote, limit
        )
        return
    snprintf(
        refuse_as(refusal, "unclear-game"), TEXT_BYTES, "%s does not say %s: write", quote,
        "how long a line is" if count == 2 else "which rules are meant",
    )
    if count == 2:
        for line in range(SHORTEST_LINE, usual_line(sizes[0], sizes[1]) + 1):
            snprintf(
                name, TEXT_BYTES, "%s%dx%dk%d%s", joint, sizes[0], sizes[1], line, variant.start
            )
            add_to_reason(refusal, name)
            joint = " or "
        if sizes[0] == sizes[1] == 9:
            add_to_reason(refusal, "; for nine boards of nine, write ultimate")
        return
    for number in range(game_count()):
        row = &GAME_ROWS[number]
        if row.shape.grids == sizes[0] and row.shape.rows == sizes[1]:
            if row.shape.columns == sizes[2] and has_rule(row, variant):
                add_to_reason(refusal, joint)
                add_to_reason(refusal, row.name)
                joint = " or "
    snprintf(
        name, TEXT_BYTES, "%s%dx%dk%d%s for a flat board", joint, sizes[0], sizes[1], sizes[2],
        variant.start,
    )
    add_to_reason(refusal, name)


cdef void refuse_unknown_game(Span text, Refusal* refusal) noexcept nogil:
    cdef char[QUOTE_BYTES] quote
    cdef int number
    snprintf(
        refuse_as(refusal, "unknown-game"), TEXT_BYTES, "unknown game %s; the games are ",
        quoted(trimmed(text), quote),
    )
    for number in range(game_count()):
        if not game_has(&GAME_ROWS[number], LINE_LOSES):
            add_to_reason(refusal, GAME_ROWS[number].name)
            add_to_reason(refusal, ", ")
    add_to_reason(refusal, "gomoku, RxCkK such as 5x5k4, and some with -misere")


cdef const Rules* game_spelled(Span text, Refusal* refusal) noexcept nogil:
    """NULL if there is none. The refusal is then written only for the name of a board's size, and
    its cause is otherwise NULL, since most text that comes here is cells."""
    cdef char[GAME_NAME_BYTES] name
    cdef char[QUOTE_BYTES] quote
    cdef int[3] sizes
    cdef FlatName flat
    cdef Span variant
    refusal.cause = NULL
    if not spell_as_table(text, name):
        return NULL
    if read_sizes(name, c",", sizes, &variant) == 3 and sizes[2] >= SHORTEST_LINE:
        snprintf(
            name, GAME_NAME_BYTES, "%dx%dk%d%s", sizes[0], sizes[1], sizes[2],
            rule_suffix(rule_named(variant.start, span_length(variant))),
        )
    cdef int count = read_sizes(name, c"x", sizes, &variant)
    if count >= 2:
        refuse_bare_size(quoted(trimmed(text), quote), sizes, count, variant, refusal)
        return NULL
    if read_flat_name(name, strlen(name), &flat) and broken_limit(flat) != NULL:
        snprintf(
            refuse_as(refusal, "unknown-game"), TEXT_BYTES, "there is no game %s: %s",
            quoted(trimmed(text), quote), broken_limit(flat),
        )
        return NULL
    return rules_named(name, strlen(name))


cdef const Rules* read_game(const char* name, Refusal* refusal) noexcept nogil:
    """NULL if it is refused."""
    cdef const Rules* rules = game_spelled(whole_span(name), refusal)
    if not rules and not refusal.cause:
        refuse_unknown_game(whole_span(name), refusal)
    return rules


cdef bint is_meant_as_name(Span text) noexcept nogil:
    """Whether it is a few words, with too many different letters to be the signs of cells."""
    cdef uint64_t letters = 0
    cdef int index
    cdef char byte
    if span_length(text) >= GAME_NAME_BYTES or first_among(text, "\n.,;|/[(") < text.end:
        return False
    for index in range(span_length(text)):
        byte = lower_case(text.start[index])
        if is_letter(byte) and not is_among(byte, "xobe"):
            letters |= bit(byte - c"a")
    cdef bint is_shorter_than_any_board = span_length(text) < rules_of(0).cells
    return popcount(letters) >= (2 if is_shorter_than_any_board else 3)


cdef const Rules* game_of_size(int cells, const Rules* named) noexcept nogil:
    """The game that so many cells belong to: the named one, or else the first in the table."""
    cdef int number
    if named:
        return named if named.cells == cells else NULL
    for number in range(game_count()):
        if GAME_ROWS[number].cells == cells:
            return rules_of(number)
    return NULL
