/* A set of lines of a flat board: for each of four directions, a bit for each line's first cell.
 * The bitwise operators and shifts work on all four at once. */
#pragma once
#include "platform.h"

/* Aligned like a word, so that any struct or Python object can hold one. */
typedef uint64_t RunSet __attribute__((vector_size(32), aligned(8)));

#define each_direction(bits) ((RunSet){0} + (uint64_t)(bits))
#define along(runs, direction) ((runs)[direction])
#define set_along(runs, direction, bits) ((*(runs))[direction] = (bits))

/* The four lowest bits, as a 0 or a 1 in each word. */
#define bits_in_lanes(bits) (each_direction(bits) >> (RunSet){0, 1, 2, 3} & 1)

static inline uint64_t any_direction(RunSet runs) { return runs[0] | runs[1] | runs[2] | runs[3]; }

static inline int count_runs(RunSet runs) {
  return popcount(runs[0]) + popcount(runs[1]) + popcount(runs[2]) + popcount(runs[3]);
}

/* 64 times its direction, plus its first cell. There must be one. */
static inline int first_run(RunSet runs) {
  int direction = runs[0] ? 0 : runs[1] ? 1 : runs[2] ? 2 : 3;
  return 64 * direction + lowest_bit(runs[direction]);
}

static inline RunSet one_run(int run) {
  return (RunSet)((RunSet){0, 1, 2, 3} == (uint64_t)(run >> 6)) & (uint64_t)1 << (run & 63);
}
