# Guesses at what each empty cell is worth to each side. They only steer.
#
# On each of its four rays a cell has a power, which is two bytes: what a mark there is worth by
# itself, and how well it links up. Wins come from two lines at once, so the cell is also worth the
# product of the links of each two rays.

cdef enum:
    STRONGEST_LINK = 40  # which keeps a rating within 16 bits

cdef struct Ratings:
    int16_t of[2][MAX_CELLS]  # by side and cell; 0 if the cell is on none of its open lines
    int worth[2]              # the sums of the two parts over all cells
    int links[2]


cdef inline uint16_t power_of(int worth, int link) noexcept nogil:
    return min(worth, 0xFF) << 8 | min(link, STRONGEST_LINK)


cdef uint16_t power_of_place(int lack, int lines) noexcept nogil:
    """For a cell whose fullest lines on a ray lack so many marks, itself among them."""
    cdef int more = min(lines, 4) - 2  # than an open two or three needs
    if lack >= FAR_LACK:
        return power_of((lines + 1) // 2, 0)
    if lack == 4 and lines == 1:
        return power_of(TUNED.two_worth, TUNED.two_link)
    if lack == 4:
        return power_of(
            TUNED.two_worth + (more + 1) * TUNED.two_worth_step,
            TUNED.open_two_link + more * TUNED.two_link_step,
        )
    if lack == 3 and lines == 1:
        return power_of(TUNED.closed_three_worth, TUNED.closed_three_link)
    if lack == 3:
        return power_of(
            TUNED.open_three_worth + more * TUNED.three_worth_step, TUNED.open_three_link
        )
    return power_of(TUNED.fork_worth if lines > 1 else TUNED.four_worth, TUNED.four_link)


cdef void work_out_powers(RayPowers* memo, uint64_t key) noexcept nogil:
    cdef uint8_t[FAR_LACK + 1][LONGEST_SIDE] lines  # through each empty place, by their lack
    cdef uint32_t places
    cdef int side, start, place, lack
    memo.key = key
    for side in range(2):
        memset(lines, 0, sizeof(lines))
        for start in range(lines_in(key)):
            places = lacking_places(key, side, start)
            lack = min(popcount(places), FAR_LACK)
            for place in range(start, start + line_length_in(key)):
                lines[lack][place] += places >> place & 1
        for place in range(LONGEST_SIDE):
            lack = 1
            while lack < FAR_LACK and not lines[lack][place]:
                lack += 1
            memo.powers[side][place] = power_of_place(lack, lines[lack][place])


cdef void update_powers(Survey* s) noexcept nogil:
    cdef const Expanse* e = s.expanse
    cdef RayPowers* memo
    cdef int ray, side, place
    cdef uint16_t* powers
    for ray in range(e.ray_count):
        if s.rated_keys[ray] == s.rays[ray].key:
            continue
        s.rated_keys[ray], memo = s.rays[ray].key, &s.surveyor.powers[slot_of_ray(s.rays[ray].key)]
        if memo.key != s.rays[ray].key:
            work_out_powers(memo, s.rays[ray].key)
        for side in range(2):
            powers = s.powers[side][e.direction_of[ray]]
            for place in range(e.rays[ray].length):
                powers[cell_on(&e.rays[ray], place)] = memo.powers[side][place]


cdef void rate_cells(Survey* s, Ratings* ratings) noexcept nogil:
    cdef uint16_t a, b, c, d, worth, links
    cdef int side, cell, all_worth, all_links, cells = (s.expanse.cells + 15) & ~15
    update_powers(s)
    for side in range(2):
        all_worth = all_links = 0
        for cell in range(cells):
            a, b = s.powers[side][0][cell], s.powers[side][1][cell]
            c, d = s.powers[side][2][cell], s.powers[side][3][cell]
            worth = (a >> 8) + (b >> 8) + (c >> 8) + (d >> 8)
            a, b, c, d = a & 0xFF, b & 0xFF, c & 0xFF, d & 0xFF
            links = (a + b) * (c + d) + a * b + c * d
            ratings.of[side][cell] = worth + links
            all_worth, all_links = all_worth + worth, all_links + links
        ratings.worth[side], ratings.links[side] = all_worth, all_links
