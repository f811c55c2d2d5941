# Rows of the table for RxCkK under each rule, built when they are first asked for. A row's number
# spells its size and rule, so two boards never share one.

cdef enum:
    SHORT_SIDE = 16
    # Four bits each for rows, columns and length, less 1; then one for misere. The boards that this
    # cannot spell follow, with the same digits in base LONGEST_SIDE.
    SHORT_CODES = 1 << 13
    FLAT_CODES = SHORT_CODES + 3 * LONGEST_SIDE * LONGEST_SIDE * LONGEST_SIDE
    SMALL_FIELD = 16  # cells; alpha-beta solves these at once, distance and all

cdef enum:
    USUAL_RULE, MISERE_RULE, EXACT_RULE, NO_RULE

cdef struct FlatName:
    int rows
    int columns
    int length
    int rule

cdef union FlatLines:
    Field field
    Expanse expanse

cdef struct FlatRow:
    Rules rules
    FlatLines lines

cdef uint64_t FLAT_ROWS[FLAT_CODES]  # atomic: the address of each, or 0


cdef const char* rule_suffix(int rule) noexcept nogil:
    if rule == USUAL_RULE:
        return ""
    return <const char*>"-misere" if rule == MISERE_RULE else <const char*>"-exact"


cdef int rule_named(const char* suffix, size_t length) noexcept nogil:
    cdef int rule
    for rule in range(NO_RULE):
        if length == strlen(rule_suffix(rule)) and not memcmp(suffix, rule_suffix(rule), length):
            return rule
    return NO_RULE


cdef const char* read_size(const char* text, char after, int* size) noexcept nogil:
    """Returns what follows the number and then `after`, unless that is 0; or NULL."""
    cdef int digits = 0
    size[0] = 0
    while text and c"0" <= text[digits] <= c"9":
        size[0], digits = min(10 * size[0] + text[digits] - c"0", 9999), digits + 1
    if not digits or (after != 0 and text[digits] != after):
        return NULL
    return text + digits + (after != 0)


cdef bint read_flat_name(const char* text, size_t length, FlatName* name) noexcept nogil:
    """Whether it has the form of one, within the limits or not."""
    cdef const char* rest = read_size(text, c"x", &name.rows)
    rest = read_size(read_size(rest, c"k", &name.columns), 0, &name.length)
    if length >= strlen("gomoku") and not memcmp(text, b"gomoku", strlen("gomoku")):
        name[0], rest = FlatName(15, 15, 5, USUAL_RULE), text + strlen("gomoku")
    if not rest:
        return False
    name.rule = rule_named(rest, length - (rest - text))
    return name.rule != NO_RULE


cdef const char* broken_limit(FlatName name) noexcept nogil:
    if not (1 <= name.rows <= LONGEST_SIDE and 1 <= name.columns <= LONGEST_SIDE):
        return "a board has 1 to 20 rows, and 1 to 20 columns"
    if not SHORTEST_LINE <= name.length <= max(name.rows, name.columns):
        return "K must be from 3 to the board's longer side"
    return NULL


cdef int flat_code(FlatName name) noexcept nogil:
    cdef bint is_short = max(name.rows, name.columns) <= SHORT_SIDE and name.rule != EXACT_RULE
    cdef int base = SHORT_SIDE if is_short else LONGEST_SIDE
    cdef int code = (name.rule * base + name.length - 1) * base + name.columns - 1
    return code * base + name.rows - 1 + (0 if is_short else SHORT_CODES)


cdef FlatName name_of_code(int code) noexcept nogil:
    cdef int base = SHORT_SIDE
    if code >= SHORT_CODES:
        code, base = code - SHORT_CODES, LONGEST_SIDE
    return FlatName(
        1 + code % base, 1 + code // base % base, 1 + code // (base * base) % base,
        code // (base * base * base),
    )


cdef inline bint is_wide(FlatName name) noexcept nogil:
    """Only the wide family knows of lines that are too long, so it has the small boards too."""
    return name.rows * name.columns > SET_CELLS or name.rule == EXACT_RULE


cdef Traits flat_traits(FlatName name) noexcept nogil:
    cdef int cells = name.rows * name.columns
    cdef Traits facts = THREATS_FORCE, effort = TINY if cells <= 9 else 0
    if cells > SMALL_FIELD:
        effort = LARGE | STORES_MUCH
    if name.rule == MISERE_RULE:
        return LINE_LOSES | ONLY_LINES_LOSE | SYMMETRIC | (effort or STORES_MUCH)
    if name.rule == EXACT_RULE:
        facts = EXACT_LINES | SEQUENCES_FORCE
    elif is_wide(name):
        facts |= SEQUENCES_FORCE
    if cells > SMALL_FIELD:
        effort |= PAIRS_WELL | (LINE_NETWORK if is_wide(name) else 0)
    return facts | SYMMETRIC | effort


cdef FlatRow* build_flat_row(FlatName name) noexcept nogil:
    cdef FlatRow* row = <FlatRow*>calloc(1, sizeof(FlatRow))
    if not row:
        return NULL
    cdef Rules* rules = &row.rules
    snprintf(
        rules.name, sizeof(rules.name), "%dx%dk%d%s", <uint8_t>name.rows, <uint8_t>name.columns,
        <uint8_t>name.length, rule_suffix(name.rule),
    )
    rules.number, rules.traits = MAX_GAMES + flat_code(name), flat_traits(name)
    if strcmp(rules.name, "15x15k5") == 0:
        rules.traits, rules.data_name = rules.traits | BOOK, "gomoku.book"
    elif game_has(rules, LINE_NETWORK):
        rules.data_name = "wide.network"
    rules.shape, rules.cells = Shape(1, name.rows, name.columns), name.rows * name.columns
    if not WEIGHT_BY_LACKING[0]:
        build_blocking_tables()
    if is_wide(name):
        build_expanse(
            &row.lines.expanse, name.rows, name.columns, name.length, name.rule == EXACT_RULE
        )
        rules.family, rules.expanse = wide_family, &row.lines.expanse
    else:
        build_field(&row.lines.field, name.rows, name.columns, name.length)
        rules.family, rules.field = inrow_family, &row.lines.field
    rules.family(rules)
    return row


cdef const Rules* flat_rules(int code) noexcept nogil:
    """NULL if there is no such board, or no memory. A row is never freed."""
    cdef FlatName name = name_of_code(code)
    if not 0 <= code < FLAT_CODES or broken_limit(name) or flat_code(name) != code:
        return NULL
    if not load_acquire(&FLAT_ROWS[code]):
        lock(&table_lock)
        if not load_relaxed(&FLAT_ROWS[code]):
            store_release(&FLAT_ROWS[code], <size_t>build_flat_row(name))
        unlock(&table_lock)
    return <const Rules*><size_t>load_relaxed(&FLAT_ROWS[code])
