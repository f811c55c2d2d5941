# Rows of the table for RxCkK and RxCkK-misere, built when they are first asked for. A row's number
# spells its size, so two boards never share one.

cdef enum:
    FLAT_CODES = 1 << 13  # four bits each for rows, columns and length, less 1; then one for misere
    SMALL_FIELD = 16      # cells; alpha-beta solves these at once, distance and all

cdef struct FlatName:
    int rows
    int columns
    int length
    bint misere

cdef struct FlatRow:
    Rules rules
    Field field

cdef uint64_t FLAT_ROWS[FLAT_CODES]  # atomic: the address of each, or 0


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
    if not rest:
        return False
    length -= rest - text
    name.misere = length == strlen("-misere") and not memcmp(rest, b"-misere", length)
    return name.misere or length == 0


cdef const char* broken_limit(FlatName name) noexcept nogil:
    if not (1 <= name.rows <= LONGEST_SIDE and 1 <= name.columns <= LONGEST_SIDE):
        return "a board has 1 to 16 rows, and 1 to 16 columns"
    if name.rows * name.columns > SET_CELLS:
        return "a board has 64 cells at most"
    if not SHORTEST_LINE <= name.length <= max(name.rows, name.columns):
        return "K must be from 3 to the board's longer side"
    return NULL


cdef int flat_code(FlatName name) noexcept nogil:
    return (
        (name.rows - 1) | ((name.columns - 1) << 4) | ((name.length - 1) << 8) | (name.misere << 12)
    )


cdef Traits flat_traits(FlatName name) noexcept nogil:
    cdef int cells = name.rows * name.columns
    cdef Traits effort = TINY if cells <= 9 else 0
    if cells > SMALL_FIELD:
        effort = LARGE | STORES_MUCH
    if name.misere:
        return LINE_LOSES | ONLY_LINES_LOSE | SYMMETRIC | (effort or STORES_MUCH)
    return THREATS_FORCE | SYMMETRIC | effort | (PAIRS_WELL if cells > SMALL_FIELD else 0)


cdef FlatRow* build_flat_row(FlatName name) noexcept nogil:
    cdef FlatRow* row = <FlatRow*>calloc(1, sizeof(FlatRow))
    if not row:
        return NULL
    cdef Rules* rules = &row.rules
    snprintf(
        rules.name, sizeof(rules.name), "%dx%dk%d%s", <uint8_t>name.rows, <uint8_t>name.columns,
        <uint8_t>name.length, "-misere" if name.misere else "",
    )
    rules.number, rules.family = MAX_GAMES + flat_code(name), inrow_family
    rules.shape, rules.cells = Shape(1, name.rows, name.columns), name.rows * name.columns
    build_field(&row.field, name.rows, name.columns, name.length)
    rules.traits, rules.field = flat_traits(name), &row.field
    inrow_family(rules)
    return row


cdef const Rules* flat_rules(int code) noexcept nogil:
    """NULL if there is no such board, or no memory. A row is never freed."""
    cdef FlatName name = FlatName(
        1 + (code & 15), 1 + (code >> 4 & 15), 1 + (code >> 8 & 15), code >> 12
    )
    if not 0 <= code < FLAT_CODES or broken_limit(name):
        return NULL
    if not load_acquire(&FLAT_ROWS[code]):
        lock(&table_lock)
        if not load_relaxed(&FLAT_ROWS[code]):
            store_release(&FLAT_ROWS[code], <size_t>build_flat_row(name))
        unlock(&table_lock)
    return <const Rules*><size_t>load_relaxed(&FLAT_ROWS[code])
