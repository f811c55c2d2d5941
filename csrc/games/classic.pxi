# Classic: bit 3 * row + column.

cdef struct Classic:
    uint64_t me   # the marks of the side to move
    uint64_t you  # the marks of the side that moved last
    Traits traits


cdef inline uint64_t classic_canonical(const Classic* g) noexcept nogil:
    cdef int symmetry
    cdef uint16_t code, least = 0xFFFF
    for symmetry in range(8):
        code = TERNARY_IMAGES[g.me][symmetry] + 2 * TERNARY_IMAGES[g.you][symmetry]
        least = min(least, code)
    return least
