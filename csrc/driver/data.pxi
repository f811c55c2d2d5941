# A game's networks and then its book, if it has them. A face fetches the bytes, and any number of
# engines may share them.

cdef enum:
    ALIGNMENT = CACHE_LINE


cdef inline void* aligned(const void* address) noexcept nogil:
    return <void*>((<size_t>address + ALIGNMENT - 1) & ~<size_t>(ALIGNMENT - 1))


cdef Status open_data(const void* content, size_t size, Data* data) noexcept nogil:
    """Copies the bytes to where vector loads can read them."""
    data.block = malloc(size + ALIGNMENT)
    if not data.block:
        return NO_MEMORY
    data.start, data.size = memcpy(aligned(data.block), content, size), size
    return OK


cdef void close_data(Data* data) noexcept nogil:
    free(data.block)


cdef inline bint needs_data(const Rules* rules, bint book) noexcept nogil:
    return network_bytes(rules) != 0 or (book and game_has(rules, BOOK))


cdef inline size_t network_bytes(const Rules* rules) noexcept nogil:
    if game_has(rules, LINE_NETWORK):
        return sizeof(LineNetwork)
    return NETWORK_COUNT * sizeof(Weights) if game_has(rules, NETWORK) else 0


cdef bint data_fits(const Rules* rules, const Data* data) noexcept nogil:
    if not data or data.size < network_bytes(rules):
        return False
    cdef size_t book_bytes = data.size - network_bytes(rules)
    return book_bytes % sizeof(BookRecord) == 0 if game_has(rules, BOOK) else book_bytes == 0
