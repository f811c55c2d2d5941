# Writes out a proof as a strategy, in the grammar of docs/proofs.md. The search's shortcuts are
# not in that grammar, so each of the prover's moves is asked for again; the table makes it quick.

cdef enum:
    BRANCH = 0xF0
    SAME = 0xF1
    DECIDED = 0xF2
    BLOCKED = 0xF4
    MAX_STRATEGY_BYTES = 1 << 29
    MAX_BRANCHES = 1 << 26
    CITED_THREATS = 128  # the latest sequences, which AGAIN can name
    MARK_WORDS = (MAX_CELLS + 7) >> 3  # hold a byte for each cell
    TWINNED_MARKS = 12  # symmetric twins are shared in large games up to this many marks

cdef struct Branch:
    uint64_t digest     # 0 in an empty slot; a collision would only make the checker refuse
    uint32_t number
    uint32_t symmetry   # takes the branch's position to its canonical form

cdef struct Strategy:
    const Context* context
    int prover
    bint must_win
    PackedCell images[QUBIC_SYMMETRIES * QUBIC_CELLS]  # see images_under; no game needs more
    Threats written[CITED_THREATS]  # the latest, round and round
    size_t written_count
    uint8_t* data
    size_t size
    size_t capacity
    Branch* branches  # open addressing
    size_t branch_count
    size_t known_count  # the slots of branches in games of blocking, which need no number
    size_t slots


cdef bint make_room(Strategy* s) noexcept nogil:
    """Enough for one more node."""
    cdef Branch* old = s.branches
    cdef size_t index, old_slots = s.slots
    cdef void* data
    if s.size + 256 > s.capacity:
        s.capacity = 2 * s.capacity + 4096
        data = realloc(s.data, s.capacity)
        if not data:
            return False
        s.data = <uint8_t*>data
    if 2 * (s.branch_count + s.known_count) >= s.slots:
        data = calloc(2 * s.slots + 1024, sizeof(Branch))
        if not data:
            return False
        s.branches, s.slots = <Branch*>data, 2 * s.slots + 1024
        for index in range(old_slots):
            if old[index].digest:
                branch_slot(s, old[index].digest)[0] = old[index]
        free(old)
    return True


cdef inline void emit(Strategy* s, int byte) noexcept nogil:
    ensure(s.size < s.capacity)
    ensure(0 <= byte <= 0xFF)
    s.data[s.size] = byte
    s.size += 1


cdef inline void emit_cell(Strategy* s, Cell cell) noexcept nogil:
    if s.context.rules.expanse:
        emit(s, cell >> 8)
    emit(s, cell & 0xFF)


cdef inline PackedCell* images_under(const Strategy* s, int symmetry) noexcept nogil:
    return <PackedCell*>s.images + symmetry * s.context.rules.cells


cdef Branch* branch_slot(const Strategy* s, uint64_t digest) noexcept nogil:
    # The least of many digests is small, so unscrambled they would crowd the first slots.
    cdef size_t index = multiply_high(scramble(digest), s.slots)
    while s.branches[index].digest and s.branches[index].digest != digest:
        index = (index + 1) % s.slots
    return &s.branches[index]


cdef Branch canonical_branch(const Strategy* s, const Position* p) noexcept nogil:
    """The least digest of the position's images."""
    cdef const Rules* rules = s.context.rules
    cdef uint64_t[MARK_WORDS] words
    cdef Branch least = Branch(<uint64_t>-1, 0, 0)
    cdef uint64_t digest
    cdef int symmetry, cell, forced = forced_board(p), used = 0, symmetries = rules.symmetries
    for cell in range(rules.cells):
        used += p.marks[cell] != 0
    # A won board's marks may not tell its owner.
    if board_count(rules) and (used > TWINNED_MARKS or rules.owners(&p.board)):
        return Branch(rules.nested_digest(&p.board) | 1, 0, 0)
    if is_large(rules) and used > TWINNED_MARKS:
        symmetries = 1
    memset(words, 0, sizeof(words))
    for symmetry in range(symmetries):
        for cell in range(rules.cells):
            (<uint8_t*>words)[images_under(s, symmetry)[cell]] = p.marks[cell]
        digest = 1 if forced < 0 else 2 + images_under(s, symmetry)[9 * forced] // 9
        for cell in range((rules.cells + 7) // 8):
            digest = scramble(scramble(digest) + words[cell])
        if (digest | 1) < least.digest:
            least = Branch(digest | 1, 0, symmetry)
    return least


cdef void emit_same(Strategy* s, Branch here, Branch cited) noexcept nogil:
    cdef int symmetry, cell, cells = s.context.rules.cells
    cdef const PackedCell* theirs = images_under(s, cited.symmetry)
    cdef const PackedCell* ours = images_under(s, here.symmetry)
    emit(s, SAME)
    while cited.number >= 0x80:
        emit(s, cited.number & 0x7F | 0x80)
        cited.number >>= 7
    emit(s, cited.number)
    # The symmetry that, followed by the cited branch's own, has the effect of this one's.
    for symmetry in range(s.context.rules.symmetries):
        for cell in range(cells):
            if theirs[images_under(s, symmetry)[cell]] != ours[cell]:
                break
        else:
            emit(s, symmetry)
            return


cdef bint settle(const Context* c, const Board* board, bint must_win, Task* task) noexcept nogil:
    """Find whether the mover wins, or else whether it holds. False if the budget ran out."""
    open_task(c.rules, board, NO_HORIZON, task)
    task.goal = WHETHER_IT_WINS if must_win else WHETHER_IT_HOLDS
    while not has_value(in_question(task)):
        if out_of_budget(c):
            return False
        if is_large(c.rules):
            step_proof(c, task, max(8 * FIRST_SLICE, task.proof_nodes))
        else:
            step_bounds(c, task, max(8 * FIRST_SLICE, task.proof_nodes))
    return True


cdef Status write_choice(Strategy* s, const Position* p) noexcept nogil:
    cdef const Context* c = s.context
    cdef PackedCell[MAX_CELLS] cells
    cdef Position after
    cdef Task task
    cdef Round job
    cdef int index
    cdef Cell cell = NO_CELL
    # A move into a branch that is already written costs a few bytes.
    if not game_has(c.rules, SELDOM_TRANSPOSES):
        for index in range(list_moves(p, cells)):
            after = position_after(p, cells[index])
            if branch_slot(s, canonical_branch(s, &after).digest).digest:
                cell = cells[index]
                break
    # Most of a large game's moves take one short round, which is quicker without a task.
    if cell == NO_CELL and is_large(c.rules):
        job = round_of(PROOF_ROUND, c.rules, &p.board)
        job.attacking = s.must_win
        run_round(c.team, &job, min(nodes_left(c), 8 * FIRST_SLICE), False)
        if job.numbers.phi == 0:
            cell = job.cell
    if cell == NO_CELL:
        if not settle(c, &p.board, s.must_win, &task):
            return OVER_BUDGET
        if task.known.bounds.lower < s.must_win:
            return FALSE_CLAIM
        cell = task.known.cell
    ensure(c.rules.is_legal(&p.board, cell))
    emit_cell(s, cell)
    after = position_after(p, cell)
    return write_node(s, &after)


cdef Status write_branch(Strategy* s, const Position* p) noexcept nogil:
    cdef PackedCell[MAX_CELLS] cells
    cdef Branch here = canonical_branch(s, p)
    cdef Branch* slot = branch_slot(s, here.digest)
    cdef Position after
    cdef Status status
    cdef int index
    if slot.digest:
        emit_same(s, here, slot[0])
        return OK
    here.number = s.branch_count
    slot[0] = here
    s.branch_count += 1
    emit(s, BRANCH)
    # The other moves lose at once, and so take no bytes.
    for index in range(s.context.rules.safe_moves(&p.board, cells)):
        after = position_after(p, cells[index])
        status = write_node(s, &after)
        if status != OK:
            return status
    return OK


cdef Status write_node(Strategy* s, const Position* p) noexcept nogil:
    cdef const Rules* rules = s.context.rules
    cdef Value result = rules.standing(&p.board)
    cdef Status status
    if result != ONGOING:
        return OK if (result if p.side == s.prover else -result) >= s.must_win else FALSE_CLAIM
    if rules.winning_move(&p.board) != NO_CELL:
        return OK if p.side == s.prover else FALSE_CLAIM
    s.context.team.workers.nodes += 1
    if s.size >= MAX_STRATEGY_BYTES or s.branch_count >= MAX_BRANCHES or out_of_budget(s.context):
        return OVER_BUDGET
    if not make_room(s):
        return NO_MEMORY
    if rules.is_decided(&p.board, p.side == s.prover, s.must_win):
        emit(s, DECIDED)
        return OK
    if p.side == s.prover:
        if game_has(rules, SEQUENCES_FORCE) and write_threats(s, p):
            return OK
        return write_choice(s, p)
    if not s.must_win and plays_blocking(rules) and write_blocking(s, p, &status):
        return status
    return write_branch(s, p)


cdef Status write_strategy(Strategy* s, const Position* p) noexcept nogil:
    cdef const Context* c = s.context
    cdef Task task
    cdef int symmetry
    cdef Cell cell
    for symmetry in range(c.rules.symmetries):
        for cell in range(c.rules.cells):
            images_under(s, symmetry)[cell] = c.rules.cell_image(&p.board, symmetry, cell)
    # Settle the claim first: a false one may fail only at the last of many hard defences.
    cdef bint mover_must_win = (p.side == s.prover) == s.must_win
    if not settle(c, &p.board, mover_must_win, &task):
        return OVER_BUDGET
    if (task.known.bounds.lower >= mover_must_win) != (p.side == s.prover):
        return FALSE_CLAIM
    return write_node(s, p)
