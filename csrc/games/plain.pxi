# The plain answers to shortcuts.cases, and what follows from its answers in every family.


cdef bint is_legal(const Game* g, Cell cell) noexcept nogil:
    cdef PackedCell[MAX_CELLS] cells
    return standing(g) == ONGOING and is_listed(cells, legal_moves(g, cells), cell)


cdef Value standing_after(const Game* g, Cell cell) noexcept nogil:
    cdef Game child = g[0]
    play(&child, cell)
    return standing(&child)


cdef Cell plain_winning_move(const Game* g) noexcept nogil:
    cdef PackedCell[MAX_CELLS] cells
    cdef int index
    for index in range(legal_moves(g, cells)):
        if standing_after(g, cells[index]) == LOST:
            return cells[index]
    return NO_CELL


cdef bint plain_wins_at(const Game* g, bint mover, Cell cell) noexcept nogil:
    cdef Game free = g[0]
    give_turn(&free, mover)
    return is_legal(&free, cell) and standing_after(&free, cell) == LOST


cdef int plain_safe_moves(const Game* g, PackedCell* cells) noexcept nogil:
    cdef Game child
    cdef Value result
    cdef int index, count = 0
    for index in range(legal_moves(g, cells)):
        child = g[0]
        play(&child, cells[index])
        result = standing(&child)
        if result == DRAWN or (result == ONGOING and plain_winning_move(&child) == NO_CELL):
            cells[count] = cells[index]
            count += 1
    return count


cdef Score plain_doomed_score(const Game* g) noexcept nogil:
    cdef PackedCell[MAX_CELLS] cells
    cdef int index
    for index in range(legal_moves(g, cells)):
        if standing_after(g, cells[index]) == ONGOING:
            return 2 - WIN
    return 1 - WIN


cdef inline Score doomed_score(const Game* g) noexcept nogil:
    """The score where no move is safe."""
    return 2 - WIN if usually(has(g, ONLY_LINES_WIN)) else plain_doomed_score(g)


cdef inline bint needs_a_search(const Game* g) noexcept nogil:
    """What the exact searches need of a position: the game goes on, and has no win in one."""
    return standing(g) == ONGOING and plain_winning_move(g) == NO_CELL


cdef inline int usual_turns_needed(const Game* g, bint mover) noexcept nogil:
    return marks_needed(g, mover)


cdef inline Plies soonest_win(bint mover) noexcept nogil:
    """After a safe move: by the opponent's next move, if that loses at once."""
    return 2 if mover else 3


cdef inline Plies usual_plies_to_win(const Game* g, bint mover, int turns) noexcept nogil:
    return 2 * max(turns, 2) - mover if usually(has(g, LINES_WIN)) else soonest_win(mover)


cdef inline Identity usual_merged_identity(const Game* g) noexcept nogil:
    return plain_identity(g)


cdef inline Identity usual_proof_identity(const Game* g) noexcept nogil:
    return merged_identity(g)


cdef inline int usual_most_cells(const Game* g) noexcept nogil:
    return NARROW_CELLS


cdef inline void rate_alike(const Game* g, int16_t* merits) noexcept nogil:
    memset(merits, 0, most_cells(g) * sizeof(int16_t))


cdef inline int64_t usual_quick_two_ply_count(const Game* g) noexcept nogil:
    return -1
