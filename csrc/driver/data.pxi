# A game's book or networks. A face fetches the bytes, and any number of engines may share them.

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
    return game_has(rules, NETWORK) or (book and game_has(rules, BOOK))


cdef bint data_fits(const Rules* rules, const Data* data) noexcept nogil:
    if not data:
        return False
    if game_has(rules, NETWORK):
        return data.size == NETWORK_COUNT * sizeof(Weights)
    return data.size % sizeof(BookRecord) == 0
