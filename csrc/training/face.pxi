# What tools/train needs of the kernel to fit a network: its inputs and outputs, a fast first layer,
# and lessons from proofs. And for tools/tune.py, the playing search's margins.

cdef extern from "training/layer.h" nogil:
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
    cdef const Rules* rules = rules_named("ultimate", strlen("ultimate"))
    for row in range(rows):
        load_sample(&g, &sample[row], rules.traits)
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
    cdef Bytes matrix = Bytes(weights, 4 * WORD_BITS * INPUT_WORDS * NET_WIDTH, True)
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


cdef int require_network(const Rules* rules) except -1:
    if not game_has(rules, NETWORK):
        raise ValueError("this game has no networks")
    return 0


def network_outputs_for(GameData networks not None, State state not None, int network, bint mode):
    cdef Accumulator accumulator
    cdef int32_t[HEADS] heads
    require_network(state.position.rules)
    cdef const Ultimate* g = as_ultimate(state.position.rules, &state.position.board)
    if not (data_fits(state.position.rules, &networks.data) and 0 <= network < NETWORK_COUNT):
        raise ValueError("there is no such network")
    cdef int viewer = viewer_of(network != PLAYING_NETWORK, g.side, mode)
    accumulate(<const Weights*>networks.data.start + network, g, viewer, mode, &accumulator)
    outputs_after_move(&accumulator, g, 0, HEADS, heads)
    return heads[0], heads[1], heads[2]


def line_lessons(
    Searcher searcher not None, State state not None, bint attacking, int contest,
    float affordable, uint64_t seed, buffer,
):
    cdef Bytes items = Bytes(buffer, 0, True)
    cdef Call call = Call(searcher, state.game, (INFINITY, -1, -1), False)
    cdef Team* team = &searcher.engine.team
    cdef Walk walk = Walk(
        team.workers, seed, contest, affordable, <Lesson*>items.view.buf, 0,
        items.view.len // sizeof(Lesson),
    )
    cdef Option root
    memset(&root, 0, sizeof(Option))
    require_network(state.position.rules)
    require_ok(claim(searcher.engine, state.position.rules, &call.request, True))
    fit_table(team, LARGE_BYTES, 0)
    follow_line(&walk, as_ultimate(state.position.rules, &state.position.board), attacking, root)
    release(searcher.engine)
    call.finish(OK)
    return walk.count


def score_stretch():
    return STRETCH_PERCENT / <double>PERCENT


def tuned_margins():
    cdef Margins margins
    use_tuned_margins(&margins)
    return margins


def set_margins(Searcher searcher not None, dict margins not None):
    if not all([0 < value < WHOLE for value in margins.values()]):
        raise ValueError(f"a margin must be from 1 to {WHOLE - 1}")
    searcher.engine.team.margins = margins
