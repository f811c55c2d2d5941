/* Vectors of floats, as wide as this CPU path has them. */
#pragma once
#include <stdint.h>

#if defined(__AVX512F__)
#include <immintrin.h>
#define VECTOR_BYTES 64
#define multiply_add(a, b, sum) _mm512_fmadd_ps(_mm512_set1_ps(a), b, sum)
#else
#ifdef __AVX2__
#define VECTOR_BYTES 32
#else
#define VECTOR_BYTES 16
#endif
#define multiply_add(a, b, sum) ((a) * (b) + (sum))
#endif

typedef float Floats __attribute__((vector_size(VECTOR_BYTES), aligned(4)));
typedef int32_t Mask __attribute__((vector_size(VECTOR_BYTES)));

static inline Floats where_positive(Floats test, Floats kept) {
  return (Floats)((Mask)kept & (test > 0));
}
