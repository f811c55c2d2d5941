# Lessons for the proving networks, from random lines through a proof. Along a line, the moves whose
# proofs look small are solved. The positions above them are too hard for that, so their lessons are
# backed up from their moves', as in Sutton's TD(lambda).

cdef extern from "<math.h>" nogil:
    const float NAN
    double exp2(double)

# What the proving network says, or should say, for the side to move.
cdef packed struct Prospect:
    float chance      # that it reaches its goal
    float if_reached  # log2 of the proof's size
    float if_missed

cdef packed struct Lesson:
    Sample sample
    Prospect prospect  # NaN where nothing was learned

cdef struct Walk:
    Worker* worker
    uint64_t dice
    int contest       # the plies for which both sides still play to win, as in a game
    float affordable  # log2 of the largest proofs to solve
    Lesson* lessons
    int64_t count
    int64_t capacity

# A move, told by the position after it.
cdef struct Option:
    Prospect prospect
    float delta     # as the proof search would start it
    float estimate  # the playing network's
    float draw      # the chance that the line goes this way
    bint solved

cdef enum:
    PATIENCE_BITS = 7  # a search is given up at 2 to this power nodes for each that is affordable
    SOLVED_OPTIONS = 4  # about so many of a position's moves, the likeliest, are solved

cdef double PER_BIT = 64  # a head's units for each doubling of a proof's size
cdef float LINE_TRUST = 0.9  # lambda
cdef float STRAYING = 0.1


cdef inline double roll(Walk* walk) noexcept nogil:
    walk.dice += 0x9E3779B97F4A7C15ULL
    return (fold(walk.dice, walk.dice ^ 0xD1B54A32D192ED03ULL) >> 11) / <double>bit(53)


cdef void teach(Walk* walk, const Ultimate* g, bint attacking, Prospect prospect) noexcept nogil:
    if walk.count < walk.capacity:
        save_sample(&walk.lessons[walk.count].sample, g, attacking)
        walk.lessons[walk.count].prospect = prospect
        walk.count += 1


cdef void guess_options(
    Worker* w, const Ultimate* g, bint attacking, const Children* children,
    const Ultimate* positions, Option* options,
) noexcept nogil:
    """The odds are the mean of both networks': the playing one has learned from whole games."""
    cdef View view
    cdef Accumulator proving
    cdef int32_t[HEADS] heads, played
    cdef Child child
    cdef int index, board, odds
    open_view(w, g, ABOUT_ATTACK if attacking else ABOUT_DEFENCE, &view)
    accumulate_move(view.sides, g, 0, not attacking, &proving)
    open_view(w, g, ABOUT_ESTIMATE, &view)
    for index in range(children.count):
        board = children.items[index].cell // 9
        outputs_after_move(&proving, &positions[index], board, HEADS, heads)
        outputs_after_move(&view.sides[g.side ^ 1], &positions[index], board, HEADS, played)
        set_first_numbers(&child, heads, 0)
        odds = heads[0] + (-played[2] if attacking else played[1])
        options[index] = Option(
            Prospect(1 / (1 + exp(-odds / 512.0)), heads[1] / PER_BIT, heads[2] / PER_BIT),
            child.numbers.delta, played[0], 0, False,
        )


cdef void solve_option(
    Walk* walk, const Ultimate* g, bint attacking, Option* option
) noexcept nogil:
    """Whether to try is decided by the guess alone. To keep only the searches that end soon would
    teach that proofs are smaller than they are."""
    cdef Prospect* prospect = &option.prospect
    cdef Child node
    cdef int cell
    cdef float size = (
        prospect.chance * prospect.if_reached + (1 - prospect.chance) * prospect.if_missed
    )
    if size > walk.affordable:
        return
    node.key = proof_key(walk.worker, g, attacking)
    grant(walk.worker, <int64_t>exp2(walk.affordable + PATIENCE_BITS))
    if not (recall(walk.worker, &node) and is_solved(node.numbers)):
        prove_root(walk.worker, g, attacking, &cell)
    option.solved = recall(walk.worker, &node) and is_solved(node.numbers)
    if not option.solved:
        prospect.if_reached = prospect.if_missed = walk.affordable + PATIENCE_BITS - 2
        teach(walk, g, attacking, Prospect(NAN, prospect.if_reached, prospect.if_missed))
        walk.affordable -= 0.5  # or a network that knows little would try every position
    elif node.numbers.phi == 0:
        prospect.chance, prospect.if_reached = 1, log2(node.size)
        teach(walk, g, attacking, Prospect(1, prospect.if_reached, NAN))
    else:
        prospect.chance, prospect.if_missed = 0, log2(node.size)
        teach(walk, g, attacking, Prospect(0, NAN, prospect.if_missed))


cdef Prospect back_up(const Option* options, int count) noexcept nogil:
    """A proof takes the first move that works, in the search's order; a refutation takes all."""
    cdef double first, firsts = 0, chance = 0, if_reached = 0, refutation = 1
    cdef int index, other
    for index in range(count):
        chance = max(chance, 1 - options[index].prospect.chance)
        first = 1 - options[index].prospect.chance + 1e-9
        for other in range(count):
            if options[other].delta < options[index].delta:
                first *= options[other].prospect.chance
        firsts += first
        if_reached += first * log2(1 + exp2(options[index].prospect.if_missed))
        refutation += exp2(options[index].prospect.if_reached)
    return Prospect(chance, if_reached / firsts, log2(refutation))


cdef void weigh_options(Walk* walk, Option* options, int count, float chance) noexcept nogil:
    """A side that succeeds mostly takes the search's first choice. The moves of one that fails
    count by their parts of the proof, so the line goes where the work is."""
    cdef double total = 0, straying = STRAYING / (4 if walk.contest > 0 else 1)
    cdef double[NARROW_CELLS] weights
    cdef bint succeeds = roll(walk) < chance
    cdef int index
    for index in range(count):
        if walk.contest > 0:
            weights[index] = exp(-options[index].estimate / 16)
        elif succeeds:
            weights[index] = exp2(-3 * log2(options[index].delta))
        else:
            weights[index] = exp2(options[index].prospect.if_reached)
        total += weights[index]
    for index in range(count):
        options[index].draw = (1 - straying) * weights[index] / total + straying / count


cdef int draw_option(Walk* walk, const Option* options, int count) noexcept nogil:
    cdef double luck = roll(walk)
    cdef int index = 0
    while index < count - 1 and luck >= options[index].draw:
        luck -= options[index].draw
        index += 1
    return index


cdef Prospect revise(Option* options, int count, Option* taken, Prospect found) noexcept nogil:
    """The position's prospect, once its line has `found` more of the move that was `taken`."""
    cdef Prospect* guess = &taken.prospect
    cdef float if_missed = back_up(options, count).if_missed
    # That move speaks for the others too, as far as it was drawn by its size.
    cdef float weight = LINE_TRUST * min(1, exp2(guess.if_reached - if_missed) / taken.draw)
    if_missed += weight * min(1, 2 * found.chance) * (found.if_reached - guess.if_reached)
    guess.if_missed += LINE_TRUST * (found.if_missed - guess.if_missed)
    guess.chance += LINE_TRUST * (found.chance - guess.chance)
    cdef Prospect prospect = back_up(options, count)
    return Prospect(prospect.chance, prospect.if_reached, if_missed)


cdef Prospect follow_line(Walk* walk, const Ultimate* g, bint attacking, Option own) noexcept nogil:
    """Teaches the positions from `g` on, and returns what it has learned of `g`."""
    cdef Ultimate[NARROW_CELLS] positions
    cdef Option[NARROW_CELLS] options
    cdef Child[NARROW_CELLS] items
    cdef Children children = Children(0, NO_CELL, 1, &items[0])
    cdef int index
    if not list_children(g, attacking, &children, positions):
        return Prospect(1, 0, own.prospect.if_missed)
    if not children.count:
        return Prospect(0, own.prospect.if_reached, 0)
    guess_options(walk.worker, g, attacking, &children, positions, options)
    weigh_options(walk, options, children.count, back_up(options, children.count).chance)
    for index in range(children.count):
        if roll(walk) < SOLVED_OPTIONS * options[index].draw + STRAYING:
            solve_option(walk, &positions[index], not attacking, &options[index])
    weigh_options(walk, options, children.count, back_up(options, children.count).chance)
    index = draw_option(walk, options, children.count)
    walk.contest -= 1
    cdef Prospect found = follow_line(walk, &positions[index], not attacking, options[index])
    if own.solved:
        return own.prospect
    found = revise(options, children.count, &options[index], found)
    # The opening has few positions, and lines repeat them.
    if roll(walk) * 40 < 86 - plies_left(g):
        if roll(walk) < found.chance:
            teach(walk, g, attacking, Prospect(found.chance, found.if_reached, NAN))
        else:
            teach(walk, g, attacking, Prospect(found.chance, NAN, found.if_missed))
    return found
