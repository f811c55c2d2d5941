/* What Cython cannot say: bit intrinsics, atomics, pages, clocks and threads. */
#pragma once
#include <pthread.h>
#include <sched.h>
#include <stdint.h>
#include <sys/mman.h>
#include <time.h>

#if defined(__AVX512VNNI__)
#define CPU_PATH_NAME "avx512"
#elif defined(__AVX2__)
#define CPU_PATH_NAME "avx2"
#else
#define CPU_PATH_NAME "portable"
#endif

#define popcount(bits) __builtin_popcountll(bits)
#define lowest_bit(bits) __builtin_ctzll(bits)
#define bit_length(bits) (64 - __builtin_clzll((uint64_t)(bits) | 1))
#define prefetch(address) __builtin_prefetch(address)
#define load_relaxed(address) __atomic_load_n(address, __ATOMIC_RELAXED)
#define store_relaxed(address, value) __atomic_store_n(address, value, __ATOMIC_RELAXED)
#define store_release(address, value) __atomic_store_n(address, value, __ATOMIC_RELEASE)

/* Aligned like a word, so that any struct or Python object can hold one. */
typedef unsigned __int128 uint128 __attribute__((aligned(8)));

static inline int popcount128(uint128 bits) { return popcount(bits) + popcount(bits >> 64); }

static inline int lowest_bit128(uint128 bits) {
  uint64_t low = bits, high = bits >> 64;
  return lowest_bit(low ? low : high) + (low ? 0 : 64);
}

static inline uint64_t multiply_high(uint64_t a, uint64_t b) { return (uint128)a * b >> 64; }

static inline double monotonic_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + 1e-9 * now.tv_nsec;
}

/* The next value that store_release puts in place of `old`. It spins for the first milliseconds,
 * because waking a sleeping core can take longer than a short round of search. */
static inline uint64_t await_change(const uint64_t *address, uint64_t old) {
  double patience = monotonic_seconds() + 0.003;
  uint64_t value;
  while ((value = __atomic_load_n(address, __ATOMIC_ACQUIRE)) == old) {
    if (monotonic_seconds() < patience)
      sched_yield();
    else
      nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
  }
  return value;
}

/* Zeroed pages that cost nothing until they are touched, or NULL. Given the address of an earlier
 * mapping, it wipes that one in place. */
static inline void *map_pages(void *address, size_t size) {
  int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (address ? MAP_FIXED : 0);
  void *pages = mmap(address, size, PROT_READ | PROT_WRITE, flags, -1, 0);
  if (pages == MAP_FAILED) return NULL;
#ifdef MADV_HUGEPAGE
  madvise(pages, size, MADV_HUGEPAGE);
#endif
  return pages;
}

/* The stack size is set because some systems' default is too small for 81 plies of search. */
static inline int start_thread(pthread_t *thread, void *(*run)(void *), void *argument) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 1792 << 10);
  int error = pthread_create(thread, &attributes, run, argument);
  pthread_attr_destroy(&attributes);
  return !error;
}

/* Linux may queue a new thread behind its busy parent for milliseconds while other cores idle.
 * Barring it from this core for an instant moves it. */
static inline void move_to_another_core(pthread_t thread) {
#ifdef __linux__
  cpu_set_t allowed, others;
  int here = sched_getcpu();
  if (here < 0 || sched_getaffinity(0, sizeof allowed, &allowed)) return;
  others = allowed;
  CPU_CLR(here, &others);
  if (!pthread_setaffinity_np(thread, sizeof others, &others))
    pthread_setaffinity_np(thread, sizeof allowed, &allowed);
#endif
}
