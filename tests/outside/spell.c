/* Prints the canonical string of each argument, or the cause for which it is refused. */
#include <stdio.h>

#include "ttt.h"

int main(int argc, char **argv) {
  ttt_engine *engine = ttt_open(1, 1);
  ttt_position position;
  for (int i = 1; i < argc; i++)
    puts(ttt_play(engine, argv[i], NULL, &position) ? ttt_cause(engine) : position.text);
  ttt_close(engine);
  return 0;
}
