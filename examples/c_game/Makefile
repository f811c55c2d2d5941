TTT_SOLVE ?= ttt-solve
CFLAGS ?= -std=c99 -O2 -Wall -Wextra -pedantic

tictactoe: tictactoe.c ttt_table.h
	$(CC) $(CFLAGS) -o $@ tictactoe.c

ttt_table.h:
	$(TTT_SOLVE) precompute-table $@ --format c

clean:
	rm -f tictactoe ttt_table.h

.PHONY: clean
