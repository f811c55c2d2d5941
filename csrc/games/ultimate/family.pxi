# Ultimate's part of a row of the table of games.


cdef void ultimate_family(Rules* rules) noexcept nogil:
    if not PATTERNS[0].playable:
        build_pattern_tables()
        build_input_tables()
        build_guard_tables()
        build_proof_tables()
    if game_has(rules, BOARDS_COUNT):
        build_count_tables()
    if game_has(rules, WON_BOARDS_OPEN) and not PATTERNS[PATTERN_COUNT].playable:
        build_owned_patterns()
        build_image_tables()
        build_chance_tables()
    specialise(rules, <Ultimate*>NULL)
    bind(&rules.owners, <void*>owners_of)
    bind(&rules.nested_digest, <void*>nested_digest)


cdef inline const Ultimate* as_ultimate(const Rules* rules, const Board* board) noexcept nogil:
    """For the tools that serve this family alone."""
    ensure(rules.family == ultimate_family)
    return &board.ultimate


cdef int owners_of(const Ultimate* g) noexcept nogil:
    return won_boards(g, 0) | (won_boards(g, 1) << 9)


cdef uint64_t nested_digest(const Ultimate* g) noexcept nogil:
    """A won or full board is told by its kind: its outcome, and where it can still be played."""
    cdef uint64_t board, digest = g.board + 1
    cdef int told, decided = won_boards(g, 0) | won_boards(g, 1) | closed_boards(g)
    for board in range(9):
        told = g.patterns[board]
        if decided >> board & 1:
            told = PATTERN_COUNT + board_at(g, board).kind
        digest += scramble((board + 1) << 32 | told)
    return scramble(digest)
