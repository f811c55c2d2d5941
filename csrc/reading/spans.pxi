# Stretches of UTF-8 text, which the reader cuts up without copying.

cdef enum:
    LONGEST_INPUT = 1 << 16  # bytes
    QUOTE_BYTES = 44         # for a user's text in a message

cdef enum:
    TIMES_SIGN = 0xD7  # ×
    MIDDLE_DOT = 0xB7  # ·

cdef struct Span:
    const char* start
    const char* end  # just past the last byte


cdef inline Span span_of(const char* start, const char* end) noexcept nogil:
    cdef Span text
    text.start, text.end = start, end
    return text


cdef inline Span whole_span(const char* text) noexcept nogil:
    return span_of(text, text + strlen(text))


cdef inline int span_length(Span text) noexcept nogil:
    return text.end - text.start


cdef inline char byte_before(const char* place) noexcept nogil:
    return (place - 1)[0]


cdef inline bint is_digit(char byte) noexcept nogil:
    return c"0" <= byte <= c"9"


cdef inline char lower_case(char byte) noexcept nogil:
    if c"A" <= byte <= c"Z":
        return byte - c"A" + c"a"
    return byte


cdef inline bint is_letter(char byte) noexcept nogil:
    return c"a" <= lower_case(byte) <= c"z"


cdef inline bint is_among(char byte, const char* choices) noexcept nogil:
    while choices[0]:
        if choices[0] == byte:
            return True
        choices += 1
    return False


cdef const char* first_among(Span text, const char* choices) noexcept nogil:
    """Where the first of these bytes is; the text's end if it has none."""
    while text.start < text.end and not is_among(text.start[0], choices):
        text.start += 1
    return text.start


cdef const char* first_not_among(Span text, const char* choices) noexcept nogil:
    while text.start < text.end and is_among(text.start[0], choices):
        text.start += 1
    return text.start


cdef inline const char* end_of_digits(Span text) noexcept nogil:
    return first_not_among(text, "0123456789")


cdef Span stripped(Span text, const char* choices) noexcept nogil:
    """Without these bytes at either end."""
    text.start = first_not_among(text, choices)
    while text.start < text.end and is_among(byte_before(text.end), choices):
        text.end -= 1
    return text


cdef inline Span trimmed(Span text) noexcept nogil:
    return stripped(text, " \t\n")


cdef Span last_word(Span text) noexcept nogil:
    cdef Span word = span_of(text.end, text.end)
    while word.start > text.start and not is_among(byte_before(word.start), " \t\n"):
        word.start -= 1
    return word


cdef bint starts_with(Span text, const char* prefix) noexcept nogil:
    cdef int length = strlen(prefix)
    return span_length(text) >= length and memcmp(text.start, prefix, length) == 0


cdef bint contains(Span text, const char* part) noexcept nogil:
    while text.start < text.end and not starts_with(text, part):
        text.start += 1
    return text.start < text.end


cdef bint are_alike(Span one, Span other) noexcept nogil:
    """Equal, but for letter case."""
    cdef int index
    if span_length(one) != span_length(other):
        return False
    for index in range(span_length(one)):
        if lower_case(one.start[index]) != lower_case(other.start[index]):
            return False
    return True


cdef int place_in(Span word, const char* words) noexcept nogil:
    """Which of the words, parted by spaces, it is in either letter case; or -1."""
    cdef const char* end
    cdef int place = 0
    while words[0]:
        end = words
        while end[0] != 0 and end[0] != c" ":
            end += 1
        if are_alike(word, span_of(words, end)):
            return place
        words = end + (end[0] == c" ")
        place += 1
    return -1


cdef int number_in(Span digits) noexcept nogil:
    """A number too large to mean anything comes out as a smaller one that is still too large."""
    cdef int index, number = 0
    for index in range(span_length(digits)):
        number = min(10 * number + digits.start[index] - c"0", LONGEST_INPUT)
    return number


cdef Span first_character(Span text) noexcept nogil:
    """The text must not be empty. A stray byte is a character of its own."""
    cdef const char* end = text.start + 1
    if <uint8_t>text.start[0] >= 0xC0:
        while end < text.end and end < text.start + 4 and (<uint8_t>end[0] & 0xC0) == 0x80:
            end += 1
    return span_of(text.start, end)


cdef const char* quoted(Span text, char* quote) noexcept nogil:
    """The text as a message shows it: short, and on one line. `quote` has QUOTE_BYTES."""
    cdef Span character
    cdef int used = snprintf(quote, QUOTE_BYTES, "'")
    while text.start < text.end and used + strlen("\\x00...'") < QUOTE_BYTES:
        character = first_character(text)
        if span_length(character) > 1 or c" " <= text.start[0] <= c"~":
            memcpy(quote + used, character.start, span_length(character))
            used += span_length(character)
        else:
            used += snprintf(quote + used, QUOTE_BYTES - used, "\\x%02x", <uint8_t>text.start[0])
        text.start = character.end
    snprintf(quote + used, QUOTE_BYTES - used, "%s'", "..." if text.start < text.end else "")
    return quote


cdef int wide_character(Span text) noexcept nogil:
    """Its code point, if the text is one character beyond ASCII; or else 0."""
    cdef int index, length = span_length(text)
    if length < 2 or first_character(text).end != text.end:
        return 0
    cdef int point = <uint8_t>text.start[0] & (0xFF >> (length + 1))
    for index in range(1, length):
        point = (point << 6) | (<uint8_t>text.start[index] & 0x3F)
    return point


cdef const char* plain_form(int point) noexcept nogil:
    """What a character stands for that editors and web pages put in, or NULL for any other."""
    if point == 0xFEFF:  # a byte-order mark
        return ""
    if point == 0xA0:  # a space that does not break
        return " "
    if point == 0x2026:  # …
        return "..."
    if point in (0x2018, 0x2019, 0x201C, 0x201D):  # curly quotes
        return '"'
    if point in (0x2212, 0x2013, 0x2500, 0x2501, 0x2550):  # − – ─ ━ ═
        return "-"
    if point in (0x2502, 0x2503, 0x2551):  # │ ┃ ║
        return "|"
    if 0x2500 <= point < 0x2580:  # the corners and crossings of box drawing
        return "+"
    return NULL


cdef Span made_plain(Span text, char* room) noexcept nogil:
    """A copy with plain characters and line ends. It is no longer than the text."""
    cdef Span character
    cdef char* end = room
    cdef const char* plain
    while text.start < text.end:
        character = first_character(text)
        text.start = character.end
        if character.start[0] == c"\r":
            character = whole_span("" if starts_with(text, "\n") else "\n")
        elif span_length(character) > 1:
            plain = plain_form(wide_character(character))
            if plain:
                character = whole_span(plain)
        memcpy(end, character.start, span_length(character))
        end += span_length(character)
    return span_of(room, end)
