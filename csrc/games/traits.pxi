# What a game can declare in its row of table.pxi. Every position carries its game's traits, and
# the searches and the driver ask for these, never for a game.

ctypedef uint32_t Traits

# Rules.
cdef enum:
    BOARDS_COUNT = 1 << 0   # more won boards win a game that runs out of moves
    NESTED = 1 << 1         # nine boards of nine cells, and a move names the board of the reply
    PARTIAL_LINES = 1 << 2  # a line within one floor or board is only a step to a win
    LINE_LOSES = 1 << 3     # misere: whoever makes a line loses
    WON_BOARDS_OPEN = 1 << 4  # a board belongs to its first line, and is played in until it is full
    EXACT_LINES = 1 << 5    # a line that is too long wins nothing

# Facts that make a pruning rule sound. A game that declares none gets plain search.
cdef enum:
    # Whoever completes the game's pattern of lines wins by that move, and only BOARDS_COUNT can
    # give any other win. It allows wins in one and forced blocks to be read from masks, and bounds
    # by the marks that each side lacks.
    LINES_WIN = 1 << 8
    # Nor is there a count, so every win is an odd number of plies away and no block can lose. It
    # allows the bound of Erdos and Selfridge and the game of blocking, and makes a board on no open
    # line as good as drawn.
    ONLY_LINES_WIN = 1 << 9
    # One more mark never hurts its owner, as it can in floors by tying the game. It allows threat
    # sequences, relevance zones and dead cells.
    MARKS_NEVER_HURT = 1 << 10
    # The family's symmetries keep the rules, so twins share a key.
    SYMMETRIC = 1 << 11
    # A won board is closed, and whoever is sent there moves freely. It allows traps and dominated
    # moves.
    WON_BOARDS_CLOSE = 1 << 12
    GUARDED = WON_BOARDS_CLOSE | LINES_WIN  # together they allow guarded boards
    # Only a line of the mover's own, or a full board, ends the game. It allows safe moves to be
    # read from masks, bounds by the marks that the loser lacks, and the rules of avoiding, mirrors
    # and rooms in the families that have them.
    ONLY_LINES_LOSE = 1 << 13
    # A mark of the opponent never helps a player to a line. With MARKS_NEVER_HURT or without, a
    # win then stands if the defender is given more marks, and a line that is too long as well.
    RIVALS_NEVER_HELP = 1 << 14
    # The facts that threat sequences need; and those that a wide board's need.
    THREATS_FORCE = LINES_WIN | ONLY_LINES_WIN | MARKS_NEVER_HURT
    SEQUENCES_FORCE = LINES_WIN | ONLY_LINES_WIN | RIVALS_NEVER_HELP

# Where effort pays. None of these can change a proven value.
cdef enum:
    TINY = 1 << 16         # solved at once, in the smallest table
    TABLED = 1 << 17       # the classic table has its answers
    LARGE = 1 << 18        # the proof search finds the value, and distances are asked for apart
    BOOK = 1 << 19         # its data ends with an opening book
    NETWORK = 1 << 20      # its data is networks, which make nodes slow and estimates good
    STORES_MUCH = 1 << 21  # its proofs gain from a large table
    SELDOM_TRANSPOSES = 1 << 22
    PAIRS_WELL = 1 << 23   # the game of blocking shows its draws sooner than the proof search
    LINE_NETWORK = 1 << 24  # its data starts with the network of the wide boards


cdef inline bint declares(Traits traits, Traits wanted) noexcept nogil:
    return traits & wanted == wanted
