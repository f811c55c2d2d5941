/* The functions of wasm.pyx that JavaScript may call. */
#include "library/no_python.h"

#include "csrc/library/wasm.c"

#define EXPORT(name, parameters, ...)                                          \
  __attribute__((export_name(#name))) const char *exported_##name parameters { \
    return name(__VA_ARGS__);                                                  \
  }

EXPORT(refusal, (void))
EXPORT(refusal_data, (void))
EXPORT(set_position,
       (const char *text, int has_game, const char *game, int side, int board, int order), text,
       has_game, game, side, board, order)
EXPORT(play_named, (const char *names, int notation, int order), names, notation, order)
EXPORT(play_numbered, (int cell), cell)
EXPORT(draw_position, (void))
EXPORT(explain_moves, (void))
EXPORT(split_records, (const char *text), text)
EXPORT(set_player, (const char *name, const char *skill), name, skill)
EXPORT(missing_file, (int book), book)
EXPORT(supply_file, (const void *content, size_t size), content, size)
EXPORT(solve_position,
       (int mib, double seconds, double nodes, int depth, int all, int distance, int book, int news),
       mib, seconds, nodes, depth, all, distance, book, news)
EXPORT(make_move, (int mib, double seconds, double nodes, int depth, uint64_t seed), mib, seconds,
       nodes, depth, seed)
EXPORT(make_puzzle, (int mib, double seconds, double nodes, int depth, int64_t seed, int win_in), mib,
       seconds, nodes, depth, seed, win_in)
EXPORT(review_game, (int mib, double seconds, double nodes, int depth, int book), mib, seconds, nodes,
       depth, book)
