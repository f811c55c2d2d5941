/* Ultimate, qubic or any other game in plain C, on the library that `make library` builds.
   Usage: any_game [GAME [X [O [SEED]]]], where a side is human, or a player such as level3 or best. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "ttt.h"

static ttt_engine *engine;

static void require(int status)
{
    if (status == TTT_OK) return;
    fprintf(stderr, "%s\n", ttt_error(engine));
    exit(2);
}

/* Floors stand side by side, and ultimate's nine boards three by three. */
static void show(const ttt_position *p)
{
    int across = p->grids == 9 ? 3 : p->grids;
    for (int first = 0; first < p->grids; first += across) {
        putchar('\n');
        for (int row = 0; row < p->rows; row++) {
            for (int grid = first; grid < first + across; grid++) {
                const char *cells = p->cells + (grid * p->rows + row) * p->columns;
                for (int column = 0; column < p->columns; column++) printf(" %c", cells[column]);
                printf("  ");
            }
            putchar('\n');
        }
    }
}

static void human_move(ttt_position *p)
{
    for (char entry[64];;) {
        printf("%c to move (%s to %s): ", p->to_move, p->moves[0], p->moves[p->move_count - 1]);
        fflush(stdout);
        if (scanf("%63s", entry) != 1 || !strcmp(entry, "quit")) {
            puts("\nGoodbye.");
            exit(0);
        }
        if (ttt_play(engine, p->text, entry, p) == TTT_OK) return;
        puts(ttt_error(engine));
    }
}

static void computer_move(ttt_position *p, const char *player, uint64_t seed)
{
    char move[TTT_MOVE_BYTES];
    ttt_limits limits = {.nodes = 200000};
    require(ttt_choose(engine, p->text, player, seed, &limits, move));
    printf("%c plays %s.\n", p->to_move, move);
    require(ttt_play(engine, p->text, move, p));
}

int main(int argc, char **argv)
{
    const char *x = argc > 2 ? argv[2] : "human", *o = argc > 3 ? argv[3] : "best";
    uint64_t seed = argc > 4 ? strtoull(argv[4], NULL, 10) : (uint64_t)time(NULL);
    ttt_position p;

    engine = ttt_open(64, 1);
    require(ttt_play(engine, argc > 1 ? argv[1] : "ultimate", NULL, &p));
    for (show(&p); p.outcome == TTT_ONGOING; show(&p)) {
        const char *player = p.to_move == 'X' ? x : o;
        if (!strcmp(player, "human")) human_move(&p);
        else computer_move(&p, player, seed++);
    }
    if (p.outcome == TTT_TIED) puts("It's a tie!");
    else printf("%c has won!\n", p.outcome == TTT_X_WON ? 'X' : 'O');
    ttt_close(engine);
    return 0;
}
