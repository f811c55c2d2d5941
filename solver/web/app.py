"""The application: the API, the page, and the answer to each kind of error."""

import mimetypes
from collections.abc import Sequence
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse, HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

import solver
from solver.web import api
from solver.web.guards import Guard, refusal, refused_input, unread_body
from solver.web.limits import Limits
from solver.web.searches import Searches, Unavailable

STATIC = Path(__file__).with_name("static")

# Browsers refuse a module of another type, and the Windows registry may name another.
mimetypes.add_type("text/javascript", ".js")


def create_app(searches: Searches, limits: Limits, origins: Sequence[str]) -> FastAPI:
    # FastAPI's own pages of documentation load scripts from other hosts.
    app = FastAPI(title="ttt-solver", version=solver.__version__, docs_url=None, redoc_url=None)
    app.include_router(api.router(searches, limits))
    app.mount("/static", StaticFiles(directory=STATIC))

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    @app.exception_handler(solver.InputError)
    async def bad_input(request: Request, error: solver.InputError) -> Response:
        return refused_input(error)

    @app.exception_handler(RequestValidationError)
    async def bad_body(request: Request, error: RequestValidationError) -> Response:
        return refusal(422, unread_body(error))

    @app.exception_handler(Unavailable)
    async def busy(request: Request, error: Unavailable) -> Response:
        return refusal(503, str(error), {"Retry-After": "1"})

    @app.exception_handler(HTTPException)
    async def refused(request: Request, error: HTTPException) -> Response:
        if error.status_code == 404 and not request.scope["path"].startswith("/api/"):
            return HTMLResponse((STATIC / "404.html").read_bytes(), 404)
        if error.status_code == 400:  # FastAPI's answer to bytes that the JSON parser gave up on
            return refusal(422, "the body is not JSON that can be read as UTF-8 and parsed")
        return refusal(error.status_code, error.detail, error.headers)

    app.add_middleware(Guard)
    if origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["GET", "POST"],
            expose_headers=["Retry-After"],
        )
    return app
