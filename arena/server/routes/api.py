"""The JSON routes, on which scripts rely."""

from urllib.parse import quote

import msgspec
from starlette.responses import JSONResponse, Response

from arena.referees.records.files import encode
from arena.server.request import Route, RouteRequest, Server
from arena.tournaments.contest.access import Audience, Refusal
from arena.tournaments.league.snapshot import Snapshot
from arena.translation import tr

JSON = "application/json"


async def table(request: RouteRequest) -> Response:
    return Response(request.server.shared(_table_document), media_type=JSON)


def _table_document(server: Server, snapshot: Snapshot) -> bytes:
    # Why a bot is absent is a compiler's message or a path.
    return msgspec.json.encode(snapshot.document(reason="It can't be built or read."))


def games(request: RouteRequest) -> Response:
    return Response(request.server.shared(_games_document), media_type=JSON)


def _games_document(server: Server, snapshot: Snapshot) -> bytes:
    return server.contest.games_document()


def replay(request: RouteRequest) -> Response:
    return Response(encode(request.contest.replay(request.who, request.id).record), media_type=JSON)


def submit(request: RouteRequest) -> Response:
    if not request.file:
        raise Refusal(tr("Send a multipart form with a file in the field named file."))
    made = request.contest.submit(request.who.name, *request.file, in_time=True)
    return JSONResponse(made.document(), 202, {"Location": f"/api/submissions/{made.id}"})


def submission(request: RouteRequest) -> Response:
    return JSONResponse(request.contest.submission(request.who, request.id).document())


def source(request: RouteRequest) -> Response:
    return download(*request.contest.source(request.who, request.id))


def download(file_name: str, data: bytes) -> Response:
    """A file that a browser saves, and never shows or runs."""
    disposition = f"attachment; filename*=UTF-8''{quote(file_name, safe='', errors='replace')}"
    return Response(data, 200, {"Content-Disposition": disposition}, "application/octet-stream")


ROUTES = [
    Route("GET", "/api/table", Audience.ANYONE, table),
    Route("GET", "/api/games", Audience.ANYONE, games),
    Route("GET", "/api/games/{id:id}", Audience.ANYONE, replay),
    Route("POST", "/api/submissions", Audience.ENTRANTS, submit, takes_bot=True),
    Route("GET", "/api/submissions/{id:id}", Audience.SIGNED_IN, submission),
    Route("GET", "/api/submissions/{id:id}/source", Audience.SIGNED_IN, source),
]
