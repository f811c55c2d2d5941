# The geometry of a wide board. A ray is a whole row, column or diagonal, and four pass through each
# cell. The marks on one ray fit in a word, with a bit for each place along it.

cdef enum:
    MAX_RAYS = 6 * LONGEST_SIDE - 2
    MAX_WIDE_LINES = 4 * MAX_CELLS

cdef struct Expanse:
    int cells
    int length  # of a line
    bint exact  # a longer one wins nothing
    int symmetries
    int ray_count
    int line_count
    WideSet all_cells
    uint8_t ray_of[MAX_CELLS][4]  # by direction
    uint8_t place_of[MAX_CELLS][4]
    uint8_t direction_of[MAX_RAYS]
    Stretch rays[MAX_RAYS]
    Stretch lines[MAX_WIDE_LINES]  # ray by ray, in order
    uint8_t ray_of_line[MAX_WIDE_LINES]
    uint8_t remoteness[MAX_CELLS]  # the rows and columns to the middle, counted in halves
    uint64_t hashes[MAX_CELLS][2]
    PackedCell images[8][MAX_CELLS]


cdef inline Cell cell_on(const Stretch* ray, int place) noexcept nogil:
    return ray.first + place * ray.step


cdef void add_lines_of(Expanse* e, const Stretch* ray) noexcept nogil:
    cdef Stretch* line
    cdef int start, end
    for start in range(ray.length - e.length + 1):
        line, end = &e.lines[e.line_count], start + e.length
        line.first, line.step, line.length = cell_on(ray, start), ray.step, e.length
        line.flanks[0] = cell_on(ray, start - 1) if e.exact and start > 0 else NO_CELL
        line.flanks[1] = cell_on(ray, end) if e.exact and end < ray.length else NO_CELL
        e.ray_of_line[e.line_count] = e.ray_count
        e.line_count += 1


cdef void add_wide_ray(
    Expanse* e, int rows, int columns, int row, int column, int direction
) noexcept nogil:
    """The ray from this cell onward, unless it is not where that begins."""
    cdef int down = direction != 0, across = 0 if direction == 1 else -1 if direction == 3 else 1
    cdef Stretch* ray = &e.rays[e.ray_count]
    if row - down >= 0 and 0 <= column - across < columns:
        return
    ray.first, ray.step = row * columns + column, down * columns + across
    while row < rows and 0 <= column < columns:
        e.ray_of[row * columns + column][direction] = e.ray_count
        e.place_of[row * columns + column][direction] = ray.length
        row, column, ray.length = row + down, column + across, ray.length + 1
    add_lines_of(e, ray)
    e.direction_of[e.ray_count] = direction
    e.ray_count += 1


cdef void build_expanse(Expanse* e, int rows, int columns, int length, bint exact) noexcept nogil:
    """In zeroed memory."""
    cdef int direction, symmetry
    cdef Cell cell
    e.cells, e.length, e.exact = rows * columns, length, exact
    e.symmetries = flat_symmetries(rows, columns)
    for direction in range(4):
        for cell in range(e.cells):
            add_wide_ray(e, rows, columns, cell // columns, cell % columns, direction)
    for cell in range(e.cells):
        add_cell(&e.all_cells, cell)
        e.remoteness[cell] = abs(2 * (cell // columns) + 1 - rows)
        e.remoteness[cell] += abs(2 * (cell % columns) + 1 - columns)
        e.hashes[cell][0] = scramble((2 * cell + 1) * 0x9E3779B97F4A7C15ULL)
        e.hashes[cell][1] = scramble((2 * cell + 2) * 0x9E3779B97F4A7C15ULL)
        for symmetry in range(e.symmetries):
            e.images[symmetry][cell] = flat_image(rows, columns, symmetry, cell)


cdef inline uint32_t line_from(int start, int length) noexcept nogil:
    """Its places on a ray."""
    return (bit(length) - 1) << start


cdef inline uint32_t flanks_of(uint32_t line, bint exact) noexcept nogil:
    """The places where a mark of its owner's makes a line too long."""
    return (line << 1 | line >> 1) & ~line if exact else 0
