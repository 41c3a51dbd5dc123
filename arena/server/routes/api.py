"""The JSON routes, on which scripts rely."""

from urllib.parse import quote

import msgspec
from starlette.responses import JSONResponse, Response

from arena.referees.records.files import encode
from arena.server.request import Route, RouteRequest
from arena.tournaments.contest.access import Audience, Refusal
from arena.tournaments.league.snapshot import Snapshot
from arena.translation import tr
from arena.web.render import TASK_PATH

JSON = "application/json"


async def table(request: RouteRequest) -> Response:
    return Response(request.shared(_table_document), media_type=JSON)


def _table_document(request: RouteRequest, snapshot: Snapshot) -> bytes:
    # Why a bot is absent is a compiler's message or a path.
    return msgspec.json.encode(snapshot.document(reason="It can't be built or read."))


def games(request: RouteRequest) -> Response:
    return Response(request.shared(_games_document), media_type=JSON)


def _games_document(request: RouteRequest, snapshot: Snapshot) -> bytes:
    return request.contest.games_document(frozen=request.frozen)


def replay(request: RouteRequest) -> Response:
    return Response(encode(request.contest.replay(request.who, request.id).record), media_type=JSON)


def submit(request: RouteRequest) -> Response:
    if not request.file:
        raise Refusal(tr("Send a multipart form with a file in the field named file."))
    made = request.contest.submit(request.who.name, *request.file, in_time=True)
    return JSONResponse(
        made.document(), 202, {"Location": f"{TASK_PATH.get()}/api/submissions/{made.id}"}
    )


def submission(request: RouteRequest) -> Response:
    found = request.contest.submission(request.who, request.id)
    document = found.document()
    if request.contest.config.is_problem:
        sheet = request.contest.history.score_sheets(found.name).get(found.version)
        document["points"] = sheet and sheet.points
        document["tests"] = sheet and [
            {"verdict": line.verdict, "seconds": line.seconds} for line in sheet.tests
        ]
    return JSONResponse(document)


def source(request: RouteRequest) -> Response:
    return download(*request.contest.source(request.who, request.id))


def download(file_name: str, data: bytes) -> Response:
    """A file that a browser saves, and never shows or runs."""
    disposition = f"attachment; filename*=UTF-8''{quote(file_name, safe='', errors='replace')}"
    return Response(data, 200, {"Content-Disposition": disposition}, "application/octet-stream")


ROUTES = [
    Route("GET", "/api/table", Audience.ANYONE, table),
    Route("GET", "/api/games", Audience.ANYONE, games, for_games=True),
    Route("GET", "/api/games/{id:id}", Audience.ANYONE, replay, for_games=True),
    Route("POST", "/api/submissions", Audience.ENTRANTS, submit, takes_bot=True),
    Route("GET", "/api/submissions/{id:id}", Audience.SIGNED_IN, submission),
    Route("GET", "/api/submissions/{id:id}/source", Audience.SIGNED_IN, source),
]
