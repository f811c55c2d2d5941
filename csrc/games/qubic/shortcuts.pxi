# Qubic's cases of shortcuts.cases.

# One player's marks on every line, bit-sliced: a mark updates all 76 counts in four operations.
cdef struct LineCounts:
    LineSet one  # the lines with at least one mark
    LineSet two  # the lines with at least two


cdef inline LineCounts with_mark(LineCounts counts, Cell cell) noexcept nogil:
    counts.two |= counts.one & LINES_THROUGH[cell]
    counts.one |= LINES_THROUGH[cell]
    return counts


cdef inline LineCounts count_lines(CellSet marks) noexcept nogil:
    cdef LineCounts counts = LineCounts(0, 0)
    while marks:
        counts = with_mark(counts, lowest_bit(marks))
        marks &= marks - 1
    return counts


cdef inline LineSet lines_without(const LineCounts* counts) noexcept nogil:
    return ((<LineSet>1 << QUBIC_LINES) - 1) & ~counts.one


cdef inline int qubic_marks_needed(const Qubic* g, bint mover) noexcept nogil:
    """At most the marks that a line lacks: exact from two up, where the search uses it."""
    if not usually(has(g, LINES_WIN)):
        return 0
    cdef LineCounts mine = count_lines(marks_of(g, mover))
    cdef LineCounts theirs = count_lines(marks_of(g, not mover))
    cdef LineSet live = lines_without(&theirs)
    return 1 if live & mine.two else 3 if live & mine.one else 4 if live else NEVER


cdef inline int qubic_merit(const Qubic* g, Cell cell) noexcept nogil:
    cdef LineSet lines = LINES_THROUGH[cell]
    cdef int mine, yours, merit = 0
    while lines:
        mine = popcount(QUBIC_GRID.lines[lowest_bit128(lines)] & g.me)
        yours = popcount(QUBIC_GRID.lines[lowest_bit128(lines)] & g.you)
        merit += (not yours) * (1 + 4 * mine) + (not mine) * 3 * yours * yours
        lines &= lines - 1
    return merit


cdef inline void qubic_rate_moves(
    const Qubic* g, const PackedCell* cells, int count, int16_t* merits
) noexcept nogil:
    cdef int index
    if not usually(has(g, LINES_WIN)):
        rate_alike(g, merits)
        return
    for index in range(count):
        merits[cells[index]] = threat_merit(g, cells[index]) + qubic_merit(g, cells[index])


cdef Identity qubic_canonical(const Qubic* g) noexcept nogil:
    """The image with the least hash, of a position with up to SYMMETRIC_MARKS marks.

    Any image would be sound. Twins nearly always choose the same one.
    """
    cdef PackedCell[SYMMETRIC_MARKS] cells
    cdef const uint32_t* hashes[SYMMETRIC_MARKS]
    cdef uint32_t total, least = <uint32_t>-1
    cdef int index, symmetry, mine = list_bits(g.me, 0, cells)
    cdef int count = mine + list_bits(g.you, 0, cells + mine)
    cdef uint64_t[2] image = [0, 0]
    for index in range(SYMMETRIC_MARKS):
        hashes[index] = NO_HASHES
    for index in range(count):
        hashes[index] = IMAGE_HASHES[index >= mine][cells[index]]
    for symmetry in range(QUBIC_SYMMETRIES):
        total = symmetry
        for index in range(SYMMETRIC_MARKS):
            total += hashes[index][symmetry]
        least = min(least, total)
    for index in range(count):
        image[index >= mine] |= bit(QUBIC_IMAGES[least & 0xFF][cells[index]])
    return Identity(image[0], image[1], 0)


cdef inline Identity qubic_merged_identity(const Qubic* g) noexcept nogil:
    if popcount(g.me | g.you) <= SYMMETRIC_MARKS and has(g, SYMMETRIC):
        return qubic_canonical(g)
    return plain_identity(g)
