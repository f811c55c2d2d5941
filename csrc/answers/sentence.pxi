# A reason in words: "C1 blocks A3-B2-C1, and threatens both B1 and C2."

cdef enum:
    SENTENCE_BYTES = 2048
    MOST_NAMED = 3  # the rest of a longer list is only counted

cdef struct Sentence:
    const Rules* rules
    bint in_pairs   # moves are rows and columns, as in CodinGame
    int length
    int last_comma  # the place of the one before the last clause, or 0
    int clauses
    char text[SENTENCE_BYTES]


cdef void say(Sentence* s, const char* words, int detail=0) noexcept nogil:
    """The words may have one %c or %d, for `detail`."""
    s.length += snprintf(s.text + s.length, SENTENCE_BYTES - s.length, words, detail)
    ensure(s.length < SENTENCE_BYTES)
    s.length = min(s.length, SENTENCE_BYTES - 1)


cdef void say_move(Sentence* s, Cell cell) noexcept nogil:
    cdef char[NAME_BYTES] name
    cdef int width = 9 if board_count(s.rules) else s.rules.shape.columns
    if s.in_pairs:
        cell = cell_as_drawn(s.rules, cell)  # which is its own inverse
        snprintf(name, NAME_BYTES, "%d %d", <uint8_t>(cell // width), <uint8_t>(cell % width))
    else:
        write_move(s.rules, cell, name)
    say(s, name)


cdef bint say_next_item(Sentence* s, int index, int count, const char* last) noexcept nogil:
    """What comes before an item of a list. False if the list has ended there."""
    if index == count:
        return False
    if index == MOST_NAMED and count > MOST_NAMED + 1:
        say(s, last)
        say(s, "%d more", count - index)
        return False
    if index:
        say(s, last if index == count - 1 else <const char*>", ")
    return True


cdef void say_moves(Sentence* s, const CellList* cells, const char* last) noexcept nogil:
    cdef int index = 0
    while say_next_item(s, index, cells.count, last):
        say_move(s, cells.cells[index])
        index += 1


cdef void say_lines(Sentence* s, const LineList* lines) noexcept nogil:
    cdef Stretch line
    cdef int place, index = 0
    while say_next_item(s, index, lines.count, " and "):
        line = lines.lines[index]
        for place in range(line.length):
            if place:
                say(s, <const char*>" / " if s.in_pairs else <const char*>"-")
            say_move(s, line.first + place * line.step)
        index += 1


cdef void say_clause(Sentence* s, const char* words, int detail=0) noexcept nogil:
    if s.clauses:
        s.last_comma = s.length
        say(s, ",")
    s.clauses += 1
    say(s, " ")
    say(s, words, detail)


cdef void end_sentence(Sentence* s, bint turns) noexcept nogil:
    """Puts "and" before the last clause, or "but" if that one `turns` against the move."""
    cdef char[SENTENCE_BYTES] clause
    if s.last_comma:
        snprintf(clause, SENTENCE_BYTES, "%s", s.text + s.last_comma + 1)
        s.length = s.last_comma
        say(s, <const char*>", but" if turns else <const char*>", and")
        say(s, clause)
    say(s, ".")


cdef void say_what_it_does(Sentence* s, const Reason* r) noexcept nogil:
    cdef int board = 1 + r.cell // 9
    cdef bint nested = board_count(s.rules)
    if r.is_only_move and not r.outcome:
        say_clause(s, "is the only move")
    if r.makes.count and nested:
        say_clause(s, "takes board %d", board)
    elif r.makes.count:
        say_clause(s, "makes ")
        say_lines(s, &r.makes)
    if r.blocks.count and not (wins_the_game(r) or nested and r.makes.count != 0):
        if nested:
            say_clause(s, "blocks a line in board %d", board)
        else:
            say_clause(s, "blocks ")
            say_lines(s, &r.blocks)
    if r.threats.count:
        say_clause(s, "threatens ")
        if r.threats.count == 2:
            say(s, "both ")
        say_moves(s, &r.threats, " and ")


cdef void say_what_follows(Sentence* s, const Reason* r) noexcept nogil:
    cdef char opponent = sign_of(2 - r.side)
    # Where every empty cell can be played, threats already say which replies are left.
    cdef bint is_plain = r.threats.count != 0 and not board_count(s.rules)
    if r.sends_to != FREE_MOVE:
        say_clause(s, "sends %c to board ", opponent)
        say(s, "%d", 1 + r.sends_to)
    elif board_count(s.rules):
        say_clause(s, "gives %c a free move", opponent)
    if r.allows.count:
        say_clause(s, "lets %c win at ", opponent)
        say_moves(s, &r.allows, " or ")
    elif r.safe_replies.count == 0 and not (is_plain and r.threats.count > 1):
        say_clause(s, "leaves %c no safe move", opponent)
    elif r.safe_replies.count == 1 and r.reply_count > 1 and not is_plain:
        say_clause(s, "leaves %c no safe move but ", opponent)
        say_moves(s, &r.safe_replies, "")


cdef void write_sentence(
    const Rules* rules, const Reason* r, bint in_pairs, Sentence* s
) noexcept nogil:
    s.rules, s.in_pairs = rules, in_pairs
    s.length = s.last_comma = s.clauses = 0
    say_move(s, r.cell)
    if r.forced and not (r.is_only_move or r.outcome != UNDECIDED or r.blocks.count != 0):
        say_clause(s, "is the only safe move")
    say_what_it_does(s, r)
    if r.outcome == TIED:
        say_clause(s, "ends the game in a draw")
    elif r.outcome:
        say_clause(s, <const char*>"wins" if wins_the_game(r) else <const char*>"loses")
        if board_count(rules):
            say(s, " the game")
    else:
        say_what_follows(s, r)
    if not s.clauses and game_has(rules, LINE_LOSES):
        say_clause(s, "makes no line")
    elif not (s.clauses or r.open_lines):
        say_clause(s, "lies on no open line")
    elif not s.clauses:
        say_clause(s, "lies on %d open line", r.open_lines)
        if r.open_lines != 1:
            say(s, "s")
    end_sentence(s, r.allows.count)
