# Misere: the room that a side has left to move in. A cell that would complete its line is barred
# to it. It takes such a cell only to lose, so its other lines through that cell no longer matter.

cdef enum:
    LIKELY_APART = 3  # more lines than this with no cell in common are too rare to look for

cdef struct Room:
    RunSet lines      # those that are open, and have no barred cell
    CellSet on_lines  # their cells, empty or not
    CellSet marks
    CellSet safe      # the empty cells that are not barred


cdef inline Room room_of(const Field* field, CellSet marks, CellSet empty) noexcept nogil:
    cdef Room room
    room.marks, room.safe = marks, empty & ~field_completing(field, marks)
    room.lines = runs_within(field, marks | room.safe)
    room.on_lines = any_direction(cells_along(field, room.lines))
    return room


cdef inline void mix_into(Identity* identity, uint64_t word) noexcept nogil:
    identity.first = scramble(identity.first + word)
    identity.second = scramble(identity.second ^ word * 0x9E3779B97F4A7C15ULL)


cdef Identity identity_by_rooms(const Field* field, CellSet me, CellSet you) noexcept nogil:
    """Two independent hashes of the lines that matter. The empty cells on none of them are only
    counted, by who can take them."""
    cdef CellSet empty = first_cells(field.cells) & ~(me | you)
    cdef Room mine = room_of(field, me, empty), yours = room_of(field, you, empty)
    cdef CellSet loose = empty & ~(mine.on_lines | yours.on_lines)
    cdef Identity identity = Identity(1, 2, popcount(empty))
    identity.rest |= popcount(loose & mine.safe) << 8 | popcount(loose & yours.safe) << 16
    identity.rest |= popcount(loose & mine.safe & yours.safe) << 24
    mix_into(&identity, me & mine.on_lines)
    mix_into(&identity, you & yours.on_lines)
    mix_into(&identity, mine.safe & ~loose)
    mix_into(&identity, yours.safe & ~loose)
    return identity


cdef inline CellSet harmless_part(const Field* field, CellSet marks, CellSet cells) noexcept nogil:
    """Some of `cells` that make no line with `marks`: all but the first on each line that would."""
    cdef RunSet runs = runs_within(field, marks | cells), among = each_direction(cells)
    cdef RunSet firsts = each_direction(0)
    cdef int _index
    for _index in range(field.length):
        firsts, runs = firsts | runs & among, (runs & ~among) << field.steps
    return cells & ~any_direction(firsts)


cdef inline int lines_apart(const Field* field, RunSet lines, CellSet empty) noexcept nogil:
    """How many of these lines, at least, have no empty cell in common."""
    cdef CellSet cells
    cdef int count = 0
    while any_direction(lines):
        cells = inrow_take_line(&lines, field) & empty
        while cells:
            lines &= ~field.through[lowest_bit(cells)]
            cells &= cells - 1
        count += 1
    return count


cdef inline bint outlasts(
    const Field* field, const Room* own, const Room* other, bint moves_first, Plies plies,
    bint must_win,
) noexcept nogil:
    """Whether a side reaches its goal by counting the moves in the `plies` that are left.

    It picks cells that together make it no line. First it takes its share of those that both can
    use, and then those that are barred to the other, who must also leave a cell of each own line.
    """
    cdef CellSet reserve = harmless_part(field, own.marks, own.safe & ~other.safe)
    cdef CellSet contested = harmless_part(field, own.marks | reserve, own.safe & other.safe)
    cdef int share = (popcount(contested) + moves_first) // 2, sure = share + popcount(reserve)
    if not must_win and sure >= (plies + moves_first) // 2:
        return True
    # With so few moves, the other runs out before this side does, and before the board is full.
    cdef int few = min(sure - moves_first, (plies + (not moves_first)) // 2 - 1)
    cdef int surplus = popcount(other.safe) - few
    if surplus <= share:
        return True
    if surplus > share + LIKELY_APART:
        return False
    cdef RunSet near = other.lines & count_runs_of(field, other.marks).two
    return (
        surplus <= lines_apart(field, near, other.safe)
        or surplus <= share + lines_apart(field, near & runs_within(field, ~contested), other.safe)
    )
