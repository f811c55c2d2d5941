/* The network's arithmetic for AVX2, and for AVX-512 with VNNI. */
#pragma once
#include <immintrin.h>

#ifdef __AVX512VNNI__
typedef __m512i Vector;
typedef __m256i HalfVector;
#define VECTOR(operation) _mm512_##operation
#define add_products(sum, inputs, weights) _mm512_dpbusd_epi32(sum, inputs, weights)
#define unpack_order(packed) \
  _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), packed)
#else
typedef __m256i Vector;
typedef __m128i HalfVector;
#define VECTOR(operation) _mm256_##operation
#define add_products(sum, inputs, weights) \
  _mm256_add_epi32(sum, _mm256_madd_epi16(_mm256_maddubs_epi16(inputs, weights), \
                                          _mm256_set1_epi16(1)))
#define unpack_order(packed) _mm256_permute4x64_epi64(packed, 0xD8)
#endif

#define add16 VECTOR(add_epi16)
#define multiply16 VECTOR(mullo_epi16)
#define splat16 VECTOR(set1_epi16)
#define widen(bytes) VECTOR(cvtepi8_epi16)(*(const HalfVector *)(bytes))

/* Packing clips a negative product to 0, so only one factor needs its floor. */
NET_INLINE Vector pair_product(Vector a, Vector b) {
  const Vector top = VECTOR(set1_epi16)(127);
  a = VECTOR(min_epi16)(VECTOR(max_epi16)(a, VECTOR(set1_epi16)(0)), top);
  return VECTOR(mulhrs_epi16)(VECTOR(slli_epi16)(a, 8), VECTOR(min_epi16)(b, top));
}

#define packed_products(a, b, c, d) \
  unpack_order(VECTOR(packus_epi16)(pair_product(a, b), pair_product(c, d)))

#include "network_passes.h"

NET_INLINE void hidden_sums(void *out, const int32_t *products, const void *weights,
                            const void *bias) {
  enum { SPAN = NET_HIDDEN * 4 / sizeof(Vector), CHAINS = 4 }; /* several sums hide the latency */
  Vector totals[CHAINS] = {0};
  for (int i = 0; i < SPAN; i++) totals[i] = ((const Vector *)bias)[i];
#pragma GCC unroll 64
  for (int i = 0; i < NET_PAIRS / 4 * SPAN; i++)
    totals[i % CHAINS] = add_products(totals[i % CHAINS], VECTOR(set1_epi32)(products[i / SPAN]),
                                      ((const Vector *)weights)[i]);
  for (int i = CHAINS - 1; i >= SPAN; i--)
    totals[i - SPAN] = VECTOR(add_epi32)(totals[i - SPAN], totals[i]);
  for (int i = 0; i < SPAN; i++) ((Vector *)out)[i] = VECTOR(srai_epi32)(totals[i], 3);
}

NET_INLINE void output_heads(int32_t *out, int heads, const __m256i *sums, const Weights *net,
                             int mode) {
  __m256i clipped = _mm256_permute4x64_epi64(_mm256_packs_epi32(sums[0], sums[1]), 0xD8);
  clipped = _mm256_max_epi16(_mm256_min_epi16(clipped, _mm256_set1_epi16(HIDDEN_TOP)),
                             _mm256_set1_epi16(-HIDDEN_TOP));
  __m256i above = _mm256_max_epi16(clipped, _mm256_setzero_si256());
  __m256i below = _mm256_sub_epi16(above, clipped), parts[3] = {0};
  for (int head = 0; head < heads; head++) {
    const __m256i *weights = (const __m256i *)net->output[mode][head];
    parts[head] = _mm256_add_epi32(_mm256_madd_epi16(above, weights[0]),
                                   _mm256_madd_epi16(below, weights[1]));
  }
  __m256i halves = _mm256_hadd_epi32(_mm256_hadd_epi32(parts[0], parts[1]),
                                     _mm256_hadd_epi32(parts[2], parts[2]));
  __m128i totals = _mm_add_epi32(_mm256_castsi256_si128(halves),
                                 _mm256_extracti128_si256(halves, 1));
  totals = _mm_srai_epi32(_mm_add_epi32(totals, *(const __m128i *)net->output_bias[mode]), 10);
  memcpy(out, &totals, heads * sizeof *out);
}

NET_INLINE void network_outputs(int32_t *out, int heads, const Weights *net,
                                const Products *products, int mode, int forced) {
  __m256i sums[2] __attribute__((aligned(64)));
  hidden_sums(sums, (const int32_t *)products, net->hidden[mode][forced],
              net->hidden_bias[mode][forced]);
  output_heads(out, heads, sums, net, mode);
}
