"""Handing in a version, from a file or the editor, and the page with its checklist and source."""

from typing import NamedTuple

from starlette.responses import Response

from arena import textfiles
from arena.archives import ArchiveLimits, is_archive, read_archive
from arena.errors import InputError
from arena.server.request import Route, RouteRequest, go_to, replay_response
from arena.server.routes.rules import chosen_starter
from arena.tournaments.contest import limits
from arena.tournaments.contest.access import Audience, Refusal
from arena.translation import tr
from arena.web.replay_page import reports

TEXT_BYTES = 256 << 10
"""The largest file that a page shows or edits."""
SHOWN = ArchiveLimits(files=50, megabytes=1)


class SourceFile(NamedTuple):
    name: str
    text: str | None
    """None if it is too large to show, or not text."""


def too_large() -> str:
    return tr("The file is too large: the limit is {most} MB.", most=limits.UPLOAD_BYTES >> 20)


def hand_in(request: RouteRequest) -> Response:
    if request.file:
        name, data = request.file
    elif text := request.form.get("text"):
        # A browser ends a form's lines with CRLF, whatever was typed.
        name, data = request.text("file_name"), text.replace("\r\n", "\n").encode(errors="replace")
    else:
        raise Refusal(tr("There is nothing to hand in: choose a file, or type a program."))
    made = request.contest.submit(request.who.name, name, data, in_time=True)
    return go_to(f"/versions/{made.id}")


def editor(request: RouteRequest) -> Response:
    if id := request.number("from"):
        source = _source_file(*request.contest.source(request.who, id))
    elif request.text("language"):
        source = _source_file(*chosen_starter(request))
    else:
        source = SourceFile("bot.py", "")
    if source.text is None:
        raise Refusal(tr("Only a single text file can be edited here. Download this one instead."))
    return request.page("editor.html", source=source)


def version_page(request: RouteRequest) -> Response:
    contest, who = request.contest, request.who
    submission = contest.submission(who, request.id)
    record = contest.check_replay(who, request.id).record if submission.has_replay else None
    sheets = contest.history.score_sheets(submission.name) if contest.config.is_problem else {}
    return request.page(
        "version.html",
        submission=submission,
        sheet=sheets.get(submission.version),
        reports=reports(record, None, logs=True) if record else [],
        editable=not is_archive(submission.file_name) and submission.size <= TEXT_BYTES,
    )


def source_page(request: RouteRequest) -> Response:
    submission = request.contest.submission(request.who, request.id)
    files = _source_files(*request.contest.source(request.who, request.id))
    return request.page("source.html", submission=submission, files=files)


def check_replay(request: RouteRequest) -> Response:
    return replay_response(
        request, request.contest.check_replay(request.who, request.id), tr("(a check)")
    )


def choose(request: RouteRequest) -> Response:
    submission = request.contest.submission(request.who, request.id)
    request.contest.choose_version(submission.name, submission.version)
    return go_to(f"/versions/{submission.id}")


def _source_files(name: str, data: bytes) -> list[SourceFile]:
    if not is_archive(name):
        return [_source_file(name, data)]
    try:
        return [_source_file(*each) for each in read_archive(data, SHOWN, name=name).items()]
    except InputError:
        return [SourceFile(name, None)]


def _source_file(name: str, data: bytes) -> SourceFile:
    text = None if len(data) > TEXT_BYTES or is_archive(name) else textfiles.decode(data)
    return SourceFile(name, None if text and "\0" in text else text)


ROUTES = [
    Route("GET", "/editor", Audience.ENTRANTS, editor),
    Route("POST", "/versions", Audience.ENTRANTS, hand_in, takes_bot=True),
    Route("GET", "/versions/{id:id}", Audience.SIGNED_IN, version_page),
    Route("GET", "/versions/{id:id}/source", Audience.SIGNED_IN, source_page),
    Route("POST", "/versions/{id:id}/choose", Audience.SIGNED_IN, choose, for_games=True),
    Route("GET", "/checks/{id:id}", Audience.SIGNED_IN, check_replay, for_games=True),
]
