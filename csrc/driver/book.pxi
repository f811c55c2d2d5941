# Opening books for flat games: records sorted by their canonical position.

cdef packed struct BookRecord:
    uint64_t me      # the key: the marks, or on a wide board a hash of them
    uint64_t you
    int8_t lower     # proven bounds on the exact score, as short scores or as SOME_WIN
    int8_t upper
    uint8_t cell     # a move that keeps the lower bound, on the canonical board


cdef inline Score book_bound(int bound) noexcept nogil:
    return bound if abs(bound) == SOME_WIN else from_short(bound)


cdef inline bint comes_before(Masks a, Masks b) noexcept nogil:
    return a.me < b.me or (a.me == b.me and a.you < b.you)


cdef Masks book_form(const Rules* rules, const Board* board, int* symmetry) noexcept nogil:
    """The least key of the position's images, and the symmetry that gives it."""
    cdef Masks image, least = rules.book_key(board, 0)
    cdef int each
    symmetry[0] = 0
    for each in range(1, rules.symmetries):
        image = rules.book_key(board, each)
        if comes_before(image, least):
            least, symmetry[0] = image, each
    return least


cdef Cell look_up(
    const Data* book, const Rules* rules, const Board* board, Bounds* bounds
) noexcept nogil:
    """The book's move, with its bounds, or NO_CELL."""
    cdef const BookRecord* records = <const BookRecord*>(<char*>book.start + network_bytes(rules))
    cdef int64_t count = (book.size - network_bytes(rules)) // sizeof(BookRecord)
    cdef int symmetry
    cdef Cell cell
    cdef Masks form = book_form(rules, board, &symmetry)
    cdef int64_t middle, low = 0, high = count
    while low < high:
        middle = (low + high) // 2
        if comes_before(Masks(records[middle].me, records[middle].you), form):
            low = middle + 1
        else:
            high = middle
    if low < count and records[low].me == form.me and records[low].you == form.you:
        for cell in range(rules.cells):
            if rules.cell_image(board, symmetry, cell) == records[low].cell:
                bounds[0] = Bounds(book_bound(records[low].lower), book_bound(records[low].upper))
                return cell
    return NO_CELL
