# What tools/train needs of the kernel to fit a network: its inputs, and a fast first layer.

cdef extern from "training.h" nogil:
    void layer_forward(const uint64_t* words, const float* weights, float* units, float* products)
    void layer_backward(
        const uint64_t* words, float* gradients, const float* units, const float* by_product
    )


def network_inputs(bytes samples not None, bint proving):
    cdef const Sample* sample = <const Sample*><const char*>samples
    cdef size_t row, rows = len(samples) // sizeof(Sample)
    cdef bytearray out = bytearray(8 * INPUT_WORDS * rows)
    cdef uint64_t* words = <uint64_t*><char*>out
    cdef Ultimate g
    cdef Inputs inputs
    cdef Turn turn
    cdef int board, viewer
    rules_of(ULTIMATE)
    for row in range(rows):
        load_sample(&g, &sample[row])
        viewer, turn = viewer_of(proving, g.side, sample[row].mode), turn_of(&g)
        inputs = inputs_of(&g, lacking_of(&g), 0, viewer, sample[row].mode)
        for board in range(9):
            words[board] = BOARD_INPUTS[g.patterns[board]][viewer]
        words[<int>STANDING_WORD], words[<int>LINES_WORD] = inputs.standing, inputs.lines
        words[<int>TURN_WORD] = bit(turn.forced) | bit(turn.low_cells) | bit(turn.high_cells)
        words += <int>INPUT_WORDS
    return out


def first_layer(inputs, weights, units, products, bint backward):
    cdef Bytes words = Bytes(inputs, 0, False)
    cdef Py_ssize_t row, rows = words.view.len // (8 * INPUT_WORDS)
    cdef Bytes matrix = Bytes(weights, 4 * 64 * INPUT_WORDS * NET_WIDTH, True)
    cdef Bytes all_units = Bytes(units, 4 * NET_WIDTH * rows, True)
    cdef Bytes pairs = Bytes(products, 4 * NET_PAIRS * rows, True)
    cdef const uint64_t* on
    cdef float* row_units
    cdef float* row_pairs
    for row in range(rows):
        on = <const uint64_t*>words.view.buf + INPUT_WORDS * row
        row_units = <float*>all_units.view.buf + NET_WIDTH * row
        row_pairs = <float*>pairs.view.buf + NET_PAIRS * row
        if backward:
            layer_backward(on, <float*>matrix.view.buf, row_units, row_pairs)
        else:
            layer_forward(on, <float*>matrix.view.buf, row_units, row_pairs)
