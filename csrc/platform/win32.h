/* Windows. platform.h lists the functions. */
#pragma once
#define WIN32_LEAN_AND_MEAN
#define NOMINMAX
#include <windows.h>
#undef near /* left from 16 bits, and good names for fields */
#undef far

typedef struct {
  HANDLE handle;
  void *(*run)(void *);
  void *argument;
} Thread;

static inline double monotonic_seconds(void) {
  LARGE_INTEGER ticks, per_second;
  QueryPerformanceCounter(&ticks);
  QueryPerformanceFrequency(&per_second);
  return (double)ticks.QuadPart / per_second.QuadPart;
}

static inline uint64_t machine_bytes(void) {
  MEMORYSTATUSEX status = {.dwLength = sizeof status};
  return GlobalMemoryStatusEx(&status) ? status.ullTotalPhys : UINT64_MAX;
}

static inline void *map_pages(size_t size) {
  return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

/* Pages that were given back could be refused when asked for again. */
static inline int wipe_pages(void *pages, size_t size) { return 0; }
static inline void unmap_pages(void *pages, size_t size) { VirtualFree(pages, 0, MEM_RELEASE); }

static inline DWORD WINAPI run_thread(void *thread) {
  ((Thread *)thread)->run(((Thread *)thread)->argument);
  return 0;
}

static inline int start_thread(Thread *thread, void *(*run)(void *), void *argument) {
  *thread = (Thread){.run = run, .argument = argument};
  thread->handle = CreateThread(NULL, THREAD_STACK_BYTES, run_thread, thread,
                                STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
  return thread->handle != NULL;
}

static inline void join_thread(Thread *thread) {
  WaitForSingleObject(thread->handle, INFINITE);
  CloseHandle(thread->handle);
}

static inline void yield_thread(void) { SwitchToThread(); }

/* Sleep(1) lasts up to 16 ms, so it is only for systems that lack the finer timer. */
static inline void nap(void) {
  enum { HIGH_RESOLUTION = 2 };
  LARGE_INTEGER due = {.QuadPart = -2000}; /* from now, in units of 100 ns */
  HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
  if (timer && SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE))
    WaitForSingleObject(timer, INFINITE);
  else
    Sleep(1);
  if (timer) CloseHandle(timer);
}
