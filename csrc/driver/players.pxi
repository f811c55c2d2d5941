# The computer players by name, and those that search.

cdef enum:
    LEVEL_1 = 1
    LEVEL_2, LEVEL_3, LEVEL_4, ADAPTIVE, BEST, BY_MINIMAX, BY_ALPHABETA
    SKILL_1  # and the higher skills after it

cdef enum:
    PLAYER_COUNT = 20
    SEARCH_PERCENT = 95  # of a player's time; the rest is for stopping and answering

cdef struct Player:
    const char* name
    int style


cdef Player player_at(int index) noexcept nogil:
    """Past the last, one whose name is NULL."""
    cdef Player[PLAYER_COUNT] players = [
        Player("random", LEVEL_1), Player("level1", LEVEL_1), Player("level2", LEVEL_2),
        Player("level3", LEVEL_3), Player("level4", LEVEL_4), Player("adaptive", ADAPTIVE),
        Player("level5", BEST), Player("best", BEST), Player("minimax", BY_MINIMAX),
        Player("alphabeta", BY_ALPHABETA), Player("skill1", SKILL_1), Player("skill2", SKILL_1 + 1),
        Player("skill3", SKILL_1 + 2), Player("skill4", SKILL_1 + 3), Player("skill5", SKILL_1 + 4),
        Player("skill6", SKILL_1 + 5), Player("skill7", SKILL_1 + 6), Player("skill8", SKILL_1 + 7),
        Player("skill9", SKILL_1 + 8), Player("skill10", BEST),
    ]
    return players[index] if 0 <= index < PLAYER_COUNT else Player(NULL, 0)


cdef inline bint searches(int style) noexcept nogil:
    return style >= BEST


cdef void keep_the_best(const Report* report, Choices* choices) noexcept nogil:
    """Of all the legal moves, by exact score."""
    cdef int[MAX_CELLS] scores
    cdef int index
    ensure(report.move_count == choices.count)
    for index in range(report.move_count):
        scores[index] = score_before(report.moves[index].reply.known.bounds.lower)
    keep_highest(choices, scores)


cdef void keep_twins(const Position* p, Cell cell, Choices* choices) noexcept nogil:
    """The moves that the position's own symmetries make as good as `cell`. A symmetry that moves
    the forced board gives an illegal image, which is no choice."""
    cdef int[MAX_CELLS] by_cell, is_twin
    cdef int symmetry, index, symmetries = p.rules.symmetries
    ensure(is_listed(choices.cells, choices.count, cell))
    if board_count(p.rules) and contested_boards(p.marks):  # the marks do not tell their owners
        symmetries = 1
    memset(by_cell, 0, sizeof(by_cell))
    for symmetry in range(symmetries):
        for index in range(p.rules.cells):
            if p.marks[p.rules.cell_image(&p.board, symmetry, index)] != p.marks[index]:
                break
        else:
            by_cell[p.rules.cell_image(&p.board, symmetry, cell)] = True
    for index in range(choices.count):
        is_twin[index] = by_cell[choices.cells[index]]
    keep_highest(choices, is_twin)


cdef void choose_best(
    const Context* c, const Position* p, Report* report, Choices* choices
) noexcept nogil:
    if prefer_wins(p, True, choices) or choices.count == 1:
        return
    if c.request.all_moves:
        work_on(c, &p.board, report)
        keep_the_best(report, choices)
        prefer_wins(p, False, choices)
        return
    work_with_line(c, &p.board, report)
    cdef Cell cell = best_cell(&report.root)
    cdef Position after = position_after(p, cell)
    # However short the search was, it blocks. In floors, tying the game is a defence too.
    if board_count(p.rules) or outcome_of(&after) or not prefer_wins(p, False, choices):
        keep_twins(p, cell, choices)


cdef void choose_by_textbook(
    Context* c, const Position* p, Report* report, Choices* choices
) noexcept nogil:
    """One ply deeper each time, until it is sure or out of budget."""
    cdef Answer answer
    cdef Plies depth
    cdef int index
    cdef double top
    answer.moves = report.answers
    for depth in range(1, min(p.rules.plies_left(&p.board), c.request.depth) + 1):
        c.request.depth = depth
        work_with_line(c, &p.board, report)
        # This depth was cut short, or all is lost and the last depth's moves lose the slowest.
        if out_of_budget(c) or report.root.known.bounds.upper < 0:
            return
        write_all_known(c, report, &answer)
        choices.count, top = 0, -1
        for index in range(answer.move_count):
            top = max(top, answer.moves[index].verdict.score)
        for index in range(answer.move_count):
            choices.cells[choices.count] = answer.moves[index].cell
            choices.count += answer.moves[index].verdict.score == top
        if has_value(report.root.known.bounds):
            return


cdef Status list_choices(
    Engine* engine, const Position* p, int style, Request request, Choices* choices
) noexcept nogil:
    """None in a finished game. Only a player that searches needs the engine and the request."""
    cdef Status status
    cdef Skill skill
    choices.count, choices.weighted = list_moves(p, choices.cells), False
    if not choices.count:
        return OK
    if not searches(style):
        if style == ADAPTIVE:
            choose_adaptively(p, choices)
        else:
            choose_by_level(p, style, choices)
        return OK
    request.seconds = request.seconds * SEARCH_PERCENT / PERCENT
    if style >= SKILL_1:
        skill = skill_at(1 + style - SKILL_1)
        request.depth, request.book = min(request.depth, skill.depth), False
        request.all_moves = request.playing = True
    elif style != BEST:
        request.algorithm, request.all_moves = MINIMAX if style == BY_MINIMAX else ALPHABETA, True
    elif game_has(p.rules, TINY):
        request = limited_request(INFINITY, -1, -1)  # it is perfect there, whatever the limits
        request.all_moves = True
    else:
        request.book = request.playing = True
    status = claim(engine, p.rules, &request, True)
    if status != OK:
        return status
    if style == BEST:
        choose_best(&engine.context, p, &engine.report, choices)
    elif style >= SKILL_1:
        choose_by_skill(&engine.context, p, skill, &engine.report, choices)
    else:
        choose_by_textbook(&engine.context, p, &engine.report, choices)
    release(engine)
    return OK
