# The transposition table, shared by all searches and threads without a lock.
#
# An entry is two 64-bit words, and four entries fill a cache line:
#   data    16 bits  more of the key
#            8 bits  the table's age when it was stored
#            8 bits  its worth: about the logarithm of the work that it stands for
#           32 bits  the payload, which each search lays out for itself
#   check   64 bits  of the key, xor the data word
#
# The words are read and written apart, so a reader may get halves of two entries. The xor makes
# such a pair fail the check like any other stranger. The 80 key bits in an entry are apart from
# those that choose its bucket; docs/architecture.md works out the chance of a false hit.
#
# Tables are saved to files, which state the revisions below. To change what a payload means, give
# it an ABOUT_ number that has never been used: old entries are then strangers, and old files still
# load. So do they if an identity comes to merge more positions, as long as no old key gets another
# meaning. Any other change to a key or a payload needs a new revision, and old files a migration.

cdef struct Entry:
    uint64_t check
    uint64_t data

cdef struct Table:
    Entry* entries      # `small`, or the start of `pages`
    uint64_t buckets
    uint64_t age        # atomic; from 1 to 255, and round again
    Entry* small
    void* pages         # NULL until a game that is not TINY is searched
    size_t capacity     # the bytes of `pages`
    int64_t inherited   # the nodes that went into it before it was loaded from a file

# What an entry is about. It is part of the key, so no estimate can answer for a proof.
cdef enum About:
    ABOUT_SCORE, ABOUT_ESTIMATE, ABOUT_ATTACK, ABOUT_DEFENCE
    ABOUT_BLOCKING = 8
    ABOUT_LOSING_MOVES = 9
    ABOUT_HINT = 10
    ABOUT_OUTLOOK = 11
    ABOUT_TALLY = 12

cdef enum:
    KEY_REVISION = 1  # of make_key, an entry's words, the games' numbers and their identities
    ABOUT_NUMBERS = 16

cdef enum:
    WAYS = 4
    BUCKET_BYTES = CACHE_LINE
    AGE_NODES = 8   # for each bucket: a search ages the table by 1 in so many
    SEARCH_AGE = 7  # a new search ages it by this at once
    SMALL_BYTES = 1 << 15
    MEDIUM_BYTES = 1 << 21
    LARGE_BYTES = 1 << 24


cdef int payload_revision(int about) noexcept nogil:
    """0 if this engine stores nothing under that number."""
    return about <= ABOUT_DEFENCE or ABOUT_BLOCKING <= about <= ABOUT_TALLY


cdef inline uint64_t fold(uint64_t word, uint64_t factor) noexcept nogil:
    """Wyhash's mixer: the two halves of a full product, one on the other."""
    cdef uint128 product = multiply_wide(word, factor)
    return <uint64_t>product ^ high_word(product)


cdef inline uint64_t game_tag(uint64_t number) noexcept nogil:
    """A game's number, in the bits of a key's third word that the rest leaves free."""
    return ((number + 1) << 52) | (((number + 1) >> 12) << 44)


cdef inline Key make_key(Identity identity, uint64_t game, About about) noexcept nogil:
    """A three-round Feistel network over the two main words, each offset by a hash of the rest."""
    ensure(identity.rest < bit(36))
    cdef uint64_t rest = identity.rest | (<uint64_t>about << 48) | game
    cdef uint64_t left = identity.first ^ fold(rest, 0x9E3779B97F4A7C15ULL)
    cdef uint64_t right = identity.second ^ fold(rest, 0xD1B54A32D192ED03ULL)
    right += fold(left, 0xBF58476D1CE4E5B9ULL)
    left += fold(right, 0x94D049BB133111EBULL)
    return Key(left, right + fold(left, 0xBF58476D1CE4E5B9ULL))


cdef inline bint same_key(Key a, Key b) noexcept nogil:
    return a.check == b.check and a.place == b.place


cdef inline Entry* bucket_of(const Table* table, Key key) noexcept nogil:
    return table.entries + WAYS * multiply_high(key.place, table.buckets)


cdef inline bint holds(const Entry* entry, uint64_t data, Key key) noexcept nogil:
    return (load_relaxed(&entry.check) ^ data) == key.check and (data >> 48) == (key.place & 0xFFFF)


cdef inline uint64_t probe(const Table* table, Key key) noexcept nogil:
    """The data word stored for `key`, or 0."""
    cdef const Entry* bucket = bucket_of(table, key)
    cdef uint64_t data
    cdef int way
    for way in range(WAYS):
        data = load_relaxed(&bucket[way].data)
        if holds(&bucket[way], data, key):
            return data
    return 0


cdef inline int worth_of(uint64_t data) noexcept nogil:
    return data >> 32 & 0xFF


cdef inline void grow_older(Table* table, int steps) noexcept nogil:
    store_relaxed(&table.age, (table.age + steps - 1) % 255 + 1)


cdef inline int price_of(uint64_t data, uint64_t age) noexcept nogil:
    """About the logarithm of an entry's work over its age, since the chance that it is needed again
    falls as it waits. No age is so great that days of work give way to a moment's."""
    return (worth_of(data) + 8 - bit_length((age - (data >> 40)) & 0xFF)) * (data != 0)


cdef inline void store(Table* table, Key key, uint32_t payload, uint64_t worth) noexcept nogil:
    """Always stores, over the same key or else over the cheapest entry."""
    cdef Entry* bucket = bucket_of(table, key)
    cdef uint64_t data, age = load_relaxed(&table.age)
    cdef int way, price, victim = 0, cheapest = 1 << 30
    ensure(worth < 0xFF)
    for way in range(WAYS):
        data = load_relaxed(&bucket[way].data)
        if holds(&bucket[way], data, key):
            victim = way
            break
        price = price_of(data, age)
        if price < cheapest:
            victim, cheapest = way, price
    data = key.place << 48 | age << 40 | (worth + 1) << 32 | payload
    store_relaxed(&bucket[victim].data, data)
    store_relaxed(&bucket[victim].check, key.check ^ data)


cdef void clear_table(Table* table) noexcept nogil:
    cdef size_t size = table.buckets * BUCKET_BYTES
    if table.entries != table.small:
        if size <= MEDIUM_BYTES or not wipe_pages(table.pages, table.capacity):
            memset(table.pages, 0, size)
    memset(table.small, 0, SMALL_BYTES)
    table.entries = table.small
    table.buckets = SMALL_BYTES // BUCKET_BYTES
    table.age, table.inherited = 1, 0
