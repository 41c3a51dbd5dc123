"""Style sheets and scripts: the server's own, and those that it shares with the static site."""

import hashlib
from functools import cache
from pathlib import Path

from starlette.responses import Response

from arena.server.visit import Audience, Route, Visit
from arena.tournaments.contest.refusals import NotFound
from arena.translation import tr
from arena.web import render

# Not from `mimetypes`, which believes a Windows registry that calls scripts plain text.
_TYPES = {".css": "text/css", ".js": "text/javascript"}


def asset(visit: Visit) -> Response:
    name = visit.request.path_params["name"]
    if name not in _assets():
        raise NotFound(tr("There is no such page."))
    data = _assets()[name]
    headers = {"ETag": f'"{hashlib.sha256(data).hexdigest()[:32]}"', "Cache-Control": "no-cache"}
    if visit.request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(data, 200, headers, _TYPES[Path(name).suffix])


@cache
def _assets() -> dict[str, bytes]:
    own = (Path(__file__).parents[1] / "static").iterdir()
    shared = {name: render.asset(name).encode() for name in render.asset_names()}
    return shared | {file.name: file.read_bytes() for file in own if file.suffix in _TYPES}


ROUTES = [Route("GET", "/assets/{name}", Audience.ANYONE, asset)]
