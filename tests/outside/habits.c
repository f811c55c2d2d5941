/* What ttt.h promises of errors, progress, cancelling and threads. argv[1] names one check. */
#define _POSIX_C_SOURCE 200809L
#undef NDEBUG
#include <assert.h>
#include <math.h>
#include <pthread.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "ttt.h"

static ttt_engine *engine;
static ttt_answer answer;
static const ttt_limits NO_LIMITS = {0};

#define refused(status, words, call) assert((call) == (status) && strstr(ttt_error(engine), words))

static void bad_arguments(void) {
  ttt_position p;
  char move[TTT_MOVE_BYTES];
  assert(!ttt_open(0, 1) && !ttt_open(-1, 1) && !ttt_open(1, 0) && !ttt_open(1, 257));
  assert(!ttt_open(2147483647, 1) && strstr(ttt_error(NULL), "no engine"));
  assert(ttt_solve(NULL, "classic", NULL, &answer) == TTT_BAD_ARGUMENT);
  assert(ttt_play(NULL, "classic", NULL, &p) && ttt_clear(NULL) && ttt_watch(NULL, NULL, NULL));
  assert(ttt_choose(NULL, "classic", "best", 0, NULL, move) == TTT_BAD_ARGUMENT);
  ttt_cancel(NULL);
  ttt_close(NULL);
  refused(TTT_BAD_ARGUMENT, "NULL", ttt_solve(engine, NULL, NULL, &answer));
  refused(TTT_BAD_ARGUMENT, "NULL", ttt_solve(engine, "classic", NULL, NULL));
  refused(TTT_BAD_ARGUMENT, "NULL", ttt_play(engine, "classic", NULL, NULL));
  refused(TTT_BAD_ARGUMENT, "NULL", ttt_choose(engine, "classic", NULL, 0, NULL, move));
  refused(TTT_BAD_ARGUMENT, "level1", ttt_choose(engine, "classic", "nobody", 0, NULL, move));
  ttt_limits bad[] = {{.nodes = -1}, {.seconds = NAN}, {.depth = -1}, {.flags = 1 << 20},
                      {.reserved = {[7] = 1}}};
  for (int i = 0; i < 5; i++) {
    refused(TTT_BAD_ARGUMENT, "limit", ttt_solve(engine, "classic", &bad[i], &answer));
    refused(TTT_BAD_ARGUMENT, "limit", ttt_choose(engine, "classic", "best", 0, &bad[i], move));
  }
  assert(!ttt_solve(engine, "classic", NULL, &answer) && !*ttt_error(engine));
  assert(!ttt_game(-1) && !ttt_game(9999) && !ttt_player(-1) && !ttt_player(9999));
  assert(!strcmp(ttt_game(0), "classic") && !strcmp(ttt_player(0), "random"));
}

/* Every cut and every changed byte of a good string, in a block that a sanitizer can watch. */
static void damaged_text(void) {
  ttt_position good, p;
  for (int game = 0; ttt_game(game); game++) {
    assert(!ttt_play(engine, ttt_game(game), "", &good));
    for (size_t length = 0; length <= strlen(good.text); length++) {
      char *text = strndup(good.text, length);
      int whole = length == strlen(good.text) || length == strlen(ttt_game(game));
      assert(!whole || !ttt_play(engine, text, NULL, &p));
      assert(!ttt_play(engine, text, NULL, &p) || *ttt_error(engine));
      assert(!ttt_play(engine, good.text, text, &p) == !length);
      for (int byte = 1; length && byte < 256; byte += 11) {
        text[length - 1] = (char)byte;
        assert(!ttt_play(engine, text, NULL, &p) || *ttt_error(engine));
      }
      free(text);
    }
  }
}

static int stop_at_the_third(void *calls, const ttt_answer *so_far) {
  refused(TTT_BUSY, "already searching", ttt_solve(engine, "classic", NULL, &answer));
  assert(!so_far->proven);
  return ++*(int *)calls == 3;
}

static void progress(void) {
  int calls = 0;
  assert(!ttt_watch(engine, stop_at_the_third, &calls));
  assert(!ttt_solve(engine, "ultimate", &NO_LIMITS, &answer) && calls == 3 && *answer.best_move);
  assert(!ttt_watch(engine, NULL, NULL));
  assert(!ttt_solve(engine, "ultimate", &(ttt_limits){.seconds = 0.05}, &answer) && calls == 3);
}

static void wide_boards(void) {
  ttt_position narrow;
  ttt_wide_position p;
  ttt_move_value last;
  refused(TTT_BAD_ARGUMENT, "ttt_play_wide", ttt_play(engine, "gomoku", "H8", &narrow));
  assert(!ttt_play_wide(engine, "20x20k5", "T16 A1 T17 A3 T18 A5 T19 T15", &p));
  assert(p.move_count == 392 && p.move_cells[391] == 399 && strlen(p.cells) == 400);
  ttt_limits limits = {.nodes = 20000, .flags = TTT_ALL_MOVES};
  assert(!ttt_solve(engine, p.text, &limits, &answer) && !strcmp(answer.best_move, "T20"));
  assert(answer.move_count == TTT_MAX_CELLS && answer.judged_count == 392);
  assert(!ttt_judged_move(engine, 0, &last) && last.value == TTT_WIN && last.distance == 1);
  assert(!ttt_judged_move(engine, 391, &last) && *last.move);
  refused(TTT_BAD_ARGUMENT, "judged_count", ttt_judged_move(engine, 392, &last));
}

static int finished;

static void *cancel_until_finished(void *unused) {
  while (!__atomic_load_n(&finished, __ATOMIC_RELAXED)) ttt_cancel(engine);
  return unused;
}

static void cancelling(void) {
  pthread_t thread;
  ttt_cancel(engine);
  assert(!ttt_solve(engine, "cube", &NO_LIMITS, &answer) && answer.value == TTT_WIN);
  assert(!pthread_create(&thread, NULL, cancel_until_finished, NULL));
  assert(!ttt_solve(engine, "ultimate", &NO_LIMITS, &answer));
  assert(answer.value == TTT_UNKNOWN && !answer.proven && *answer.best_move);
  __atomic_store_n(&finished, 1, __ATOMIC_RELAXED);
  pthread_join(thread, NULL);
}

static void *search_every_game(void *total) {
  ttt_engine *own = ttt_open(16, 1);
  ttt_answer found;
  for (int game = 0; ttt_game(game); game++) {
    assert(!ttt_solve(own, ttt_game(game), &(ttt_limits){.nodes = 30000}, &found));
    *(int64_t *)total += found.nodes + found.best_move[0] + found.depth;
  }
  ttt_close(own);
  return NULL;
}

/* They also race to build the tables that they share, on the stack that the header asks for. */
static void threads(void) {
  pthread_t each[4];
  pthread_attr_t small;
  int64_t totals[5] = {0};
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, getenv("TTT_SANITIZED") ? 8 << 20 : 512 << 10);
  for (int i = 0; i < 4; i++) assert(!pthread_create(each + i, &small, search_every_game, totals + i));
  for (int i = 0; i < 4; i++) pthread_join(each[i], NULL);
  search_every_game(totals + 4);
  for (int i = 0; i < 4; i++) assert(totals[i] == totals[4]);
}

static void too_little_memory(void) {
  ttt_close(engine);
  engine = ttt_open(1024, 1);
  assert(engine && !setrlimit(RLIMIT_AS, &(struct rlimit){256 << 20, 256 << 20}));
  refused(TTT_NO_MEMORY, "memory", ttt_solve(engine, "qubic", NULL, &answer));
  assert(!ttt_solve(engine, "classic", NULL, &answer) && answer.value == TTT_DRAW);
}

/* A compiled program depends on these. */
static void layout(void) {
  printf("%zu %zu %zu %zu %zu %zu", sizeof(ttt_limits), sizeof(ttt_move_value), sizeof(ttt_answer),
         sizeof(ttt_position), offsetof(ttt_answer, moves), offsetof(ttt_position, move_cells));
}

int main(int argc, char **argv) {
  engine = ttt_open(16, 2);
  int known = 0;
#define CHECK(name) if (argc > 1 && !strcmp(argv[1], #name)) name(), known = 1
  CHECK(bad_arguments);
  CHECK(damaged_text);
  CHECK(progress);
  CHECK(wide_boards);
  CHECK(cancelling);
  CHECK(threads);
  CHECK(too_little_memory);
  CHECK(layout);
  ttt_close(engine);
  return !known;
}
