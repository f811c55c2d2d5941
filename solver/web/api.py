"""The routes under `/api`."""

import io
import threading
from functools import partial
from itertools import islice
from typing import Any

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import JSONResponse

import solver
from solver.web import schemas
from solver.web.guards import TOO_LARGE
from solver.web.limits import DEFAULT_SECONDS, MAX_RECORDS_GAMES, Limits
from solver.web.searches import Job, Searches, T

Responses = dict[int | str, dict[str, Any]]
REFUSALS: Responses = {
    413: {"model": schemas.Problem, "description": TOO_LARGE},
    422: {"model": schemas.Problem, "description": "a bad position, move or field"},
}
BUSY: Responses = {
    503: {
        "model": schemas.Problem,
        "description": "the queue of searches is full",
        "headers": {"Retry-After": {"description": "seconds", "schema": {"type": "integer"}}},
    }
}


def router(searches: Searches, limits: Limits) -> APIRouter:
    api = APIRouter(prefix="/api", responses=REFUSALS)

    def seconds(body: schemas.LimitFields) -> float:
        if body.time is None:
            return limits.seconds if body.repeats else min(DEFAULT_SECONDS, limits.seconds)
        if body.time > limits.seconds:
            raise HTTPException(422, f"time: this server searches for {limits.seconds:g} s at most")
        return body.time

    async def run(job: Job[T], body: schemas.LimitFields, request: Request, instant: bool) -> T:
        def prepared(engine: solver.Engine, cancel: threading.Event) -> T:
            if body.repeats:
                engine.clear()
            return job(engine, cancel)

        return await searches.run(prepared, partial(_disconnect, request), instant=instant)

    @api.get("/games", operation_id="games")
    async def games() -> list[schemas.GameInfo]:
        """Lists the games, with their rules in words."""
        return [await game(name) for name in solver.GAMES]

    @api.get("/games/{name}", operation_id="game")
    async def game(name: str) -> schemas.GameInfo:
        """Describes one game, which may be a flat board such as 5x5k4."""
        return schemas.GameInfo.model_validate(solver.game_named(name).to_dict())

    @api.post("/position", operation_id="position", response_model=schemas.Drawing)
    async def position(body: schemas.PositionRequest) -> JSONResponse:
        """Reads a position, plays the moves, and returns what is needed to draw it."""
        return JSONResponse(body.read().to_dict())

    @api.post("/solve", operation_id="solve", response_model=schemas.Solution, responses=BUSY)
    async def solve(body: schemas.SolveRequest, request: Request) -> JSONResponse:
        """Finds the value of a position, its best move and its best line."""
        start, time = body.read(), seconds(body)

        def search(engine: solver.Engine, cancel: threading.Event) -> solver.Result:
            return engine.solve(
                start,
                time=time,
                nodes=body.nodes,
                depth=body.depth,
                book=body.book,
                all_moves=body.all,
                distance=body.distance,
                cancel=cancel,
            )

        result = await run(search, body, request, _is_tiny(start))
        return JSONResponse(result.to_dict())

    @api.post("/move", operation_id="move", response_model_exclude_unset=True, responses=BUSY)
    async def move(body: schemas.MoveRequest, request: Request) -> schemas.MoveAnswer:
        """Lets a computer player make one move."""
        start, time = body.read(), seconds(body)

        def choose(engine: solver.Engine, cancel: threading.Event) -> solver.Move | None:
            player = solver.player(
                body.player,
                seed=body.seed,
                time=time,
                nodes=body.nodes,
                depth=body.depth,
                engine=engine,
                skill=body.skill,
            )
            return player.choose(start, cancel=cancel)

        # Minimax visits half a million nodes even in a tiny game.
        instant = _is_tiny(start) and "minimax" not in body.player.lower()
        chosen = await run(choose, body, request, instant)
        if chosen is None:
            return schemas.MoveAnswer(move=None, cell=None, position=str(start))
        after = start.play(chosen)
        return schemas.MoveAnswer(move=str(chosen), cell=chosen.cell, position=str(after))

    @api.post("/review", operation_id="review", response_model=schemas.Review, responses=BUSY)
    async def review(body: schemas.ReviewRequest, request: Request) -> JSONResponse:
        """Judges each of the moves, and finds the blunders."""
        record, time = body.record(), seconds(body)

        def judge(engine: solver.Engine, cancel: threading.Event) -> solver.Review:
            return engine.review(
                record, time=time, nodes=body.nodes, depth=body.depth, book=body.book, cancel=cancel
            )

        found = await run(judge, body, request, _is_tiny(record.start))
        answer = found.to_dict()
        del answer["tags"], answer["result"]  # only a record has them
        return JSONResponse(answer)

    @api.post("/explain", operation_id="explain", response_model=schemas.Explanation)
    async def explain(body: schemas.ExplainRequest) -> JSONResponse:
        """Says what each of the moves does, by the rules alone."""
        return JSONResponse(body.reasons())

    @api.post("/puzzle", operation_id="puzzle", response_model=schemas.Puzzle, responses=BUSY)
    async def puzzle(body: schemas.PuzzleRequest, request: Request) -> JSONResponse:
        """Finds a position with one winning move. Its `position` is null if a limit came first."""
        start, time = body.read(), seconds(body)

        def hunt(engine: solver.Engine, cancel: threading.Event) -> solver.Puzzle | None:
            return engine.puzzle(
                start,
                win_in=body.win_in,
                seed=body.seed,
                time=time,
                nodes=body.nodes,
                cancel=cancel,
            )

        found = await run(hunt, body, request, False)
        if found is None:
            return JSONResponse(
                {"position": None, "win_in": body.win_in, "solution": [], "solution_cells": []}
            )
        return JSONResponse(found.to_dict())

    @api.post("/records", operation_id="records", response_model=schemas.Records)
    def records(body: schemas.RecordsRequest) -> JSONResponse:
        """Splits game records into the tags and moves of each game, without playing them."""
        games = list(islice(solver.split_games(io.StringIO(body.text)), MAX_RECORDS_GAMES + 1))
        if len(games) > MAX_RECORDS_GAMES:
            raise HTTPException(422, f"the text has more than {MAX_RECORDS_GAMES:,} games")
        return JSONResponse({"games": games})

    return api


def _is_tiny(position: solver.Position) -> bool:
    return solver.game_named(position.game).is_tiny


async def _disconnect(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
