/* The network's arithmetic for WebAssembly's SIMD128. */
#pragma once
#include <wasm_simd128.h>

typedef v128_t Vector;
#define add16 wasm_i16x8_add
#define multiply16 wasm_i16x8_mul
#define splat16 wasm_i16x8_splat
#define widen wasm_i16x8_load8x8

/* Narrowing clips a negative product to 0, so only one factor needs its floor. */
NET_INLINE Vector pair_product(Vector a, Vector b) {
  a = wasm_i16x8_min(wasm_i16x8_max(a, splat16(0)), splat16(127));
  return wasm_i16x8_q15mulr_sat(wasm_i16x8_shl(a, 8), wasm_i16x8_min(b, splat16(127)));
}

#define packed_products(a, b, c, d) wasm_u8x16_narrow_i16x8(pair_product(a, b), pair_product(c, d))

#include "network_passes.h"

NET_INLINE Vector add_neighbours(Vector a, Vector b) {
  return wasm_i32x4_add(wasm_i32x4_shuffle(a, b, 0, 2, 4, 6), wasm_i32x4_shuffle(a, b, 1, 3, 5, 7));
}

/* With no product of bytes, a group of four inputs is costly, so those that are all 0 are skipped. */
NET_INLINE void hidden_sums(Vector *sums, const Vector *products, const int8_t *weights) {
  Vector totals[8] = {0}, inputs[NET_PAIRS / 8];
  uint32_t idle = 0;
  for (int i = 0; i < NET_PAIRS / 16; i++) {
    idle |= wasm_i32x4_bitmask(wasm_i32x4_eq(products[i], splat16(0))) << 4 * i;
    inputs[2 * i] = wasm_u16x8_extend_low_u8x16(products[i]);
    inputs[2 * i + 1] = wasm_u16x8_extend_high_u8x16(products[i]);
  }
  for (uint32_t groups = ~idle; groups; groups &= groups - 1) {
    int group = __builtin_ctz(groups);
    Vector four = wasm_v128_load64_splat((const uint64_t *)inputs + group);
    for (int i = 0; i < 8; i++)
      totals[i] = wasm_i32x4_add(
          totals[i], wasm_i32x4_dot_i16x8(four, widen(weights + 4 * NET_HIDDEN * group + 8 * i)));
  }
  for (int i = 0; i < 4; i++) sums[i] = add_neighbours(totals[2 * i], totals[2 * i + 1]);
}

NET_INLINE void network_outputs(int32_t *out, int heads, const Weights *net,
                                const Products *products, int mode, int forced) {
  const Vector *bias = (const Vector *)net->hidden_bias[mode][forced];
  Vector sums[4], units[4], parts[3] = {0};
  hidden_sums(sums, (const Vector *)products, (const int8_t *)net->hidden[mode][forced]);
  for (int i = 0; i < 4; i++) sums[i] = wasm_i32x4_shr(wasm_i32x4_add(sums[i], bias[i]), 3);
  for (int i = 0; i < 2; i++) {
    Vector unit = wasm_i16x8_narrow_i32x4(sums[2 * i], sums[2 * i + 1]);
    unit = wasm_i16x8_max(wasm_i16x8_min(unit, splat16(HIDDEN_TOP)), splat16(-HIDDEN_TOP));
    units[i] = wasm_i16x8_max(unit, splat16(0));
    units[2 + i] = wasm_i16x8_sub(units[i], unit);
  }
  for (int head = 0; head < heads; head++) {
    const Vector *weights = (const Vector *)net->output[mode][head];
    for (int i = 0; i < 4; i++)
      parts[head] = wasm_i32x4_add(parts[head], wasm_i32x4_dot_i16x8(units[i], weights[i]));
  }
  Vector totals =
      add_neighbours(add_neighbours(parts[0], parts[1]), add_neighbours(parts[2], parts[2]));
  totals = wasm_i32x4_shr(wasm_i32x4_add(totals, *(const Vector *)net->output_bias[mode]), 10);
  memcpy(out, &totals, heads * sizeof *out);
}
