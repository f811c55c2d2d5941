# The variations of a record: moves in parentheses, which replace the move before them.

cdef enum:
    MOST_VARIATIONS = 1000
    MOST_RECORD_MOVES = MAX_CELLS + 1  # in a line, so that the first illegal one is among them

cdef struct RecordBranch:
    int parent      # the branch that it leaves
    int ply         # how many moves of the game come before its first
    int length
    int next        # the first branch that opens after it has closed
    Scanner inside  # after its (
    Scanner after   # after its )

# Branch 0 is the main line, and the variations follow in the order in which they open.
cdef struct RecordTree:
    int count
    int current
    RecordBranch all[MOST_VARIATIONS + 1]


cdef void start_branches(RecordTree* branches) noexcept nogil:
    branches.count, branches.current = 1, 0
    branches.all[0].ply = branches.all[0].length = 0


cdef bint open_branch(RecordTree* branches, const Scanner* s) noexcept nogil:
    """False if there are too many."""
    if branches.count > MOST_VARIATIONS:
        return False
    cdef const RecordBranch* parent = &branches.all[branches.current]
    cdef RecordBranch* branch = &branches.all[branches.count]
    branch.parent, branch.inside, branch.length = branches.current, s[0], 0
    branch.ply = parent.ply + max(parent.length - 1, 0)
    branches.current = branches.count
    branches.count += 1
    return True


cdef bint close_branch(RecordTree* branches, const Scanner* s) noexcept nogil:
    """False if none is open."""
    if not branches.current:
        return False
    cdef RecordBranch* branch = &branches.all[branches.current]
    branch.after, branch.next = s[0], branches.count
    branches.current = branch.parent
    return True


cdef bint lengthen_branch(RecordTree* branches) noexcept nogil:
    """False if the current branch is longer than any game already."""
    cdef RecordBranch* branch = &branches.all[branches.current]
    if branch.ply + branch.length >= MOST_RECORD_MOVES:
        return False
    branch.length += 1
    return True


cdef void scan_variation(
    const RecordTree* branches, int index, Span* moves, int* lines
) noexcept nogil:
    """Scans a variation again for its own moves. Every branch must have closed."""
    cdef Scanner s = branches.all[index].inside
    cdef Token token
    cdef int found = 0, child = index + 1
    while found < branches.all[index].length:
        token = next_token(&s)
        if token.kind == OPEN_VARIATION_TOKEN:
            s, child = branches.all[child].after, branches.all[child].next
        elif token.kind == WORD_TOKEN:
            moves[found], lines[found] = token.text, s.line
            found += 1
