# Writes out a sequence of threats on a wide board, in the grammar of docs/proofs.md.

cdef enum:
    THREATS = 0xF8
    AGAIN = 0xF9


cdef bint write_threats(Strategy* s, const Position* p) noexcept nogil:
    """False if none is found. One sequence answers most defences, so it is spelled out once."""
    cdef Worker* w = s.context.team.workers
    cdef Threats threats
    cdef int back, index
    grant(w, nodes_left(s.context))
    if not p.rules.winning_threats(w, &p.board, &threats):
        return False
    for back in range(min(s.written_count, CITED_THREATS)):
        if are_same_threats(&threats, &s.written[(s.written_count - 1 - back) % CITED_THREATS]):
            emit(s, AGAIN)
            emit(s, back)
            return True
    s.written[s.written_count % CITED_THREATS] = threats
    s.written_count += 1
    emit(s, THREATS)
    emit(s, threats.length)
    for index in range(threats.length):
        emit_cell(s, threats.cells[index])
    return True
