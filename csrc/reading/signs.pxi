# The signs that stand for X, O and an empty cell: the usual ones, or those of a coding.

cdef enum:
    MOST_CODED_SIGNS = 32

# The signs that a user names in place of the usual ones.
cdef struct Coding:
    int count
    Span signs[MOST_CODED_SIGNS]
    uint8_t marks[MOST_CODED_SIGNS]

cdef enum SignKind:
    NO_SIGN
    PLAYER_SIGN   # X or O, or a coding's sign for either
    EMPTY_SIGN    # such as a dot, or nothing at all
    EMPTY_LETTER  # B for blank or E for empty, which could as well be a player's initial
    ZERO_DIGIT    # an O among letters, and an empty cell among numbers
    NUMBER_SIGN

cdef struct Sign:
    Span text
    SignKind kind
    int value  # the number of a NUMBER_SIGN, the letter of an EMPTY_LETTER; for the rest, the mark


cdef bint read_whole_number(Span text, int* number) noexcept nogil:
    """As programs print one: 2, +1, -1.0, or NumPy's 1.000e+00. But "001" is three cells."""
    cdef bint is_negative = starts_with(text, "-")
    if is_negative or starts_with(text, "+"):
        text.start += 1
    cdef Span digits = span_of(text.start, end_of_digits(text))
    if span_length(digits) == 0 or span_length(digits) > 1 and digits.start[0] == c"0":
        return False
    text.start = digits.end
    if starts_with(text, "."):
        text.start = first_not_among(span_of(text.start + 1, text.end), "0")
        if place_in(text, "e+00 e-00 e0 e+0") >= 0:
            text.start = text.end
    number[0] = -number_in(digits) if is_negative else number_in(digits)
    return text.start == text.end


cdef inline bint is_nothing(Span text) noexcept nogil:
    return span_length(text) == 0 or span_length(text) == 4 and place_in(text, "none null") >= 0


cdef bint are_one_sign(Span one, Span other) noexcept nogil:
    cdef int first, second
    if read_whole_number(one, &first) and read_whole_number(other, &second):
        return first == second
    return are_alike(one, other) or is_nothing(one) and is_nothing(other)


cdef inline Sign sign_with(Span text, SignKind kind, int value) noexcept nogil:
    cdef Sign found
    found.text, found.kind, found.value = text, kind, value
    return found


cdef Sign usual_sign(Span text) noexcept nogil:
    cdef int number
    cdef char letter
    if span_length(text) == 1:
        letter = lower_case(text.start[0])
        if letter in b"xo":
            return sign_with(text, PLAYER_SIGN, 1 + (letter == c"o"))
        if letter in b"._-*":
            return sign_with(text, EMPTY_SIGN, 0)
        if letter in b"be":
            return sign_with(text, EMPTY_LETTER, letter)
        if letter == c"0":
            return sign_with(text, ZERO_DIGIT, 0)
    if read_whole_number(text, &number):
        return sign_with(text, NUMBER_SIGN, number)
    if is_nothing(text) or place_in(text, "empty") == 0 or wide_character(text) == MIDDLE_DOT:
        return sign_with(text, EMPTY_SIGN, 0)
    if wide_character(text) == TIMES_SIGN:
        return sign_with(text, PLAYER_SIGN, 1)
    return sign_with(text, NO_SIGN, 0)


cdef Sign sign_in(Span text, const Coding* coding) noexcept nogil:
    """A coding that names no sign for empty leaves the usual ones to that."""
    cdef bint names_empty = False
    cdef int index, mark
    if not coding:
        return usual_sign(text)
    for index in range(coding.count):
        mark = coding.marks[index]
        if are_one_sign(text, coding.signs[index]):
            return sign_with(text, PLAYER_SIGN if mark else EMPTY_SIGN, mark)
        if mark == 0:
            names_empty = True
    cdef Sign usual = usual_sign(text)
    if names_empty or usual.kind not in (EMPTY_SIGN, EMPTY_LETTER):
        return sign_with(text, NO_SIGN, 0)
    return usual


cdef inline bint is_number(const Sign* found) noexcept nogil:
    return found.kind in (NUMBER_SIGN, ZERO_DIGIT)


cdef bint are_numbered(const Sign* signs, int count, int first) noexcept nogil:
    """Whether each cell without an X or an O shows its own number, counted from `first`."""
    cdef bint any_number = False
    cdef int cell
    for cell in range(count):
        if signs[cell].kind != PLAYER_SIGN:
            if not is_number(&signs[cell]) or signs[cell].value != first + cell:
                return False
            if signs[cell].value != 0:  # a lone 0 may as well be an O
                any_number = True
    return any_number


cdef bint refuse_sign(Span text, int cell, const Coding* coding, Refusal* refusal) noexcept nogil:
    cdef char[QUOTE_BYTES] quote
    cdef bint is_character = span_length(text) > 0 and first_character(text).end == text.end
    snprintf(
        refuse_as(refusal, "unknown-sign", cell, "marks"), TEXT_BYTES,
        "unknown %s %s at cell %d (%s)", "character" if is_character else "value",
        quoted(text, quote), cell + 1,
        "the marks do not name it" if coding else "X, O and a dot are usual, or 1, -1 and 0",
    )
    return False


# Which kinds of sign one position uses.
cdef struct SignsUsed:
    bint players, letter_o, empties, zero_digit, zero_number, ones, twos, minus_ones
    const Sign* empty_letter  # the first, or NULL


cdef bint note_sign(SignsUsed* used, const Sign* found) noexcept nogil:
    """False if it means nothing."""
    if found.kind == PLAYER_SIGN:
        used.players = True
        used.letter_o |= found.value == 2
    elif found.kind == EMPTY_LETTER and not used.empty_letter:
        used.empty_letter = found
    elif found.kind == EMPTY_LETTER:
        used.empties |= found.value != used.empty_letter.value
    elif found.kind == EMPTY_SIGN:
        used.empties = True
    elif found.kind == ZERO_DIGIT:
        used.zero_digit = True
    elif found.kind == NUMBER_SIGN and -1 <= found.value <= 2:
        used.zero_number |= found.value == 0
        used.ones |= found.value == 1
        used.twos |= found.value == 2
        used.minus_ones |= found.value == -1
    else:
        return False
    return True


cdef bint check_signs(const SignsUsed* used, const Sign* signs, Refusal* refusal) noexcept nogil:
    """Refuses signs that could be meant in two ways."""
    cdef bint numbers = used.ones or used.twos or used.minus_ones
    cdef bint empties = used.empties or used.empty_letter != NULL
    cdef const char* doubt = NULL
    if used.empty_letter and used.empties:
        snprintf(
            refuse_as(refusal, "doubtful-sign", used.empty_letter - signs, "marks"), TEXT_BYTES,
            "%c could be a player or an empty cell here", used.empty_letter.text.start[0],
        )
        return False
    if used.players and numbers:
        doubt = "the marks mix letters and numbers"
    elif used.twos and used.minus_ones:
        doubt = "2 and -1 cannot both be O"
    elif empties and (used.zero_number or used.zero_digit and numbers):
        doubt = "0 could be O or an empty cell here"
    elif used.zero_digit and used.letter_o and not empties:
        doubt = "0 could be O or an empty cell here"
    if doubt:
        return refuse_with(refusal, "doubtful-sign", doubt, "marks")
    return True


cdef bint read_signs(
    const Sign* signs, int count, const Coding* coding, uint8_t* marks, Refusal* refusal
) noexcept nogil:
    cdef SignsUsed used
    cdef const Sign* found
    cdef int cell
    if are_numbered(signs, count, 0) or are_numbered(signs, count, 1):
        for cell in range(count):
            marks[cell] = signs[cell].value if signs[cell].kind == PLAYER_SIGN else 0
        return True
    memset(&used, 0, sizeof(used))
    for cell in range(count):
        if not note_sign(&used, &signs[cell]):
            return refuse_sign(signs[cell].text, cell, coding, refusal)
    if not check_signs(&used, signs, refusal):
        return False
    cdef bint zero_is_o = used.players or used.empties or used.empty_letter != NULL
    for cell in range(count):
        found = &signs[cell]
        if found.kind == ZERO_DIGIT:
            marks[cell] = 2 if zero_is_o else 0
        elif found.kind == EMPTY_LETTER:
            marks[cell] = 0
        else:
            marks[cell] = 2 if found.value == -1 else found.value
    return True
