# The players that follow rules of thumb: levels 1 to 4, and the adaptive one. docs/players.md says
# how each plays. They give the moves that they might make, and leave the draw to their caller.

cdef struct Choices:
    int count
    bint weighted                # otherwise all are as likely
    PackedCell cells[MAX_CELLS]  # a seed's moves depend on their order
    double weights[MAX_CELLS]

# A line through an empty cell, as the side to move sees it.
cdef struct LineView:
    int length
    int mine
    int theirs
    bint vertical  # the same cell on every floor
    bint decisive  # making it ends the game, whatever else is on the board

cdef enum:
    MAX_LINES_THROUGH = 64

# The adaptive player's habits, the last resort first.
cdef enum:
    ANYWHERE, THREATENS_VERTICALLY, COMPLETES, SPOILS, SPOILS_VERTICALLY


cdef int lines_through(const Position* p, Cell cell, LineView* views) noexcept nogil:
    cdef const Rules* rules = p.rules
    cdef int area = rules.shape.rows * rules.shape.columns
    cdef int size = area if board_count(rules) else rules.cells, first = cell // size * size
    cdef const uint8_t* marks = p.marks + first
    cdef int index, count = 0
    cdef Stretch line
    cdef bint vertical
    for index in range(line_count(rules)):
        line = line_at(rules, index)
        if passes_through(line, cell - first) and not (
            is_overlong(line, marks, 1) or is_overlong(line, marks, 2)
        ):
            vertical = line.step == area
            views[count] = LineView(
                line.length, count_on(line, marks, 1 + p.side), count_on(line, marks, 2 - p.side),
                vertical, vertical or not game_has(rules, PARTIAL_LINES),
            )
            count += 1
    return count


cdef void keep_highest(Choices* choices, const int* ranks) noexcept nogil:
    """`ranks` has one for each choice."""
    cdef int index, kept = 0, top = ranks[0]
    for index in range(choices.count):
        top = max(top, ranks[index])
    for index in range(choices.count):
        if ranks[index] == top:
            choices.cells[kept] = choices.cells[index]
            kept += 1
    choices.count = kept


cdef bint prefer_wins(const Position* p, bint mover, Choices* choices) noexcept nogil:
    """Keep the cells where the side to move, or else the other, would win, if there are any."""
    cdef int[MAX_CELLS] wins
    cdef int index
    for index in range(choices.count):
        wins[index] = p.rules.wins_at(&p.board, mover, choices.cells[index])
    keep_highest(choices, wins)
    return p.rules.wins_at(&p.board, mover, choices.cells[0])


cdef void prefer_not_losing(const Position* p, Choices* choices) noexcept nogil:
    cdef int[MAX_CELLS] survives
    cdef Board after
    cdef int index
    for index in range(choices.count):
        after = after_move(p.rules, &p.board, choices.cells[index])
        survives[index] = p.rules.standing(&after) != WON
    keep_highest(choices, survives)


cdef void prefer_defences(const Position* p, Choices* choices) noexcept nogil:
    """In a nested game the usual defence is to send the opponent to another board."""
    cdef PackedCell[MAX_CELLS] safe
    cdef int count = p.rules.safe_moves(&p.board, safe) if board_count(p.rules) else 0
    if count:
        copy_cells(choices.cells, safe, count)
        choices.count = count
    else:
        prefer_wins(p, False, choices)


cdef int line_worth(LineView line, int level) noexcept nogil:
    # A line is worth stopping even where it does not end the game.
    if level >= 4 and line.theirs == line.length - 1:
        return 7
    if level >= 3 and not line.theirs:
        return 1 + (6 if line.decisive else 2) * line.mine * line.mine
    return 1


cdef void choose_by_level(const Position* p, int level, Choices* choices) noexcept nogil:
    """Where lines do not win, it shuns the cells that it would otherwise like."""
    cdef LineView[MAX_LINES_THROUGH] lines
    cdef int[MAX_CELLS] worths
    cdef int index, each, liking = 1 if game_has(p.rules, LINES_WIN) else -1
    if level == 1 or prefer_wins(p, True, choices):
        return
    if liking < 0:
        prefer_not_losing(p, choices)
    if level >= 4:
        prefer_defences(p, choices)
    for index in range(choices.count):
        worths[index] = 0
        for each in range(lines_through(p, choices.cells[index], lines)):
            worths[index] += liking * line_worth(lines[each], level)
    keep_highest(choices, worths)


cdef bint has_line_near(const Position* p, Cell cell, int side) noexcept nogil:
    """Whether `side` has a line on the cell's floor, so that a second would gain nothing."""
    return (
        game_has(p.rules, PARTIAL_LINES) and HAS_LINE[mask_of(p.marks + cell // 9 * 9, 9, 1 + side)]
    )


cdef int habit_for(const Position* p, Cell cell, LineView line) noexcept nogil:
    if line.theirs == line.length - 1 and line.vertical:
        return SPOILS_VERTICALLY
    if line.theirs == line.length - 1 and not has_line_near(p, cell, p.side ^ 1):
        return SPOILS
    if line.mine == line.length - 1 and not has_line_near(p, cell, p.side):
        return COMPLETES
    if line.vertical and not line.theirs and line.mine == line.length - 2:
        return THREATENS_VERTICALLY
    return ANYWHERE


cdef double belief(const Position* p, Cell cell) noexcept nogil:
    """How likely the cell is to matter: a prior, times a likelihood for each mark in its lines.

    It is worked out from the board, so it stays right when a move is taken back.
    """
    cdef LineView[MAX_LINES_THROUGH] lines
    cdef int index, _mark, count = lines_through(p, cell, lines)
    cdef double weight = max(count, 1)  # under EXACT_LINES, every line may be too long
    for index in range(count):
        if lines[index].mine and lines[index].theirs:
            weight /= 2
        else:
            for _mark in range(lines[index].mine + lines[index].theirs):
                weight *= 2 if lines[index].mine else 1.5
    return weight


cdef void choose_adaptively(const Position* p, Choices* choices) noexcept nogil:
    cdef LineView[MAX_LINES_THROUGH] lines
    cdef int[MAX_CELLS] habits
    cdef int index, each
    cdef Cell cell
    cdef bint likes_lines = game_has(p.rules, LINES_WIN)
    if not likes_lines:
        prefer_not_losing(p, choices)
    elif not prefer_wins(p, True, choices):
        prefer_defences(p, choices)
        for index in range(choices.count):
            cell, habits[index] = choices.cells[index], ANYWHERE
            for each in range(lines_through(p, cell, lines)):
                habits[index] = max(habits[index], habit_for(p, cell, lines[each]))
        keep_highest(choices, habits)
    choices.weighted = True
    for index in range(choices.count):
        choices.weights[index] = belief(p, choices.cells[index])
        if not likes_lines:
            choices.weights[index] = 1 / choices.weights[index]
