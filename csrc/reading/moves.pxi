# The way in for lists of moves, such as "1. B2 A1 2. C3", "(7, 6), (3, 0)" or ["5-3", "3-6"].

cdef inline const char* move_gaps() noexcept nogil:
    return " \t\n,;()[]"


cdef bint take_move_number(Span* text) noexcept nogil:
    """Takes off the "2." or "2..." that the text begins with. In "5.3" there is none."""
    cdef const char* dots = end_of_digits(text[0])
    cdef Span rest = span_of(first_not_among(span_of(dots, text.end), "."), text.end)
    if dots == text.start or rest.start == dots:
        return False
    cdef const char* after = end_of_digits(rest)
    if after > rest.start and not (after < rest.end and (is_letter(after[0]) or after[0] == c"-")):
        return False
    text.start = first_not_among(rest, move_gaps())
    return True


cdef Span take_move(Span* text, const Rules* rules, Notation notation) noexcept nogil:
    """What stands in quotes, or one word, or as many lone numbers or letters as a move has."""
    cdef Axes axes = axes_in(rules)
    cdef Span word, move = span_of(text.start, text.start)
    cdef int parts = 1 if notation in (CELL_NUMBERS, PLACES) else axes.count
    cdef bint is_part = True
    if is_among(text.start[0], "\"'"):
        move, parts = take_list_item(text), 0
    while parts > 0 and is_part and text.start < text.end:
        word = span_of(text.start, first_among(text[0], move_gaps()))
        is_part = span_length(word) == 1 or axes.longest > 9 and end_of_digits(word) == word.end
        move.end, text.start = word.end, first_not_among(span_of(word.end, text.end), move_gaps())
        parts -= 1
    text.start = first_not_among(text[0], move_gaps())
    return move


cdef bint play_checked(Position* p, Cell cell, Line* played, Refusal* refusal) noexcept nogil:
    if check_move(p, cell, refusal.reason) != OK:
        refuse_as(refusal, "illegal-move", cell)
        return False
    p[0] = position_after(p, cell)
    played.cells[played.length] = cell
    played.length += 1
    return True


cdef bint read_line_in(
    Position p, Span text, Notation notation, Line* line, Refusal* refusal
) noexcept nogil:
    cdef Cell cell
    line.length = 0
    text.start = first_not_among(text, move_gaps())
    while text.start < text.end:
        if take_move_number(&text) and (text.start == text.end or take_move_number(&text)):
            return refuse_with(refusal, "unreadable-move", "a move's number has no move after it")
        cell = read_move(p.rules, take_move(&text, p.rules, notation), notation, refusal)
        if cell == NO_CELL or not play_checked(&p, cell, line, refusal):
            return False
    return True


cdef bint is_another_game(
    const Position* p, Span text, Notation notation, const Line* ours
) noexcept nogil:
    """Whether the moves are legal in that notation, and are not `ours`, which may be NULL."""
    cdef Refusal unused
    cdef Line line
    if not read_line_in(p[0], text, notation, &line, &unused):
        return False
    return ours == NULL or not are_one_line(ours, &line)


cdef bint read_line_without_doubt(
    const Position* p, Span text, Order order, Line* line, Refusal* refusal
) noexcept nogil:
    """In our own notation, unless the moves are bare numbers that make another game in another."""
    cdef bint is_legal = read_line_in(p[0], text, STANDARD, line, refusal)
    cdef const Line* ours = line if is_legal else NULL
    cdef bint as_pairs = is_another_game(p, text, CODINGAME, ours)
    cdef bint as_cells = order != BY_ROWS and is_another_game(p, text, CELL_NUMBERS, ours)
    cdef bint as_places = order != BY_GRIDS and is_another_game(p, text, PLACES, ours)
    if not (as_pairs or as_cells or as_places):
        return is_legal
    if is_legal:
        refuse_with(refusal, "doubtful-moves", "the moves are legal counted from 1, and also as ")
        add_choice(refusal, "standard")
    else:
        add_to_reason(refusal, "; the moves would be legal as ")
    refusal.option = "notation"
    if as_pairs:
        add_to_reason(refusal, "rows and columns")
        add_choice(refusal, "codingame")
    if as_cells or as_places:
        add_to_reason(refusal, " or cell numbers" if as_pairs else "cell numbers")
        add_choice(refusal, "cells")
    add_to_reason(refusal, " from 0")
    if as_places and not as_cells and not as_pairs and board_count(p.rules) > 0:
        add_to_reason(refusal, " in the order of rows")
    return False


cdef bint read_moves(
    const Position* p, const char* text, Notation notation, Order order, Line* line,
    Refusal* refusal,
) noexcept nogil:
    """The legal moves that the text plays from `p`. A result at its end is passed over."""
    cdef char* room = room_for(whole_span(text), refusal)
    if not room:
        return False
    cdef Span moves = trimmed(made_plain(whole_span(text), room)), last = last_word(moves)
    cdef bint is_read
    if last.start > moves.start and place_in(last, b"1-0 0-1 1/2-1/2 \xc2\xbd-\xc2\xbd *") >= 0:
        moves.end = last.start
    if notation == NO_NOTATION:
        is_read = read_line_without_doubt(p, moves, order, line, refusal)
    elif notation == CELL_NUMBERS and order == BY_ROWS:
        is_read = read_line_in(p[0], moves, PLACES, line, refusal)
    else:
        is_read = read_line_in(p[0], moves, notation, line, refusal)
    free(room)
    return is_read


cdef Cell read_one_move(
    const Rules* rules, const char* text, Notation notation, Refusal* refusal
) noexcept nogil:
    """For a caller that has said how it counts. As read_move."""
    cdef char* room = room_for(whole_span(text), refusal)
    if not room:
        return NO_CELL
    cdef Cell cell = read_move(rules, made_plain(whole_span(text), room), notation, refusal)
    free(room)
    return cell
