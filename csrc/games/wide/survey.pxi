# A survey is a view of every ray of a position. It is too large to copy from node to node, so each
# worker keeps one for either side as the attacker, and moves it to a position mark by mark.

cdef enum:
    MOST_THREATS = 24    # in a sequence
    RECENT_SEQUENCES = 3
    KEPT_SEQUENCES = 1 << 13

# The attacker's moves in a sequence: see threats.pxi.
cdef struct Threats:
    int length
    PackedCell cells[MOST_THREATS]

cdef struct KeptThreats:
    uint64_t check
    Threats threats

cdef struct Survey:
    RayView rays[MAX_RAYS]
    RunSet having[2][2]  # the rays with each kind of cell: by word and side, a lane for each kind
    WideSet marks[2]
    uint64_t attacker_sum  # of its marks' hashes, in the position that was last surveyed
    const Expanse* expanse
    Surveyor* surveyor
    int recent_count
    Threats recent[RECENT_SEQUENCES]    # those that won last come first

cdef struct Surveyor:
    Activations activations
    RayView views[1 << MEMO_BITS]  # by slot_of_ray
    Survey surveys[2]              # with X as the attacker, and with O
    KeptThreats kept[KEPT_SEQUENCES]  # by the attacker's marks and the defender's last move
    uint64_t searches                 # a part of their checks

# The rays through a cell, as they were before a mark.
cdef struct Undo:
    RayView rays[4]


cdef inline void set_ray(Survey* s, unsigned int ray, const RayView* view) noexcept nogil:
    cdef unsigned int changed = s.rays[ray].kinds ^ view.kinds
    cdef RunSet* having = s.having[ray // WORD_BITS]
    s.rays[ray] = view[0]
    having[ATTACKER] ^= bits_in_lanes(changed) << (ray % WORD_BITS)
    having[DEFENDER] ^= bits_in_lanes(changed >> CELL_KINDS) << (ray % WORD_BITS)


cdef inline void view_ray(Survey* s, unsigned int ray, uint64_t key) noexcept nogil:
    cdef RayView* view = &s.surveyor.views[slot_of_ray(key)]
    if not usually(view.key == key):
        work_out_ray(view, key)
    set_ray(s, ray, view)


cdef void toggle(Survey* s, int side, unsigned int cell, Undo* undo) noexcept nogil:
    """Make a mark, or remove one."""
    cdef const Expanse* e = s.expanse
    cdef int direction, ray
    ensure(not includes(&s.marks[side ^ 1], cell))
    s.marks[side].words[cell // WORD_BITS] ^= bit(cell % WORD_BITS)
    for direction in range(4):
        ray = e.ray_of[cell][direction]
        undo.rays[direction] = s.rays[ray]
        view_ray(s, ray, s.rays[ray].key ^ bit(LONGEST_SIDE * side + e.place_of[cell][direction]))


cdef void take_back(Survey* s, int side, unsigned int cell, const Undo* undo) noexcept nogil:
    cdef int direction
    drop_cell(&s.marks[side], cell)
    for direction in range(4):
        set_ray(s, s.expanse.ray_of[cell][direction], &undo.rays[direction])


cdef void toggle_where(Survey* s, int side, WideSet cells, WideSet unless) noexcept nogil:
    cdef uint64_t bits
    cdef Undo unused
    cdef int word
    for word in range(WIDE_WORDS):
        bits = cells.words[word] & ~unless.words[word]
        while bits:
            toggle(s, side, WORD_BITS * word + lowest_bit(bits), &unused)
            bits &= bits - 1


cdef Survey* survey_of(Worker* w, const Wide* g, bint mover_attacks) noexcept nogil:
    cdef Survey* s = &w.surveyor.surveys[g.turn ^ (not mover_attacks)]
    cdef int side, ray
    if s.expanse != g.expanse:
        memset(s, 0, sizeof(Survey))
        s.expanse, s.surveyor = g.expanse, w.surveyor
        for ray in range(g.expanse.ray_count):
            view_ray(s, ray, empty_ray_key(g.expanse, ray))
    for side in range(2):
        toggle_where(s, side, s.marks[side], side_in(g, side != mover_attacks).marks)
    for side in range(2):
        toggle_where(s, side, side_in(g, side != mover_attacks).marks, s.marks[side])
    s.attacker_sum = side_in(g, mover_attacks).sum.first
    return s


cdef void forget_sequences(Surveyor* surveyor) noexcept nogil:
    """They are all of a survey that can change the course of a search."""
    surveyor.surveys[0].recent_count = surveyor.surveys[1].recent_count = 0
    surveyor.searches += 1


cdef inline uint128 rays_with(const Survey* s, int side, int kind) noexcept nogil:
    return <uint128>along(s.having[1][side], kind) << WORD_BITS | along(s.having[0][side], kind)


cdef void add_cells_of(const Survey* s, int side, int kind, WideSet* cells) noexcept nogil:
    cdef uint128 rays = rays_with(s, side, kind)
    cdef uint32_t places
    cdef int ray
    while rays:
        ray, rays = lowest_bit128(rays), rays & (rays - 1)
        places = s.rays[ray].cells[side][kind]
        while places:
            add_cell(cells, cell_on(&s.expanse.rays[ray], lowest_bit(places)))
            places &= places - 1


cdef inline WideSet cells_of_kind(const Survey* s, int side, int kind) noexcept nogil:
    cdef WideSet cells
    memset(&cells, 0, sizeof(cells))
    add_cells_of(s, side, kind, &cells)
    return cells


cdef inline int count_threats(const Survey* s, int side, PackedCell* cell) noexcept nogil:
    """None, one, or 2 for any more. If there is one, it is `cell`."""
    cdef uint128 rays = rays_with(s, side, WINNING_CELLS)
    cdef uint32_t places
    cdef int ray, count = 0
    cdef Cell here
    while rays:
        ray, rays = lowest_bit128(rays), rays & (rays - 1)
        places = s.rays[ray].cells[side][WINNING_CELLS]
        here = cell_on(&s.expanse.rays[ray], lowest_bit(places))
        if places & (places - 1) or (count != 0 and here != cell[0]):
            return 2
        count, cell[0] = 1, here
    return count
