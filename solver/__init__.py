"""A fast, exact solver for tic-tac-toe and its harder relatives."""

from solver import _moved as _moved
from solver._errors import InputError, MoveError, PositionError, RecordError
from solver._games import GAMES, Game, game_named
from solver._move import NOTATIONS, Move
from solver._notation import ORDERS
from solver._position import Position
from solver._results import MoveResult, Result
from solver._search import Engine, cpu_path, perft, review, solve

__version__ = "0.3.0"

UNKNOWN = -128

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solver import _dask as _dask
    from solver import _shipped as _shipped
    from solver import _table_file as _table_file
    from solver import _table_npy as _table_npy
    from solver import _typing as _typing
    from solver._arrays import Answers, solve_many
    from solver._arrays.boards import Boards, symmetries
    from solver._cluster import Workers
    from solver._cost import Cost, cost
    from solver._matches import match
    from solver._matches.results import Match, MatchGame
    from solver._output_file import OutputFile
    from solver._players import PLAYERS, PLAYERS_IN_WORDS, Player, player
    from solver._players.grading import Blunder, Grade, grade
    from solver._players.policies import Policy, chances_of
    from solver._players.sampling import Failure, SampledGrade
    from solver._proofs import Proof, ProofError, ProofProgress, prove, verify
    from solver._puzzles import Puzzle, puzzles
    from solver._reasons import Reason, explain
    from solver._records import Record
    from solver._records.reading import GameText, VariationText, read_games, split_games
    from solver._records.review import MoveReview, Review
    from solver._render.svg import svg
    from solver._render.text import draw
    from solver._saved_chunks import SavedChunks
    from solver._table import Table, TableEntry, TableError
    from solver._tree import Tree, TreeNode, tree
    from solver._typing import Marks, MoveLike, Outcome, Side, Value
else:
    # Loaded on first use, because importing them would cost more than solving classic.
    _LAZY = {
        "_arrays": ("Answers", "solve_many"),
        "_arrays.boards": ("Boards", "symmetries"),
        "_cluster": ("Workers",),
        "_cost": ("Cost", "cost"),
        "_matches": ("match",),
        "_matches.results": ("Match", "MatchGame"),
        "_output_file": ("OutputFile",),
        "_render.text": ("draw",),
        "_players.grading": ("Blunder", "Grade", "grade"),
        "_players.policies": ("Policy", "chances_of"),
        "_players.sampling": ("Failure", "SampledGrade"),
        "_players": ("PLAYERS", "PLAYERS_IN_WORDS", "Player", "player"),
        "_proofs": ("Proof", "ProofError", "ProofProgress", "prove", "verify"),
        "_puzzles": ("Puzzle", "puzzles"),
        "_reasons": ("Reason", "explain"),
        "_records": ("Record",),
        "_records.reading": ("GameText", "VariationText", "read_games", "split_games"),
        "_records.review": ("MoveReview", "Review"),
        "_render.svg": ("svg",),
        "_saved_chunks": ("SavedChunks",),
        "_table": ("Table", "TableEntry", "TableError"),
        "_tree": ("Tree", "TreeNode", "tree"),
        "_typing": ("Marks", "MoveLike", "Outcome", "Side", "Value"),
    }

    # The package's own modules reach these as `solver._shipped`, for the same reason.
    _LAZY_MODULES = ("_dask", "_shipped", "_table_file", "_table_npy", "_typing")

    def __getattr__(name: str) -> object:
        if name in _LAZY_MODULES:
            return __import__(f"solver.{name}", fromlist=["__name__"])
        for module, names in _LAZY.items():
            if name in names:
                value = getattr(__import__(f"solver.{module}", fromlist=names), name)
                globals()[name] = value
                return value
        raise AttributeError(f"module 'solver' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted(__all__)


__all__ = [
    "GAMES",
    "NOTATIONS",
    "ORDERS",
    "PLAYERS",
    "PLAYERS_IN_WORDS",
    "UNKNOWN",
    "Answers",
    "Blunder",
    "Boards",
    "Cost",
    "Engine",
    "Failure",
    "Game",
    "GameText",
    "Grade",
    "InputError",
    "Marks",
    "Match",
    "MatchGame",
    "Move",
    "MoveError",
    "MoveLike",
    "MoveResult",
    "MoveReview",
    "Outcome",
    "OutputFile",
    "Player",
    "Policy",
    "Position",
    "PositionError",
    "Proof",
    "ProofError",
    "ProofProgress",
    "Puzzle",
    "Reason",
    "Record",
    "RecordError",
    "Result",
    "Review",
    "SampledGrade",
    "SavedChunks",
    "Side",
    "Table",
    "TableEntry",
    "TableError",
    "Tree",
    "TreeNode",
    "Value",
    "VariationText",
    "Workers",
    "chances_of",
    "cost",
    "cpu_path",
    "draw",
    "explain",
    "game_named",
    "grade",
    "match",
    "perft",
    "player",
    "prove",
    "puzzles",
    "read_games",
    "review",
    "solve",
    "solve_many",
    "split_games",
    "svg",
    "symmetries",
    "tree",
    "verify",
]
