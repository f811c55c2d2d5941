/* What Cython cannot say, for batches of positions. */
#pragma once
#include <stdint.h>
#include <string.h>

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

/* A byte of 0 or 1 for each bit: copy them into every byte, and keep another in each. */
static inline uint64_t bits_as_bytes(uint8_t bits) {
  const uint64_t ones = 0x0101010101010101;
  return ((bits * ones & 0x8040201008040201) + 0x7F * ones) >> 7 & ones;
}

/* The same for `count` bits. It may write up to 64 bytes. */
static inline void put_bits(int8_t *out, uint64_t bits, int count) {
#if defined(__AVX512BW__)
  if (count > 32)
    _mm512_storeu_si512(out, _mm512_maskz_set1_epi8(bits, 1));
  else
    _mm256_storeu_si256((__m256i *)out, _mm256_maskz_set1_epi8(bits, 1));
#else
  for (int done = 0; done < count; done += 8) {
    uint64_t bytes = bits_as_bytes(bits >> done);
    memcpy(out + done, &bytes, 8);
  }
#endif
}
