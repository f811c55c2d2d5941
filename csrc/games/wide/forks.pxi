# Two pairs that share just one cell make that cell a fork, and a mark on any of their three cells
# stops it. Mostly they lie on one ray, whose view has the answer.

cdef struct Forks:
    Cell cell            # one of them, or NO_CELL
    int stop_count
    PackedCell stops[3]  # the cells that stop them all


cdef bint is_four_twice(const Survey* s, int side, Cell cell) noexcept nogil:
    cdef const Expanse* e = s.expanse
    cdef int direction, count = 0
    for direction in range(4):
        count += (
            s.rays[e.ray_of[cell][direction]].cells[side][FOUR_CELLS] >> e.place_of[cell][direction]
        ) & 1
    return count > 1


cdef inline Cell crossing_four(const Survey* s, int side) noexcept nogil:
    """A cell that is a four on two rays, or NO_CELL."""
    cdef uint128 rays = rays_with(s, side, FOUR_CELLS)
    cdef uint64_t seen = 0  # cells share its bits, so it only picks those that are worth a test
    cdef uint32_t places
    cdef unsigned int cell, ray
    if not rays & (rays - 1):
        return NO_CELL
    while rays:
        ray, rays = lowest_bit128(rays), rays & (rays - 1)
        places = s.rays[ray].cells[side][FOUR_CELLS]
        while places:
            cell, places = cell_on(&s.expanse.rays[ray], lowest_bit(places)), places & (places - 1)
            if seen & bit(cell % WORD_BITS) and is_four_twice(s, side, cell):
                return cell
            seen |= bit(cell % WORD_BITS)
    return NO_CELL


cdef inline bint has_fork(const Survey* s, int side) noexcept nogil:
    return rays_with(s, side, FORK_CELLS) != 0 or crossing_four(s, side) != NO_CELL


cdef WideSet partners_of(const Survey* s, int side, Cell cell) noexcept nogil:
    """The cells that a mark there would threaten."""
    cdef const Expanse* e = s.expanse
    cdef WideSet partners
    cdef uint32_t places, here
    cdef int direction, ray, start
    memset(&partners, 0, sizeof(partners))
    for direction in range(4):
        ray, here = e.ray_of[cell][direction], bit(e.place_of[cell][direction])
        if s.rays[ray].cells[side][FOUR_CELLS] & here:
            for start in range(lines_in(s.rays[ray].key)):
                places = lacking_places(s.rays[ray].key, side, start)
                if places & here and popcount(places) == 2:
                    add_cell(&partners, cell_on(&e.rays[ray], lowest_bit(places ^ here)))
    return partners


cdef Forks forks_cell_by_cell(const Survey* s, int side) noexcept nogil:
    cdef WideSet partners, stops = s.expanse.all_cells, fours = cells_of_kind(s, side, FOUR_CELLS)
    cdef WideSet on_one_ray = cells_of_kind(s, side, FORK_CELLS)
    cdef Forks forks
    cdef Cell cell
    forks.cell = NO_CELL
    while count_cells(&fours):
        cell = first_of(&fours)
        drop_cell(&fours, cell)
        if includes(&on_one_ray, cell) or is_four_twice(s, side, cell):
            partners = partners_of(s, side, cell)
            if count_cells(&partners) > 2:  # to take one would leave two
                memset(&partners, 0, sizeof(partners))
            add_cell(&partners, cell)
            keep_within(&stops, &partners)
            forks.cell = cell
    ensure(forks.cell != NO_CELL)
    forks.stop_count = list_cells(&stops, forks.stops)
    return forks


cdef Forks forks_of(const Survey* s, int side) noexcept nogil:
    cdef uint128 rays = rays_with(s, side, FORK_CELLS)
    cdef Forks forks
    if crossing_four(s, side) != NO_CELL:
        return forks_cell_by_cell(s, side)
    forks.cell, forks.stop_count = NO_CELL, 0
    if not rays:
        return forks
    cdef const RayView* view = &s.rays[lowest_bit128(rays)]
    cdef const Stretch* ray = &s.expanse.rays[lowest_bit128(rays)]
    # A cell that stopped the forks of two rays would be a four on both.
    cdef uint32_t places = 0 if rays & (rays - 1) else view.stops[side]
    forks.cell = cell_on(ray, lowest_bit(view.cells[side][FORK_CELLS]))
    while places:
        forks.stops[forks.stop_count] = cell_on(ray, lowest_bit(places))
        forks.stop_count, places = forks.stop_count + 1, places & (places - 1)
    return forks
