# A game's row, with its family's specialised functions behind pointers, so that the code which
# drives the searches is compiled once. Nothing inside a search calls through them.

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
    const Field* field     # the lines of an RxCkK that a CellSet holds; NULL in other games
    const Expanse* expanse  # those of any other RxCkK
    uint64_t ready         # atomic: the family has filled in what follows
    const Grid* grid
    int symmetries
    void (*load)(Board*, Traits, const uint8_t*, int, int, int) noexcept nogil
    void (*play)(Board*, Cell) noexcept nogil
    Value (*standing)(const Board*) noexcept nogil
    bint (*is_legal)(const Board*, Cell) noexcept nogil
    bint (*last_move_made_a_line)(const Board*) noexcept nogil
    int (*cells_of_made_lines)(const Board*, PackedCell*) noexcept nogil
    int (*board_to_play)(const Board*) noexcept nogil
    int (*legal_moves)(const Board*, PackedCell*) noexcept nogil
    int (*safe_moves)(const Board*, PackedCell*) noexcept nogil
    int (*ordered_moves)(const Board*, PackedCell*) noexcept nogil
    Cell (*winning_move)(const Board*) noexcept nogil
    bint (*wins_at)(const Board*, bint, Cell) noexcept nogil
    bint (*is_decided)(const Board*, bint, bint) noexcept nogil
    Score (*doomed_score)(const Board*) noexcept nogil
    Plies (*plies_left)(const Board*) noexcept nogil
    Cell (*cell_image)(const Board*, int, Cell) noexcept nogil
    Bounds (*static_bounds)(const Board*) noexcept nogil
    uint64_t (*count_sequences)(Worker*, const Board*, Plies) noexcept nogil
    int (*textbook)(Worker*, const Board*, Plies, bint, int, int, Line*, bint*) noexcept nogil
    Score (*bound_root)(Worker*, const Board*, Score, Cell*) noexcept nogil
    Numbers (*prove_root)(Worker*, const Board*, bint, Cell*) noexcept nogil
    Estimate (*estimate_root)(Worker*, const Board*, Plies, Guess) noexcept nogil
    Cell (*remembered_cell)(const Worker*, const Board*) noexcept nogil
    # Only where the game has a BOOK: its key for the image under a symmetry.
    Masks (*book_key)(const Board*, int) noexcept nogil
    # Only in RxCkK: what the attacker's lines lack, and the cell that each bit of that stands for.
    # False if they are too many.
    bint (*open_hopes)(const Board*, bint, Hopes*, PackedCell*) noexcept nogil
    # Only on a wide board: see wide/finding.pxi.
    bint (*winning_threats)(Worker*, const Board*, Threats*) noexcept nogil
    # Only where the game is NESTED: nine bits for the boards that X has won, and nine for O's;
    int (*owners)(const Board*) noexcept nogil
    # and a hash that is equal where a certificate may take one position for the other.
    uint64_t (*nested_digest)(const Board*) noexcept nogil


cdef inline void bind(void* slot, void* function) noexcept nogil:
    memcpy(slot, &function, sizeof(function))


cdef void bind_rules(Rules* rules, const Game* g) noexcept nogil:
    rules.grid = grid_of(g)
    rules.symmetries = symmetry_count(g) if declares(rules.traits, SYMMETRIC) else 1
    bind(&rules.load, <void*>load[Game])
    bind(&rules.play, <void*>play[Game])
    bind(&rules.standing, <void*>standing[Game])
    bind(&rules.is_legal, <void*>is_legal[Game])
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


cdef void bind_searches(Rules* rules, const Game* g) noexcept nogil:
    bind(&rules.count_sequences, <void*>count_sequences[Game])
    bind(&rules.textbook, <void*>textbook[Game])
    bind(&rules.bound_root, <void*>bound_root[Game])
    bind(&rules.prove_root, <void*>prove_root[Game])
    bind(&rules.estimate_root, <void*>estimate_root[Game])
    bind(&rules.remembered_cell, <void*>remembered_cell[Game])


cdef void specialise(Rules* rules, const Narrow* g) noexcept nogil:
    bind_rules(rules, g)
    bind_searches(rules, g)


cdef void specialise_flat(Rules* rules, const Flat* g) noexcept nogil:
    specialise(rules, g)
    bind(&rules.book_key, <void*>image_masks[Flat])


cdef inline bint game_has(const Rules* rules, Traits wanted) noexcept nogil:
    return declares(rules.traits, wanted)


cdef inline bint plays_blocking(const Rules* rules) noexcept nogil:
    return game_has(rules, LINES_WIN | ONLY_LINES_WIN | PAIRS_WELL)


cdef inline int line_count(const Rules* rules) noexcept nogil:
    """In a nested game, those of one board."""
    return rules.expanse.line_count if rules.expanse else rules.grid.line_count


cdef Stretch line_at(const Rules* rules, int index) noexcept nogil:
    if rules.expanse:
        return rules.expanse.lines[index]
    cdef CellSet cells = rules.grid.lines[index]
    cdef Stretch line
    line.first, line.length = lowest_bit(cells), popcount(cells)
    line.step = lowest_bit(cells & (cells - 1)) - line.first
    line.flanks[0] = line.flanks[1] = NO_CELL
    return line


cdef inline Board after_move(const Rules* rules, const Board* board, Cell cell) noexcept nogil:
    cdef Board after = board[0]
    rules.play(&after, cell)
    return after
