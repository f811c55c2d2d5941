/* What Cython cannot say: bit intrinsics and atomics here, and from one header for each kind of
 * system, these:
 *
 *   monotonic_seconds()
 *   machine_bytes()               the memory that there is
 *   map_pages(size)               zeroed memory that costs little until it is touched, or NULL
 *   wipe_pages(pages, size)       zeroes them again by giving them back; false if it did not
 *   unmap_pages(pages, size)
 *   start_thread(&thread, run, argument)    false if the system refuses
 *   join_thread(&thread)
 *   yield_thread(), nap()         lets other threads run; sleeps for well under a millisecond
 */
#pragma once
#include <stdint.h>

enum { THREAD_STACK_BYTES = 1792 << 10 }; /* some systems' default is too small for a search */

#if defined(__wasm__)
#define HAS_THREADS 0 /* so the code that shares a search is left out of the download */
#else
#define HAS_THREADS 1
#endif

#if defined(__wasm__)
#include "wasm.h"
#elif defined(_WIN32)
#include "win32.h"
#else
#include "posix.h"
#endif

#if defined(__AVX512VNNI__)
#define CPU_PATH_NAME "avx512"
#elif defined(__AVX2__)
#define CPU_PATH_NAME "avx2"
#elif defined(__aarch64__)
#define CPU_PATH_NAME "neon"
#elif defined(__wasm_simd128__)
#define CPU_PATH_NAME "simd128"
#else
#define CPU_PATH_NAME "portable"
#endif

#ifdef NDEBUG
#define ASSERTS 0
#else
#define ASSERTS 1
#endif

#ifndef HAS_WIDE_SEARCHES /* the WebAssembly that every page loads has none */
#define HAS_WIDE_SEARCHES 1
#endif

#define popcount(bits) __builtin_popcountll(bits)
#define lowest_bit(bits) __builtin_ctzll(bits)
#define bit_length(bits) (64 - __builtin_clzll((uint64_t)(bits) | 1))
#define prefetch(address) __builtin_prefetch(address)
#define usually(condition) __builtin_expect(!!(condition), 1)
#define load_relaxed(address) __atomic_load_n(address, __ATOMIC_RELAXED)
#define load_acquire(address) __atomic_load_n(address, __ATOMIC_ACQUIRE)
#define store_relaxed(address, value) __atomic_store_n(address, value, __ATOMIC_RELAXED)
#define store_release(address, value) __atomic_store_n(address, value, __ATOMIC_RELEASE)
#define try_lock(address) (!__atomic_exchange_n(address, 1, __ATOMIC_ACQUIRE))
#define unlock(address) store_release(address, 0)

/* Aligned like a word, so that any struct or Python object can hold one. */
typedef unsigned __int128 uint128 __attribute__((aligned(8)));

static inline int popcount128(uint128 bits) { return popcount(bits) + popcount(bits >> 64); }

static inline int lowest_bit128(uint128 bits) {
  uint64_t low = bits, high = bits >> 64;
  return lowest_bit(low ? low : high) + (low ? 0 : 64);
}

static inline uint64_t multiply_high(uint64_t a, uint64_t b) {
#ifdef __wasm__ /* where a wide product is a slow call */
  uint64_t a_low = (uint32_t)a, b_low = (uint32_t)b;
  uint64_t middle = (a >> 32) * b_low + (a_low * b_low >> 32);
  return (a >> 32) * (b >> 32) + (middle >> 32) + ((a_low * (b >> 32) + (uint32_t)middle) >> 32);
#else
  return (uint128)a * b >> 64;
#endif
}

static inline uint128 multiply_wide(uint64_t a, uint64_t b) {
#ifdef __wasm__
  return (uint128)multiply_high(a, b) << 64 | a * b;
#else
  return (uint128)a * b;
#endif
}

static inline void lock(uint64_t *address) {
  while (!try_lock(address)) nap();
}

/* The next value that store_release puts in place of `old`. It spins for the first milliseconds,
 * because waking a sleeping core can take longer than a short round of search. */
static inline uint64_t await_change(const uint64_t *address, uint64_t old) {
  double patience = monotonic_seconds() + 0.003;
  uint64_t value;
  while ((value = load_acquire(address)) == old) {
    if (monotonic_seconds() < patience)
      yield_thread();
    else
      nap();
  }
  return value;
}
