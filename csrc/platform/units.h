/* The arithmetic of the wide boards' network; docs/gomoku.md has its shape. Sums wrap round, so
 * every CPU path computes the same integers. */
#pragma once
#include <stdint.h>
#include <string.h>

enum { UNIT_COUNT = 32, MATRIX_BITS = 12, CELLS_AT_ONCE = 4 };

typedef struct {
  int16_t unit[UNIT_COUNT];
} __attribute__((aligned(64))) Units;

/* For each two inputs, their weights side by side: in the first row for the outputs 0-3, 8-11 and
 * so on, and in the second for 4-7, 12-15... Packing two sums then puts the outputs in order. */
typedef struct {
  Units rows[UNIT_COUNT / 2][2];
} Matrix;

/* Lanes are a vector of units, and Sums one of half as many 32-bit numbers. */
#if defined(__AVX2__)
#include <immintrin.h>
#ifdef __AVX512VNNI__
typedef __m512i Lanes, Sums;
#define X86(operation) _mm512_##operation
#define add_pairs _mm512_dpwssd_epi32
#else
typedef __m256i Lanes, Sums;
#define X86(operation) _mm256_##operation
#endif
#define scale_lanes X86(mulhrs_epi16)

#elif defined(__SSE2__)
#include <emmintrin.h>
typedef __m128i Lanes, Sums;
#define X86(operation) _mm_##operation
static inline Lanes scale_lanes(Lanes a, Lanes b) {
  Lanes low = _mm_avg_epu16(_mm_srli_epi16(_mm_mullo_epi16(a, b), 14), _mm_setzero_si128());
  return _mm_add_epi16(_mm_slli_epi16(_mm_mulhi_epi16(a, b), 1), low);
}

#elif defined(__aarch64__)
#include <arm_neon.h>
typedef int16x8_t Lanes;
typedef int32x4_t Sums;
#define add_lanes vaddq_s16
#define subtract_lanes vsubq_s16
#define larger_lanes vmaxq_s16
#define scale_lanes vqrdmulhq_s16
#define each_pair(pair) vreinterpretq_s16_s32(vdupq_n_s32(pair))
#define add_pairs(sums, a, b) \
  vaddq_s32(sums, vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b)))
#define pack_sums(a, b) vcombine_s16(vqshrn_n_s32(a, MATRIX_BITS), vqshrn_n_s32(b, MATRIX_BITS))

#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
typedef v128_t Lanes, Sums;
#define add_lanes wasm_i16x8_add
#define subtract_lanes wasm_i16x8_sub
#define larger_lanes wasm_i16x8_max
#define scale_lanes wasm_i16x8_q15mulr_sat
#define each_pair wasm_i32x4_splat
#define add_pairs(sums, a, b) wasm_i32x4_add(sums, wasm_i32x4_dot_i16x8(a, b))
#define pack_sums(a, b) \
  wasm_i16x8_narrow_i32x4(wasm_i32x4_shr(a, MATRIX_BITS), wasm_i32x4_shr(b, MATRIX_BITS))

#else
typedef int16_t Lanes __attribute__((vector_size(16)));
typedef int32_t Sums __attribute__((vector_size(16)));
#define add_lanes(a, b) ((a) + (b))
#define subtract_lanes(a, b) ((a) - (b))
#define each_pair(pair) ((Lanes)((Sums){0} + (pair)))
static inline Lanes larger_lanes(Lanes a, Lanes b) { return (a & (a > b)) | (b & (a <= b)); }
static inline Lanes scale_lanes(Lanes a, Lanes b) {
  for (int i = 0; i < 8; i++) a[i] = (a[i] * b[i] + (1 << 14)) >> 15;
  return a;
}
static inline Sums add_pairs(Sums sums, Lanes a, Lanes b) {
  for (int i = 0; i < 8; i++) sums[i / 2] += a[i] * b[i];
  return sums;
}
static inline Lanes pack_sums(Sums a, Sums b) {
  Lanes packed;
  for (int i = 0; i < 8; i++) {
    int32_t sum = (i < 4 ? a : b)[i % 4] >> MATRIX_BITS;
    packed[i] = sum < INT16_MIN ? INT16_MIN : sum > INT16_MAX ? INT16_MAX : sum;
  }
  return packed;
}
#endif

#ifdef X86
#define add_lanes X86(add_epi16)
#define subtract_lanes X86(sub_epi16)
#define larger_lanes X86(max_epi16)
#define each_pair X86(set1_epi32)
#define pack_sums(a, b) \
  X86(packs_epi32)(X86(srai_epi32)(a, MATRIX_BITS), X86(srai_epi32)(b, MATRIX_BITS))
#ifndef add_pairs
#define add_pairs(sums, a, b) X86(add_epi32)(sums, X86(madd_epi16)(a, b))
#endif
#endif

enum { UNIT_PARTS = sizeof(Units) / sizeof(Lanes) };
#define lanes_of(units, part) (((Lanes *)(units))[part])
#define positive_lanes(lanes) larger_lanes(lanes, each_pair(0))

/* Each of `count` cells times the matrix. It rounds the count up to CELLS_AT_ONCE. */
static void transform(Units *out, const Units *in, const Matrix *matrix, int count) {
  for (int first = 0; first < count; first += CELLS_AT_ONCE)
    for (int part = 0; part < UNIT_PARTS; part++) {
      Sums sums[CELLS_AT_ONCE][2];
      for (int cell = 0; cell < CELLS_AT_ONCE; cell++)
        sums[cell][0] = sums[cell][1] = (Sums)each_pair(1 << (MATRIX_BITS - 1)); /* to round */
#pragma GCC unroll 16
      for (int pair = 0; pair < UNIT_COUNT / 2; pair++)
        for (int cell = 0; cell < CELLS_AT_ONCE; cell++) {
          Lanes inputs = each_pair(((const int32_t *)&in[first + cell])[pair]);
          for (int half = 0; half < 2; half++)
            sums[cell][half] =
                add_pairs(sums[cell][half], inputs, lanes_of(&matrix->rows[pair][half], part));
        }
      for (int cell = 0; cell < CELLS_AT_ONCE; cell++)
        lanes_of(&out[first + cell], part) = pack_sums(sums[cell][0], sums[cell][1]);
    }
}

static inline int32_t dot_units(const Units *a, const Units *b) {
  int32_t total = 0;
#pragma GCC unroll 1 /* unrolled early, it is not vectorised */
  for (int i = 0; i < UNIT_COUNT; i++) total += a->unit[i] * b->unit[i];
  return total;
}

#define set_lanes(units, part, lanes) (lanes_of(units, part) = (lanes))
