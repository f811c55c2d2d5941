# The tree that a textbook search visits, for Python.

def trace(
    Searcher searcher not None, State state not None, tuple limits, bint prune, int plies,
    int capacity,
):
    cdef Layout layout
    cdef Trace record
    cdef Worker* w = searcher.engine.team.workers
    if capacity < 1:
        raise ValueError("a trace needs room for its root")
    find_layout(state.game, &layout)
    cdef bytearray room = bytearray(capacity * sizeof(Visit))
    memset(&record, 0, sizeof(Trace))
    record.visits, record.capacity, record.last_ply = <Visit*><char*>room, capacity, plies
    cdef Call call = Call(None, state.game, limits, False)
    require_ok(claim(searcher.engine, layout.rules, &call.request, False))
    with nogil:
        grant(w, call.request.nodes)
        layout.trace_textbook(w, &state.position.board, call.request.depth, prune, &record)
        release(searcher.engine)
    call.finish(OK)
    visits = [record.visits[index] for index in range(record.count)]
    return visits, tuple_of(record.line.cells, record.line.length), w.stopped
