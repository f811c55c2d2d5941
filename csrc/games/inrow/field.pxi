# The lines of a flat board of any size: bit columns * row + column. The size is data, in a Field.

cdef extern from "platform/runs.h" nogil:
    ctypedef long long RunSet  # a vector; Cython need only pass its operators on
    RunSet each_direction(uint64_t bits)
    uint64_t along(RunSet runs, int direction)
    void set_along(RunSet* runs, int direction, uint64_t bits)
    uint64_t any_direction(RunSet runs)
    int count_runs(RunSet runs)
    int first_run(RunSet runs)
    RunSet one_run(int run)
    RunSet bits_in_lanes(uint64_t bits)

cdef enum:
    SHORTEST_LINE = 3

cdef struct Field:
    Grid grid
    int cells
    int length                     # of a line
    int symmetries
    RunSet steps                   # the difference in cell number along each direction
    RunSet runs                    # every line
    RunSet through[SET_CELLS + 1]  # the lines through each cell, and none through one more
    uint64_t shapes[4]             # a line from cell 0, by direction
    uint8_t rays[MAX_LINES]        # equal for the grid's lines in one row, column or diagonal
    PackedCell images[8][SET_CELLS]

# One player's marks on every line, whether or not the other has blocked it.
cdef struct RunCounts:
    CellSet marks
    RunSet one   # the lines with at least one mark
    RunSet near  # those that lack three at most
    RunSet two   # those that lack two at most; of those that lack the same cells, only the first


cdef void add_ray(
    Field* field, int rows, int columns, int row, int column, int direction
) noexcept nogil:
    """The lines from this cell onward, in order, unless it is not where they begin."""
    cdef int down = direction != 0, across = 0 if direction == 1 else -1 if direction == 3 else 1
    cdef Cell cell
    cdef int index, last = field.length - 1, step = down * columns + across
    cdef int ray = field.grid.line_count
    if row - down >= 0 and 0 <= column - across < columns:
        return
    while row + last * down < rows and 0 <= column + last * across < columns:
        cell = row * columns + column
        set_along(&field.steps, direction, step)
        field.runs |= one_run(SET_CELLS * direction + cell)
        for index in range(field.length):
            field.shapes[direction] |= bit(index * step)
            field.through[cell + index * step] |= one_run(SET_CELLS * direction + cell)
            field.grid.degree[cell + index * step] += 1
        field.grid.lines[field.grid.line_count] = field.shapes[direction] << cell
        field.rays[field.grid.line_count] = ray
        field.grid.line_count += 1
        row, column = row + down, column + across


cdef int flat_symmetries(int rows, int columns) noexcept nogil:
    """Only a square can be transposed, and a single row has just its mirror."""
    if rows == 1 or columns == 1:
        return 2
    return 8 if rows == columns else 4


cdef Cell flat_image(int rows, int columns, int symmetry, Cell cell) noexcept nogil:
    cdef int row = rows - 1 - cell // columns if symmetry & 1 else cell // columns
    cdef bint mirrored = symmetry & (1 if rows == 1 else 2)
    cdef int column = columns - 1 - cell % columns if mirrored else cell % columns
    return column * columns + row if symmetry & 4 else row * columns + column


cdef void build_field(Field* field, int rows, int columns, int length) noexcept nogil:
    """In zeroed memory."""
    cdef int direction, symmetry
    cdef Cell cell
    field.cells, field.length = rows * columns, length
    field.symmetries = flat_symmetries(rows, columns)
    for direction in range(4):
        for cell in range(field.cells):
            add_ray(field, rows, columns, cell // columns, cell % columns, direction)
    for symmetry in range(field.symmetries):
        for cell in range(field.cells):
            field.images[symmetry][cell] = flat_image(rows, columns, symmetry, cell)


cdef inline RunSet cells_along(const Field* field, RunSet runs) noexcept nogil:
    """The cells of these lines, by direction."""
    cdef RunSet cells = runs
    cdef int _index
    for _index in range(field.length - 1):
        cells = runs | cells << field.steps
    return cells


cdef inline RunSet runs_within(const Field* field, CellSet cells) noexcept nogil:
    cdef RunSet runs = field.runs, ahead = each_direction(cells)
    cdef int _index
    for _index in range(field.length):
        runs, ahead = runs & ahead, ahead >> field.steps
    return runs


cdef inline CellSet field_completing(const Field* field, CellSet marks) noexcept nogil:
    """The cells of the lines that lack one mark at most."""
    cdef RunSet full = field.runs, nearly = field.runs, ahead = each_direction(marks)
    cdef int _index
    for _index in range(field.length):
        nearly, full, ahead = nearly & ahead | full, full & ahead, ahead >> field.steps
    return any_direction(cells_along(field, nearly))


cdef inline RunCounts count_runs_of(const Field* field, CellSet marks) noexcept nogil:
    cdef RunSet full = field.runs, nearly = full, two = full, near = full, unmarked = full
    cdef RunSet ahead = each_direction(marks), last = ahead
    cdef RunCounts counts
    cdef int _index
    for _index in range(field.length):
        near, two, nearly = near & ahead | two, two & ahead | nearly, nearly & ahead | full
        full, unmarked, last, ahead = full & ahead, unmarked & ~ahead, ahead, ahead >> field.steps
    # A line lacks what the one before lacks, if it only trades that one's first mark for its last.
    two &= ~((two & each_direction(marks)) << field.steps & last)
    counts.marks, counts.one, counts.near, counts.two = marks, field.runs & ~unmarked, near, two
    return counts


cdef CellSet field_image(const Field* field, int symmetry, CellSet cells) noexcept nogil:
    cdef CellSet image = 0
    while cells:
        image |= bit(field.images[symmetry][lowest_bit(cells)])
        cells &= cells - 1
    return image
