/* Which build of the kernel to run: the best that the processor and its system allow, or a slower
 * one that TTT_SOLVER_CPU names. It asks the processor itself, because not every compiler's runtime
 * has __builtin_cpu_supports. */
#pragma once
#include <stdlib.h>
#include <string.h>

enum { CPU_PORTABLE, CPU_AVX2, CPU_AVX512 };

#ifdef __x86_64__
#include <cpuid.h>

#define has_all(bits, wanted) (((bits) & (wanted)) == (wanted))

static inline int best_cpu_path(void) {
  enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xE6 }; /* the registers that the system keeps for a thread */
  unsigned a, b, c, d, saved;
  if (!__get_cpuid(1, &a, &b, &c, &d) || !has_all(c, bit_OSXSAVE | bit_AVX | bit_POPCNT))
    return CPU_PORTABLE;
  __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
  if (!__get_cpuid_count(7, 0, &a, &b, &c, &d) || !has_all(saved, SAVES_YMM) ||
      !has_all(b, bit_AVX2 | bit_BMI | bit_BMI2))
    return CPU_PORTABLE;
  if (!has_all(saved, SAVES_ZMM) || !has_all(b, bit_AVX512F | bit_AVX512BW | bit_AVX512VL) ||
      !has_all(c, bit_AVX512VNNI))
    return CPU_AVX2;
  return CPU_AVX512;
}
#else
static inline int best_cpu_path(void) { return CPU_PORTABLE; }
#endif

static inline int chosen_cpu_path(void) {
  const char *wanted = getenv("TTT_SOLVER_CPU");
  int best = best_cpu_path();
  if (wanted && !strcmp(wanted, "portable")) return CPU_PORTABLE;
  return wanted && !strcmp(wanted, "avx2") && best > CPU_AVX2 ? CPU_AVX2 : best;
}
