# The nodes of the proof search: which moves count, and their first proof numbers.
#
# A proof has an attacker, whose goal is to win, and a defender, whose goal is anything else. The
# numbers are for the side to move: phi guesses the work to prove that it reaches its goal, and
# delta the work to refute that. Guesses only steer. A number is 0 by the rules alone.
#
# Table payload:  16 bits phi | 16 bits delta, each a float's exponent and top 8 mantissa bits. In a
# solved node one of them is 0, and the size of the proof takes the place of the other.

cdef struct Numbers:
    float phi
    float delta

cdef struct Child:
    Key key
    Numbers numbers
    float size     # once solved: the nodes of its proof, counted as a tree; 0 if not in the table
    PackedCell cell
    uint8_t worth  # as in the table; 0 if it has never been entered

cdef struct Children:
    int count
    Cell success  # a move that is already known to reach the goal, or NO_CELL
    float size    # of the proof by that move
    Child* items


cdef inline Children children_at(const Worker* w, const Game* g, Plies ply) noexcept nogil:
    """None yet, and room for all. On a wide board, frames that held them would fill the stack."""
    ensure(0 <= ply <= cell_count(g))
    return Children(0, NO_CELL, 1, w.children + ply * cell_count(g))


cdef inline Numbers reached() noexcept nogil:
    return Numbers(0, INFINITY)


cdef inline Numbers missed() noexcept nogil:
    return Numbers(INFINITY, 0)


cdef inline bint is_solved(Numbers numbers) noexcept nogil:
    return numbers.phi == 0 or numbers.delta == 0


cdef bint contradicts_table(const Worker* w, const Child* node) noexcept nogil:
    cdef Child stored = node[0]
    if not (recall(w, &stored) and is_solved(stored.numbers) and is_solved(node.numbers)):
        return False
    return (stored.numbers.phi == 0) != (node.numbers.phi == 0)


cdef inline float power_of_two(int exponent) noexcept nogil:
    """About 2**(exponent / 256), kept between 1 and 2**90."""
    cdef FloatBits power
    power.bits = (FLOAT_BIAS * 256 + max(0, min(exponent, 90 * 256))) << 15
    return power.number


cdef inline uint32_t pack_numbers(Numbers numbers) noexcept nogil:
    cdef FloatBits phi, delta
    phi.number, delta.number = numbers.phi, numbers.delta
    return phi.bits >> 15 << 16 | delta.bits >> 15


cdef inline Numbers unpack_numbers(uint32_t payload) noexcept nogil:
    cdef FloatBits phi, delta
    phi.bits, delta.bits = payload >> 16 << 15, (payload & 0xFFFF) << 15
    return Numbers(phi.number, delta.number)


cdef inline void remember(Worker* w, const Child* node) noexcept nogil:
    """Unsolved numbers and sizes are at least 1, so dropping mantissa bits cannot make one 0."""
    cdef Numbers stored
    ensure(node.numbers.phi == 0 or node.numbers.phi >= 1)
    ensure(node.numbers.delta == 0 or node.numbers.delta >= 1)
    ensure(node.numbers.phi != 0 or node.numbers.delta != 0)
    ensure(not contradicts_table(w, node))
    stored.phi = node.size if node.numbers.delta == 0 else node.numbers.phi
    stored.delta = node.size if node.numbers.phi == 0 else node.numbers.delta
    store(w.table, node.key, pack_numbers(stored), node.worth)


cdef inline Key proof_key(const Worker* w, const Game* g, bint attacking) noexcept nogil:
    cdef About about = ABOUT_ATTACK if attacking else ABOUT_DEFENCE
    return make_key(proof_identity(g), w.team.game, about)


cdef inline bint recall(const Worker* w, Child* child) noexcept nogil:
    cdef uint64_t data = probe(w.table, child.key)
    if not data:
        return False
    cdef Numbers stored = unpack_numbers(data)
    child.size, child.worth = stored.phi + stored.delta, worth_of(data) - 1
    child.numbers.phi = stored.phi if stored.delta else INFINITY
    child.numbers.delta = stored.delta if stored.phi else INFINITY
    return True


cdef inline void succeed(Children* children, const Child* refuted) noexcept nogil:
    children.success, children.size = refuted.cell, 1 + refuted.size


cdef inline bint has_key(const Child* items, int count, Key key) noexcept nogil:
    cdef int index
    for index in range(count):
        if same_key(items[index].key, key):
            return True
    return False


cdef inline void add_keyed_child(Worker* w, Children* children, Key key, Cell cell) noexcept nogil:
    prefetch(bucket_of(w.table, key))
    children.items[children.count] = Child(key, Numbers(1, 1), 0, cell, 0)
    children.count += 1


cdef inline void add_child(
    Worker* w, Children* children, const Game* child, Cell cell, bint attacking, bint may_have_twin
) noexcept nogil:
    """Moves that lead to the same key lead to the same value, so only the first is kept."""
    cdef Key key = proof_key(w, child, attacking)
    if not (may_have_twin and has_key(children.items, children.count, key)):
        add_keyed_child(w, children, key, cell)


cdef inline bint recall_children(Worker* w, Children* children) noexcept nogil:
    """True if that ends the expansion: a move is known to reach the goal, or the search stops."""
    cdef Child* child
    cdef int index
    for index in range(children.count):
        child = &children.items[index]
        if must_stop(w):
            return True
        if recall(w, child) and child.numbers.delta == 0:
            succeed(children, child)
            return True
    return False


cdef inline bint may_yet_win(const Worker* w, const Game* g, bint attacker_moves) noexcept nogil:
    """False if the attacker has no way left, or if the marks that it lacks would take it past the
    horizon."""
    if is_drawn(g) or not can_still_win(g, attacker_moves):
        return False
    if not w.team.spare_cells:
        return True
    cdef Plies allowed = plies_left(g) - w.team.spare_cells
    return 2 * marks_needed(g, attacker_moves) - attacker_moves <= allowed


cdef void expand_plainly(
    Worker* w, const Game* g, bint attacking, Children* children
) noexcept nogil:
    """Every safe move, with no guidance."""
    cdef PackedCell[MAX_CELLS] cells
    cdef Game after
    cdef int index
    for index in range(safe_moves(g, cells)):
        after = g[0]
        play(&after, cells[index])
        if may_yet_win(w, &after, not attacking):
            add_child(w, children, &after, cells[index], not attacking, True)
        elif not attacking:
            children.success = cells[index]
            return
    recall_children(w, children)


cdef inline float usual_patience_in(const Game* g) noexcept nogil:
    return 1.2 if has(g, NETWORK) else 1.5


cdef inline float usual_toil_in(
    const Game* g, bint attacking, const Child* node, int64_t nodes
) noexcept nogil:
    return 0


cdef inline void usual_expand(
    Worker* w, const Flat* g, const View* above, const Child* node, bint attacking, Plies ply,
    Children* children, View* view,
) noexcept nogil:
    expand_plainly(w, g, attacking, children)
