/* What Cython cannot say, for batches of positions. */
#pragma once
#include <stdint.h>

#define fetch_add(address, amount) __atomic_fetch_add(address, amount, __ATOMIC_RELAXED)

/* The lowest of `bits` after `skipped` of them, as a mask; 0 if there are no more. */
#if defined(__BMI2__)
#include <immintrin.h>
static inline uint64_t nth_bit(uint64_t bits, int skipped) {
  return _pdep_u64((uint64_t)1 << skipped, bits);
}
#else
static inline uint64_t nth_bit(uint64_t bits, int skipped) {
  while (skipped--) bits &= bits - 1;
  return bits & -bits;
}
#endif
