# Splits the text of game records into tags and moves, a game at a time. docs/records.md has the
# format. Whether the position and the moves are legal is for their own readers to say.

cdef enum:
    MOST_TAGS = 1000
    FAULT_BYTES = 200

cdef struct Tag:
    Span name
    Span value  # with its backslashes

cdef struct RecordText:
    int line            # where the game starts; 0 until something of it has been read
    bint o_starts
    const char* result  # as we write it; NULL until one has been read
    int tag_count
    Tag tags[MOST_TAGS]
    Span moves[MOST_RECORD_MOVES]  # of the main line
    int move_lines[MOST_RECORD_MOVES]
    RecordTree branches
    char fault[FAULT_BYTES]  # the first one, or empty


cdef bint scan_record(Scanner* s, bint is_whole, RecordText* game) noexcept nogil:
    """Reads the next game, if there is one. Unless the text `is_whole`, more lines may follow it,
    and only a game that they could not add to is read."""
    game.line = game.tag_count = game.fault[0] = 0
    game.o_starts, game.result = False, NULL
    start_branches(&game.branches)
    s.has_bare_move = False
    cdef Scanner before
    cdef Token token
    while True:
        before = s[0]
        token = next_token(s)
        if token.kind == END_TOKEN or (token.kind == OPEN_COMMENT_TOKEN and not is_whole):
            if not is_whole or not game.line:
                return False
            break
        if starts_next_game(game, token):
            s[0] = before
            break
        game.line = game.line or s.line
        take_token(game, token, s)
        if game.result:
            break
    if game.branches.current:
        refuse_record(game, game.branches.all[game.branches.current].inside.line, "this ( has no )")
    settle_tags(game)
    return True


cdef bint has_any_move(const RecordText* game) noexcept nogil:
    return game.branches.all[0].length > 0 or game.branches.count > 1


cdef bint starts_next_game(RecordText* game, Token token) noexcept nogil:
    if token.kind == TAG_TOKEN:
        return has_any_move(game) or find_tag(game, own_spelling(token.text)) != NULL
    return has_any_move(game) and token.kind == STRAY_TOKEN and token.text.start[0] == c'['


cdef void take_token(RecordText* game, Token token, const Scanner* s) noexcept nogil:
    cdef int ply = game.branches.all[0].length
    cdef char[FAULT_BYTES] why
    cdef const char* whole = "{comment}"
    if token.kind == TAG_TOKEN:
        append_tag(game, own_spelling(token.text), token.value)
    elif token.kind == ELLIPSIS_TOKEN:
        if not ply and not game.branches.current:
            game.o_starts = True
    elif token.kind == OPEN_VARIATION_TOKEN:
        if not open_branch(&game.branches, s):
            snprintf(why, FAULT_BYTES, "a game has at most %d variations", <int>MOST_VARIATIONS)
            refuse_record(game, s.line, why)
    elif token.kind == CLOSE_VARIATION_TOKEN:
        if not close_branch(&game.branches, s):
            refuse_record(game, s.line, "this ) has no (")
    elif token.kind != WORD_TOKEN:
        if token.text.start[0] in b"[]":
            whole = 'tag, such as [Game "classic"]'
        snprintf(why, FAULT_BYTES, "this %c is not part of a whole %s", token.text.start[0], whole)
        refuse_record(game, s.line, why)
    elif plain_result(token.text):
        game.result = plain_result(token.text)
    elif lengthen_branch(&game.branches) and not game.branches.current:
        game.moves[ply], game.move_lines[ply] = token.text, s.line


cdef void refuse_record(RecordText* game, int line, const char* why) noexcept nogil:
    if not game.fault[0]:
        snprintf(game.fault, FAULT_BYTES, "line %d: %s", line, why)


cdef void refuse_values(
    RecordText* game, const char* format, Span first, Span second
) noexcept nogil:
    """The format quotes one or both of the values."""
    cdef char[FAULT_BYTES] why
    cdef char[QUOTE_BYTES] one, other
    snprintf(why, FAULT_BYTES, format, quoted(first, one), quoted(second, other))
    refuse_record(game, game.line, why)


cdef const char* plain_result(Span word) noexcept nogil:
    """The result as we write it, or NULL if the word is none."""
    cdef const char* results[4]
    cdef int index
    results[:] = ["1-0", "0-1", "1/2-1/2", "*"]
    for index in range(4):
        if spells(word, results[index]):
            return results[index]
    if spells(word, b"\xc2\xbd-\xc2\xbd"):  # with the sign for a half
        return "1/2-1/2"
    return NULL


cdef Span own_spelling(Span name) noexcept nogil:
    """The tags that have a meaning are read in any letter case."""
    cdef const char* names[8]
    cdef int index
    names[:] = ["Format", "Game", "Position", "Result", "X", "O", "Variant", "FEN"]
    for index in range(8):
        if spells(name, names[index]):
            return whole_span(names[index])
    return name


cdef Tag* find_tag(RecordText* game, Span name) noexcept nogil:
    cdef Tag* tag
    cdef int index, length = span_length(name)
    for index in range(game.tag_count):
        tag = &game.tags[index]
        if span_length(tag.name) == length and not memcmp(tag.name.start, name.start, length):
            return tag
    return NULL


cdef void append_tag(RecordText* game, Span name, Span value) noexcept nogil:
    cdef char[FAULT_BYTES] why
    if game.tag_count == MOST_TAGS:
        snprintf(why, FAULT_BYTES, "a game has at most %d tags", <int>MOST_TAGS)
        refuse_record(game, game.line, why)
    else:
        game.tags[game.tag_count].name, game.tags[game.tag_count].value = name, value
        game.tag_count += 1


cdef void drop_tag(Tag* tag) noexcept nogil:
    tag.name.end = tag.name.start


cdef void settle_tags(RecordText* game) noexcept nogil:
    """Leaves the game, the start and the result under our own names, where they are given."""
    cdef Tag* format = find_tag(game, whole_span("Format"))
    cdef Tag* variant = find_tag(game, whole_span("Variant"))
    cdef Tag* fen = find_tag(game, whole_span("FEN"))
    # Our own records have both of these tags, and keep whatever others their author gave them.
    cdef bint is_ours = format != NULL and find_tag(game, whole_span("Game")) != NULL
    if format:
        if not spells(format.value, "1") and not spells(format.value, "2"):
            refuse_values(
                game, "this version reads formats 1 and 2, not %s", format.value, format.value
            )
        drop_tag(format)
    if variant and not is_ours and not names_no_game(variant.value):
        rename_tag(game, variant, "Game", "the Game is %s, but the Variant is %s")
    if fen and not is_ours and not spells(fen.value, "startpos"):
        rename_tag(game, fen, "Position", "the Position is %s, but the FEN is %s")
    # Tags alone may be one of ours that was cut before its Format.
    settle_result(game, is_ours or not has_any_move(game))


cdef bint names_no_game(Span variant) noexcept nogil:
    """Chess programs write these for the usual rules."""
    return spells(variant, "Standard") or spells(variant, "From Position")


cdef void rename_tag(
    RecordText* game, Tag* tag, const char* name, const char* disagreement
) noexcept nogil:
    cdef Tag* own = find_tag(game, whole_span(name))
    if not own:
        tag.name = whole_span(name)
    elif are_alike(own.value, tag.value):
        drop_tag(tag)
    else:
        refuse_values(game, disagreement, own.value, tag.value)


cdef void settle_result(RecordText* game, bint needs_ending) noexcept nogil:
    cdef Tag* tag = find_tag(game, whole_span("Result"))
    cdef char[FAULT_BYTES] why
    cdef const char* tagged = "*"
    cdef const char* written = "*"
    if game.result:
        written = game.result
    if tag:
        tagged = plain_result(tag.value)
        drop_tag(tag)
    if not tagged:
        refuse_values(game, "a result is 1-0, 0-1, 1/2-1/2 or *, not %s", tag.value, tag.value)
    elif needs_ending and tagged[0] != c'*' and not game.result:
        refuse_record(game, game.line, "the game is cut short: its moves do not end in its result")
    elif written[0] == c'*':
        written = tagged
    elif tagged[0] != c'*' and strcmp(tagged, written):
        snprintf(why, FAULT_BYTES, "the result is %s, but its tag says %s", written, tagged)
        refuse_record(game, game.line, why)
    game.result = written


cdef Status add_record(const Writer* out, const RecordText* game, int text_size) noexcept nogil:
    """The keys are in docs/records.md. `text_size` is at least that of the game's text."""
    cdef int index
    cdef const Tag* tag
    cdef char* name = <char*>malloc(2 * (<size_t>text_size + NAME_BYTES))
    if not name:
        return NO_MEMORY
    cdef char* value = name + text_size + NAME_BYTES
    add_count(out, "line", game.line)
    start_object(out, "tags")
    for index in range(game.tag_count):
        tag = &game.tags[index]
        if span_length(tag.name):
            add_text(out, unescaped(tag.name, name), unescaped(tag.value, value))
    if game.result[0] != c'*':
        add_text(out, "Result", game.result)
    end_object(out)
    add_text(out, "to_move", <const char*>"O" if game.o_starts else NULL)
    add_written_moves(out, game.moves, game.move_lines, game.branches.all[0].length, value)
    start_list(out, "variations")
    if not game.fault[0]:
        for index in range(1, game.branches.count):
            add_variation(out, &game.branches, index, value)
    end_list(out)
    if game.fault[0]:
        add_text(out, "error", game.fault)
    else:
        add_text(out, "error", NULL)
    free(name)
    return OK


cdef void add_variation(
    const Writer* out, const RecordTree* branches, int index, char* room
) noexcept nogil:
    cdef Span[MOST_RECORD_MOVES] moves
    cdef int[MOST_RECORD_MOVES] lines
    scan_variation(branches, index, moves, lines)
    start_object(out, NULL)
    add_count(out, "parent", branches.all[index].parent)
    add_count(out, "ply", branches.all[index].ply)
    add_written_moves(out, moves, lines, branches.all[index].length, room)
    end_object(out)


cdef void add_written_moves(
    const Writer* out, const Span* moves, const int* lines, int count, char* room
) noexcept nogil:
    cdef int index
    start_list(out, "moves")
    for index in range(count):
        add_text(out, NULL, unescaped(moves[index], room))
    end_list(out)
    start_list(out, "move_lines")
    for index in range(count):
        add_count(out, NULL, lines[index])
    end_list(out)


cdef const char* unescaped(Span span, char* out) noexcept nogil:
    cdef const char* at = span.start
    cdef int size = 0
    while at < span.end:
        if at[0] == c'\\' and at + 1 < span.end and at[1] in b'"\\':
            at += 1
        out[size] = at[0]
        at, size = at + 1, size + 1
    out[size] = 0
    return out
