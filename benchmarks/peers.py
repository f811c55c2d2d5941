"""Other libraries' searches of an empty board. Each returns 1, 0 or -1 for the first player."""

import pyspiel
from easyAI import Negamax, TranspositionTable
from easyAI.games import TicTacToe
from open_spiel.python.algorithms.minimax import alpha_beta_search

import solver

_OPENSPIEL_GAMES = {
    "classic": pyspiel.load_game("tic_tac_toe"),
    "cube": pyspiel.load_game("gomoku(size=3,dims=3,connect=3)"),
}


class _Classic(TicTacToe):
    """easyAI's own game, with the key that its table needs."""

    def ttentry(self):
        return tuple(self.board)


class _Cube(_Classic):
    lines = solver.Position("cube").lines

    def __init__(self, players):
        super().__init__(players)
        self.board = [0] * 27

    def lose(self):
        board, last = self.board, self.opponent_index
        return any(board[a] == board[b] == board[c] == last for a, b, c in self.lines)


def openspiel(game: str) -> int:
    value, _ = alpha_beta_search(_OPENSPIEL_GAMES[game])
    return round(value)


def easyai(game: str) -> int:
    state = {"classic": _Classic, "cube": _Cube}[game]([None, None])
    search = Negamax(len(state.board), tt=TranspositionTable())
    search(state)
    return (search.alpha > 0) - (search.alpha < 0)


SEARCHES = {"OpenSpiel alpha_beta_search": openspiel, "easyAI Negamax with its table": easyai}
