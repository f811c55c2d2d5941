# The errors of the wide boards' network on a batch of lessons, and their gradients.

cdef extern from "training/line_network.h" nogil:
    ctypedef struct FloatNetwork:
        pass
    ctypedef struct FloatRay:
        int first
        int step
        int length
    ctypedef struct FloatPass:
        const FloatNetwork* net
        const FloatNetwork* transposed
        FloatNetwork* gradients
        int cell_count
        int line_length
        int ray_count
        FloatRay* rays
        const uint8_t* marks
        const uint8_t* kinds
        float lead
        float* merits
    void float_forward(FloatPass* p)
    void float_backward(FloatPass* p)


cdef double learn_moves(float* merits, const float* chances, int cells) noexcept nogil:
    """The cross-entropy in bits, among the moves whose chance is not negative. The merits become
    its gradients."""
    cdef float[MAX_CELLS] odds
    cdef double top = -INFINITY, total = 0, error = 0
    cdef int cell
    for cell in range(cells):
        if chances[cell] >= 0:
            top = max(top, merits[cell])
    for cell in range(cells):
        odds[cell] = exp2(max(merits[cell] - top, -40)) if chances[cell] >= 0 else 0
        total += odds[cell]
    for cell in range(cells):
        error += max(chances[cell], 0) * (top - merits[cell])
        merits[cell] = odds[cell] / total - max(chances[cell], 0)
    return error + log2(total)


cdef double learn_value(float* lead, float target, float weight) noexcept nogil:
    """The square of the error. The lead becomes its gradient, times the weight."""
    cdef float root = sqrtf(1 + lead[0] * lead[0]), error = lead[0] / root - target
    lead[0] = 2 * weight * error / (root * root * root)
    return error * error


def wide_gradients(State state not None, tuple networks, tuple lessons, float value_weight):
    cdef const Expanse* e = require_wide(state).expanse
    cdef Bytes net = Bytes(networks[0], sizeof(FloatNetwork), False)
    cdef Bytes transposed = Bytes(networks[1], sizeof(FloatNetwork), False)
    cdef Bytes gradients = Bytes(networks[2], sizeof(FloatNetwork), True)
    cdef Bytes values = Bytes(lessons[3], 0, False)
    cdef size_t index, count = values.view.len // sizeof(float)
    cdef Bytes marks = Bytes(lessons[0], count * e.cells, False)
    cdef Bytes kinds = Bytes(lessons[1], count * e.line_count, False)
    cdef Bytes chances = Bytes(lessons[2], count * e.cells * sizeof(float), False)
    cdef bytearray room = bytearray(ALIGNMENT + sizeof(FloatPass))
    cdef FloatPass* p = <FloatPass*>aligned(<char*>room)
    cdef double move_error = 0, value_error = 0
    p.net, p.transposed = <FloatNetwork*>net.view.buf, <FloatNetwork*>transposed.view.buf
    p.gradients = <FloatNetwork*>gradients.view.buf
    p.cell_count, p.line_length, p.ray_count = e.cells, e.length, e.ray_count
    for index in range(<size_t>e.ray_count):
        p.rays[index].first, p.rays[index].step = e.rays[index].first, e.rays[index].step
        p.rays[index].length = e.rays[index].length
    for index in range(count):
        p.marks = <uint8_t*>marks.view.buf + index * e.cells
        p.kinds = <uint8_t*>kinds.view.buf + index * e.line_count
        float_forward(p)
        move_error += learn_moves(p.merits, <float*>chances.view.buf + index * e.cells, e.cells)
        value_error += learn_value(&p.lead, (<float*>values.view.buf)[index], value_weight)
        float_backward(p)
    return move_error, value_error
