/* WebAssembly, which has no threads and no mmap. platform.h lists the functions. */
#pragma once
#include <stddef.h>

typedef int Thread;
enum { WASM_PAGE_BYTES = 1 << 16 };

__attribute__((import_module("host"), import_name("seconds"))) double monotonic_seconds(void);

static inline uint64_t machine_bytes(void) { return (uint64_t)1 << 31; }

/* Fresh pages are zero, so unlike calloc this need not touch them. Memory never shrinks, so they go
 * only with the whole instance. */
static inline void *map_pages(size_t size) {
  size_t first = __builtin_wasm_memory_grow(0, (size - 1) / WASM_PAGE_BYTES + 1);
  return first == SIZE_MAX ? NULL : (void *)(first * WASM_PAGE_BYTES);
}

static inline int wipe_pages(void *pages, size_t size) { return 0; }
static inline void unmap_pages(void *pages, size_t size) {}

static inline int start_thread(Thread *thread, void *(*run)(void *), void *argument) { return 0; }
static inline void join_thread(Thread *thread) {}
static inline void yield_thread(void) {}
static inline void nap(void) {}
