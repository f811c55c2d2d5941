/* The arithmetic of ultimate's evaluation network; docs/ultimate.md has its shape. The AVX2 and
 * portable paths compute the same integers. */
#pragma once
#include <stdint.h>
#include <string.h>
#ifdef __AVX2__
#include <immintrin.h>
#endif

enum { NET_WIDTH = 256, NET_PAIRS = NET_WIDTH / 2, NET_HIDDEN = 16 };

typedef struct {
  int16_t unit[NET_WIDTH];
} __attribute__((aligned(64))) Row;

/* The weights as they are stored, little-endian. A forced board is 0 for a free move, else 1-9. */
typedef struct {
  Row features[9][64];                               /* by board; scale 256 */
  Row forced[10];                                    /* scale 256 */
  Row mode[2];                                       /* scale 256 */
  int8_t hidden[10][NET_PAIRS / 4][NET_HIDDEN][4];   /* by forced board; scale 64 */
  int32_t hidden_bias[10][NET_HIDDEN];               /* scale 8192 */
  int16_t output[2][3][2 * NET_HIDDEN];              /* by mode and head; scale 256 */
  int32_t output_bias[2][8];                         /* scale 2**18; three of the eight are used */
} Weights;

#ifdef __AVX2__

/* Eight vectors of `base`, plus the rows whose bits are in `added`, less those in `removed`. */
static inline __attribute__((always_inline)) void sum_half(
    __m256i *sum, int half, const Row *base, const Row *rows, uint64_t added, uint64_t removed) {
  for (int i = 0; i < 8; i++) sum[i] = ((const __m256i *)base)[8 * half + i];
  for (; added; added &= added - 1)
    for (int i = 0; i < 8; i++)
      sum[i] = _mm256_add_epi16(
          sum[i], ((const __m256i *)&rows[__builtin_ctzll(added)])[8 * half + i]);
  for (; removed; removed &= removed - 1)
    for (int i = 0; i < 8; i++)
      sum[i] = _mm256_sub_epi16(
          sum[i], ((const __m256i *)&rows[__builtin_ctzll(removed)])[8 * half + i]);
}

static inline void update_row(Row *out, const Row *base, const Row *rows, uint64_t added,
                              uint64_t removed) {
  for (int half = 0; half < 2; half++) {
    __m256i sum[8];
    sum_half(sum, half, base, rows, added, removed);
    for (int i = 0; i < 8; i++) ((__m256i *)out)[8 * half + i] = sum[i];
  }
}

static inline __m256i pair_product(__m256i a, __m256i b) {
  const __m256i zero = _mm256_setzero_si256(), top = _mm256_set1_epi16(255);
  a = _mm256_min_epi16(_mm256_max_epi16(a, zero), top);
  b = _mm256_min_epi16(_mm256_max_epi16(b, zero), top);
  return _mm256_mulhrs_epi16(_mm256_slli_epi16(a, 6), b);
}

static inline void hidden_sums(int32_t *out, const Weights *net, int forced, const Row *base,
                               const Row *rows, uint64_t added, uint64_t removed) {
  int32_t products[NET_PAIRS / 4] __attribute__((aligned(32)));
  for (int half = 0; half < 2; half++) {
    __m256i sum[8];
    sum_half(sum, half, base, rows, added, removed);
    for (int i = 0; i < 8; i++)
      sum[i] = _mm256_add_epi16(sum[i], ((const __m256i *)&net->forced[forced])[8 * half + i]);
    for (int i = 0; i < 2; i++) {
      __m256i packed = _mm256_packus_epi16(pair_product(sum[4 * i], sum[4 * i + 1]),
                                           pair_product(sum[4 * i + 2], sum[4 * i + 3]));
      ((__m256i *)products)[2 * half + i] = _mm256_permute4x64_epi64(packed, 0xD8);
    }
  }
  __asm__("" : "+m"(products)); /* broadcasts from memory beat GCC's extracts from registers */
  const __m256i *weights = (const __m256i *)net->hidden[forced], ones = _mm256_set1_epi16(1);
  __m256i total[2] = {((const __m256i *)net->hidden_bias[forced])[0],
                      ((const __m256i *)net->hidden_bias[forced])[1]};
#pragma GCC unroll 32
  for (int group = 0; group < NET_PAIRS / 4; group++) {
    __m256i inputs = _mm256_set1_epi32(products[group]);
    for (int i = 0; i < 2; i++)
      total[i] = _mm256_add_epi32(
          total[i], _mm256_madd_epi16(_mm256_maddubs_epi16(inputs, weights[2 * group + i]), ones));
  }
  memcpy(out, total, sizeof total);
}

#else

static inline void update_row(Row *out, const Row *base, const Row *rows, uint64_t added,
                              uint64_t removed) {
  Row sum = *base;
  for (; added; added &= added - 1)
    for (int i = 0; i < NET_WIDTH; i++) sum.unit[i] += rows[__builtin_ctzll(added)].unit[i];
  for (; removed; removed &= removed - 1)
    for (int i = 0; i < NET_WIDTH; i++) sum.unit[i] -= rows[__builtin_ctzll(removed)].unit[i];
  *out = sum;
}

static inline void hidden_sums(int32_t *out, const Weights *net, int forced, const Row *base,
                               const Row *rows, uint64_t added, uint64_t removed) {
  Row sum;
  int16_t products[NET_PAIRS];
  int32_t totals[4 * NET_HIDDEN] = {0};
  update_row(&sum, base, rows, added, removed);
  for (int i = 0; i < NET_WIDTH; i++) {
    int16_t unit = sum.unit[i] + net->forced[forced].unit[i];
    sum.unit[i] = unit < 0 ? 0 : unit > 255 ? 255 : unit;
  }
  for (int block = 0; block < NET_PAIRS; block += 16)
    for (int i = 0; i < 16; i++)
      products[block + i] =
          (uint16_t)(sum.unit[2 * block + i] * sum.unit[2 * block + 16 + i] + 256) >> 9;
  for (int group = 0; group < NET_PAIRS / 4; group++) {
    int16_t inputs[4 * NET_HIDDEN];
    const int8_t *weights = (const int8_t *)&net->hidden[forced][group];
    for (int i = 0; i < NET_HIDDEN; i++) memcpy(inputs + 4 * i, products + 4 * group, 8);
    for (int i = 0; i < 4 * NET_HIDDEN; i++) totals[i] += (int16_t)(inputs[i] * weights[i]);
  }
  for (int i = 0; i < NET_HIDDEN; i++)
    out[i] = net->hidden_bias[forced][i] + totals[4 * i] + totals[4 * i + 1] + totals[4 * i + 2] +
             totals[4 * i + 3];
}

#endif

/* The first `heads` outputs, in units of 1/256, for `base` after the given change of features. */
static inline __attribute__((always_inline)) void network_outputs(
    int32_t *out, int heads, const Weights *net, int mode, int forced, const Row *base,
    const Row *rows, uint64_t added, uint64_t removed) {
  int32_t sums[NET_HIDDEN];
  int16_t units[2 * NET_HIDDEN];
  hidden_sums(sums, net, forced, base, rows, added, removed);
  for (int i = 0; i < NET_HIDDEN; i++) {
    int32_t unit = sums[i] >> 3;
    int16_t clipped = unit < -16383 ? -16383 : unit > 16383 ? 16383 : unit;
    units[i] = clipped > 0 ? clipped : 0;
    units[NET_HIDDEN + i] = units[i] - clipped;
  }
  for (int head = 0; head < heads; head++) {
    int32_t total = net->output_bias[mode][head];
#pragma GCC unroll 1 /* unrolled early, it is not vectorised */
    for (int i = 0; i < 2 * NET_HIDDEN; i++) total += units[i] * net->output[mode][head][i];
    out[head] = total >> 10;
  }
}
