/* Answers lines of "solve NODES FLAGS POSITION", "choose NODES SEED POSITION PLAYER" and
   "play 0 0 POSITION MOVES" with lines of JSON, each from a cleared engine. argv[1] is the threads. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ttt.h"

static void print_answer(const ttt_answer *a) {
  printf("{\"value\":%d,\"proven\":%d,\"distance\":%d,\"score\":%.4f,\"depth\":%d,", a->value,
         a->proven, a->distance, a->score, a->depth);
  printf("\"nodes\":%" PRId64 ",\"seconds\":%f,\"best_move\":\"%s\",\"pv\":\"%s\",\"moves\":[",
         a->nodes, a->seconds, a->best_move, a->pv);
  for (int i = 0; i < a->move_count; i++)
    printf("%s[\"%s\",%d,%d,%.4f,\"%s\",%d]", i ? "," : "", a->moves[i].move, a->moves[i].value,
           a->moves[i].distance, a->moves[i].score, a->moves[i].pv, a->moves[i].depth);
  printf("],\"path\":\"%s\"}\n", ttt_cpu_path());
}

static void print_position(const ttt_position *p) {
  printf("[\"%s\",\"%s\",\"%c\",%d,%d,[", p->text, p->cells, p->to_move, p->outcome,
         p->forced_board);
  for (int i = 0; i < p->move_count; i++)
    printf("%s[\"%s\",%d]", i ? "," : "", p->moves[i], p->move_cells[i]);
  puts("]]");
}

int main(int argc, char **argv) {
  ttt_engine *engine = ttt_open(256, argc > 1 ? atoi(argv[1]) : 1);
  char line[1024], verb[8], position[256], move[TTT_MOVE_BYTES];
  while (fgets(line, sizeof line, stdin)) {
    ttt_limits limits = {0};
    ttt_answer answer;
    ttt_position after;
    uint64_t number;
    int used, status = ttt_clear(engine);
    line[strcspn(line, "\n")] = 0;
    if (sscanf(line, "%7s %" SCNd64 " %" SCNu64 " %255s %n", verb, &limits.nodes, &number, position,
               &used) != 4)
      return 2;
    if (!strcmp(verb, "solve")) {
      limits.flags = (unsigned)number;
      if (!(status = ttt_solve(engine, position, &limits, &answer))) print_answer(&answer);
    } else if (!strcmp(verb, "choose")) {
      if (!(status = ttt_choose(engine, position, line + used, number, &limits, move)))
        printf("\"%s\"\n", move);
    } else if (!(status = ttt_play(engine, position, line + used, &after))) {
      print_position(&after);
    }
    if (status)
      printf("{\"status\":%d,\"error\":\"%s\",\"cause\":\"%s\"}\n", status, ttt_error(engine),
             ttt_cause(engine));
  }
  ttt_close(engine);
  return 0;
}
