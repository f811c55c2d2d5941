/* A system with no threads and no mmap, such as WebAssembly. platform.h lists the functions. */
#pragma once
#include <stdlib.h>
#include <time.h>

typedef int Thread;
enum { CACHE_LINE = 64 };

static inline double monotonic_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + 1e-9 * now.tv_nsec;
}

/* calloc need not touch fresh memory, but cannot align it. The word before the pages leads back to
 * the block. */
static inline void *map_pages(size_t size) {
  char *block = size < SIZE_MAX - 2 * CACHE_LINE ? calloc(1, size + 2 * CACHE_LINE) : NULL;
  if (!block) return NULL;
  void **pages = (void **)(((uintptr_t)block + 2 * CACHE_LINE) & -(uintptr_t)CACHE_LINE);
  pages[-1] = block;
  return pages;
}

static inline int wipe_pages(void *pages, size_t size) { return 0; }
static inline void unmap_pages(void *pages, size_t size) { free(((void **)pages)[-1]); }

static inline int start_thread(Thread *thread, void *(*run)(void *), void *argument) { return 0; }
static inline void join_thread(Thread thread) {}
static inline void yield_thread(void) {}
static inline void nap(void) {}
