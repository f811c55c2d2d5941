# The two orders of cells, and the test that tells them apart in ultimate.
#
# A mark in cell k sends the opponent to board k. So for each time that a player was sent to a board
# that is still open, that player has a mark there, or is about to make one.

# The sendings that have no such mark.
cdef struct Unanswered:
    int count
    int side   # of the last of them
    int board

# How well cells pass the test, best first.
cdef enum Fit:
    FITS
    FITS_ANOTHER_BOARD  # only the board to play in is wrong
    DOES_NOT_FIT


cdef Cell cell_as_drawn(const Rules* rules, int place) noexcept nogil:
    """The cell at a place of the picture, whose places are counted along its rows."""
    cdef Shape shape = rules.shape
    cdef int across = 3 if board_count(rules) else shape.grids
    cdef int row = place // (across * shape.columns), column = place % (across * shape.columns)
    cdef int grid = row // shape.rows * across + column // shape.columns
    return (grid * shape.rows + row % shape.rows) * shape.columns + column % shape.columns


cdef Unanswered unanswered_in(const Position* p) noexcept nogil:
    cdef Unanswered found
    cdef int board, side, index, missing, awaited = forced_board(p)
    found.count = found.side = found.board = 0
    for board in range(board_count(p.rules)):
        if board_outcome(p, board) != UNDECIDED:
            continue
        for side in range(2):
            missing = -1 if side == p.side and board == awaited else 0
            for index in range(9):
                missing += p.marks[9 * index + board] == 2 - side
                missing -= p.marks[9 * board + index] == 1 + side
            if missing > 0:
                found.count, found.side, found.board = found.count + missing, side, board
    return found


cdef Fit fit_of(const Position* p) noexcept nogil:
    cdef Unanswered found = unanswered_in(p)
    if found.count == 0:
        return FITS
    if found.count > 1 or found.side != p.side:
        return DOES_NOT_FIT
    return FITS_ANOTHER_BOARD if outcome_of(p) == UNDECIDED else FITS  # the last move has no reply


cdef Fit place_cells(
    const Cells* cells, Order order, int side, int board, Position* p, Refusal* refusal
) noexcept nogil:
    """Sets the position up. Unless it fits, the refusal is written."""
    cdef uint8_t[MAX_CELLS] marks
    cdef int place
    for place in range(cells.rules.cells):
        marks[cell_as_drawn(cells.rules, place) if order == BY_ROWS else place] = cells.marks[place]
    cdef Fault fault = set_up(cells.rules, marks, side, board, p, cells.owners)
    if fault.kind:
        refuse_fault(refusal, cells.rules, fault)
        if fault.kind == BAD_COUNTS and cells.are_numbers:
            add_to_reason(refusal, " (1 is read as X, 2 or -1 as O, and 0 as empty)")
            refusal.option = "marks"
        return DOES_NOT_FIT
    cdef Fit fit = fit_of(p)
    cdef Unanswered found
    if fit != FITS:
        found = unanswered_in(p)
        snprintf(
            refuse_as(refusal, "unreachable", found.board), TEXT_BYTES,
            "no game reaches this position: %c was sent to board %d more often than it has played "
            "there%s", sign_of(1 + found.side), found.board + 1,
            ", so that may be the board to play in" if fit == FITS_ANOTHER_BOARD else "",
        )
    return fit


cdef bint set_up_in_order(
    const Cells* cells, Order asked, int side, int board, Position* p, Refusal* refusal
) noexcept nogil:
    cdef bint has_choice = board_count(cells.rules) > 0 and not cells.order_is_shown
    cdef Order order = asked if has_choice and asked != NO_ORDER else cells.order
    cdef Order other = BY_GRIDS if order == BY_ROWS else BY_ROWS
    cdef Position reordered
    cdef Refusal unused
    cdef Fit fit = place_cells(cells, order, side, board, p, refusal)
    if fit == FITS:
        return True
    if has_choice and place_cells(cells, other, side, board, &reordered, &unused) < fit:
        snprintf(
            refuse_as(refusal, "other-order", NO_DETAIL, "order"), TEXT_BYTES,
            "no game reaches these cells %s, but one may %s", order_in_words(order),
            order_in_words(other),
        )
        add_choice(refusal, "rows" if other == BY_ROWS else "boards")
    return False


cdef inline const char* order_in_words(Order order) noexcept nogil:
    return "along the rows of the picture" if order == BY_ROWS else "board by board"
