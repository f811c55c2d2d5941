# Each game's specialised functions behind pointers, so that the code which drives the searches is
# compiled once. Nothing inside a search calls through them.

cdef union Board:
    Classic classic
    Cube cube
    Floors floors
    Qubic qubic
    Ultimate ultimate

cdef struct Rules:
    int game
    int cells
    int symmetries
    void (*load)(Board*, const uint8_t*, int, int) noexcept nogil
    void (*play)(Board*, int) noexcept nogil
    int (*standing)(const Board*) noexcept nogil
    bint (*last_move_made_a_line)(const Board*) noexcept nogil
    int (*legal_moves)(const Board*, uint8_t*) noexcept nogil
    int (*safe_moves)(const Board*, uint8_t*) noexcept nogil
    int (*ordered_moves)(const Board*, uint8_t*) noexcept nogil
    int (*winning_move)(const Board*) noexcept nogil
    bint (*wins_at)(const Board*, bint, int) noexcept nogil
    bint (*can_still_win)(const Board*, bint) noexcept nogil
    int (*doomed_score)(const Board*) noexcept nogil
    int (*plies_left)(const Board*) noexcept nogil
    int (*cell_image)(const Board*, int, int) noexcept nogil
    Bounds (*static_bounds)(const Board*) noexcept nogil
    uint64_t (*count_sequences)(Worker*, const Board*, int) noexcept nogil
    int (*textbook)(Worker*, const Board*, int, bint, int, int, Line*, bint*) noexcept nogil
    int (*bound_root)(Worker*, const Board*, int, int*) noexcept nogil
    Numbers (*prove_root)(Worker*, const Board*, bint, int*) noexcept nogil
    Estimate (*estimate_root)(Worker*, const Board*, int, int) noexcept nogil
    int (*remembered_cell)(const Worker*, const Board*) noexcept nogil

cdef Rules RULES[GAME_COUNT]


cdef inline void bind(void* slot, void* function) noexcept nogil:
    memcpy(slot, &function, sizeof(function))


cdef void specialise(Rules* rules, const Game* g) noexcept nogil:
    rules.cells, rules.symmetries = cell_count(g), symmetry_count(g)
    bind(&rules.load, <void*>load[Game])
    bind(&rules.play, <void*>play[Game])
    bind(&rules.standing, <void*>standing[Game])
    bind(&rules.last_move_made_a_line, <void*>last_move_made_a_line[Game])
    bind(&rules.legal_moves, <void*>legal_moves[Game])
    bind(&rules.safe_moves, <void*>safe_moves[Game])
    bind(&rules.ordered_moves, <void*>ordered_moves[Game])
    bind(&rules.winning_move, <void*>winning_move[Game])
    bind(&rules.wins_at, <void*>wins_at[Game])
    bind(&rules.can_still_win, <void*>can_still_win[Game])
    bind(&rules.doomed_score, <void*>doomed_score[Game])
    bind(&rules.plies_left, <void*>plies_left[Game])
    bind(&rules.cell_image, <void*>cell_image[Game])
    bind(&rules.static_bounds, <void*>static_bounds[Game])
    bind(&rules.count_sequences, <void*>count_sequences[Game])
    bind(&rules.textbook, <void*>textbook[Game])
    bind(&rules.bound_root, <void*>bound_root[Game])
    bind(&rules.prove_root, <void*>prove_root[Game])
    bind(&rules.estimate_root, <void*>estimate_root[Game])
    bind(&rules.remembered_cell, <void*>remembered_cell[Game])


cdef const Rules* rules_of(int game) except NULL:
    """A game's tables are built when it is first used, under the GIL, to keep start-up short."""
    cdef Board board
    if game < 0 or game >= GAME_COUNT:
        raise ValueError(f"there is no game {game}")
    cdef Rules* rules = &RULES[game]
    if rules.cells:
        return rules
    if game == CLASSIC:
        specialise(rules, &board.classic)
    elif game == CUBE:
        build_grid(&CUBE_GRID, 3, 3)
        specialise(rules, &board.cube)
    elif game == FLOORS:
        build_floors_tables()
        specialise(rules, &board.floors)
    elif game == QUBIC:
        build_qubic_tables()
        specialise(rules, &board.qubic)
    elif game == ULTIMATE:
        build_pattern_tables()
        build_input_tables()
        build_guard_tables()
        build_proof_tables()
        specialise(rules, &board.ultimate)
    else:
        rules[0] = rules_of(ULTIMATE)[0]
    rules.game = game
    return rules


cdef inline Board after_move(const Rules* rules, const Board* board, int cell) noexcept nogil:
    cdef Board after = board[0]
    rules.play(&after, cell)
    return after


cdef inline bint is_listed(const uint8_t* cells, int count, int cell) noexcept nogil:
    cdef int index
    for index in range(count):
        if cells[index] == cell:
            return True
    return False
