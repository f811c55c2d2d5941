/* The functions of ttt.h, each handed to the copy of the engine that suits this processor. */
#define TTT_API __attribute__((visibility("default")))
#include "library/path.h"
#include "platform/cpu.h"

extern const Path ttt_path_portable, ttt_path_avx2, ttt_path_avx512;

static const Path *const PATHS[] = {TTT_PATHS};

/* Threads that race here all store the same pointer. */
static const Path *path(void) {
  static const Path *chosen;
  const Path *found = __atomic_load_n(&chosen, __ATOMIC_RELAXED);
  if (!found) {
    int level = chosen_cpu_path(), last = sizeof PATHS / sizeof *PATHS - 1;
    found = PATHS[level < last ? level : last];
    __atomic_store_n(&chosen, found, __ATOMIC_RELAXED);
  }
  return found;
}

ttt_engine *ttt_open(int memory_mib, int threads) { return path()->open(memory_mib, threads); }
void ttt_close(ttt_engine *engine) { path()->close(engine); }
const char *ttt_error(ttt_engine *engine) { return path()->error(engine); }
const char *ttt_cause(ttt_engine *engine) { return path()->cause(engine); }
void ttt_cancel(ttt_engine *engine) { path()->cancel(engine); }
int ttt_clear(ttt_engine *engine) { return path()->clear(engine); }
const char *ttt_game(int index) { return path()->game(index); }
const char *ttt_player(int index) { return path()->player(index); }
const char *ttt_version(void) { return TTT_VERSION; }
const char *ttt_cpu_path(void) { return path()->name; }

int ttt_solve(ttt_engine *engine, const char *position, const ttt_limits *limits,
              ttt_answer *answer) {
  return path()->solve(engine, position, limits, answer);
}

int ttt_play(ttt_engine *engine, const char *position, const char *moves, ttt_position *after) {
  return path()->play(engine, position, moves, after);
}

int ttt_play_wide(ttt_engine *engine, const char *position, const char *moves,
                  ttt_wide_position *after) {
  return path()->play_wide(engine, position, moves, after);
}

int ttt_judged_move(ttt_engine *engine, int rank, ttt_move_value *move) {
  return path()->judged(engine, rank, move);
}

int ttt_choose(ttt_engine *engine, const char *position, const char *player, uint64_t seed,
               const ttt_limits *limits, char move[TTT_MOVE_BYTES]) {
  return path()->choose(engine, position, player, seed, limits, move);
}

int ttt_watch(ttt_engine *engine, ttt_progress progress, void *context) {
  return path()->watch(engine, progress, context);
}
