# What the faces for C and WebAssembly share.


cdef bint play_text_moves(
    Position* p, const char* text, Notation notation, Order order, Line* played, Refusal* refusal
) noexcept nogil:
    """Plays all of the moves or none, and adds them to `played`."""
    cdef Line line
    cdef int index
    if not read_moves(p, text, notation, order, &line, refusal):
        return False
    for index in range(line.length):
        play_checked(p, line.cells[index], played, refusal)
    return True


cdef Status choose_cell(
    Engine* engine, const Position* p, int style, uint64_t seed, Request request, int* cell
) noexcept nogil:
    """NO_CELL in a finished game."""
    cdef Choices choices
    cdef Status status = list_choices(engine, p, style, request, &choices)
    cell[0] = draw_cell(&choices, seed) if status == OK and choices.count else NO_CELL
    return status
