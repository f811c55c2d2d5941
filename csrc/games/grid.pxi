# Lines and symmetries of square and cubic grids, and tables for one 3x3 board.

cdef enum:
    SQUARE = 0x1FF  # the nine cells of a 3x3 board
    PATTERN_COUNT = 19683
    MAX_LINES = 168  # those of 8x8k3
    DIRECTIONS = 16  # 13 in a cube, padded with empty ones so that loops over them vectorise

cdef struct Grid:
    int line_count
    uint64_t lines[MAX_LINES]
    uint8_t degree[SET_CELLS]    # how many lines pass through each cell
    uint64_t steps[DIRECTIONS]   # the difference in cell number along each direction
    uint64_t starts[DIRECTIONS]  # the lowest cell of each line in that direction

cdef Grid SQUARE_GRID
cdef uint8_t HAS_LINE[512]
cdef uint16_t COMPLETING[512]      # the cells that would give these marks a line
cdef uint16_t ON_LINES[512]        # the cells of the lines that lie within these marks
cdef uint16_t ON_EVERY_LINE[512]   # the cells that all of those lines share
cdef uint16_t TERNARY[512]         # the sum of 3**cell
cdef uint16_t TERNARY_IMAGES[512][8]  # the same under each symmetry of the square


cdef void build_grid(Grid* grid, int side, int floors) noexcept nogil:
    cdef int direction, k, up, down, across, step, last = side - 1
    cdef Cell cell
    cdef CellSet line
    for direction in range(13):
        up = (direction + 14) // 9 - 1
        down = (direction + 14) // 3 % 3 - 1
        across = (direction + 14) % 3 - 1
        step = (up * side + down) * side + across
        grid.steps[direction] = step
        for cell in range(floors * side * side):
            if (
                cell // (side * side) + last * up < floors
                and 0 <= cell // side % side + last * down < side
                and 0 <= cell % side + last * across < side
            ):
                line = 0
                for k in range(side):
                    line |= bit(cell + k * step)
                    grid.degree[cell + k * step] += 1
                grid.starts[direction] |= bit(cell)
                grid.lines[grid.line_count] = line
                grid.line_count += 1


cdef Cell square_image(int symmetry, Cell cell) noexcept nogil:
    cdef int row = 2 - cell // 3 if symmetry & 1 else cell // 3
    cdef int column = 2 - cell % 3 if symmetry & 2 else cell % 3
    return 3 * column + row if symmetry & 4 else 3 * row + column


cdef int shuffled(int order, int index) noexcept nogil:
    """Where the permutation of three things numbered `order`, 0-5, sends `index`."""
    return (order + (index if order < 3 else 3 - index)) % 3


cdef Cell cubic_image(int side, int symmetry, Cell cell) noexcept nogil:
    """One of the 48 rotations and reflections of a cube."""
    cdef int[3] point = [cell // (side * side), cell // side % side, cell % side]
    cdef int axis, coordinate, image = 0
    for axis in range(3):
        coordinate = point[shuffled(symmetry // 8, axis)]
        image = image * side + (side - 1 - coordinate if symmetry >> axis & 1 else coordinate)
    return image


cdef inline int pattern_of(int x, int o) noexcept nogil:
    """A 3x3 board as one number: the sum of 3**cell for each X and 2 * 3**cell for each O."""
    return TERNARY[x] + 2 * TERNARY[o]


cdef inline int marks_needed_on_square(int marks, int blockers) noexcept nogil:
    """How many more marks the nearest line lacks, or NEVER if all are blocked."""
    cdef int usable = SQUARE & ~blockers
    if HAS_LINE[marks]:
        return 0
    if COMPLETING[marks] & usable:
        return 1
    if ON_LINES[usable] & marks:
        return 2
    return 3 if HAS_LINE[usable] else NEVER


cdef uint64_t ways_to_win(int marks, int blockers) noexcept nogil:
    """Which sets of empty cells would win the board, as the lines that they come from.

    A line that lacks one cell is told by that cell alone, and makes any line through that cell
    redundant. Two or three cells belong to one line only, so its index tells them.
    Bits 0-7 are those lines, and the nine above them the single cells.
    """
    cdef uint64_t single = COMPLETING[marks] & ~blockers, ways = single << 8
    cdef int index
    for index in range(8):
        if not SQUARE_GRID.lines[index] & (blockers | single):
            ways |= bit(index)
    return ways


cdef int marks_needed_on_grid(
    const Grid* grid, CellSet marks, CellSet blockers
) noexcept nogil:
    cdef int index, fewest = NEVER
    for index in range(grid.line_count):
        if not grid.lines[index] & blockers:
            fewest = min(fewest, popcount(grid.lines[index] & ~marks))
    return fewest


cdef CellSet cells_on_lines(const Grid* grid, CellSet marks) noexcept nogil:
    cdef int index
    cdef CellSet cells = 0
    for index in range(grid.line_count):
        if not grid.lines[index] & ~marks:
            cells |= grid.lines[index]
    return cells


cdef int line_potential(const Grid* grid, CellSet marks, CellSet blockers) noexcept nogil:
    cdef int index, count, total = 0
    for index in range(grid.line_count):
        if not grid.lines[index] & blockers:
            count = popcount(grid.lines[index] & marks)
            total += count * count
    return total


cdef void build_square_tables() noexcept nogil:
    cdef int marks, index, symmetry
    cdef Cell cell
    cdef CellSet missing
    build_grid(&SQUARE_GRID, 3, 1)
    for marks in range(1, 512):
        TERNARY[marks] = 3 * TERNARY[marks >> 1] + (marks & 1)
        ON_LINES[marks] = cells_on_lines(&SQUARE_GRID, marks)
        HAS_LINE[marks] = ON_LINES[marks] != 0
        for cell in range(9):
            ON_EVERY_LINE[marks] |= (HAS_LINE[marks] > HAS_LINE[marks & ~(1 << cell)]) << cell
        for index in range(8):
            missing = SQUARE_GRID.lines[index] & ~marks
            if popcount(missing) == 1:
                COMPLETING[marks] |= missing
    for marks in range(1, 512):
        cell = lowest_bit(marks)
        for symmetry in range(8):
            TERNARY_IMAGES[marks][symmetry] = (
                TERNARY_IMAGES[marks & (marks - 1)][symmetry]
                + TERNARY[1 << square_image(symmetry, cell)]
            )
