# The way in for positions. The text is [GAME:] CELLS [:SIDE[:BOARD]], or a game's name alone, and
# spaces may stand for the colons.

# What follows the cells. A part that is left out is empty.
cdef struct TurnText:
    Span side
    Span board


cdef bint take_game(Span* text, const Rules** rules, Refusal* refusal) noexcept nogil:
    """Takes off a name that the text begins with: all before a colon, or the first word."""
    cdef Span head = span_of(text.start, first_among(text[0], ":"))
    cdef Refusal unused
    rules[0] = game_spelled(head, refusal)
    if refusal.cause:
        return False
    if not rules[0]:
        head = trimmed(head)
        head.end = first_among(head, " \t\n")
        rules[0] = game_spelled(head, &unused)
    if rules[0]:
        text.start = head.end + (head.end < text.end)
    return True


cdef bint take_turn_after_colons(Span* text, TurnText* turn, Refusal* refusal) noexcept nogil:
    cdef const char* first = first_among(text[0], ":")
    cdef const char* second = first_among(span_of(first + 1, text.end), ":")
    turn.side = trimmed(span_of(first + 1, second))
    turn.board = trimmed(span_of(second + (second < text.end), text.end))
    text.end = first
    if contains(turn.board, ":"):
        return refuse_with(
            refusal, "bad-syntax", "too many colons: write GAME:CELLS:SIDE, and :BOARD for ultimate"
        )
    return True


cdef bint take_turn_after_spaces(Span* text, TurnText* turn) noexcept nogil:
    """False if the text does not end in a side, or in a side and a board."""
    cdef Span rest = trimmed(text[0])
    turn.side, turn.board = last_word(rest), span_of(rest.end, rest.end)
    if end_of_digits(turn.side) == turn.side.end or place_in(turn.side, "-") == 0:
        turn.board = turn.side
        rest = trimmed(span_of(rest.start, turn.board.start))
        turn.side = last_word(rest)
    if place_in(turn.side, "x o") < 0:
        return False
    text.end = stripped(span_of(text.start, turn.side.start), " \n").end  # a tab may end a cell
    return True


cdef bint ends_too_wide(Span text, const Rules* rules) noexcept nogil:
    """Whether the last field is wider than the cells between separators are, as in ",X,,  O"."""
    cdef const char* separators = ",;|\t/\n"
    cdef Span field = span_of(text.start, first_among(text, separators))
    cdef int widest = -1
    cdef bint is_inner
    text.end = trimmed(text).end
    while field.end < text.end:
        field.start = field.end + 1
        field.end = first_among(span_of(field.start, text.end), separators)
        is_inner = field.end < text.end and field.end[0] == byte_before(field.start)
        if is_inner and field.end[0] != c"\n":
            widest = max(widest, span_length(field), 1)
    if widest < 0:  # each character is a cell, even a space
        return span_length(field) > rules.shape.columns and span_length(field) != rules.cells
    return span_length(field) > widest


cdef bint read_cells_before_turn(
    Span text, Span rest, const Hints* hints, Cells* cells, TurnText* turn, Refusal* refusal
) noexcept nogil:
    """`text` is `rest` and then `turn`. If the turn proves to be the last cell, it is emptied."""
    cdef Cells fewer
    cdef Refusal unused
    cdef bint may_be_side = read_cells(rest, hints, &fewer, &unused)
    if may_be_side and first_among(rest, " ,;|\t") == rest.end:  # so no cell is a blank
        cells[0] = fewer
        return True
    if read_cells(text, hints, cells, refusal):
        if may_be_side and ends_too_wide(text, cells.rules):
            snprintf(
                refuse_as(refusal, "doubtful-sign"), TEXT_BYTES,
                "the last %c could be a mark or the side to move: end with a colon and the side, "
                "as in :O", turn.side.start[0],
            )
            return False
        turn.side = turn.board = span_of(text.end, text.end)
        return True
    cells[0] = fewer
    # Where spaces also part single cells, a last X is a cell too many.
    return may_be_side and span_length(last_word(trimmed(rest))) > 1


cdef int side_spelled(Span text, const Coding* coding) noexcept nogil:
    """By its letter, or by the sign that a coding gives its marks; INFER_SIDE for other text."""
    cdef Sign found = sign_in(text, coding)
    if place_in(text, "x o") >= 0:
        return place_in(text, "x o")
    if found.kind == PLAYER_SIGN:
        return found.value - 1
    return 1 if found.kind == ZERO_DIGIT else INFER_SIDE


cdef bint read_side(Span text, const Coding* coding, int* side, Refusal* refusal) noexcept nogil:
    cdef char[QUOTE_BYTES] quote
    side[0] = side_spelled(text, coding)
    if side[0] == INFER_SIDE:
        snprintf(
            refuse_as(refusal, "bad-side"), TEXT_BYTES, "the side to move must be X or O, not %s",
            quoted(text, quote),
        )
    return side[0] != INFER_SIDE


cdef bint read_board(Span text, int* board, Refusal* refusal) noexcept nogil:
    cdef char[QUOTE_BYTES] quote
    cdef int place = place_in(text, "- 1 2 3 4 5 6 7 8 9")
    board[0] = FREE_MOVE if place == 0 else place - 1
    if place < 0:
        snprintf(
            refuse_as(refusal, "bad-board"), TEXT_BYTES,
            "board %s does not exist: give 1-9, or - for a free move", quoted(text, quote),
        )
    return place >= 0


cdef bint read_turn(
    TurnText turn, const Coding* coding, Reading* reading, Refusal* refusal
) noexcept nogil:
    cdef bint is_board_alone = span_length(turn.board) == 0 and span_length(turn.side) == 1
    if is_board_alone and side_spelled(turn.side, coding) == INFER_SIDE:
        if is_among(turn.side.start[0], "-123456789"):
            return read_board(turn.side, &reading.board, refusal)
    if span_length(turn.side) > 0 and not read_side(turn.side, coding, &reading.side, refusal):
        return False
    return span_length(turn.board) == 0 or read_board(turn.board, &reading.board, refusal)


cdef bint check_game(const Rules* said, const Rules* asked, Refusal* refusal) noexcept nogil:
    if said and asked and said != asked:
        snprintf(
            refuse_as(refusal, "disagreement"), TEXT_BYTES, "the position is of %s, not of %s",
            said.name, asked.name,
        )
        return False
    return True


cdef bint add_hints(Reading* reading, const Hints* hints, Refusal* refusal) noexcept nogil:
    """The caller's side and board supply what the text left out, and must agree with the rest."""
    if hints.side != INFER_SIDE:
        if reading.side not in (INFER_SIDE, hints.side):
            snprintf(
                refuse_as(refusal, "disagreement"), TEXT_BYTES,
                "the position has %c to move, not %c", sign_of(1 + reading.side),
                sign_of(1 + hints.side),
            )
            return False
        reading.side = hints.side
    if hints.board != NO_BOARD_GIVEN:
        if reading.board not in (NO_BOARD_GIVEN, hints.board):
            return refuse_with(refusal, "disagreement", "the position names another board")
        reading.board = hints.board
    if reading.board not in (NO_BOARD_GIVEN, FREE_MOVE) and not board_count(reading.rules):
        snprintf(
            refuse_as(refusal, "bad-board"), TEXT_BYTES,
            "%s has no board to play in; only ultimate has", reading.rules.name,
        )
        return False
    return True


cdef Span without_quotes(Span text) noexcept nogil:
    """A shell or a spreadsheet may leave a pair around the whole."""
    cdef Span bare = trimmed(text)
    if span_length(bare) <= 2 or not is_among(bare.start[0], "\"'"):
        return text
    cdef Span inner = span_of(bare.start + 1, bare.end - 1)
    if inner.end[0] == bare.start[0] and first_among(inner, "\"'") == inner.end:
        return inner
    return text


cdef bint read_cells_and_turn(
    Span text, bint is_named, const Hints* hints, Cells* cells, TurnText* turn, Refusal* refusal
) noexcept nogil:
    cdef bint has_colon = contains(text, ":")
    turn.side = turn.board = span_of(text.end, text.end)
    if has_colon and not take_turn_after_colons(&text, turn, refusal):
        return False
    if is_named and span_length(trimmed(text)) == 0:
        memset(cells, 0, sizeof(Cells))
        cells.rules = hints.rules
        return True
    cdef Span rest = text
    cdef TurnText spaced
    if has_colon or not take_turn_after_spaces(&rest, &spaced):
        return read_cells(text, hints, cells, refusal)
    turn[0] = spaced
    return read_cells_before_turn(text, rest, hints, cells, turn, refusal)


cdef bint set_up_cells(
    const Cells* cells, TurnText turn, const Hints* hints, Position* p, Refusal* refusal
) noexcept nogil:
    cdef Reading reading
    reading.rules, reading.side, reading.board = cells.rules, INFER_SIDE, NO_BOARD_GIVEN
    if not read_turn(turn, hints.coding, &reading, refusal):
        return False
    if not add_hints(&reading, hints, refusal):
        return False
    return set_up_in_order(cells, hints.order, reading.side, reading.board, p, refusal)


cdef bint read_everyday(Span text, Hints hints, Position* p, Refusal* refusal) noexcept nogil:
    cdef const Rules* named
    cdef Cells cells
    cdef TurnText turn
    text = without_quotes(text)
    cdef Span head = trimmed(span_of(text.start, first_among(text, ":")))
    if not take_game(&text, &named, refusal) or not check_game(named, hints.rules, refusal):
        return False
    if named:
        hints.rules = named
    if not read_cells_and_turn(text, named != NULL, &hints, &cells, &turn, refusal):
        if has_cause(refusal, "unknown-sign") or has_cause(refusal, "bad-syntax"):
            if not named and is_meant_as_name(head):
                refuse_unknown_game(head, refusal)
        return False
    if cells.owners and not game_has(cells.rules, WON_BOARDS_OPEN):
        return refuse_with(
            refusal, "bad-syntax", "only in ultimate-open does a board have an owner", "game"
        )
    return set_up_cells(&cells, turn, &hints, p, refusal)


cdef bint set_up_as_written(
    Reading* reading, const Hints* hints, Position* p, Refusal* refusal
) noexcept nogil:
    """A canonical string has one meaning, so it is spared the test of order. That lets a composed
    position be asked about, and every stored one open."""
    if not check_game(reading.rules, hints.rules, refusal):
        return False
    if not add_hints(reading, hints, refusal):
        return False
    cdef Fault fault = set_up(
        reading.rules, reading.marks, reading.side, reading.board, p, reading.owners
    )
    return fault.kind == NO_FAULT or refuse_fault(refusal, reading.rules, fault)


cdef bint read_position(
    const char* text, const Hints* hints, Position* p, Refusal* refusal
) noexcept nogil:
    """False if it is refused, and `p` then means nothing."""
    cdef Reading reading
    cdef bint may_be_canonical = hints.order != BY_ROWS, is_read
    if may_be_canonical and read_canonical(text, &reading):
        return set_up_as_written(&reading, hints, p, refusal)
    cdef Cells cells
    cdef TurnText no_turn
    if read_bare_cells(text, hints, &cells):
        no_turn.side = no_turn.board = whole_span("")
        return set_up_cells(&cells, no_turn, hints, p, refusal)
    cdef char* room = room_for(whole_span(text), refusal)
    if not room:
        return False
    cdef Span plain = made_plain(whole_span(text), room), bare = trimmed(without_quotes(plain))
    # A file or a shell may have put a line's end or quotes around a canonical string.
    cdef char[POSITION_BYTES] canonical
    snprintf(canonical, POSITION_BYTES, "%.*s", span_length(bare), bare.start)
    may_be_canonical &= span_length(bare) < POSITION_BYTES
    if may_be_canonical and read_canonical(canonical, &reading):
        is_read = set_up_as_written(&reading, hints, p, refusal)
    else:
        is_read = read_everyday(plain, hints[0], p, refusal)
    free(room)
    return is_read
