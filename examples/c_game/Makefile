TTT_SOLVE ?= ttt-solve
LIBRARY ?= ../../build/library
CFLAGS ?= -std=c99 -O2 -Wall -Wextra -pedantic

tictactoe: tictactoe.c ttt_table.h
	$(CC) $(CFLAGS) -o $@ tictactoe.c

ttt_table.h:
	$(TTT_SOLVE) precompute-table $@ --format c

any_game: any_game.c
	$(CC) $(CFLAGS) -I$(LIBRARY) -o $@ any_game.c $(LIBRARY)/libttt.a -lm -pthread

clean:
	rm -f tictactoe any_game ttt_table.h

.PHONY: clean
