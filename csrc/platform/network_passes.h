/* update_row and pair_products of network.h, for any width of vector. The header of an instruction
 * set gives `Vector`, of 16-bit lanes, and these:
 *
 *   add16(a, b), multiply16(a, b), splat16(number)
 *   widen(bytes)                     a vector's worth of signed bytes
 *   packed_products(a, b, c, d)      the bytes (a * b + 64) >> 7 and then (c * d + 64) >> 7, with each
 *                                    factor clipped to 0-127
 */
#pragma once

/* A pass keeps eight vectors in registers: four from each half of a row, which are multiplied. */
enum { LANES = sizeof(Vector) / 2, ROW_VECTORS = NET_WIDTH / LANES, PASSES = ROW_VECTORS / 8 };
#define place_of(pass, i) (4 * (pass) + (i) % 4 + (i) / 4 * (ROW_VECTORS / 2))
#define part_of(row, pass, i) ((Vector *)(row))[place_of(pass, i)]
#define widened(row, pass, i) widen((const int8_t *)(row) + LANES * place_of(pass, i))

/* Adding and removing share one loop, since each loop's end is a mispredicted branch. */
NET_INLINE void flip_inputs(Vector *sum, int pass, const InputRow *rows, uint64_t before,
                            uint64_t after) {
  for (uint64_t flips = before ^ after; flips; flips &= flips - 1) {
    int input = __builtin_ctzll(flips);
    Vector sign = splat16(2 * (after >> input & 1) - 1);
    for (int i = 0; i < 8; i++)
      sum[i] = add16(sum[i], multiply16(sign, widened(rows + input, pass, i)));
  }
}

NET_INLINE void sum_pass(Vector *sum, int pass, const Weights *net, const Row *base, int board,
                         Inputs before, Inputs after) {
  for (int i = 0; i < 8; i++) sum[i] = part_of(base, pass, i);
  flip_inputs(sum, pass, net->inputs[STANDING_WORD], before.standing, after.standing);
  flip_inputs(sum, pass, net->inputs[LINES_WORD], before.lines, after.lines);
  flip_inputs(sum, pass, net->inputs[board], before.board, after.board);
}

NET_INLINE void update_row(Row *out, const Weights *net, const Row *base, int board, Inputs before,
                           Inputs after) {
  for (int pass = 0; pass < PASSES; pass++) {
    Vector sum[8];
    sum_pass(sum, pass, net, base, board, before, after);
    for (int i = 0; i < 8; i++) part_of(out, pass, i) = sum[i];
  }
}

NET_INLINE void pair_products(Products *out, const Weights *net, const Row *base, int board,
                              Inputs before, Inputs after, Turn turn) {
  const InputRow *rows = net->inputs[TURN_WORD];
  for (int pass = 0; pass < PASSES; pass++) {
    Vector sum[8];
    sum_pass(sum, pass, net, base, board, before, after);
    for (int i = 0; i < 8; i++)
      sum[i] = add16(add16(sum[i], widened(rows + turn.forced, pass, i)),
                     add16(widened(rows + turn.low_cells, pass, i),
                           widened(rows + turn.high_cells, pass, i)));
    for (int i = 0; i < 2; i++)
      ((Vector *)out)[2 * pass + i] =
          packed_products(sum[2 * i], sum[2 * i + 4], sum[2 * i + 1], sum[2 * i + 5]);
  }
#ifdef __x86_64__
  __asm__("" : "+m"(*out)); /* broadcasts from memory beat GCC's extracts from registers */
#endif
}
