# Looks for a sequence of fours and threes that wins. A failure proves nothing, so it may skip
# whatever seldom wins, and threats.pxi has the last word on what it finds.
#
# As in Allis's dependency-based search, a threat must build on an earlier one. It is "chained" if
# it uses the last mark, and "joined" if it only lines up with some earlier mark for later use.

cdef enum:
    MOST_CANDIDATES = 32
    SEEN_SLOTS = 256
    MOST_JOINS = 2
    CHAINED_MERIT = 12
    WRITING_NODES = 4000

cdef struct Candidates:
    int count
    PackedCell cells[MOST_CANDIDATES]
    int ranks[MOST_CANDIDATES]  # see rank_threat

cdef struct Finder:
    Worker* worker
    Survey* survey
    int64_t last_node
    Threats path
    Threats* found
    WideSet* zone
    int given_count
    PackedCell given[3 * MOST_THREATS]  # to the defender, along the path
    uint32_t reached[MAX_RAYS]          # the places that could share a line with a mark of the path
    uint32_t seen[SEEN_SLOTS]           # paths that have failed, whatever their order


cdef void toggle_path(Finder* f) noexcept nogil:
    cdef Undo unused
    cdef int index
    for index in range(f.path.length):
        toggle(f.survey, ATTACKER, f.path.cells[index], &unused)
    for index in range(f.given_count):
        toggle(f.survey, DEFENDER, f.given[index], &unused)


cdef bint path_wins(Finder* f) noexcept nogil:
    """The search has passed over the defender's fours, so now the path is tested from its start."""
    toggle_path(f)
    cdef bint wins = sequence_wins(f.worker, f.survey, &f.path, f.zone)
    toggle_path(f)
    f.found[0] = f.path
    return wins


cdef bint wins_after_answers(
    Finder* f, const Forks* answers, const Candidates* next, int joins, uint64_t digest
) noexcept nogil:
    cdef Undo[3] undos
    cdef int index
    for index in range(answers.stop_count):
        toggle(f.survey, DEFENDER, answers.stops[index], &undos[index])
        f.given[f.given_count + index] = answers.stops[index]
    f.given_count += answers.stop_count
    cdef bint wins = extend_path(f, next, joins, digest)
    f.given_count -= answers.stop_count
    for index in reversed(range(answers.stop_count)):
        take_back(f.survey, DEFENDER, answers.stops[index], &undos[index])
    return wins


cdef bint wins_past(Finder* f, const Forks* answers, int joins, uint64_t digest) noexcept nogil:
    """Go on from the path's last mark. Most lead nowhere, and that shows before it is answered."""
    cdef const Expanse* e = f.survey.expanse
    cdef Cell cell = f.path.cells[f.path.length - 1]
    cdef uint32_t[4] before
    cdef uint32_t* reached
    cdef Candidates next
    cdef int direction
    for direction in range(4):
        reached = &f.reached[e.ray_of[cell][direction]]
        before[direction] = reached[0]
        reached[0] |= (bit(2 * e.length - 1) - 1) << e.place_of[cell][direction] >> (e.length - 1)
    list_candidates(f, answers, joins, &next)
    cdef bint wins = next.count > 0 or (answers.cell == NO_CELL and has_fork(f.survey, ATTACKER))
    wins = wins and wins_after_answers(f, answers, &next, joins, digest)
    for direction in range(4):
        f.reached[e.ray_of[cell][direction]] = before[direction]
    return wins


cdef bint try_threat(Finder* f, Cell cell, int joins, uint64_t digest) noexcept nogil:
    cdef Survey* s = f.survey
    cdef Forks answers
    cdef Undo undo
    cdef bint wins = False
    digest += s.expanse.hashes[cell][0]
    if f.seen[digest % SEEN_SLOTS] == digest >> 32 or f.path.length == MOST_THREATS:
        return False
    if f.worker.nodes >= f.last_node or must_stop(f.worker):
        return False
    f.seen[digest % SEEN_SLOTS] = digest >> 32
    toggle(s, ATTACKER, cell, &undo)
    f.path.cells[f.path.length] = cell
    f.path.length += 1
    cdef int threats = count_threats(s, ATTACKER, answers.stops)
    if threats:
        answers.cell, answers.stop_count = NO_CELL, threats == 1
    else:
        answers = forks_of(s, ATTACKER)
    # The defender would answer a three with its own fork.
    if threats or (answers.cell != NO_CELL and not has_fork(s, DEFENDER)):
        wins = wins_past(f, &answers, joins, digest) if answers.stop_count else path_wins(f)
    f.path.length -= 1
    take_back(s, ATTACKER, cell, &undo)
    return wins


cdef inline int rank_threat(const Finder* f, Cell cell, int joins) noexcept nogil:
    """Twice its merit, plus 1 if it uses up a join; or 0 if it is not worth a try."""
    cdef const Expanse* e = f.survey.expanse
    cdef int direction, ray, place, grade, total = 0, top = 0, second = 0
    cdef bint chained = f.path.length == 0, joined = False
    for direction in range(4):
        ray, place = e.ray_of[cell][direction], e.place_of[cell][direction]
        grade = (f.survey.rays[ray].grades >> GRADE_BITS * place) & (bit(GRADE_BITS) - 1)
        total, second, top = total + grade * grade, max(second, min(top, grade)), max(top, grade)
        if f.reached[ray] >> place & 1 and grade >= OPEN_TWO:
            joined = True
            if grade >= OPEN_THREE and ray == e.ray_of[f.path.cells[f.path.length - 1]][direction]:
                chained = True
    if top < OPEN_THREE or second < CLOSED_TWO:
        return 0
    if not (chained or (joined and joins > 0)):
        return 0
    return 2 * (total + CHAINED_MERIT * chained) + (not chained)


cdef void list_candidates(
    const Finder* f, const Forks* answers, int joins, Candidates* found
) noexcept nogil:
    cdef WideSet cells = cells_of_kind(f.survey, ATTACKER, FOUR_CELLS)
    cdef int word, index, rank
    cdef uint64_t bits
    cdef Cell cell
    add_cells_of(f.survey, ATTACKER, NEAR_CELLS, &cells)
    for index in range(answers.stop_count):
        drop_cell(&cells, answers.stops[index])
    found.count = 0
    for word in range(1 + (f.survey.expanse.cells - 1) // WORD_BITS):
        bits = cells.words[word]
        while bits and found.count < MOST_CANDIDATES:
            cell, bits = WORD_BITS * word + lowest_bit(bits), bits & (bits - 1)
            rank = rank_threat(f, cell, joins)
            if rank:
                insert_by_rank(found.cells, found.ranks, found.count, cell, rank)
                found.count += 1


cdef bint extend_path(Finder* f, const Candidates* next, int joins, uint64_t digest) noexcept nogil:
    """The attacker is to move, and has no threat."""
    cdef PackedCell block
    cdef int index, threats = count_threats(f.survey, DEFENDER, &block)
    if threats:
        return threats == 1 and try_threat(f, block, joins, digest)
    if has_fork(f.survey, ATTACKER):
        return path_wins(f)
    for index in range(next.count):
        if rank_threat(f, next.cells[index], joins):  # unless the answers have spoiled it
            if try_threat(f, next.cells[index], joins - (next.ranks[index] & 1), digest):
                return True
    return False


cdef bint search_sequence(
    Worker* w, Survey* s, int64_t nodes, Threats* found, WideSet* zone
) noexcept nogil:
    cdef Finder f
    cdef Candidates first
    cdef Forks none
    f.worker, f.survey, f.last_node, f.found, f.zone = w, s, w.nodes + nodes, found, zone
    f.path.length = f.given_count = none.stop_count = 0
    memset(f.reached, 0, sizeof(f.reached))
    memset(f.seen, 0, sizeof(f.seen))
    list_candidates(&f, &none, 0, &first)
    return extend_path(&f, &first, MOST_JOINS, 0)


cdef inline void move_to_front(Survey* s, int index, Threats threats) noexcept nogil:
    while index:
        s.recent[index] = s.recent[index - 1]
        index -= 1
    s.recent[0] = threats


cdef bint find_sequence(
    Worker* w, Survey* s, Cell defence, int64_t nodes, WideSet* zone
) noexcept nogil:
    """If it finds one, that is s.recent[0]. `defence` is the defender's last move, or NO_CELL.

    Most moves fail as their neighbours did (Kawano's simulation). So it first tries the sequence
    that beat this defence with the same marks, and then those that have won lately.
    """
    cdef uint64_t digest = scramble(s.attacker_sum + defence)
    cdef KeptThreats* kept = &s.surveyor.kept[digest % KEPT_SEQUENCES]
    cdef Threats found = kept.threats
    cdef int index
    digest += s.surveyor.searches
    if kept.check != digest or not sequence_wins(w, s, &found, zone):
        for index in range(s.recent_count):
            if sequence_wins(w, s, &s.recent[index], zone):
                move_to_front(s, index, s.recent[index])
                return True
        if not search_sequence(w, s, nodes, &found, zone):
            return False
        kept.check, kept.threats = digest, found
    for index in range(s.recent_count):
        if are_same_threats(&found, &s.recent[index]):
            break
    else:
        s.recent_count = min(s.recent_count + 1, RECENT_SEQUENCES)
        index = s.recent_count - 1
    move_to_front(s, index, found)
    return True


cdef bint winning_threats(Worker* w, const Wide* g, Threats* found) noexcept nogil:
    """For a certificate: a sequence by which the side to move wins. It must have no threat."""
    cdef Survey* s = survey_of(w, g, True)
    if not find_sequence(w, s, NO_CELL, WRITING_NODES, NULL):
        return False
    found[0] = s.recent[0]
    return True
