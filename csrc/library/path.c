/* One copy of the engine, compiled with the flags of the CPU path that TTT_PATH names. */
#include "library/no_python.h"

#include "csrc/library/ttt.c"

const Path TTT_PATH = {
    open_handle, close_handle, last_error, last_cause, solve_text, play_narrow, play_wide,
    judged_move, choose_text, watch_searches, cancel_search, clear_handle, game_name, player_name,
    CPU_PATH_NAME,
};
