"""What every request passes through: checks on its origin and size, and the response's headers."""

import asyncio
from collections.abc import Callable
from urllib.parse import urlsplit

from starlette.datastructures import FormData, MutableHeaders, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arena.translation import tr

# Templates place colours and sizes in style attributes. No script may be inline.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:;"
    " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-src 'self';"
    " frame-ancestors 'self'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    # With no-referrer, a browser would hide the Origin of the site's own forms.
    "Referrer-Policy": "same-origin",
    # A shared school PC must not keep one student's pages for the next.
    "Cache-Control": "no-store",
}
FORM_BYTES = 64 << 10
"""The most that a form may hold besides a bot."""
IDLE_SECONDS = 20
"""How long a form may stop arriving."""

Form = dict[str, str]
File = tuple[str, bytes]


class SecurityHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await self._app(scope, receive, send_with_headers)


def refuse_other_sites(request: Request, *, by_cookie: bool) -> None:
    """Refuse a form that another site's page made the browser send.

    A browser says where a form comes from. A script says nothing, and has no cookie to abuse.
    """
    headers = request.headers
    if site := headers.get("sec-fetch-site"):  # sent only over HTTPS, and to localhost
        ours = site == "same-origin"
    elif source := headers.get("origin") or headers.get("referer"):
        ours = _host_of(source) == headers.get("host")
    else:
        ours = not by_cookie
    if not ours:
        raise HTTPException(403, tr("This form was sent from another site, so it is refused."))


async def read_form(
    request: Request, limit: int, too_large: str, on_part: Callable[[], None] = lambda: None
) -> tuple[Form, File | None]:
    """A form's text fields, and its field `file`. No more than `limit` bytes are read."""
    if int(request.headers.get("content-length", 0)) > limit:
        raise HTTPException(413, too_large)
    received = 0

    async def receive() -> Message:
        nonlocal received
        try:
            message = await asyncio.wait_for(request.receive(), IDLE_SECONDS)
        except TimeoutError:
            stopped = tr("The form stopped arriving. Check the connection, and send it again.")
            raise HTTPException(408, stopped, {"Connection": "close"}) from None
        on_part()
        received += len(message.get("body", b""))
        if received > limit:  # A chunked body doesn't declare its length.
            raise HTTPException(413, too_large)
        return message

    limited = Request(request.scope, receive)
    async with limited.form(max_files=1, max_fields=20, max_part_size=limit) as form:
        fields = {name: value for name, value in form.items() if isinstance(value, str)}
        return fields, await _file(form)


async def _file(form: FormData) -> File | None:
    file = form.get("file")
    if isinstance(file, UploadFile) and file.filename:
        return file.filename, await file.read()
    return None


def _host_of(url: str) -> str | None:
    try:
        return urlsplit(url).netloc or None
    except ValueError:
        return None
