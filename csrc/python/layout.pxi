# The rows of a Boards. A row is a Head and then its family's struct, so it is a whole position, and
# NumPy can copy, pick and join rows as plain bytes. They mean nothing in another process.

cdef extern from "python/layout.h" nogil:
    uint64_t fetch_add(uint64_t* address, uint64_t amount)
    uint64_t nth_bit(uint64_t bits, int skipped)
    uint64_t bits_as_bytes(uint8_t bits)
    void put_bits(int8_t* out, uint64_t bits, int count)

cdef struct Head:
    uint64_t open        # a bit for each of the cells 0-63 that is legal but for `board`
    uint32_t open_high   # and for those from 64. A finished game has none
    int8_t to_move       # 1 for X, -1 for O
    int8_t outcome       # the winner likewise, 0 for a draw, or UNKNOWN while the game goes on
    int8_t board         # to play in, or FREE_MOVE
    int8_t padding

cdef struct AnyRow:  # room for a row of any family
    Head head
    Board board

cdef enum:
    SPILL = WORD_BITS  # cells are written a word at a time, so their array needs so much more room
    CACHED_ROWS = 128  # copied at a time, and played on while still in the nearest cache

cdef uint64_t DIGITS_AS_CELLS[243]  # five cells of a pattern
cdef uint128 CELL_BITS[NARROW_CELLS]  # quicker than a shift of 128 bits
cdef uint128 ALLOWED_BY[10]  # the cells of the board to play in, by board + 1


cdef void build_layout_tables() noexcept nogil:
    cdef int index
    cdef uint8_t[3] cell_of_digit = [0, 1, 0xFF]
    for index in range(1, 243):
        DIGITS_AS_CELLS[index] = DIGITS_AS_CELLS[index // 3] << 8 | cell_of_digit[index % 3]
    for index in range(NARROW_CELLS):
        CELL_BITS[index] = <uint128>1 << index
    ALLOWED_BY[FREE_MOVE + 1] = ~<uint128>0
    for index in range(9):
        ALLOWED_BY[index + 1] = <uint128>SQUARE << 9 * index


cdef inline void put_word(int8_t* out, uint64_t word) noexcept nogil:
    memcpy(out, &word, sizeof(word))


cdef inline uint128 open_in(const Head* head) noexcept nogil:
    return <uint128>head.open_high << WORD_BITS | head.open


cdef inline uint128 legal_in(const Head* head) noexcept nogil:
    return open_in(head) & ALLOWED_BY[head.board + 1]


cdef inline uint64_t next_random(uint64_t* state) noexcept nogil:
    """splitmix64."""
    state[0] += 0x9E3779B97F4A7C15ULL
    return scramble(state[0])


cdef inline int random_cell(uint128 cells, uint64_t random) noexcept nogil:
    """NO_CELL if there is none. No branch depends on chance."""
    cdef uint64_t low = <uint64_t>cells, high = high_word(cells)
    cdef int below = popcount(low), skipped = multiply_high(random, below + popcount(high))
    cdef uint64_t is_high = -<uint64_t>(skipped >= below)
    cdef uint64_t chosen = nth_bit(low ^ ((low ^ high) & is_high), skipped - (below & is_high))
    cdef Cell cell = lowest_bit(chosen | bit(WORD_BITS - 1)) + (WORD_BITS & is_high)
    return cell | -<int>(chosen == 0)


include "cases/rows.pxi"


# These are compiled for each family. An argument called `family` only names it.

cdef inline void fill_head(Head* head, int to_move, uint128 cells, const Game* g) noexcept nogil:
    """`cells` are the open ones, unless the game is over."""
    cdef int result = standing(g)
    cdef int64_t over = -<int64_t>(result != ONGOING)  # a mask, since a branch would be a guess
    head.open, head.open_high = <uint64_t>cells & ~over, <uint32_t>high_word(cells) & ~over
    head.to_move, head.outcome = to_move, ((result * to_move) & over) | (UNKNOWN & ~over)
    head.board, head.padding = board_to_play(g) | over, 0


cdef inline uint128 usual_open_cells_of(const Flat* g) noexcept nogil:
    return empty_cells(g)


cdef inline bint usual_play_row(Head* head, Flat* g, uint64_t cell) noexcept nogil:
    if cell >= SET_CELLS or not (head.open >> cell) & 1:
        return False
    play(g, cell)
    fill_head(head, -head.to_move, empty_cells(g), g)
    return True


cdef inline void usual_write_marks(const Head* head, const Flat* g, int8_t* out) noexcept nogil:
    cdef CellSet x = marks_of(g, head.to_move > 0), o = x ^ g.me ^ g.you
    cdef int index
    for index in range((cell_count(g) + 7) // 8):
        put_word(out + 8 * index, bits_as_bytes(x) | (0xFF * bits_as_bytes(o)))
        x, o = x >> 8, o >> 8


cdef inline void usual_write_legal_cells(
    const Head* head, const Game* g, int8_t* out
) noexcept nogil:
    cdef uint128 legal = legal_in(head)
    put_bits(out, <uint64_t>legal, min(cell_count(g), WORD_BITS))
    if cell_count(g) > WORD_BITS:
        put_bits(out + WORD_BITS, high_word(legal), cell_count(g) - WORD_BITS)


cdef inline Cell usual_random_move(const Head* head, const Game* g, uint64_t random) noexcept nogil:
    return random_cell(legal_in(head), random)


cdef void write_head(Head* head, int to_move, const Game* g) noexcept nogil:
    fill_head(head, to_move, open_cells_of(g), g)


cdef int64_t play_rows(
    char* rows, int64_t count, const int64_t* moves, const Game* family
) noexcept nogil:
    """In place. Returns how many it played: all, or those before an illegal move."""
    cdef size_t size = sizeof(Head) + sizeof(family[0])
    cdef Head* head
    cdef int64_t row
    for row in range(count):
        head = <Head*>(rows + row * size)
        if moves[row] != NO_CELL and not play_row(head, <Game*>(head + 1), moves[row]):
            return row
    return count


cdef void write_cells(
    const char* rows, int64_t count, int8_t* out, const Game* family
) noexcept nogil:
    cdef size_t size = sizeof(Head) + sizeof(family[0])
    cdef const Game* g
    cdef int64_t row
    for row in range(count):
        g = <const Game*>(rows + row * size + sizeof(Head))
        write_marks(<const Head*>(rows + row * size), g, out)
        out += cell_count(g)


cdef void write_legal(
    const char* rows, int64_t count, int8_t* out, const Game* family
) noexcept nogil:
    cdef size_t size = sizeof(Head) + sizeof(family[0])
    cdef const Head* head
    cdef int64_t row
    for row in range(count):
        head = <const Head*>(rows + row * size)
        write_legal_cells(head, <const Game*>(head + 1), out)
        out += cell_count(<const Game*>(head + 1))


cdef bint draw_moves(
    const char* rows, int64_t count, uint64_t* dice, int64_t* moves, const Game* family
) noexcept nogil:
    """A random legal move for each row, or NO_CELL. False if all the games are over."""
    cdef size_t size = sizeof(Head) + sizeof(family[0])
    cdef const Head* head
    cdef uint64_t state = dice[0]
    cdef int64_t row, shared_bits = NO_CELL
    for row in range(count):
        head = <const Head*>(rows + row * size)
        moves[row] = random_move(head, <const Game*>(head + 1), next_random(&state))
        shared_bits &= moves[row]
    dice[0] = state
    return shared_bits != NO_CELL


cdef struct Layout:
    const Rules* rules
    size_t size  # of a row
    void (*write_head)(Head*, int, const Board*) noexcept nogil
    int64_t (*play_rows)(char*, int64_t, const int64_t*, void*) noexcept nogil
    void (*write_cells)(const char*, int64_t, int8_t*, void*) noexcept nogil
    void (*write_legal)(const char*, int64_t, int8_t*, void*) noexcept nogil
    bint (*draw_moves)(const char*, int64_t, uint64_t*, int64_t*, void*) noexcept nogil
    void (*trace_textbook)(Worker*, const Board*, int, bint, Trace*) noexcept nogil


cdef void lay_out(Layout* layout, const Game* family) noexcept nogil:
    layout.size = sizeof(Head) + sizeof(family[0])
    bind(&layout.write_head, <void*>write_head[Game])
    bind(&layout.play_rows, <void*>play_rows[Game])
    bind(&layout.write_cells, <void*>write_cells[Game])
    bind(&layout.write_legal, <void*>write_legal[Game])
    bind(&layout.draw_moves, <void*>draw_moves[Game])
    bind(&layout.trace_textbook, <void*>trace_textbook[Game])


cdef int find_layout(int game, Layout* layout) except -1:
    """A new family needs its case here, and no other change in this folder."""
    cdef const Rules* rules = require_rules(game)
    layout.rules = rules
    if rules.family == classic_family:
        lay_out(layout, <Classic*>NULL)
    elif rules.family == cube_family:
        lay_out(layout, <Cube*>NULL)
    elif rules.family == floors_family:
        lay_out(layout, <Floors*>NULL)
    elif rules.family == qubic_family:
        lay_out(layout, <Qubic*>NULL)
    elif rules.family == inrow_family:
        lay_out(layout, <InRow*>NULL)
    elif rules.family == wide_family:
        lay_out(layout, <Wide*>NULL)
    elif rules.family == ultimate_family:
        lay_out(layout, <Ultimate*>NULL)
    else:
        raise NotImplementedError(f"find_layout lacks the family of game {game}")
    if not DIGITS_AS_CELLS[1]:  # under the GIL, so only once
        build_layout_tables()
    return 0


# The rest serve every family, through Rules.

cdef void store_row(const Layout* layout, const Board* board, int side, char* row) noexcept nogil:
    layout.write_head(<Head*>row, 1 - 2 * side, board)
    memcpy(row + sizeof(Head), board, layout.size - sizeof(Head))


cdef void load_row(const Layout* layout, const char* row, Position* p) noexcept nogil:
    cdef int8_t[MAX_CELLS + SPILL] cells
    p.rules, p.side = layout.rules, (<const Head*>row).to_move < 0
    memcpy(&p.board, row + sizeof(Head), layout.size - sizeof(Head))
    layout.write_cells(row, 1, cells, NULL)
    read_marks(<const int8_t*>cells, layout.rules.cells, p.marks)


cdef Board image_of(const Position* p, const int64_t* images) noexcept nogil:
    """Under the symmetry that sends each cell to its place in `images`."""
    cdef const Rules* rules = p.rules
    cdef uint8_t[MAX_CELLS] marks
    cdef int cell, forced = rules.board_to_play(&p.board)
    for cell in range(rules.cells):
        marks[images[cell]] = p.marks[cell]
    cdef int board, owners = owners_in(rules, &p.board), turned = 0
    for board in range(board_count(rules)):
        turned |= (owners >> board & 0x201) << images[9 * board] // 9  # X's bit and O's
    if forced != FREE_MOVE:
        forced = images[9 * forced] // 9
    return board_of(rules, marks, p.side, forced, turned)


cdef bint goes_on_after(const Layout* layout, char* row, int64_t cell) noexcept nogil:
    """If it does, the move is made."""
    cdef AnyRow after
    memcpy(&after, row, layout.size)
    layout.play_rows(<char*>&after, 1, &cell, NULL)
    if after.head.outcome == UNKNOWN:
        memcpy(row, &after, layout.size)
    return after.head.outcome == UNKNOWN


cdef bint step_aside(const Layout* layout, char* row, Cell tried, uint64_t* dice) noexcept nogil:
    """Play one of the other moves at random, among those that do not end the game."""
    cdef PackedCell[MAX_CELLS] cells
    cdef int index, kept, count = layout.rules.legal_moves(<Board*>(row + sizeof(Head)), cells)
    while count > 1:
        kept = 0
        for index in range(count):
            cells[kept] = cells[index]
            kept += cells[index] != tried
        count, tried = kept, cells[multiply_high(next_random(dice), kept)]
        if goes_on_after(layout, row, tried):
            return True
    return False


cdef bint wander(const Layout* layout, char* row, int plies, uint64_t* dice) noexcept nogil:
    """Play random moves among those that do not end the game. False at a dead end."""
    cdef int64_t cell
    cdef int _ply
    for _ply in range(plies):
        if (<Head*>row).outcome != UNKNOWN:
            return False
        layout.draw_moves(row, 1, dice, &cell, NULL)
        if not goes_on_after(layout, row, cell) and not step_aside(layout, row, cell, dice):
            return False
    return True
