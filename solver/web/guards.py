"""What happens to a request before and after its route: limits, headers and refusals."""

import json
from collections.abc import Mapping

from fastapi.exceptions import RequestValidationError
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from solver import InputError
from solver.web.limits import MAX_BODY_BYTES, MAX_RECORDS_BYTES

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'",
    "X-Content-Type-Options": "nosniff",
    # Otherwise a browser could mix the modules of two versions after an upgrade.
    "Cache-Control": "no-cache",
}
TOO_LARGE = (
    f"the body is larger than {MAX_BODY_BYTES // 1024} KiB, "
    f"or {MAX_RECORDS_BYTES >> 20} MiB for records"
)


class Guard:
    """Refuses an oversized body without keeping it, and adds `HEADERS` to every answer."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        declared = int(dict(scope.get("headers", ())).get(b"content-length", 0))
        most = MAX_RECORDS_BYTES if scope["path"].endswith("/api/records") else MAX_BODY_BYTES
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > most:
                raise HTTPException(413, TOO_LARGE)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        app = refusal(413, TOO_LARGE) if declared > most else self._app
        await app(scope, receive_within_limit, send_with_headers)


def refusal(status: int, cause: str, headers: Mapping[str, str] | None = None) -> Response:
    # Escaped to ASCII, because a cause may quote input that UTF-8 cannot encode.
    return Response(json.dumps({"detail": cause}), status, headers, "application/json")


def refused_input(error: InputError) -> Response:
    """With a field as the way out, and with the cause as data for a page that has no such field."""
    detail = error.worded(lambda option, choice: f'{option}: "{choice}"' if choice else option)
    if error.cause is None:
        return refusal(422, detail)
    body = {"detail": detail, "reason": error.reason, "code": error.cause}
    ways = {"option": error.option, "choices": error.choices}
    return Response(json.dumps(body | ways), 422, media_type="application/json")


def unread_body(invalid: RequestValidationError) -> str:
    """Why a body is no JSON object. PositionRequest refuses a bad field in one that is."""
    error = invalid.errors()[0]
    if error["type"] == "json_invalid":
        return f"the body is not JSON: {error['ctx']['error']}"
    return "the body must be a JSON object, sent with Content-Type: application/json"
