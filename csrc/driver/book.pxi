# Opening books for floors and qubic: records sorted by their canonical position.

cdef packed struct BookRecord:
    uint64_t me
    uint64_t you
    int8_t lower  # proven bounds on the exact score
    int8_t upper
    uint8_t cell  # a move that keeps the lower bound, on the canonical board

cdef struct Book:
    const BookRecord* records
    int64_t count


cdef inline bint comes_before(Qubic a, Qubic b) noexcept nogil:
    return a.me < b.me or a.me == b.me and a.you < b.you


cdef Qubic book_form(const Rules* rules, const Board* board, int* symmetry) noexcept nogil:
    """The least image of a flat game's position, and the symmetry that gives it."""
    cdef uint8_t[MAX_CELLS] cells
    cdef Qubic image, least = board.qubic
    cdef int each, index, mine = list_bits(least.me, 0, cells)
    cdef int count = mine + list_bits(least.you, 0, cells + mine)
    symmetry[0] = 0
    for each in range(1, rules.symmetries):
        image = Qubic(0, 0)
        for index in range(mine):
            image.me |= bit(rules.cell_image(board, each, cells[index]))
        if image.me > least.me:
            continue
        for index in range(mine, count):
            image.you |= bit(rules.cell_image(board, each, cells[index]))
        if comes_before(image, least):
            least, symmetry[0] = image, each
    return least


cdef int look_up(
    const Book* book, const Rules* rules, const Board* board, Bounds* bounds
) noexcept nogil:
    """The book's move, with its bounds, or NO_CELL."""
    cdef int symmetry, cell
    cdef Qubic form = book_form(rules, board, &symmetry)
    cdef int64_t middle, low = 0, high = book.count
    while low < high:
        middle = (low + high) // 2
        if comes_before(Qubic(book.records[middle].me, book.records[middle].you), form):
            low = middle + 1
        else:
            high = middle
    if low < book.count and book.records[low].me == form.me and book.records[low].you == form.you:
        for cell in range(rules.cells):
            if rules.cell_image(board, symmetry, cell) == book.records[low].cell:
                bounds[0] = Bounds(book.records[low].lower, book.records[low].upper)
                return cell
    return NO_CELL
