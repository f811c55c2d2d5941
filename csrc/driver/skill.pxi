# The searching player below its full strength. It errs as a person does: it looks only so far
# ahead, and it plays the best of the moves that it happens to notice.

cdef enum:
    TOP_SKILL = 10

cdef struct Skill:
    Plies depth
    double oversight  # the chance that it overlooks a move


cdef Skill skill_at(int number) noexcept nogil:
    """From 1 to TOP_SKILL - 1. benchmarks/skills.py measures the steps."""
    cdef Skill[TOP_SKILL - 1] skills = [
        Skill(2, 0.72), Skill(2, 0.6), Skill(3, 0.52), Skill(3, 0.42), Skill(4, 0.33),
        Skill(4, 0.23), Skill(5, 0.15), Skill(6, 0.08), Skill(9, 0.02),
    ]
    return skills[number - 1]


cdef inline bint look_alike(const MoveAnswer* a, const MoveAnswer* b) noexcept nogil:
    return a.verdict.score == b.verdict.score and haste_of(a.verdict) == haste_of(b.verdict)


cdef void choose_by_skill(
    const Context* c, const Position* p, Skill skill, Report* report, Choices* choices
) noexcept nogil:
    """A move is played if it is noticed and no better one is. Equal moves share their chances."""
    cdef Answer answer
    cdef const MoveAnswer* moves = report.answers
    cdef double chance, all_overlooked = 1
    cdef int index, first, count
    ensure(c.request.all_moves)
    if prefer_wins(p, True, choices) or choices.count == 1:
        return
    forget_searches(c.team)  # or it would see as far as they did
    work_on(c, &p.board, report)
    answer.moves = report.answers
    write_all_known(c, report, &answer)
    count, choices.count, choices.weighted = answer.move_count, 0, True
    while choices.count < count:
        first, chance = choices.count, all_overlooked
        if first and moves[first].verdict.value == LOST:
            if moves[first].verdict.most <= skill.depth:
                return  # it walks into no loss that it can see
        while choices.count < count and look_alike(moves + first, moves + choices.count):
            all_overlooked *= skill.oversight
            choices.count += 1
        for index in range(first, choices.count):
            choices.cells[index] = moves[index].cell
            choices.weights[index] = (chance - all_overlooked) / (choices.count - first)
