# Batches of positions, for Python. Every loop over rows runs without the GIL.

cdef enum:
    ARRAY_ALIGNMENT = CACHE_LINE  # JAX copies an array that is aligned to less
    MOST_DEAD_ENDS = 100_000
    ROWS_PER_SIGNAL = 256

cdef object numpy = None  # imported on first use, to keep start-up short


cdef object new_array(tuple shape, str dtype, Py_ssize_t size, char** start):
    """`size` is its bytes. There is room for SPILL beyond them."""
    global numpy
    if numpy is None:
        import numpy
    block = numpy.empty(size + ARRAY_ALIGNMENT + SPILL, "u1")
    cdef Bytes held = Bytes(block, 0, True)
    cdef char* address = <char*>held.view.buf
    cdef size_t offset = -<size_t>address % ARRAY_ALIGNMENT
    start[0] = address + offset
    return numpy.ndarray(shape, dtype, block, offset)


@cython.final
cdef class Batch:
    cdef Layout layout
    cdef readonly object rows
    cdef Bytes held
    cdef char* start
    cdef int64_t count

    def __cinit__(self, int game, rows=None):
        find_layout(game, &self.layout)
        if rows is not None:
            self.rows, self.held = rows, Bytes(rows, 0, False)
            self.start, self.count = <char*>self.held.view.buf, len(rows)
            if <size_t>self.held.view.len != self.count * self.layout.size:
                raise ValueError("these are not rows of this game")

    cdef Batch blank(self, int64_t count):
        """Another of the same game, whose rows are still to be written."""
        cdef Batch made = Batch(self.layout.rules.number)
        cdef Py_ssize_t size = self.layout.size
        made.rows, made.count = new_array((count, size), "i1", count * size, &made.start), count
        return made

    cdef inline char* row(self, int64_t index) noexcept nogil:
        return self.start + index * self.layout.size

    cdef inline int64_t copy_block(self, int64_t first, char* out) noexcept nogil:
        """Returns how many rows it copied."""
        cdef int64_t count = min(CACHED_ROWS, self.count - first)
        memcpy(out, self.row(first), count * self.layout.size)
        return count

    cdef object by_row(self, str dtype, int item_size, char** out):
        return new_array((self.count,), dtype, self.count * item_size, out)

    cdef object by_cell(self, str dtype, char** out):
        cdef int cells = self.layout.rules.cells
        return new_array((self.count, cells), dtype, self.count * cells, out)

    cdef object column(self, size_t offset):
        cdef char* out
        cdef const char* items = self.start + offset
        cdef int64_t index, count = self.count, size = self.layout.size
        array = self.by_row("i1", 1, &out)
        with nogil:
            for index in range(count):
                out[index] = items[index * size]
        return array

    @staticmethod
    def of_states(int game, list states not None):
        cdef Batch made = Batch(game).blank(len(states))
        cdef const Position* p
        for index in range(made.count):
            p = &(<State?>states[index]).position
            if p.rules != made.layout.rules:
                raise ValueError("a state is of another game")
            store_row(&made.layout, &p.board, p.side, made.row(index))
        return made

    @staticmethod
    def of_cells(int game, int64_t count, marks, sides, boards):
        cdef Batch made = Batch(game).blank(count)
        cdef Rows rows
        cdef Position p
        cdef int64_t index = 0
        _held = open_cells(&rows, made.layout.rules, count, marks, sides, boards)
        with nogil:
            while index < count and not position_in(&rows, index, &p):
                store_row(&made.layout, &p.board, p.side, made.row(index))
                index += 1
        return made if index == count else index

    def state(self, int64_t index):
        cdef Position p
        if not 0 <= index < self.count:
            raise IndexError(index)
        load_row(&self.layout, self.row(index), &p)
        return state_of(p)

    def to_move(self):
        return self.column(<size_t>&(<Head*>NULL).to_move)

    def outcome(self):
        return self.column(<size_t>&(<Head*>NULL).outcome)

    def board(self):
        return self.column(<size_t>&(<Head*>NULL).board)

    def cells(self):
        cdef char* out
        array = self.by_cell("i1", &out)
        with nogil:
            self.layout.write_cells(self.start, self.count, <int8_t*>out, NULL)
        return array

    def legal(self):
        cdef char* out
        array = self.by_cell("?", &out)
        with nogil:
            self.layout.write_legal(self.start, self.count, <int8_t*>out, NULL)
        return array

    def owners(self):
        cdef int8_t* out
        cdef int board, won, boards = board_count(self.layout.rules)
        cdef int64_t index
        array = new_array((self.count, boards), "i1", self.count * boards, <char**>&out)
        with nogil:
            for index in range(self.count):
                won = owners_in(self.layout.rules, <const Board*>(self.row(index) + sizeof(Head)))
                for board in range(boards):
                    out[index * boards + board] = ((won >> board) & 1) - ((won >> (9 + board)) & 1)
        return array

    def random_moves(self, uint64_t seed):
        cdef int64_t* out
        array = self.by_row("i8", 8, <char**>&out)
        with nogil:
            self.layout.draw_moves(self.start, self.count, &seed, out, NULL)
        return array

    def play(self, moves):
        cdef Bytes held = Bytes(moves, 8 * self.count, False)
        cdef const int64_t* cells = <const int64_t*>held.view.buf
        cdef Batch made = self.blank(self.count)
        cdef int64_t first = 0, count = 0, played = 0
        with nogil:
            while played == count and first < self.count:
                count = self.copy_block(first, made.row(first))
                played = self.layout.play_rows(made.row(first), count, cells + first, NULL)
                first += played
        return made if first == self.count else first

    def played_out(self, uint64_t seed):
        cdef Batch made = self.blank(self.count)
        cdef int64_t[CACHED_ROWS] moves
        cdef int64_t count, first = 0
        with nogil:
            while first < self.count:
                count = self.copy_block(first, made.row(first))
                while self.layout.draw_moves(made.row(first), count, &seed, moves, NULL):
                    self.layout.play_rows(made.row(first), count, moves, NULL)
                first += count
        return made

    def transformed(self, table, choices):
        cdef int cells = self.layout.rules.cells
        cdef Bytes images = Bytes(table, 8 * self.layout.rules.symmetries * cells, False)
        cdef Bytes numbers = Bytes(choices, 8 * self.count, False)
        cdef const int64_t* chosen = <const int64_t*>numbers.view.buf
        cdef Batch made = self.blank(self.count)
        cdef Position p
        cdef Board image
        cdef int64_t index
        with nogil:
            for index in range(self.count):
                load_row(&self.layout, self.row(index), &p)
                image = image_of(&p, <const int64_t*>images.view.buf + chosen[index] * cells)
                store_row(&self.layout, &image, p.side, made.row(index))
        return made

    def wandered(self, plies, uint64_t seed):
        cdef Bytes lengths = Bytes(plies, 8 * self.count, False)
        cdef Batch made = self.blank(self.count)
        cdef int64_t index = 0
        cdef int dead_ends = 0, _attempt
        while index < self.count and dead_ends < MOST_DEAD_ENDS:
            PyErr_CheckSignals()
            with nogil:
                for _attempt in range(min(ROWS_PER_SIGNAL, self.count - index)):
                    memcpy(made.row(index), self.row(index), self.layout.size)
                    if wander(
                        &self.layout, made.row(index), (<int64_t*>lengths.view.buf)[index], &seed
                    ):
                        index, dead_ends = index + 1, 0
                    else:
                        dead_ends += 1
        return made if index == self.count else index
