# Ultimate's cases of python/rows.cases.


cdef inline uint128 open_on(const Ultimate* g, int board) noexcept nogil:
    return CELL_BITS[9 * board] * board_at(g, board).playable


cdef inline uint128 ultimate_open_cells_of(const Ultimate* g) noexcept nogil:
    cdef uint128 cells = 0
    cdef int board
    for board in range(9):
        cells |= open_on(g, board)
    return cells


cdef inline bint ultimate_play_row(Head* head, Ultimate* g, uint64_t cell) noexcept nogil:
    cdef unsigned int board = <unsigned int>cell // 9
    if cell >= NARROW_CELLS or not legal_in(head) & CELL_BITS[cell]:
        return False
    play(g, cell)
    fill_head(head, -head.to_move, (open_in(head) & ~ALLOWED_BY[board + 1]) | open_on(g, board), g)
    return True


cdef inline void ultimate_write_marks(
    const Head* head, const Ultimate* g, int8_t* out
) noexcept nogil:
    cdef unsigned int board, pattern
    for board in range(9):
        pattern = g.patterns[board]
        put_word(out + 9 * board, DIGITS_AS_CELLS[pattern % 243])
        put_word(out + 9 * board + 5, DIGITS_AS_CELLS[pattern // 243 % 81])
