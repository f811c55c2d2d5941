/* The library holds the engine once for each CPU path. This is the way into one of those copies. */
#pragma once
#include <stddef.h>

#include "library/ttt.h"

typedef struct {
  ttt_engine *(*open)(int, int);
  void (*close)(ttt_engine *);
  const char *(*error)(ttt_engine *);
  const char *(*cause)(ttt_engine *);
  int (*solve)(ttt_engine *, const char *, const ttt_limits *, ttt_answer *);
  int (*play)(ttt_engine *, const char *, const char *, ttt_position *);
  int (*play_wide)(ttt_engine *, const char *, const char *, ttt_wide_position *);
  int (*judged)(ttt_engine *, int, ttt_move_value *);
  int (*choose)(ttt_engine *, const char *, const char *, uint64_t, const ttt_limits *, char *);
  int (*watch)(ttt_engine *, ttt_progress, void *);
  void (*cancel)(ttt_engine *);
  int (*clear)(ttt_engine *);
  const char *(*game)(int);
  const char *(*player)(int);
  const char *name;
} Path;

/* The books and networks, aligned for vector loads. The last has no name. */
typedef struct {
  const char *name;
  const void *start;
  size_t size;
} Embedded;

extern const Embedded ttt_embedded[];
