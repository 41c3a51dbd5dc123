"""Handing in a version, from a file or the editor, and the page with its checklist and source."""

from starlette.responses import Response

from arena.archives import is_archive
from arena.server.request import Route, RouteRequest, go_to, replay_response
from arena.tournaments.contest import limits
from arena.tournaments.contest.access import Audience, Refusal
from arena.tournaments.contest.versions import Submission
from arena.translation import tr
from arena.web.replay_page import reports
from arena.web.sources import TEXT_BYTES, source_files


def too_large() -> str:
    return tr("The file is too large: the limit is {most} MB.", most=limits.UPLOAD_BYTES >> 20)


def hand_in(request: RouteRequest) -> Response:
    name, data = request.file or typed_program(request)
    made = request.contest.submit(request.who.name, name, data, in_time=True)
    return go_to(f"/versions/{made.id}")


def typed_program(request: RouteRequest) -> tuple[str, bytes]:
    if not (text := request.form.get("text")):
        raise Refusal(tr("There is nothing to hand in: choose a file, or type a program."))
    # A browser ends a form's lines with CRLF, whatever was typed.
    return request.text("file_name"), text.replace("\r\n", "\n").encode(errors="replace")


def is_editable(submission: Submission) -> bool:
    return not is_archive(submission.file_name) and submission.size <= TEXT_BYTES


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
        editable=is_editable(submission),
    )


def source_page(request: RouteRequest) -> Response:
    submission = request.contest.submission(request.who, request.id)
    files = source_files(*request.contest.source(request.who, request.id))
    return request.page("source.html", submission=submission, files=files)


def check_replay(request: RouteRequest) -> Response:
    return replay_response(
        request, request.contest.check_replay(request.who, request.id), tr("(a check)")
    )


def choose(request: RouteRequest) -> Response:
    submission = request.contest.submission(request.who, request.id)
    request.contest.choose_version(submission.name, submission.version)
    return go_to(f"/versions/{submission.id}")


ROUTES = [
    Route("POST", "/versions", Audience.ENTRANTS, hand_in, takes_bot=True),
    Route("GET", "/versions/{id:id}", Audience.SIGNED_IN, version_page),
    Route("GET", "/versions/{id:id}/source", Audience.SIGNED_IN, source_page),
    Route("POST", "/versions/{id:id}/choose", Audience.SIGNED_IN, choose, for_games=True),
    Route("GET", "/checks/{id:id}", Audience.SIGNED_IN, check_replay, for_games=True),
]
