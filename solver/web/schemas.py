"""The bodies of requests and answers.

`/openapi.json` is made from them, and so are the npm package's checks of a request.
"""

import json
from typing import Annotated, Any, Literal, get_type_hints

from fastapi import HTTPException
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    create_model,
    model_validator,
)

import solver

Side = Literal["X", "O"]
Outcome = Literal["X", "O", "draw"]
Cell = Annotated[int, Field(ge=0, le=2**31 - 1)]  # WebAssembly would wrap a larger one around

COUNT = "a whole number, 0 or more"
FLAG = "true or false"
BOOK = "False searches even what an opening book knows."


def _field(default: object, must_be: str, description: str, **checks: Any) -> Any:
    """`must_be` ends the refusal of a value that has another type, or fails the checks."""
    words: dict[str, Any] = {"x-must-be": must_be}
    return Field(default, description=description, json_schema_extra=words, **checks)


def _whole(value: object) -> object:
    """JSON has one kind of number, so 1e6 is as whole as 1000000."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


class PositionRequest(BaseModel):
    # A misspelt field is refused, since ignoring it would answer another question.
    model_config = ConfigDict(extra="forbid", strict=True)

    position: str | list[Any] = _field(
        ...,
        "a string or an array",
        "Any text that the solver reads, or a flat or nested array of cells.",
        examples=["X../.O./...", "ultimate"],
    )
    game: str | None = _field(
        None, "a game's name", f"If the position does not name it: {', '.join(solver.GAMES)}."
    )
    to_move: Side | None = _field(None, '"X" or "O"', "If the position does not say.")
    board: int | None = _field(
        None,
        "a whole number from -1 to 8",
        "Ultimate's board to play in, from 0; -1 for any.",
        ge=-1,
        le=8,
    )
    order: Literal["boards", "rows"] | None = _field(
        None,
        '"boards" or "rows"',
        "Whether ultimate's cells run board by board, or along its picture's rows.",
    )
    marks: str | dict[str, Any] | None = _field(
        None, "a string such as X=0,O=1,.=2, or an object", "The signs of X, O and an empty cell."
    )
    moves: list[str | Cell] | str | None = _field(
        None,
        "an array of move names or cell numbers, or a string",
        "Played first: names or cell numbers, or one string of names and spaces.",
        examples=[["A2", "C3"]],
    )
    notation: Literal["standard", "codingame", "cells"] | None = _field(
        None,
        '"standard", "codingame" or "cells"',
        "How bare numbers in moves count: from 1; as a row and a column from 0; as cells from 0.",
    )

    @model_validator(mode="wrap")
    @classmethod
    def _checked(cls, body: object, check: ValidatorFunctionWrapHandler) -> Any:
        """A null field counts as missing. A refusal names one field, an unknown one first."""
        if not isinstance(body, dict):
            return check(body)
        given = {
            name: list(map(_whole, value)) if isinstance(value, list) else _whole(value)
            for name, value in body.items()
            if value is not None
        }
        for name in given:
            if name not in cls.model_fields:
                raise HTTPException(422, f"unknown field {json.dumps(name, ensure_ascii=False)}")
        try:
            return check(given)
        except ValidationError as invalid:
            name = str(invalid.errors()[0]["loc"][0])
        if name not in given:
            raise HTTPException(422, f"{name} is required")
        words: Any = cls.model_fields[name].json_schema_extra
        raise HTTPException(422, f"{name} must be {words['x-must-be']}")

    def _game(self) -> tuple[solver.Position, tuple[solver.Move, ...]]:
        start = solver.Position(
            self.position,
            game=self.game,
            to_move=self.to_move,
            board=... if self.board is None else self.board,  # None would mean a free move.
            order=self.order,
            marks=self.marks,
        )
        return start, start.read_moves(self.moves or [], notation=self.notation, order=self.order)

    def read(self) -> solver.Position:
        """The position after the moves."""
        start, moves = self._game()
        return start.play(*moves)


class ExplainRequest(PositionRequest):
    """`moves` are those to explain."""

    def reasons(self) -> dict[str, object]:
        start, moves = self._game()
        return {"position": str(start), "moves": [each.to_dict() for each in start.explain(*moves)]}


class LimitFields(PositionRequest):
    time: float | None = _field(
        None,
        "a number of seconds, 0 or more",
        "Seconds to search, up to the server's `--max-time`. The default is 1, or that cap if "
        "`nodes` or `depth` is given.",
        ge=0,
    )
    nodes: int | None = _field(None, COUNT, "Stop after visiting so many positions.", ge=0)

    @property
    def repeats(self) -> bool:
        """Whether the search should start from an empty table, to give the same answer again."""
        return self.nodes is not None or getattr(self, "depth", None) is not None


class SearchFields(LimitFields):
    depth: int | None = _field(None, COUNT, "Look so many moves ahead, counting both sides.", ge=0)


class PuzzleRequest(LimitFields):
    """The random games in which it is looked for start from the position."""

    win_in: int = _field(2, "a whole number from 1 to 99", "The winner's own moves.", ge=1, le=99)
    seed: int | None = _field(
        None, "a whole number from 0 to 2^53 - 1", "Repeats the games.", ge=0, le=2**53 - 1
    )


class ReviewRequest(SearchFields):
    """`moves` is the game. `time` is for all of it; `nodes` and `depth` are for each position."""

    book: bool = _field(True, FLAG, BOOK)

    def record(self) -> solver.Record:
        return solver.Record(*self._game())


class SolveRequest(SearchFields):
    all: bool = _field(False, FLAG, "Also judge every legal move.")
    distance: bool = _field(False, FLAG, "Also look for distances in qubic and ultimate.")
    book: bool = _field(True, FLAG, BOOK)


class MoveRequest(SearchFields):
    player: str = _field("best", "a player's name", f"One of {solver.PLAYERS_IN_WORDS}.")
    seed: int | None = _field(None, COUNT, "Repeats the player's random choices.", ge=0)
    skill: int | None = _field(None, "a whole number", "With `best`, N means the player skillN.")


class RecordsRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    text: str = _field(..., "a string", "Game records.", examples=['[Game "classic"] 1. B2 A1 *'])


REQUESTS: dict[str, type[BaseModel]] = {
    "position": PositionRequest,
    "solve": SolveRequest,
    "move": MoveRequest,
    "review": ReviewRequest,
    "explain": ExplainRequest,
    "puzzle": PuzzleRequest,
    "records": RecordsRequest,
}


class GameInfo(BaseModel):
    name: str
    title: str
    shape: list[int]
    goal: str = Field(description="The rules in one short sentence.")
    rules: str
    example: dict[str, str] = Field(description="A body for /api/position that shows the rules.")
    caption: str = Field(description="What the example shows.")
    tie: str = Field(description="Why a game was drawn; {} is the number of boards that X won.")
    own_opponent: str | None = Field(description="A player that was made for this game.")


class Standing(BaseModel):
    position: str = Field(description="The canonical string.")
    game: str
    to_move: Side
    outcome: Outcome | None


class Drawing(Standing):
    """What a front end needs to draw a position without knowing the rules."""

    shape: list[int]
    cells: list[Literal[".", "X", "O"]] = Field(description="By floor in 3D, by board in ultimate.")
    cell_names: list[str] = Field(description="The name of the move on each cell.")
    legal_moves: list[str]
    legal_cells: list[int] = Field(description="The same moves as cell numbers, from 0.")
    illegal_moves: dict[str, str] = Field(description="Why each other cell cannot be played.")
    winning_cells: list[int]
    winning_lines: list[list[int]] = Field(description="The same cells, line by line.")
    made_lines: list[list[int]] = Field(description="Every line that one player has filled.")
    forced_board: int | None = Field(description="Ultimate's board to play in; null for any.")
    boards: list[Outcome | None] = Field(description="The outcome of each board of ultimate.")
    winning_board_lines: list[list[int]] = Field(description="The lines of boards that won.")


class MoveAnswer(BaseModel):
    move: str | None = Field(description="Null if the game was already over.")
    cell: int | None = Field(description="The same move as a cell number, from 0.")
    position: str = Field(description="The canonical string after the move.")


def _model_of(kind: type, name: str, base: type[BaseModel], **types: object) -> Any:
    """Describes `kind.to_dict()` from the class's own annotations and docstring."""
    in_json = {
        "solver": solver,
        "Literal": Literal,
        "Move": str,
        "Position": str,
        "Value": solver.Value,
    }
    in_json.update(types)
    fields: dict[str, Any] = {
        key: (hint, None if kind is solver.Result and key == "moves" else ...)
        for key, hint in get_type_hints(kind, localns=in_json).items()
    }
    model = create_model(name, __base__=base, **fields)
    model.__doc__ = kind.__doc__
    return model


MoveValue = _model_of(solver.MoveResult, "MoveValue", BaseModel)
Solution = _model_of(solver.Result, "Solution", Standing, MoveResult=MoveValue)
MoveReview = _model_of(solver.MoveReview, "MoveReview", BaseModel)

Reason = _model_of(solver.Reason, "Reason", BaseModel)
Puzzle = _model_of(solver.Puzzle, "Puzzle", BaseModel, Position=str | None)


class Explanation(BaseModel):
    position: str = Field(description="The canonical string of the start.")
    moves: list[Reason]  # type: ignore[valid-type]


class Review(BaseModel):
    position: str = Field(description="The canonical string of the start.")
    game: str
    outcome: Outcome | None = Field(description="After the moves.")
    moves: list[MoveReview]  # type: ignore[valid-type]


VariationText = _model_of(solver.VariationText, "VariationText", BaseModel)
GameText = _model_of(solver.GameText, "GameText", BaseModel, VariationText=VariationText)


class Records(BaseModel):
    games: list[GameText]  # type: ignore[valid-type]


class Problem(BaseModel):
    detail: str = Field(description="The cause, in one line.")
    reason: str = Field("", description="For a position or a move: `detail` without the way out.")
    code: str = Field("", description="The cause as a code, such as unknown-sign.")
    option: str | None = Field(None, description="The field that would settle how to read it.")
    choices: list[str] = Field([], description="That field's values that are worth trying.")
