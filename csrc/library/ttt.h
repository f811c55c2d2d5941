/* ttt-solver for C99 and C++: the kernel of the Python package, with its books and networks inside.
 *
 *     ttt_engine *engine = ttt_open(64, 1);
 *     ttt_limits limits = {.nodes = 100000};
 *     ttt_answer answer;
 *     if (ttt_solve(engine, "classic:X../.O./...:X", &limits, &answer)) puts(ttt_error(engine));
 *     else puts(answer.best_move);
 *     ttt_close(engine);
 *
 * Link with -lttt, and with the static library also -lm -pthread.
 *
 * Positions. A position is a game's name, for its empty board, or a canonical string: the name, the
 * cells as X, O and '.' with '/' between rows (or floors, or ultimate's boards), the side to move,
 * and in ultimate the board to play in, or '-' for any. Everyday spellings such as "x...o...." or
 * "1 0 0 0 -1 0 0 0 0" are read too, in UTF-8. A move is named as in "B2", "2B2" or "5-5".
 *
 * Errors. A function that returns int gives TTT_OK, which is 0, or else a status, and then it has
 * written no result and ttt_error says why. No input ends the program.
 *
 * Threads. Engines are independent of each other. One engine does one thing at a time, and any call
 * meanwhile, even from a progress function, gives TTT_BUSY; only ttt_cancel may be called at any time.
 * A search runs on its caller's thread, and needs up to 512 KiB of its stack, or 2 MiB on a
 * board of more than TTT_MAX_CELLS cells.
 *
 * Later versions. The structs keep their size: new fields take the place of `reserved`, with 0 for
 * today's behaviour. So fill in ttt_limits with an initialiser, which zeroes the rest.
 */
#ifndef TTT_H
#define TTT_H

#include <stdint.h>

#ifndef TTT_API
#define TTT_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ttt_engine ttt_engine;

enum {
  TTT_OK = 0,
  TTT_BAD_POSITION = 1, /* it cannot be read, or cannot arise in a game */
  TTT_BAD_MOVE = 2,     /* it cannot be read, or is not legal */
  TTT_BAD_ARGUMENT = 3, /* a null pointer, a negative limit, or an unknown flag or player */
  TTT_NO_MEMORY = 4,
  TTT_BUSY = 5
};

enum { TTT_LOSS = -1, TTT_DRAW = 0, TTT_WIN = 1, TTT_UNKNOWN = -128 }; /* values */
enum { TTT_ONGOING = 0, TTT_X_WON = 1, TTT_O_WON = 2, TTT_TIED = 3 };  /* outcomes */

/* The room in arrays. Every string ends with a zero byte. */
enum { TTT_MAX_CELLS = 81, TTT_MOVE_BYTES = 8, TTT_TEXT_BYTES = 192, TTT_LINE_BYTES = 328 };
enum { TTT_WIDE_CELLS = 400, TTT_WIDE_TEXT_BYTES = 448 };

/* The flags of a search. */
enum {
  TTT_ALL_MOVES = 1, /* also judge every legal move */
  TTT_DISTANCE = 2,  /* also find the distance in the large games, where it costs far more */
  TTT_NO_BOOK = 4,   /* search even what an opening book knows */
  TTT_PLAYING = 8    /* a strong move matters more than a proof */
};

/* A search ends with a proof, or at the first of its limits. 0 means no limit. On one thread, and
 * with no limit of time, a new or cleared engine gives the same answer on every machine. */
typedef struct ttt_limits {
  int64_t nodes;
  double seconds;
  int depth; /* in plies */
  unsigned flags;
  int64_t reserved[8];
} ttt_limits;

/* One legal move, as the player who makes it sees it. The distance counts the move itself. */
typedef struct ttt_move_value {
  char move[TTT_MOVE_BYTES];
  int value;
  int distance;
  int depth;               /* 0 if the move was not searched; its score then says nothing */
  double score;
  char pv[TTT_LINE_BYTES]; /* starts with the move */
  int distance_bounds[2];  /* as in ttt_answer */
  int64_t reserved[3];
} ttt_move_value;

/* As the side to move sees the position. */
typedef struct ttt_answer {
  int value;                      /* TTT_UNKNOWN unless it is proven */
  int proven;                     /* whether the value follows from the rules alone */
  int distance;                   /* plies to the end; -1 for a draw, or if it is not known */
  int depth;                      /* how far the search looked */
  double score;                   /* the expected result, from -1 to 1; a guess unless proven */
  int64_t nodes;
  double seconds;
  char best_move[TTT_MOVE_BYTES]; /* keeps a proven value; empty if the game is over */
  char pv[TTT_LINE_BYTES];        /* the best line as far as it is known, with spaces between moves */
  int move_count;                 /* with TTT_ALL_MOVES, or else 0; at most TTT_MAX_CELLS */
  ttt_move_value moves[TTT_MAX_CELLS]; /* best first */
  int distance_bounds[2];         /* the least and most plies of a proven win or loss; or -1, -1 */
  int no_win_within;              /* where the value is not proven, these plies are; otherwise -1 */
  int no_loss_within;
  int64_t judged_count;           /* as move_count, but with no limit: see ttt_judged_move */
  int64_t reserved[13];
} ttt_answer;

/* All that is needed to draw a position and go on from it. */
typedef struct ttt_position {
  char text[TTT_TEXT_BYTES];     /* the canonical string */
  char cells[TTT_MAX_CELLS + 1]; /* its cells alone: grid by grid, and row by row in each */
  char to_move;                  /* 'X' or 'O' */
  int grids, rows, columns;      /* a grid is a floor, or one of ultimate's boards */
  int outcome;
  int forced_board;              /* ultimate's board to play in, from 0; otherwise -1 */
  int board_outcomes[9];         /* of ultimate's boards */
  int move_count;                /* 0 if the game is over */
  char moves[TTT_MAX_CELLS][TTT_MOVE_BYTES]; /* the legal moves */
  int move_cells[TTT_MAX_CELLS];             /* where each is in `cells` */
  int64_t reserved[16];
} ttt_position;

/* The same, with room for any board. */
typedef struct ttt_wide_position {
  char text[TTT_WIDE_TEXT_BYTES];
  char cells[TTT_WIDE_CELLS + 1];
  char to_move;
  int grids, rows, columns;
  int outcome;
  int forced_board;
  int board_outcomes[9];
  int move_count;
  char moves[TTT_WIDE_CELLS][TTT_MOVE_BYTES];
  int move_cells[TTT_WIDE_CELLS];
  int64_t reserved[16];
} ttt_wide_position;

/* An engine whose table may grow to `memory_mib` MiB, and whose searches use 1 to 256 threads. It
 * keeps what it has learned from one search to the next. NULL if either number is out of range, or
 * the memory is refused. */
TTT_API ttt_engine *ttt_open(int memory_mib, int threads);

/* No call may be in progress. Closing NULL does nothing. */
TTT_API void ttt_close(ttt_engine *engine);

/* Why the engine's last call failed, in one line of English; empty if it did not. It lasts until the
 * next call. For NULL, it says why ttt_open may have failed. */
TTT_API const char *ttt_error(ttt_engine *engine);

/* If that call refused a position or a move, its cause as a code, such as "unknown-sign"; or else
 * empty. The manual's page on games lists the codes. */
TTT_API const char *ttt_cause(ttt_engine *engine);

/* Proves the position's value, or estimates it if a limit comes first. Null limits are 10 seconds. */
TTT_API int ttt_solve(ttt_engine *engine, const char *position, const ttt_limits *limits,
                      ttt_answer *answer);

/* One move of the engine's last ttt_solve with TTT_ALL_MOVES, best first, from 0 to judged_count - 1.
 * It reaches those that do not fit in `moves`, until the engine's next search. */
TTT_API int ttt_judged_move(ttt_engine *engine, int rank, ttt_move_value *move);

/* Plays `moves`, such as "B2 A1" or "1. B2 A1", and describes where they lead. With NULL or "" it
 * describes `position` itself. That may be `after->text`. A board of more than TTT_MAX_CELLS cells
 * is TTT_BAD_ARGUMENT, and needs ttt_play_wide. */
TTT_API int ttt_play(ttt_engine *engine, const char *position, const char *moves,
                     ttt_position *after);
TTT_API int ttt_play_wide(ttt_engine *engine, const char *position, const char *moves,
                          ttt_wide_position *after);

/* The move of a computer player; empty if the game is over. It is the move that Python's
 * solver.player(player, seed=seed) makes first, so give each move a seed of its own. The limits,
 * without their flags, bind the players that search; null limits are 1 second. */
TTT_API int ttt_choose(ttt_engine *engine, const char *position, const char *player, uint64_t seed,
                       const ttt_limits *limits, char move[TTT_MOVE_BYTES]);

/* Has ttt_solve call `progress` on its own thread with the answer so far, whenever that changes and
 * at least twice a second. Returning other than 0 ends the search as a limit would. NULL turns it
 * off. */
typedef int (*ttt_progress)(void *context, const ttt_answer *so_far);
TTT_API int ttt_watch(ttt_engine *engine, ttt_progress progress, void *context);

/* From any thread or a signal handler: ends the search in progress as a limit would, so that it
 * returns TTT_OK and its best answer. With no search in progress it does nothing. */
TTT_API void ttt_cancel(ttt_engine *engine);

/* Forgets all earlier searches. */
TTT_API int ttt_clear(ttt_engine *engine);

/* The names of the games and of the players, from index 0; NULL past the last. */
TTT_API const char *ttt_game(int index);
TTT_API const char *ttt_player(int index);

/* Such as "0.2.0". */
TTT_API const char *ttt_version(void);

/* Which instructions are in use: "avx512", "avx2", "neon" or "portable". The environment variable
 * TTT_SOLVER_CPU may name a slower path of x86-64. All give the same answers. */
TTT_API const char *ttt_cpu_path(void);

#ifdef __cplusplus
}
#endif

#endif
