from libc.math cimport INFINITY, atanh, exp, exp2, log2, sqrtf, tanh
from libc.stdint cimport int8_t, int16_t, int32_t, uint8_t, uint16_t, uint32_t
from libc.stdio cimport snprintf
from libc.stdlib cimport abs, calloc, free, malloc, realloc
from libc.string cimport memcmp, memcpy, memset, strchr, strcmp, strcspn, strlen, strspn

cdef extern from "platform/platform.h" nogil:
    # Cython's own declarations take these for `long`, and it would then keep results of them in
    # variables that have 32 bits on Windows and in WebAssembly.
    ctypedef long long int64_t
    ctypedef unsigned long long uint64_t
    const int64_t INT64_MAX
    ctypedef unsigned long long uint128
    ctypedef struct Thread:
        pass
    const char* CPU_PATH_NAME
    const bint ASSERTS
    const bint HAS_WIDE_SEARCHES
    int popcount(uint64_t bits)
    int popcount128(uint128 bits)
    int lowest_bit(uint64_t bits)
    int lowest_bit128(uint128 bits)
    int bit_length(uint64_t bits)
    uint64_t multiply_high(uint64_t a, uint64_t b)
    uint128 multiply_wide(uint64_t a, uint64_t b)
    void prefetch(const void* address)
    bint usually(bint condition)
    uint64_t load_relaxed(const uint64_t* address)
    uint64_t load_acquire(const uint64_t* address)
    void store_relaxed(uint64_t* address, uint64_t value)
    void store_release(uint64_t* address, uint64_t value)
    uint64_t await_change(const uint64_t* address, uint64_t old)
    bint try_lock(uint64_t* address)
    void lock(uint64_t* address)
    void unlock(uint64_t* address)
    double monotonic_seconds()
    uint64_t machine_bytes()
    void* map_pages(size_t size)
    bint wipe_pages(void* pages, size_t size)
    void unmap_pages(void* pages, size_t size)
    const bint HAS_THREADS
    bint start_thread(Thread* thread, void* (*run)(void*) noexcept nogil, void* argument)
    void join_thread(Thread* thread)

# ensure(condition) states what the code needs. A debug build checks it, and in any other the C
# preprocessor drops it. Cython takes `and`, `or` and `a < b < c` out of the call, so that their
# operands stay: only those with no call of any cost belong in them.
cdef extern from "<assert.h>" nogil:
    void ensure "assert"(bint condition)
