/* The arithmetic of ultimate's evaluation network; docs/ultimate.md has its shape. Every CPU path
 * computes the same integers. */
#pragma once
#include <stdint.h>
#include <string.h>

enum { NET_WIDTH = 256, NET_PAIRS = NET_WIDTH / 2, NET_HIDDEN = 16, HIDDEN_TOP = 16383 };

/* The inputs come in words of 64: one for each board, and then these. */
enum { STANDING_WORD = 9, LINES_WORD, TURN_WORD, INPUT_WORDS };
#define EACH_LINE 0x0101010101010101ULL /* the lines word has a byte for each */

typedef struct {
  int16_t unit[NET_WIDTH];
} __attribute__((aligned(64))) Row;

/* Weights of one byte: a search is bound by how many it can keep in cache. */
typedef struct {
  int8_t unit[NET_WIDTH];
} __attribute__((aligned(64))) InputRow;

/* The first layer's units, clipped and multiplied in pairs; scale 128. */
typedef struct {
  uint8_t unit[NET_PAIRS];
} __attribute__((aligned(64))) Products;

/* The weights as they are stored, little-endian. A forced board is 0 for a free move, else 1-9. */
typedef struct {
  InputRow inputs[INPUT_WORDS][64];                    /* scale 128 */
  int8_t hidden[2][10][NET_PAIRS / 4][NET_HIDDEN][4];  /* by mode and forced board; scale 64 */
  int32_t hidden_bias[2][10][NET_HIDDEN];              /* scale 8192 */
  int16_t output[2][3][2 * NET_HIDDEN];                /* by mode and head; scale 256 */
  int32_t output_bias[2][8];                           /* scale 2**18; three of the eight are used */
} Weights;

/* The words of input that a move can change, apart from the turn. */
typedef struct {
  uint64_t board, standing, lines;
} Inputs;

/* The three inputs of the turn word that are on. They change with every move, so no sum keeps them.
 * The first is the forced board. */
typedef struct {
  int forced, low_cells, high_cells;
} Turn;

#define NET_INLINE static inline __attribute__((always_inline))

#if defined(__AVX2__)
#include "network_x86.h"
#elif defined(__aarch64__)
#include "network_neon.h"
#elif defined(__wasm_simd128__)
#include "network_wasm.h"
#else

static inline void flip_inputs(Row *sum, const InputRow *rows, uint64_t before, uint64_t after) {
  for (uint64_t added = after & ~before; added; added &= added - 1)
    for (int i = 0; i < NET_WIDTH; i++) sum->unit[i] += rows[__builtin_ctzll(added)].unit[i];
  for (uint64_t removed = before & ~after; removed; removed &= removed - 1)
    for (int i = 0; i < NET_WIDTH; i++) sum->unit[i] -= rows[__builtin_ctzll(removed)].unit[i];
}

/* The sum `base`, after a change of inputs on `board`. */
static inline void update_row(Row *out, const Weights *net, const Row *base, int board,
                              Inputs before, Inputs after) {
  Row sum = *base;
  flip_inputs(&sum, net->inputs[board], before.board, after.board);
  flip_inputs(&sum, net->inputs[STANDING_WORD], before.standing, after.standing);
  flip_inputs(&sum, net->inputs[LINES_WORD], before.lines, after.lines);
  *out = sum;
}

/* For the sum that update_row would give. */
static inline void pair_products(Products *out, const Weights *net, const Row *base, int board,
                                 Inputs before, Inputs after, Turn turn) {
  const InputRow *rows = net->inputs[TURN_WORD];
  Row sum;
  update_row(&sum, net, base, board, before, after);
  for (int i = 0; i < NET_WIDTH; i++) {
    int16_t unit = sum.unit[i] + rows[turn.forced].unit[i] + rows[turn.low_cells].unit[i] +
                   rows[turn.high_cells].unit[i];
    sum.unit[i] = unit < 0 ? 0 : unit > 127 ? 127 : unit;
  }
  for (int i = 0; i < NET_PAIRS; i++)
    out->unit[i] = (uint16_t)(sum.unit[i] * sum.unit[NET_PAIRS + i] + 64) >> 7;
}

/* The first `heads` outputs, in units of 1/256. */
static inline void network_outputs(int32_t *out, int heads, const Weights *net,
                                   const Products *pairs, int mode, int forced) {
  int16_t products[NET_PAIRS], units[2 * NET_HIDDEN];
  int32_t totals[4 * NET_HIDDEN] = {0};
  for (int i = 0; i < NET_PAIRS; i++) products[i] = pairs->unit[i];
  for (int group = 0; group < NET_PAIRS / 4; group++) {
    int16_t inputs[4 * NET_HIDDEN];
    const int8_t *weights = (const int8_t *)&net->hidden[mode][forced][group];
    for (int i = 0; i < NET_HIDDEN; i++) memcpy(inputs + 4 * i, products + 4 * group, 8);
    for (int i = 0; i < 4 * NET_HIDDEN; i++) totals[i] += (int16_t)(inputs[i] * weights[i]);
  }
  for (int i = 0; i < NET_HIDDEN; i++) {
    int32_t unit = (net->hidden_bias[mode][forced][i] + totals[4 * i] + totals[4 * i + 1] +
                    totals[4 * i + 2] + totals[4 * i + 3]) >> 3;
    int16_t clipped = unit < -HIDDEN_TOP ? -HIDDEN_TOP : unit > HIDDEN_TOP ? HIDDEN_TOP : unit;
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

#endif
