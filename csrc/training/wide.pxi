# What tools/train_wide needs of the kernel: the network's inputs and outputs, and its searches.


cdef const Wide* require_wide(State state) except NULL:
    if not game_has(state.position.rules, LINE_NETWORK):
        raise ValueError("this game does not use the network of the wide boards")
    return as_wide(state.position.rules, &state.position.board)


def wide_network_run(GameData network not None, State state not None):
    cdef const Wide* g = require_wide(state)
    cdef bytearray room = bytearray(ALIGNMENT + sizeof(Activations))
    cdef Activations* a = <Activations*>aligned(<char*>room)
    cdef int16_t[MAX_CELLS] merits
    if not data_fits(state.position.rules, &network.data):
        raise ValueError("there is no such network")
    value = run_network(<const LineNetwork*>network.data.start, g, a, merits)
    return (
        (<char*>a.mark_kinds)[:g.expanse.cells], (<char*>a.line_kinds)[:g.expanse.line_count],
        value, (<char*>merits)[:g.expanse.cells * sizeof(int16_t)],
    )


cdef tuple explore(Worker* w, const Wide* g, const int16_t* merits, int visits):
    cdef PackedCell[MAX_CELLS] cells
    cdef Bough[LIKELY_MOVES] boughs
    cdef Outlook o
    cdef WideSet sound
    cdef int index
    glance_at(w, g, &o)
    look_thoroughly(w, g, &o)
    if o.is_settled:
        return o.value, True, tuple_of(o.cells, o.count), []
    if o.count > 1:
        sound = defences_in(w, g, &o, False)
        if count_cells(&sound):
            keep_likeliest(&o, &sound, merits)
            remember_outlook(w, g, &o)
        visits += recall_tally(w, tally_key(w, plain_identity(g))).visits
    cdef Tally tally = grow_tree(w, g, visits)
    list_boughs(w, g, &o, boughs)
    cdef WideSet plausible = plausible_moves(w, g)
    moves = [(o.cells[index], boughs[index].tally) for index in range(o.count)]
    return tally.value, tally.is_settled, tuple_of(cells, list_cells(&plausible, cells)), moves


def wide_exploration(Searcher searcher not None, State state not None, merits, int visits):
    cdef const Wide* g = require_wide(state)
    cdef Bytes by_cell = Bytes(merits, g.expanse.cells * sizeof(int16_t), False)
    cdef Call call = Call(searcher, state.game, (INFINITY, -1, -1), False)
    cdef Team* team = &searcher.engine.team
    if standing(g) != ONGOING or winning_move(g) != NO_CELL:
        raise ValueError("the position needs no search")
    require_ok(claim(searcher.engine, state.position.rules, &call.request, True))
    fit_table(team, LARGE_BYTES, 0)
    grant(team.workers, INT64_MAX)
    try:
        return explore(team.workers, g, <const int16_t*>by_cell.view.buf, visits)
    finally:
        release(searcher.engine)
        call.finish(OK)
