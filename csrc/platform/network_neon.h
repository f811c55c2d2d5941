/* The network's arithmetic for ARM64, with the dot-product instructions where every chip has them. */
#pragma once
#include <arm_neon.h>

typedef int16x8_t Vector;
#define add16 vaddq_s16
#define multiply16 vmulq_s16
#define splat16 vdupq_n_s16
#define widen(bytes) vmovl_s8(vld1_s8(bytes))

/* Narrowing clips a negative product to 0, so only one factor needs its floor. */
NET_INLINE uint8x8_t pair_product(Vector a, Vector b) {
  a = vminq_s16(vmaxq_s16(a, splat16(0)), splat16(127));
  return vqmovun_s16(vqrdmulhq_s16(vshlq_n_s16(a, 8), vminq_s16(b, splat16(127))));
}

#define packed_products(a, b, c, d) \
  vreinterpretq_s16_u8(vcombine_u8(pair_product(a, b), pair_product(c, d)))

#include "network_passes.h"

/* A product is under 128, so it can pass for a signed byte. */
NET_INLINE void hidden_sums(int32x4_t *sums, const int32_t *products, const int8x16_t *weights) {
  int32x4_t totals[8] = {0};
  for (int group = 0; group < NET_PAIRS / 4; group++, weights += 4) {
    int8x16_t inputs = vreinterpretq_s8_s32(vld1q_dup_s32(products + group));
    for (int i = 0; i < 4; i++) {
#ifdef __ARM_FEATURE_DOTPROD
      totals[i] = vdotq_s32(totals[i], inputs, weights[i]);
#else
      int16x8_t low = vmull_s8(vget_low_s8(inputs), vget_low_s8(weights[i]));
      totals[2 * i] = vpadalq_s16(totals[2 * i], low);
      totals[2 * i + 1] = vpadalq_s16(totals[2 * i + 1], vmull_high_s8(inputs, weights[i]));
#endif
    }
  }
  for (int i = 0; i < 4; i++)
#ifdef __ARM_FEATURE_DOTPROD
    sums[i] = totals[i];
#else
    sums[i] = vpaddq_s32(totals[2 * i], totals[2 * i + 1]);
#endif
}

NET_INLINE void network_outputs(int32_t *out, int heads, const Weights *net,
                                const Products *products, int mode, int forced) {
  const int32x4_t *bias = (const int32x4_t *)net->hidden_bias[mode][forced];
  int32x4_t sums[4];
  int16x4_t above[4], below[4];
  hidden_sums(sums, (const int32_t *)products, (const int8x16_t *)net->hidden[mode][forced]);
  for (int i = 0; i < 4; i++) {
    int16x4_t unit = vqshrn_n_s32(vaddq_s32(sums[i], bias[i]), 3);
    unit = vmax_s16(vmin_s16(unit, vdup_n_s16(HIDDEN_TOP)), vdup_n_s16(-HIDDEN_TOP));
    above[i] = vmax_s16(unit, vdup_n_s16(0));
    below[i] = vsub_s16(above[i], unit);
  }
  for (int head = 0; head < heads; head++) {
    const int16x4_t *weights = (const int16x4_t *)net->output[mode][head];
    int32x4_t total = {0};
    for (int i = 0; i < 4; i++)
      total = vmlal_s16(vmlal_s16(total, above[i], weights[i]), below[i], weights[4 + i]);
    out[head] = (vaddvq_s32(total) + net->output_bias[mode][head]) >> 10;
  }
}
