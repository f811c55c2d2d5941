/* Linux, macOS and the BSDs. platform.h lists the functions. */
#pragma once
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

typedef pthread_t Thread;

static inline double monotonic_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + 1e-9 * now.tv_nsec;
}

static inline uint64_t machine_bytes(void) {
  long pages = sysconf(_SC_PHYS_PAGES);
  return pages > 0 ? (uint64_t)pages * sysconf(_SC_PAGESIZE) : UINT64_MAX;
}

static inline void *map_pages_at(void *address, size_t size) {
  int flags = MAP_PRIVATE | MAP_ANONYMOUS | (address ? MAP_FIXED : 0);
#ifdef MAP_NORESERVE
  flags |= MAP_NORESERVE;
#endif
  void *pages = mmap(address, size, PROT_READ | PROT_WRITE, flags, -1, 0);
  if (pages == MAP_FAILED) return NULL;
#ifdef MADV_HUGEPAGE
  madvise(pages, size, MADV_HUGEPAGE);
#endif
  return pages;
}

static inline void *map_pages(size_t size) { return map_pages_at(NULL, size); }
static inline int wipe_pages(void *pages, size_t size) { return map_pages_at(pages, size) != NULL; }
static inline void unmap_pages(void *pages, size_t size) { munmap(pages, size); }

/* Linux may queue a new thread behind its busy parent for milliseconds while other cores idle.
 * Barring it from this core for an instant moves it. */
static inline void move_to_another_core(Thread thread) {
#ifdef __linux__
  cpu_set_t allowed, others;
  int here = sched_getcpu();
  if (here < 0 || sched_getaffinity(0, sizeof allowed, &allowed)) return;
  others = allowed;
  CPU_CLR(here, &others);
  if (!pthread_setaffinity_np(thread, sizeof others, &others))
    pthread_setaffinity_np(thread, sizeof allowed, &allowed);
#endif
}

static inline int start_thread(Thread *thread, void *(*run)(void *), void *argument) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
  int error = pthread_create(thread, &attributes, run, argument);
  pthread_attr_destroy(&attributes);
  if (!error) move_to_another_core(*thread);
  return !error;
}

static inline void join_thread(Thread *thread) { pthread_join(*thread, NULL); }
static inline void yield_thread(void) { sched_yield(); }
static inline void nap(void) { nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL); }
