# The wide boards' cases of python/rows.cases. A head has too few bits for their open cells.


cdef inline uint128 wide_open_cells_of(const Wide* g) noexcept nogil:
    return 0


cdef inline WideSet wide_legal_set(const Head* head, const Wide* g) noexcept nogil:
    cdef WideSet cells = wide_empty_cells(g)
    if head.outcome != UNKNOWN:
        memset(&cells, 0, sizeof(cells))
    return cells


cdef inline bint wide_play_row(Head* head, Wide* g, uint64_t cell) noexcept nogil:
    cdef WideSet legal = wide_legal_set(head, g)
    if cell >= MAX_CELLS or not includes(&legal, cell):
        return False
    play(g, cell)
    fill_head(head, -head.to_move, 0, g)
    return True


cdef inline void wide_write_marks(const Head* head, const Wide* g, int8_t* out) noexcept nogil:
    cdef const uint8_t* x = <const uint8_t*>&g.sides[0].marks
    cdef const uint8_t* o = <const uint8_t*>&g.sides[1].marks
    cdef int index
    for index in range((g.expanse.cells + 7) // 8):
        put_word(out + 8 * index, bits_as_bytes(x[index]) | (0xFF * bits_as_bytes(o[index])))


cdef inline void wide_write_legal_cells(
    const Head* head, const Wide* g, int8_t* out
) noexcept nogil:
    cdef WideSet legal = wide_legal_set(head, g)
    cdef int word
    for word in range(1 + (g.expanse.cells - 1) // WORD_BITS):
        put_bits(out + WORD_BITS * word, legal.words[word], WORD_BITS)


cdef inline Cell wide_random_move(const Head* head, const Wide* g, uint64_t random) noexcept nogil:
    cdef WideSet legal = wide_legal_set(head, g)
    cdef int word, skipped = multiply_high(random, g.empty_count)
    for word in range(WIDE_WORDS):
        if skipped < popcount(legal.words[word]):
            return WORD_BITS * word + lowest_bit(nth_bit(legal.words[word], skipped))
        skipped -= popcount(legal.words[word])
    return NO_CELL
