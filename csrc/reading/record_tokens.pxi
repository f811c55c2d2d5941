# The tokens of game records. The text is UTF-8, and ends at a zero byte.

cdef struct Scanner:
    const char* at
    int line
    int word_line  # that of the latest word
    int list_line  # the latest on which semicolons were found to part moves
    bint has_bare_move  # whether the game has had a move with no parentheses of its own
    bint has_pairs      # whether two numbers with a space between them are one move

cdef enum TokenKind:
    END_TOKEN
    TAG_TOKEN
    WORD_TOKEN          # a move or a result
    ELLIPSIS_TOKEN      # as in "1...", which says that O is to move
    OPEN_VARIATION_TOKEN
    CLOSE_VARIATION_TOKEN
    STRAY_TOKEN         # a bracket or brace that belongs to nothing, and the rest of its line
    OPEN_COMMENT_TOKEN  # the same, for a { that more text could still close

cdef struct Token:
    TokenKind kind
    Span text   # of a tag, its name
    Span value  # of a tag


cdef Scanner scanner_at(const char* text, int line) noexcept nogil:
    cdef Scanner s
    s.at, s.line, s.word_line, s.list_line = text, line, 0, 0
    s.has_bare_move = s.has_pairs = False
    return s


cdef bint spells(Span span, const char* word) noexcept nogil:
    return are_alike(span, whole_span(word))


# In WebAssembly the C library's strspn and strcspn measure all the rest of the text at each call.

cdef int run_of(const char* at, const char* signs) noexcept nogil:
    cdef int size = 0
    while at[size] and is_among(at[size], signs):
        size += 1
    return size


cdef int run_before(const char* at, const char* stops) noexcept nogil:
    cdef int size = 0
    while at[size] and not is_among(at[size], stops):
        size += 1
    return size


cdef int digits_at(const char* at) noexcept nogil:
    return run_of(at, "0123456789")


cdef int blank_size(const char* text) noexcept nogil:
    """The bytes of the space, of any kind but a new line, that the text starts with."""
    cdef const uint8_t* at = <const uint8_t*>text
    cdef int code
    if 0 < at[0] <= c' ' and at[0] != c'\n':
        return 1
    if at[0] == 0xC2 and at[1] == 0xA0:
        return 2
    if at[0] & 0xF0 != 0xE0 or not at[1] or not at[2]:
        return 0
    code = (at[0] & 0x0F) << 12 | (at[1] & 0x3F) << 6 | at[2] & 0x3F
    # The last is the byte-order mark, which files that were joined have in their middle.
    if 0x2000 <= code <= 0x200B or code in (0x2028, 0x2029, 0x202F, 0x205F, 0x3000, 0xFEFF):
        return 3
    return 0


cdef const char* after_blanks(const char* at) noexcept nogil:
    while blank_size(at):
        at += blank_size(at)
    return at


cdef Token next_token(Scanner* s) noexcept nogil:
    """Skips spaces, comments, the signs between moves, and plain move numbers."""
    cdef Token token
    cdef const char* close
    cdef int digits
    while True:
        s.at = after_blanks(s.at)
        digits = digits_at(s.at)
        if not s.at[0]:
            token.kind = END_TOKEN
            return token
        if s.at[0] == c'\n':
            s.at, s.line = s.at + 1, s.line + 1
        elif s.at[0] in b",?!" or (s.at[0] == c';' and parts_moves(s)):
            s.at += 1
        elif s.at[0] == c';':
            s.at += run_before(s.at, "\r\n")
        elif s.at[0] == c'{':
            close = s.at + 1 + run_before(s.at + 1, "{}")
            if close[0] != c'}':
                return stray_token(s, STRAY_TOKEN if close[0] else OPEN_COMMENT_TOKEN)
            while s.at <= close:
                s.line += s.at[0] == c'\n'
                s.at += 1
        elif s.at[0] == c'[':
            return tag_token(s)
        elif s.at[0] in b"()":
            return parenthesis_token(s)
        elif s.at[0] in b"]}":
            return stray_token(s, STRAY_TOKEN)
        elif digits and (s.at[digits] == c'.' or ellipsis_size(s.at + digits)):
            if skip_move_number(s, digits):
                token.kind = ELLIPSIS_TOKEN
                return token
        else:
            return word_token(s)


cdef bint skip_move_number(Scanner* s, int digits) noexcept nogil:
    """Whether it has an ellipsis, as "1..." and "1. ..." have."""
    s.at += digits
    if not ellipsis_size(s.at):
        s.at = after_blanks(s.at + 1)
    cdef int size = ellipsis_size(s.at)
    s.at += size
    return size > 0


cdef int ellipsis_size(const char* at) noexcept nogil:
    cdef int dots = run_of(at, ".")
    if dots > 1:
        return dots
    if <uint8_t>at[0] == 0xE2 and <uint8_t>at[1] == 0x80 and <uint8_t>at[2] == 0xA6:
        return 3  # the one sign that word processors make of three dots
    return 0


cdef bint parts_moves(Scanner* s) noexcept nogil:
    """Whether this semicolon is that of a list, as in "B2; A1" or "B2 ; A1 ; C3"."""
    cdef int index, letters = 0
    if s.list_line == s.line:
        return True
    if s.word_line != s.line:
        return False
    cdef int end = 1 + run_before(s.at + 1, ";{[\r\n")
    for index in range(1, end):
        letters = letters + 1 if is_letter(s.at[index]) else 0
        if letters > 2:  # no move has so many in a row
            return False
    if s.at[end] != c';' and blank_size(s.at - 1):
        return False
    s.list_line = s.line
    return True


cdef Token stray_token(Scanner* s, TokenKind kind) noexcept nogil:
    cdef Token token
    token.kind, token.text = kind, span_of(s.at, s.at + run_before(s.at, "\r\n"))
    s.at = token.text.end
    return token


cdef Token tag_token(Scanner* s) noexcept nogil:
    cdef Token token
    cdef const char* at = after_blanks(s.at + 1)
    token.kind, token.text.start = TAG_TOKEN, at
    while is_letter(at[0]) or is_digit(at[0]) or at[0] == c'_':
        at += 1
    token.text.end = at
    at = after_blanks(at)
    if not span_length(token.text) or at[0] != c'"':
        return stray_token(s, STRAY_TOKEN)
    at = token.value.start = at + 1
    while at[0] != c'"':
        if at[0] == c'\\':
            at += 1
        if not at[0] or at[0] == c'\n':
            return stray_token(s, STRAY_TOKEN)
        at += 1
    token.value.end = at
    at = after_blanks(at + 1)
    if at[0] != c']':
        return stray_token(s, STRAY_TOKEN)
    s.at = at + 1
    return token


cdef Token parenthesis_token(Scanner* s) noexcept nogil:
    """A lone word in parentheses is a move if it is "(2,2)", or if all are written "(B2) (A1)"."""
    cdef Token token
    cdef const char* end = s.at + 1
    token.kind, token.text = CLOSE_VARIATION_TOKEN, span_of(s.at, end)
    if s.at[0] == c'(':
        token.kind = OPEN_VARIATION_TOKEN
        end = second_number(s, end)
        while not ends_word(end):
            end += 1
        if end[0] == c')' and (not s.has_bare_move or contains(span_of(s.at, end), ",")):
            token.kind, token.text.end, s.word_line = WORD_TOKEN, end + 1, s.line
    s.at = token.text.end
    return token


cdef Token word_token(Scanner* s) noexcept nogil:
    """A comma may part two moves, as in "B2,A1", or be part of one, as in "2,2"."""
    cdef Token token
    token.kind, token.text.start, s.word_line = WORD_TOKEN, s.at, s.line
    cdef const char* second = second_number(s, s.at)
    cdef const char* name_end = after_move_name(s.at)
    if second > s.at:
        s.at, name_end = second, second + digits_at(second)
    while not ends_word(s.at):
        if s.at[0] == c',' and (s.at == name_end or ends_word(s.at + 1)):
            break
        s.at += 1
    token.text.end, s.has_bare_move = s.at, True
    return token


cdef const char* second_number(const Scanner* s, const char* at) noexcept nogil:
    """The column's place, if the text starts with a pair such as "4 7" or "4, 7"; or else `at`."""
    cdef const char* second = at + digits_at(at)
    if not s.has_pairs or second == at:
        return at
    second = after_blanks(second + (second[0] == c','))
    cdef const char* end = second + digits_at(second)
    return second if end > second and (ends_word(end) or end[0] == c',') else at


cdef bint ends_word(const char* at) noexcept nogil:
    return not at[0] or at[0] in b"\n[]{}();?!" or blank_size(at) > 0


cdef const char* after_move_name(const char* at) noexcept nogil:
    """The end of a name such as B2, 1B2 or 5-3 that the text starts with, or NULL."""
    cdef int before = digits_at(at)
    if not is_letter(at[before]) and not (before and at[before] == c'-'):
        return NULL
    cdef int after = digits_at(at + before + 1)
    return at + before + 1 + after if after else NULL
