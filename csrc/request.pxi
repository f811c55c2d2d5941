# What a face asks of the engine, and what it gets back.

cdef enum Status:
    OK
    BAD_POSITION
    BAD_MOVE
    BAD_RESOURCES  # too little memory, or too few or too many threads
    BAD_DATA       # a book or network is missing, or has the wrong size
    NO_MEMORY
    BUSY           # the engine is already searching
    OVER_BUDGET    # a limit came before the end of work that is no use unfinished
    FALSE_CLAIM    # there is no such strategy

cdef enum Algorithm:
    AUTO, MINIMAX, ALPHABETA

cdef struct Line:
    int length
    PackedCell cells[MAX_CELLS]

cdef struct Verdict:
    Value value     # WON, DRAWN or LOST if that is proven, or else UNKNOWN
    Plies distance  # to the end, or NO_PLIES
    Plies least     # a win or loss takes from `least` to `most` plies; otherwise NO_PLIES
    Plies most
    double score    # the expected result

cdef struct MoveAnswer:
    Cell cell
    Verdict verdict  # for the player who makes the move
    Line line        # the move comes first
    Plies depth      # counts the move; 0 if it was not searched

cdef struct Answer:
    Verdict verdict
    Plies no_win_within   # these two are proven where the value is not; otherwise NO_PLIES
    Plies no_loss_within
    Line line             # the best move comes first
    Plies depth
    int64_t nodes
    int move_count
    MoveAnswer* moves     # with all_moves; best first. The caller gives room for one in each cell

cdef enum Judgement:
    NO_JUDGEMENT, DOUBTFUL, BLUNDER

# One move of a reviewed game. The verdicts are for the player who made it.
cdef struct MoveReview:
    Cell best_cell
    Verdict before
    Verdict after
    Judgement judgement
    Line refutation  # the proven play after a blunder; otherwise empty

# A game's book or networks, as open_data has checked them.
cdef struct Data:
    const void* start
    size_t size
    void* block  # what to free

# Called on the searching thread every few milliseconds; true ends the search as a limit would.
# `news` is NULL unless the request wants news and there is some.
ctypedef bint (*Watcher)(void* context, const Answer* news) noexcept nogil

cdef struct Request:
    double seconds
    int64_t nodes
    Plies depth
    Algorithm algorithm
    bint distance
    bint all_moves
    bint book
    bint playing     # a good move matters more than a proof
    const Data* data
    Watcher watcher  # or NULL
    void* context    # for the watcher
    bint wants_news


cdef Request limited_request(double seconds, int64_t nodes, Plies depth) noexcept nogil:
    """A negative number of nodes or depth is no limit."""
    cdef Request request
    memset(&request, 0, sizeof(Request))
    request.seconds = seconds
    request.nodes = INT64_MAX if nodes < 0 else nodes
    request.depth = depth if 0 <= depth < MAX_PLIES else MAX_PLIES
    return request
