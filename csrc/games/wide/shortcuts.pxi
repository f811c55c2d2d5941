# The wide boards' cases of shortcuts.cases.

cdef enum:
    WIDE_TWINNED_MARKS = 4  # past this many, twins are too rare to repay the search for them


cdef inline Cell wide_winning_move(const Wide* g) noexcept nogil:
    if not usually(has(g, LINES_WIN)):
        return NO_CELL if has(g, ONLY_LINES_LOSE) else plain_winning_move(g)
    return first_of(&side_in(g, True).threats) if side_in(g, True).open_lines[1] else NO_CELL


cdef inline bint wide_wins_at(const Wide* g, bint mover, Cell cell) noexcept nogil:
    if not has(g, LINES_WIN):
        return not has(g, ONLY_LINES_LOSE) and plain_wins_at(g, mover, cell)
    return includes(&side_in(g, mover).threats, cell)


cdef inline bint wide_is_doomed(const Wide* g) noexcept nogil:
    return side_in(g, False).open_lines[1] > 1 and count_cells(&side_in(g, False).threats) > 1


cdef WideSet wide_safe_set(const Wide* g) noexcept nogil:
    """Where lines win, or only lose."""
    cdef WideSet cells = wide_empty_cells(g)
    cdef int word
    if has(g, ONLY_LINES_LOSE):
        for word in range(WIDE_WORDS):
            cells.words[word] &= ~side_in(g, True).threats.words[word]
    elif wide_is_doomed(g):
        memset(&cells, 0, sizeof(cells))
    elif side_in(g, False).open_lines[1]:
        cells = side_in(g, False).threats
    return cells


cdef inline int wide_safe_moves(const Wide* g, PackedCell* cells) noexcept nogil:
    if not (usually(has(g, LINES_WIN)) or has(g, ONLY_LINES_LOSE)):
        return plain_safe_moves(g, cells)
    cdef WideSet safe = wide_safe_set(g)
    return list_cells(&safe, cells)


cdef inline int fewest_lacking(const WideSide* side) noexcept nogil:
    cdef int lack
    for lack in range(FAR_LACK + 1):
        if side.open_lines[lack]:
            return lack
    return NEVER


cdef inline int wide_marks_needed(const Wide* g, bint mover) noexcept nogil:
    """In misere they are the loser's."""
    if usually(has(g, LINES_WIN)):
        return fewest_lacking(side_in(g, mover))
    return fewest_lacking(side_in(g, not mover)) if has(g, ONLY_LINES_LOSE) else 0


cdef inline Plies wide_plies_to_win(const Wide* g, bint mover, int turns) noexcept nogil:
    if turns == NEVER:
        return MAX_PLIES
    if has(g, ONLY_LINES_LOSE):
        return max(2 * turns - (not mover), soonest_win(mover))
    return usual_plies_to_win(g, mover, turns)


cdef inline bint wide_is_decided(const Wide* g, bint prover_moves, bint must_win) noexcept nogil:
    return has(g, LINES_WIN) and not must_win and not can_still_win(g, not prover_moves)


cdef MarkSum image_sum(const Wide* g, bint mover, int symmetry) noexcept nogil:
    cdef PackedCell[MAX_CELLS] cells
    cdef MarkSum image = MarkSum(0, 0)
    cdef int index
    for index in range(list_cells(&side_in(g, mover).marks, cells)):
        image = sum_with(image, g.expanse, g.expanse.images[symmetry][cells[index]])
    return image


cdef Identity wide_image(const Wide* g, int symmetry) noexcept nogil:
    return identity_by_sums(image_sum(g, True, symmetry), image_sum(g, False, symmetry))


cdef inline bint merges_twins(const Wide* g, int more_marks) noexcept nogil:
    return g.expanse.cells - g.empty_count + more_marks <= WIDE_TWINNED_MARKS and has(g, SYMMETRIC)


cdef Identity wide_merged_identity(const Wide* g) noexcept nogil:
    cdef Identity image, least = plain_identity(g)
    cdef int symmetry
    if merges_twins(g, 0):
        for symmetry in range(1, g.expanse.symmetries):
            image = wide_image(g, symmetry)
            if image.first < least.first:
                least = image
    return least


cdef void rate_along(
    const Wide* g, const Stretch* ray, const uint32_t* marks, int16_t* merits
) noexcept nogil:
    """Each open line adds to its cells, and the more so the less it lacks. In misere it takes."""
    cdef int start, lack, worth, length = g.expanse.length
    cdef uint32_t line, taken = marks[0] | marks[1]
    for start in range(ray.length - length + 1):
        line = line_from(start, length)
        if not line & taken or (line & marks[0] and line & marks[1]):
            continue
        lack = length - popcount(line & taken)
        worth = (3 if line & marks[g.turn] else 2) << max(0, 8 - 2 * lack)
        line &= ~taken
        while line:
            merits[cell_on(ray, lowest_bit(line))] += -worth if has(g, LINE_LOSES) else worth
            line &= line - 1


cdef void list_marks_by_ray(const Wide* g, uint32_t[MAX_RAYS][2] rays) noexcept nogil:
    cdef const Expanse* e = g.expanse
    cdef PackedCell[MAX_CELLS] marks
    cdef int side, index, direction
    cdef Cell cell
    memset(rays, 0, MAX_RAYS * sizeof(rays[0]))
    for side in range(2):
        for index in range(list_cells(&g.sides[side].marks, marks)):
            cell = marks[index]
            for direction in range(4):
                rays[e.ray_of[cell][direction]][side] |= bit(e.place_of[cell][direction])


cdef void wide_rate_moves(
    const Wide* g, const PackedCell* cells, int count, int16_t* merits
) noexcept nogil:
    cdef const Expanse* e = g.expanse
    cdef uint32_t[MAX_RAYS][2] rays
    cdef int index
    cdef Cell cell
    for cell in range(e.cells):
        merits[cell] = -(e.remoteness[cell] >> 1)
    list_marks_by_ray(g, rays)
    for index in range(e.ray_count):
        if rays[index][0] | rays[index][1]:
            rate_along(g, &e.rays[index], rays[index], merits)
