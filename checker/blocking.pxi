# The game of blocking: the opponent tries to make a line, and the prover only to stop that. Its
# position is a set of lines, each as the bits of the cells that the opponent still lacks. A line
# that is made is 0, which no later step removes.

cdef enum:
    PAIR = 0xF5
    KNOWN = 0xF6
    NO_LINES = 0xF7
    MAX_BLOCKED_LINES = 168


cdef frozenset open_lines(Rules rules, const Position* p):
    """Those of the side to move. On a wide board their cells are numbered afresh, in order."""
    lines = [
        [cell for cell in line if p.cells[cell] == EMPTY]
        for line in rules.lines
        if all([p.cells[cell] in (EMPTY, p.side) for cell in line])
    ]
    cells = sorted(set().union(*lines)) if rules.traits & WIDE else range(rules.size)
    within(len(lines), MAX_BLOCKED_LINES, "lines to block")
    within(len(cells), 64, "cells on the lines to block")
    return smallest([sum([1 << cells.index(cell) for cell in line]) for line in lines])


cdef frozenset smallest(list lines):
    """Without those that include another: to make one of them is to make that other too."""
    cdef uint64_t[MAX_BLOCKED_LINES] known
    cdef int a, b, total = 0
    for line in set(lines):
        known[total] = line
        total += 1
    kept = []
    for a in range(total):
        for b in range(total):
            if a != b and not known[b] & ~known[a]:
                break
        else:
            kept.append(known[a])
    return frozenset(kept)


cdef frozenset after_exchange(frozenset lines, attack, block):
    """A block on a cell that is no longer free lies on no line, and so does nothing."""
    return smallest([line & ~attack for line in lines if not line & ~attack & block])


cdef frozenset after_pair(frozenset lines, first, second):
    """The prover will answer either cell with the other, so the opponent never gets both. For the
    lines that are left, it is given both."""
    pair = first | second
    return smallest([line & ~pair for line in lines if first == second or line & pair != pair])


cdef bint covers_every_attack(frozenset lines, tried) except -1:
    """A cell needs no try if one that was tried lies on all its lines, and so does as much."""
    for cell in range(64):
        companions = tried
        through = [line for line in lines if line >> cell & 1]
        for line in through:
            companions &= line
        if through and not companions:
            return False
    return 0 not in lines


cdef bytes packed(frozenset lines):
    return b"".join([line.to_bytes(8, "little") for line in sorted(lines)])
