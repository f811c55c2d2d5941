# The table of games. A row's place is its number in table keys and in proofs, so new ones go last.
# Flat boards of other sizes are numbered after MAX_GAMES, in sizes.pxi.

cdef enum:
    MAX_GAMES = 16
    LINE_GAME = THREATS_FORCE | SYMMETRIC
    MISERE_GAME = LINE_LOSES | ONLY_LINES_LOSE | SYMMETRIC | LARGE | STORES_MUCH
    FLOORS_GAME = PARTIAL_LINES | LINES_WIN | ONLY_LINES_WIN | SYMMETRIC | BOOK
    ULTIMATE_GAME = (
        NESTED | PARTIAL_LINES | LINES_WIN | WON_BOARDS_CLOSE | SYMMETRIC
        | LARGE | NETWORK | STORES_MUCH
    )
    OPEN_GAME = (
        NESTED | PARTIAL_LINES | WON_BOARDS_OPEN | LINES_WIN | ONLY_LINES_WIN | SYMMETRIC
        | LARGE | STORES_MUCH
    )

cdef Rules GAME_ROWS[MAX_GAMES]
cdef uint64_t row_count = 0   # atomic
cdef uint64_t table_lock = 0  # held while anything that all engines share is built


cdef int fill_table() noexcept nogil:
    cdef Rules* row = GAME_ROWS
    row = add_row(row, "classic", classic_family, Shape(1, 3, 3), LINE_GAME | TINY | TABLED, NULL)
    row = add_row(row, "cube", cube_family, Shape(3, 3, 3), LINE_GAME, NULL)
    row = add_row(row, "floors", floors_family, Shape(3, 3, 3), FLOORS_GAME, "floors.book")
    row = add_row(
        row, "qubic", qubic_family, Shape(4, 4, 4), LINE_GAME | LARGE | BOOK | SELDOM_TRANSPOSES,
        "qubic.book",
    )
    row = add_row(
        row, "ultimate", ultimate_family, Shape(9, 3, 3), ULTIMATE_GAME | ONLY_LINES_WIN,
        "ultimate.network",
    )
    row = add_row(
        row, "ultimate-count", ultimate_family, Shape(9, 3, 3), ULTIMATE_GAME | BOARDS_COUNT,
        "ultimate.network",
    )
    row = add_row(
        row, "classic-misere", classic_family, Shape(1, 3, 3), LINE_LOSES | SYMMETRIC | TINY, NULL
    )
    row = add_row(row, "ultimate-open", ultimate_family, Shape(9, 3, 3), OPEN_GAME, NULL)
    row = add_row(row, "cube-misere", cube_family, Shape(3, 3, 3), MISERE_GAME, NULL)
    row = add_row(row, "qubic-misere", qubic_family, Shape(4, 4, 4), MISERE_GAME, NULL)
    return row - GAME_ROWS


cdef Rules* add_row(
    Rules* row, const char* name, Family family, Shape shape, Traits traits, const char* data_name
) noexcept nogil:
    """Returns the place of the next."""
    snprintf(row.name, sizeof(row.name), "%s", name)
    row.number, row.family, row.traits, row.data_name = row - GAME_ROWS, family, traits, data_name
    row.shape, row.cells = shape, shape.grids * shape.rows * shape.columns
    return row + 1


cdef int game_count() noexcept nogil:
    if not load_acquire(&row_count):
        lock(&table_lock)
        if not load_relaxed(&row_count):
            build_square_tables()
            store_release(&row_count, fill_table())
        unlock(&table_lock)
    return load_relaxed(&row_count)


cdef const Rules* rules_of(int number) noexcept nogil:
    """A game that is ready to play, or NULL. Building its tables only now keeps start-up short."""
    if not 0 <= number < game_count():
        return flat_rules(number - MAX_GAMES) if number > 0 else NULL
    cdef Rules* rules = &GAME_ROWS[number]
    if not load_acquire(&rules.ready):
        lock(&table_lock)
        if not load_relaxed(&rules.ready):
            rules.family(rules)
            store_release(&rules.ready, 1)
        unlock(&table_lock)
    return rules


cdef const Rules* rules_named(const char* name, size_t length) noexcept nogil:
    cdef FlatName flat
    cdef int number
    if read_flat_name(name, length, &flat):
        if broken_limit(flat):
            return NULL
        if flat.rows != 3 or flat.columns != 3:
            return rules_of(MAX_GAMES + flat_code(flat))
        name = "classic-misere" if flat.rule == MISERE_RULE else "classic"
        length = strlen(name)
    for number in range(game_count()):
        if strlen(GAME_ROWS[number].name) == length:
            if not memcmp(GAME_ROWS[number].name, name, length):
                return rules_of(number)
    return NULL
