# The network that guesses a wide position's value and its best moves. It only steers.
#
# Each cell has some units. In each layer a line hears the sum of its cells and answers by its kind,
# and each cell hears the lines of each of its rays. So the network knows a board only by its
# lines: one serves every size and K, and gives the same answer for a position's mirror image.
# training/line_network.h has the same steps in floating point.

cdef extern from "platform/units.h" nogil:
    enum:
        UNIT_COUNT, UNIT_PARTS, CELLS_AT_ONCE
    ctypedef struct Units:
        int16_t unit[UNIT_COUNT]
    ctypedef struct Matrix:
        pass
    ctypedef struct Lanes:
        pass
    Lanes lanes_of(const Units* units, int part)
    void set_lanes(Units* units, int part, Lanes lanes)
    Lanes add_lanes(Lanes a, Lanes b)
    Lanes subtract_lanes(Lanes a, Lanes b)
    Lanes larger_lanes(Lanes a, Lanes b)
    Lanes positive_lanes(Lanes lanes)
    Lanes scale_lanes(Lanes lanes, Lanes factors)
    void transform(Units* out, const Units* units, const Matrix* matrix, int count)
    int32_t dot_units(const Units* a, const Units* b)

cdef enum:
    LAYERS = 5
    MARK_KINDS = 6  # empty, the mover's or the other's; then the same where lines must be exact
    LINE_KINDS = (FAR_LACK + 1) * (FAR_LACK + 1)  # by what each side lacks; 0 if it is shut out
    UNIT_SCALE = 256
    HEAD_SCALE = 1024

# The weights as they are stored, little-endian. Biases have the scale of units, and gates 2**15.
cdef struct Layer:
    Matrix to_lines
    Matrix from_cell
    Matrix from_rays
    Matrix from_board  # which is each unit's highest value in any cell
    Units line_bias[LINE_KINDS]
    Units line_gate[LINE_KINDS]
    Units ray_bias
    Units cell_bias

cdef struct LineNetwork:
    Units marks[MARK_KINDS]
    Layer layers[LAYERS]
    Matrix from_highest
    Matrix from_mean
    Units value_bias
    Units value_head
    Units move_head

# A worker's room for running it.
cdef struct Activations:
    Units cells[MAX_CELLS]
    Units sent[MAX_CELLS]
    Units heard[MAX_CELLS]
    Units board[CELLS_AT_ONCE]
    Units from_board[CELLS_AT_ONCE]
    uint8_t mark_kinds[MAX_CELLS]
    uint8_t line_kinds[MAX_WIDE_LINES]


cdef inline int lack_on(
    uint32_t line, uint32_t own, uint32_t other, const Expanse* e
) noexcept nogil:
    cdef bint is_open = (line & other | own & flanks_of(line, e.exact)) == 0
    return is_open * min(popcount(line & ~own), FAR_LACK)


cdef void read_kinds(const Wide* g, Activations* a) noexcept nogil:
    cdef const Expanse* e = g.expanse
    cdef uint32_t[MAX_RAYS][2] rays
    cdef uint32_t line, own, other
    cdef uint8_t* kind = a.line_kinds
    cdef int ray, start
    cdef Cell cell
    list_marks_by_ray(g, rays)
    for ray in range(e.ray_count):
        own, other = rays[ray][g.turn], rays[ray][g.turn ^ 1]
        for start in range(e.rays[ray].length - e.length + 1):
            line = line_from(start, e.length)
            kind[0] = (FAR_LACK + 1) * lack_on(line, own, other, e) + lack_on(line, other, own, e)
            kind += 1
    for cell in range(e.cells):
        a.mark_kinds[cell] = (
            3 * e.exact + includes(&side_in(g, True).marks, cell)
            + 2 * includes(&side_in(g, False).marks, cell)
        )


cdef inline void pass_along(
    const Layer* layer, Stretch ray, int length, const uint8_t* kinds, int part, Activations* a
) noexcept nogil:
    """From the ray's cells to its lines and back. Both sums slide along it."""
    cdef Lanes[LONGEST_SIDE] answers
    cdef Lanes through = lanes_of(&layer.ray_bias, part), total = subtract_lanes(through, through)
    cdef const Units* sent = &a.sent[ray.first]
    cdef Units* heard = &a.heard[ray.first]
    cdef int place, lines = ray.length - length + 1
    for place in range(min(length - 1, ray.length)):
        total = add_lanes(total, lanes_of(sent + place * ray.step, part))
    for place in range(ray.length):
        if place < lines:
            total = add_lanes(total, lanes_of(sent + (length - 1) * ray.step, part))
            answers[place] = scale_lanes(
                positive_lanes(add_lanes(total, lanes_of(&layer.line_bias[kinds[place]], part))),
                lanes_of(&layer.line_gate[kinds[place]], part),
            )
            through = add_lanes(through, answers[place])
            total, sent = subtract_lanes(total, lanes_of(sent, part)), sent + ray.step
        if place >= length:
            through = subtract_lanes(through, answers[place - length])
        set_lanes(heard, part, add_lanes(lanes_of(heard, part), positive_lanes(through)))
        heard += ray.step


cdef void find_highest(Activations* a, int cells) noexcept nogil:
    cdef Lanes highest
    cdef int part, cell
    for part in range(UNIT_PARTS):
        highest = lanes_of(a.cells, part)
        for cell in range(cells):
            highest = larger_lanes(highest, lanes_of(&a.cells[cell], part))
        set_lanes(a.board, part, highest)


cdef void run_layer(const Layer* layer, const Expanse* e, Activations* a) noexcept nogil:
    cdef const uint8_t* kinds = a.line_kinds
    cdef Lanes bias, total
    cdef int ray, part, cell
    find_highest(a, e.cells)
    transform(a.from_board, a.board, &layer.from_board, 1)
    transform(a.sent, a.cells, &layer.to_lines, e.cells)
    memset(a.heard, 0, e.cells * sizeof(Units))
    for ray in range(e.ray_count):
        for part in range(UNIT_PARTS):
            pass_along(layer, e.rays[ray], e.length, kinds, part, a)
        kinds += max(e.rays[ray].length - e.length + 1, 0)
    transform(a.sent, a.cells, &layer.from_cell, e.cells)
    transform(a.cells, a.heard, &layer.from_rays, e.cells)
    for part in range(UNIT_PARTS):
        bias = add_lanes(lanes_of(&layer.cell_bias, part), lanes_of(a.from_board, part))
        for cell in range(e.cells):
            total = add_lanes(lanes_of(&a.cells[cell], part), lanes_of(&a.sent[cell], part))
            set_lanes(&a.cells[cell], part, positive_lanes(add_lanes(total, bias)))


cdef float value_from(const LineNetwork* net, int cells, Activations* a) noexcept nogil:
    cdef int32_t[UNIT_COUNT] totals
    cdef Units hidden
    cdef int unit, cell
    find_highest(a, cells)
    transform(a.from_board, a.board, &net.from_highest, 1)
    hidden = a.from_board[0]
    memset(totals, 0, sizeof(totals))
    for cell in range(cells):
        for unit in range(UNIT_COUNT):
            totals[unit] += a.cells[cell].unit[unit]
    for unit in range(UNIT_COUNT):
        a.board[0].unit[unit] = totals[unit] // cells
    transform(a.from_board, a.board, &net.from_mean, 1)
    for unit in range(UNIT_COUNT):
        hidden.unit[unit] += a.from_board[0].unit[unit] + net.value_bias.unit[unit]
        hidden.unit[unit] = max(hidden.unit[unit], 0)
    cdef float lead = dot_units(&hidden, &net.value_head) / <float>(UNIT_SCALE * HEAD_SCALE)
    return lead / sqrtf(1 + lead * lead)  # like tanh, which systems round differently


cdef float run_network(
    const LineNetwork* net, const Wide* g, Activations* a, int16_t* merits
) noexcept nogil:
    """The value, from -1 to 1. A cell's merit is 256 * log2 of its odds of being the best move."""
    cdef int cell, layer, cells = g.expanse.cells
    read_kinds(g, a)
    for cell in range(cells):
        a.cells[cell] = net.marks[a.mark_kinds[cell]]
    for layer in range(LAYERS):
        run_layer(&net.layers[layer], g.expanse, a)
    for cell in range(cells):
        merits[cell] = dot_units(&a.cells[cell], &net.move_head) // HEAD_SCALE
    return value_from(net, cells, a)
