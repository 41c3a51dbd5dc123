"""The language of each request: the switch's, else the browser's, else the server's own."""

import re
from urllib.parse import urlencode

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arena.translation import language, languages, speaking, tr
from arena.web.render import LanguageLink

COOKIE = "arena-language"
COOKIE_SECONDS = 365 * 24 * 3600

_ACCEPTED = re.compile(r"(?:^|,)\s*([a-z]++)[-\w]*\s*(?:;\s*q=([01](?:\.\d*)?))?")


class ReadersLanguage:
    """Answers each request in its reader's language. `?lang=ru` chooses, and is remembered."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        switched = request.query_params.get("lang")
        accepted = _accepted(request.headers.get("accept-language", ""))
        wishes = [switched, request.cookies.get(COOKIE), *accepted]
        chosen = next((code for code in wishes if code and code in languages()), language())

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start" and chosen == switched:
                cookie = f"{COOKIE}={chosen}; Max-Age={COOKIE_SECONDS}; Path=/; SameSite=lax"
                MutableHeaders(scope=message).append("Set-Cookie", cookie)
            await send(message)

        with speaking(chosen):
            await self._app(scope, receive, send_with_cookie)


def language_links(back: str) -> list[LanguageLink]:
    """The switch, for the page at the path `back`."""
    return [
        LanguageLink(code, _name(code), f"/language?{urlencode({'lang': code, 'back': back})}")
        for code in languages()
    ]


def _name(code: str) -> str:
    with speaking(code):
        return tr("In English")  # Each catalogue names its own language here.


def _accepted(header: str) -> list[str]:
    """The languages of an Accept-Language header, the best first and without their regions."""
    weighed = [(code, float(weight or 1)) for code, weight in _ACCEPTED.findall(header.lower())]
    return [code for code, weight in sorted(weighed, key=lambda each: -each[1]) if weight]
