# A table starts small and grows with the search, so that it stays in cache and touches few pages.
# No thread may be searching while it grows.

cdef enum:
    CARRIED_WORTH = 5  # cheaper entries are not worth the room that their copies would take
    BUCKETS_PER_POLL = 1 << 12


cdef void spread_entries(Team* team, Table old) noexcept nogil:
    """Copy each old bucket to all the new ones that share its range of keys.

    An entry lacks the bits that would tell which of them is its own. In the others it is a stranger
    like any other. Going from the top down, no bucket is overwritten before it is read.
    """
    cdef Table* table = &team.table
    cdef uint64_t bucket = table.buckets
    cdef double ratio = <double>old.buckets / table.buckets
    cdef Entry entry
    cdef int way
    while bucket and (bucket % BUCKETS_PER_POLL or not must_end(team.workers)):
        bucket -= 1
        for way in range(WAYS):
            entry = old.entries[WAYS * <uint64_t>(bucket * ratio) + way]
            if worth_of(entry.data) < CARRIED_WORTH:
                entry = Entry(0, 0)
            table.entries[WAYS * bucket + way] = entry


cdef void fit_table(Team* team, int64_t nodes, size_t wanted) noexcept nogil:
    """Grow by steps as a search passes `nodes`, and past LARGE_BYTES only to `wanted` bytes."""
    cdef Table old = team.table
    cdef size_t size = MEDIUM_BYTES if nodes <= MEDIUM_BYTES // 16 else LARGE_BYTES
    while size < min(wanted, old.capacity):
        size *= 4
    size = min(size, old.capacity)
    if old.pages and nodes > SMALL_BYTES // 16 and size // BUCKET_BYTES > old.buckets:
        team.table.entries, team.table.buckets = <Entry*>old.pages, size // BUCKET_BYTES
        if old.entries != old.small:
            spread_entries(team, old)
