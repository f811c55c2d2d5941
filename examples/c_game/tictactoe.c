/* Tic-tac-toe in plain C, on the header that `ttt-solve precompute-table` writes.
   Usage: tictactoe [X [O [SEED]]], where a side is human, random, minimax, alphabeta or table. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "ttt_table.h"

static char board[] = ".........";
static long nodes; /* the positions that the current search has visited */

static char other(char side) { return side == 'X' ? 'O' : 'X'; }

static ttt_entry look_up(char side)
{
    ttt_entry entry = {0, -1, 0};
    ttt_lookup(board, side, &entry);
    return entry;
}

/* The table is the referee too: a finished game has no best move, and its value is the result. */
static int is_over(char side) { return look_up(side).best_moves == 0; }

/* The value for `side`: 1, 0 or -1. Without `prune` it is minimax, and with it alpha-beta. */
static int search(char side, int alpha, int beta, int prune, int *best_cell)
{
    int best = -2, reply;
    nodes++;
    if (is_over(side)) return look_up(side).value;
    for (int cell = 0; cell < 9; cell++) {
        if (board[cell] != '.') continue;
        board[cell] = side;
        int value = -search(other(side), -beta, -alpha, prune, &reply);
        board[cell] = '.';
        if (value > best) {
            best = value;
            *best_cell = cell;
        }
        if (best > alpha) alpha = best;
        if (prune && alpha >= beta) break; /* the opponent will never allow this position */
    }
    return best;
}

static int searched_move(char side, int prune)
{
    int cell = 0;
    nodes = 0;
    search(side, -2, 2, prune, &cell);
    printf("Searched %ld nodes.\n", nodes);
    return cell;
}

static int minimax_move(char side) { return searched_move(side, 0); }

static int alphabeta_move(char side) { return searched_move(side, 1); }

static int random_move(char side)
{
    int cell;
    (void)side;
    do cell = rand() % 9;
    while (board[cell] != '.');
    return cell;
}

static int table_move(char side)
{
    int cell;
    do cell = random_move(side);
    while (!(look_up(side).best_moves >> cell & 1));
    return cell;
}

/* One line, in lower case and without blanks. Returns 0 at the end of input. */
static int read_entry(char *entry, size_t size)
{
    size_t length = 0;
    int c;
    while ((c = getchar()) != '\n' && c != EOF)
        if (!isspace(c) && length + 1 < size) entry[length++] = (char)tolower(c);
    entry[length] = '\0';
    return c != EOF || length > 0;
}

static int human_move(char side)
{
    for (char entry[8];;) {
        printf("%c to move: ", side);
        fflush(stdout);
        if (!read_entry(entry, sizeof entry) || !strcmp(entry, "quit")) {
            puts("\nGoodbye.");
            exit(0);
        }
        if (strlen(entry) != 2 || !strchr("abc", entry[0]) || !strchr("123", entry[1])) {
            puts("Enter a row A to C and a column 1 to 3, like B2, or quit.");
            continue;
        }
        int cell = (entry[0] - 'a') * 3 + entry[1] - '1';
        if (board[cell] == '.') return cell;
        puts("That cell is taken.");
    }
}

typedef int (*player)(char side);

static player player_named(const char *name)
{
    if (!strcmp(name, "human")) return human_move;
    if (!strcmp(name, "random")) return random_move;
    if (!strcmp(name, "minimax")) return minimax_move;
    if (!strcmp(name, "alphabeta")) return alphabeta_move;
    if (!strcmp(name, "table")) return table_move;
    fprintf(stderr, "unknown player %s: use human, random, minimax, alphabeta or table\n", name);
    exit(2);
}

static void show(void)
{
    puts("\n   1   2   3");
    for (int row = 0; row < 3; row++) {
        const char *cells = board + 3 * row;
        printf("%c  %c | %c | %c\n", 'A' + row, cells[0], cells[1], cells[2]);
        puts(row < 2 ? "  ---+---+---" : "");
    }
}

int main(int argc, char **argv)
{
    player x = player_named(argc > 1 ? argv[1] : "human");
    player o = player_named(argc > 2 ? argv[2] : "table");
    char side = 'X';
    srand(argc > 3 ? (unsigned)strtoul(argv[3], NULL, 10) : (unsigned)time(NULL));

    for (show(); !is_over(side); side = other(side)) {
        int cell = (side == 'X' ? x : o)(side);
        board[cell] = side;
        printf("%c plays %c%d.\n", side, 'A' + cell / 3, cell % 3 + 1);
        show();
    }
    if (look_up(side).value == 0) puts("It's a tie!");
    else printf("%c has won!\n", other(side));
    return 0;
}
