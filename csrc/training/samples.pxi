# Positions of ultimate as tools/train stores them, and the log of solved nodes that it learns from.

cdef packed struct Sample:
    uint16_t patterns[9]
    uint8_t side
    uint8_t forced  # 0 for a free move
    uint8_t mode    # in a proof, whether the mover attacks

cdef packed struct Solved:
    Sample sample
    int8_t reached  # 1 or 0, or UNKNOWN if the search was given up
    float size      # of the proof, or else the nodes spent

cdef struct ProofLog:
    Solved* items
    int64_t count
    int64_t capacity

cdef enum:
    ALWAYS_LOGGED = 128  # smaller proofs are too many, and are sampled


cdef int load_sample(Ultimate* g, const Sample* sample, Traits traits) except -1:
    cdef int board
    g.traits = traits
    if sample.side > 1 or sample.forced > 9 or sample.mode > 1:
        raise ValueError("a sample is no position of ultimate")
    clear_boards(g)
    for board in range(9):
        if sample.patterns[board] >= PATTERN_COUNT:
            raise ValueError("a sample is no position of ultimate")
        set_pattern(g, board, sample.patterns[board])
    g.side, g.board = sample.side, sample.forced - 1
    return 0


cdef void log_proof(
    ProofLog* log, const Ultimate* g, bint attacking, int reached, float size
) noexcept nogil:
    cdef Solved* item = &log.items[log.count]
    if log.count < log.capacity:
        memcpy(item.sample.patterns, g.patterns, sizeof(g.patterns))
        item.sample.side, item.sample.forced, item.sample.mode = g.side, g.board + 1, attacking
        item.reached, item.size = reached, size
        log.count += 1


cdef void log_some_proofs(
    Worker* w, const void* g, bint attacking, bint reached, Key key, float size
) noexcept nogil:
    """An Observer."""
    if key.check % ALWAYS_LOGGED < size:
        log_proof(<ProofLog*>w.team.observations, <const Ultimate*>g, attacking, reached, size)


cdef void log_replies(
    Worker* w, ProofLog* log, const Ultimate* g, bint attacking, int64_t nodes
) noexcept nogil:
    """Solve and log every child of a node, since a search alone tries only those that look best."""
    cdef Ultimate[MAX_CELLS] positions
    cdef Children children
    cdef Child child
    cdef int index, cell
    if not list_children(g, attacking, &children, positions):
        return
    for index in range(children.count):
        grant(w, nodes)
        child.key = proof_key(w, &positions[index], not attacking)
        if is_solved(prove_root(w, &positions[index], not attacking, &cell)) and recall(w, &child):
            log_proof(log, &positions[index], not attacking, child.numbers.phi == 0, child.size)
        else:
            log_proof(log, &positions[index], not attacking, UNKNOWN, nodes)
