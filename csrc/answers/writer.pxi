# An answer leaves the kernel as a series of items, in the order of its JSON text. Each face has a
# function that takes them: WebAssembly's writes that text, and Python's builds the objects.

cdef enum ItemKind:
    NULL_ITEM
    FLAG_ITEM    # `number` is 0 or 1
    WHOLE_ITEM   # `number`
    REAL_ITEM    # `real`
    TEXT_ITEM    # `text`, in UTF-8
    MOVE_ITEM    # `number` is the cell
    LIST_START
    LIST_END
    OBJECT_START
    OBJECT_END

cdef struct Item:
    ItemKind kind
    int64_t number
    double real
    const char* text

# The key is NULL within a list, and for an end.
ctypedef void (*ItemTaker)(const Writer* out, const char* key, Item item) noexcept nogil

cdef struct Writer:
    ItemTaker take
    void* context
    const Rules* rules


cdef void add_item(
    const Writer* out, const char* key, ItemKind kind, int64_t number
) noexcept nogil:
    out.take(out, key, Item(kind, number, 0, NULL))


cdef void add_flag(const Writer* out, const char* key, bint flag) noexcept nogil:
    add_item(out, key, FLAG_ITEM, flag)


cdef void add_count(const Writer* out, const char* key, int64_t count) noexcept nogil:
    """A negative one is null."""
    add_item(out, key, NULL_ITEM if count < 0 else WHOLE_ITEM, count)


cdef void add_real(const Writer* out, const char* key, double real) noexcept nogil:
    out.take(out, key, Item(REAL_ITEM, 0, real, NULL))


cdef void add_text(const Writer* out, const char* key, const char* text) noexcept nogil:
    """NULL is null."""
    out.take(out, key, Item(TEXT_ITEM if text else NULL_ITEM, 0, 0, text))


cdef void add_move(const Writer* out, const char* key, int cell) noexcept nogil:
    """NO_CELL is null."""
    add_item(out, key, NULL_ITEM if cell == NO_CELL else MOVE_ITEM, cell)


cdef void add_move_and_cell(
    const Writer* out, const char* move_key, const char* cell_key, int cell
) noexcept nogil:
    """People read a move's name, and programs index their board with its cell."""
    add_move(out, move_key, cell)
    add_item(out, cell_key, NULL_ITEM if cell == NO_CELL else WHOLE_ITEM, cell)


cdef void start_list(const Writer* out, const char* key) noexcept nogil:
    add_item(out, key, LIST_START, 0)


cdef void end_list(const Writer* out) noexcept nogil:
    add_item(out, NULL, LIST_END, 0)


cdef void start_object(const Writer* out, const char* key) noexcept nogil:
    add_item(out, key, OBJECT_START, 0)


cdef void end_object(const Writer* out) noexcept nogil:
    add_item(out, NULL, OBJECT_END, 0)


cdef void add_cells(
    const Writer* out, const char* key, ItemKind kind, const PackedCell* cells, int count
) noexcept nogil:
    """A list of moves or of whole numbers, as `kind` says."""
    cdef int index
    start_list(out, key)
    for index in range(count):
        add_item(out, NULL, kind, cells[index])
    end_list(out)
