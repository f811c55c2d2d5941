/* The network's first layer in floating point, for tools/train. Few inputs are on, so adding up
 * their rows is several times as fast as NumPy's dense product. */
#pragma once
#include "platform/network.h"
#include "training/floats.h"

#define UNIT_TOP (127 / 128.f)

enum { STRIPE = 8 * sizeof(Floats) / sizeof(float) }; /* the units that fit in registers */

/* Where the row of each input that is on starts, in floats. */
static inline int list_rows(const uint64_t *words, int *offsets) {
  int count = 0;
  for (int word = 0; word < INPUT_WORDS; word++)
    for (uint64_t bits = words[word]; bits; bits &= bits - 1)
      offsets[count++] = (64 * word + __builtin_ctzll(bits)) * NET_WIDTH;
  return count;
}

static void layer_forward(const uint64_t *words, const float *weights, float *units,
                          float *products) {
  int offsets[64 * INPUT_WORDS], count = list_rows(words, offsets);
  for (int first = 0; first < NET_WIDTH; first += STRIPE) {
    Floats sums[8] = {0};
    for (int row = 0; row < count; row++)
      for (int i = 0; i < 8; i++) sums[i] += ((const Floats *)(weights + offsets[row] + first))[i];
    for (int i = 0; i < 8; i++) {
      Mask high = sums[i] > UNIT_TOP, top = (Mask)((Floats){0} + UNIT_TOP);
      Mask kept = (Mask)sums[i] & (sums[i] > 0) & ~high;
      ((Floats *)(units + first))[i] = (Floats)(kept | (top & high));
    }
  }
  for (int i = 0; i < NET_PAIRS; i++) products[i] = units[i] * units[NET_PAIRS + i];
}

static void layer_backward(const uint64_t *words, float *gradients, const float *units,
                           const float *by_product) {
  int offsets[64 * INPUT_WORDS], count = list_rows(words, offsets);
  for (int first = 0; first < NET_WIDTH; first += STRIPE) {
    const Floats *own = (const Floats *)(units + first);
    const Floats *partner = (const Floats *)(units + (first ^ NET_PAIRS));
    Floats by_sum[8];
    for (int i = 0; i < 8; i++) {
      Mask unclipped = (own[i] > 0) & (own[i] < UNIT_TOP);
      Floats slope = ((const Floats *)(by_product + first % NET_PAIRS))[i] * partner[i];
      by_sum[i] = (Floats)((Mask)slope & unclipped);
    }
    for (int row = 0; row < count; row++)
      for (int i = 0; i < 8; i++) ((Floats *)(gradients + offsets[row] + first))[i] += by_sum[i];
  }
}
