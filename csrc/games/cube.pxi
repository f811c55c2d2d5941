# Cube: bit 9 * floor + 3 * row + column. Its games are too short for symmetry to pay.

cdef struct Cube:
    uint64_t me
    uint64_t you
    Traits traits

cdef Grid CUBE_GRID


cdef inline uint64_t cube_completing(uint64_t marks) noexcept nogil:
    cdef int direction
    cdef uint64_t step, first, second, third, cells = 0
    for direction in range(DIRECTIONS):
        step = CUBE_GRID.steps[direction]
        first = marks & CUBE_GRID.starts[direction]
        second = marks >> step & CUBE_GRID.starts[direction]
        third = marks >> step >> step & CUBE_GRID.starts[direction]
        cells |= (second & third) | ((first & third) | (first & second) << step) << step
    return cells
