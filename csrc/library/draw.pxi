# Draws a player's move as Python's Random(seed) would, so that a seed means the same in every face.
# The generator is Matsumoto and Nishimura's MT19937.

cdef enum:
    TWISTER_WORDS = 624
    TWISTER_SHIFT = 397

cdef struct Twister:
    uint32_t words[TWISTER_WORDS]
    int index


cdef void seed_twister(Twister* t, uint64_t seed) noexcept nogil:
    cdef uint32_t* words = t.words
    cdef uint32_t last, half, halves = 2 if seed >> 32 else 1
    cdef int turn, index
    words[0] = 19650218
    for index in range(1, TWISTER_WORDS):
        words[index] = 1812433253U * (words[index - 1] ^ words[index - 1] >> 30) + <uint32_t>index
    for turn in range(2 * TWISTER_WORDS - 1):
        index, half = 1 + turn % (TWISTER_WORDS - 1), turn % halves
        last = words[index - 1] ^ words[index - 1] >> 30
        if turn < TWISTER_WORDS:
            words[index] = (words[index] ^ last * 1664525U) + <uint32_t>(seed >> 32 * half) + half
        else:
            words[index] = (words[index] ^ last * 1566083941U) - <uint32_t>index
        if index == TWISTER_WORDS - 1:
            words[0] = words[index]
    words[0], t.index = 0x80000000U, 0


cdef uint32_t next_word(Twister* t) noexcept nogil:
    cdef int here = t.index
    t.index = (here + 1) % TWISTER_WORDS
    cdef uint32_t word = t.words[here] & 0x80000000U | t.words[t.index] & 0x7FFFFFFFU
    word = t.words[(here + TWISTER_SHIFT) % TWISTER_WORDS] ^ word >> 1 ^ (word & 1) * 0x9908B0DFU
    t.words[here] = word
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680U
    word ^= word << 15 & 0xEFC60000U
    return word ^ word >> 18


cdef int draw_cell(const Choices* choices, uint64_t seed) noexcept nogil:
    """There must be a choice."""
    cdef Twister twister
    cdef double point, total = 0, reached = 0
    cdef int index = choices.count
    seed_twister(&twister, seed)
    if not choices.weighted:
        while index >= choices.count:
            index = next_word(&twister) >> (32 - bit_length(choices.count))
        return choices.cells[index]
    for index in range(choices.count):
        total += choices.weights[index]
    point = (next_word(&twister) >> 5) * <double>bit(26)
    point = (point + (next_word(&twister) >> 6)) / <double>bit(53) * total
    for index in range(choices.count - 1):
        reached += choices.weights[index]
        if point < reached:
            return choices.cells[index]
    return choices.cells[choices.count - 1]
