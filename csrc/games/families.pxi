# A game's row, with its family's specialised functions behind pointers, so that the code which
# drives the searches is compiled once. Nothing inside a search calls through them.

cdef union Board:
    Classic classic
    Cube cube
    Floors floors
    Qubic qubic
    InRow inrow
    Ultimate ultimate

cdef struct Shape:
    int grids  # floors, or the boards of a nested game
    int rows
    int columns

cdef struct Rules

# Builds the tables of a family, and fills in the rest of a row.
ctypedef void (*Family)(Rules*) noexcept nogil

cdef struct Rules:
    int number
    char name[24]
    Family family
    Shape shape
    int cells
    Traits traits
    const char* data_name  # of its book or networks, or NULL
    Board blank            # zeroes, but for what a family needs before it can load a position
    uint64_t ready         # atomic: the family has filled in what follows
    const Grid* grid
    int symmetries
    void (*load)(Board*, Traits, const uint8_t*, int, int, int) noexcept nogil
    void (*play)(Board*, int) noexcept nogil
    int (*standing)(const Board*) noexcept nogil
    bint (*last_move_made_a_line)(const Board*) noexcept nogil
    int (*cells_of_made_lines)(const Board*, uint8_t*) noexcept nogil
    int (*board_to_play)(const Board*) noexcept nogil
    int (*legal_moves)(const Board*, uint8_t*) noexcept nogil
    int (*safe_moves)(const Board*, uint8_t*) noexcept nogil
    int (*ordered_moves)(const Board*, uint8_t*) noexcept nogil
    int (*winning_move)(const Board*) noexcept nogil
    bint (*wins_at)(const Board*, bint, int) noexcept nogil
    bint (*is_decided)(const Board*, bint, bint) noexcept nogil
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


cdef inline void bind(void* slot, void* function) noexcept nogil:
    memcpy(slot, &function, sizeof(function))


cdef void specialise(Rules* rules, const Game* g) noexcept nogil:
    rules.grid = grid_of(g)
    rules.symmetries = symmetry_count(g) if declares(rules.traits, SYMMETRIC) else 1
    bind(&rules.load, <void*>load[Game])
    bind(&rules.play, <void*>play[Game])
    bind(&rules.standing, <void*>standing[Game])
    bind(&rules.last_move_made_a_line, <void*>last_move_made_a_line[Game])
    bind(&rules.cells_of_made_lines, <void*>cells_of_made_lines[Game])
    bind(&rules.board_to_play, <void*>board_to_play[Game])
    bind(&rules.legal_moves, <void*>legal_moves[Game])
    bind(&rules.safe_moves, <void*>safe_moves[Game])
    bind(&rules.ordered_moves, <void*>ordered_moves[Game])
    bind(&rules.winning_move, <void*>winning_move[Game])
    bind(&rules.wins_at, <void*>wins_at[Game])
    bind(&rules.is_decided, <void*>is_decided[Game])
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


cdef void classic_family(Rules* rules) noexcept nogil:
    specialise(rules, <Classic*>NULL)


cdef void cube_family(Rules* rules) noexcept nogil:
    if not CUBE_GRID.line_count:
        build_grid(&CUBE_GRID, 3, 3)
    specialise(rules, <Cube*>NULL)


cdef void floors_family(Rules* rules) noexcept nogil:
    if not FLOORS_GRID.line_count:
        build_floors_tables()
    specialise(rules, <Floors*>NULL)


cdef void qubic_family(Rules* rules) noexcept nogil:
    if not QUBIC_GRID.line_count:
        build_qubic_tables()
        build_odds_table()
    specialise(rules, <Qubic*>NULL)


cdef void inrow_family(Rules* rules) noexcept nogil:
    if not WEIGHT_BY_LACKING[0]:
        build_blocking_tables()
        build_odds_table()
    specialise(rules, &rules.blank.inrow)


cdef void ultimate_family(Rules* rules) noexcept nogil:
    if not PATTERNS[0].playable:
        build_pattern_tables()
        build_input_tables()
        build_guard_tables()
        build_proof_tables()
    if game_has(rules, BOARDS_COUNT):
        build_count_tables()
    if game_has(rules, WON_BOARDS_OPEN) and not PATTERNS[PATTERN_COUNT].playable:
        build_owned_patterns()
        build_chance_tables()
    specialise(rules, <Ultimate*>NULL)


cdef inline bint game_has(const Rules* rules, Traits wanted) noexcept nogil:
    return declares(rules.traits, wanted)


cdef inline bint plays_blocking(const Rules* rules, const Board* board) noexcept nogil:
    return rules.family == inrow_family and has(&board.inrow, THREATS_FORCE | PAIRS_WELL)


cdef inline Board after_move(const Rules* rules, const Board* board, int cell) noexcept nogil:
    cdef Board after = board[0]
    rules.play(&after, cell)
    return after
