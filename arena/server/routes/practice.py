"""The editor, trying its text against a bundled bot, and the ladder with its lessons."""

from pathlib import Path

from starlette.responses import Response

from arena.lessons import LANGUAGES, how_to_use, lesson_code, lessons_of
from arena.referees.programs.languages.error_lines import build_error_line
from arena.referees.programs.languages.table import PYTHON
from arena.referees.records.faults import ErrorLine
from arena.server.request import Route, RouteRequest, go_to, replay_response
from arena.server.routes.rules import chosen_starter
from arena.server.routes.versions import is_editable, typed_program
from arena.tournaments.contest.access import Audience, NotFound, Refusal
from arena.tournaments.contest.practice import Try
from arena.tournaments.contest.versions import Submission
from arena.translation import tr, worded
from arena.web.sources import TEXT_BYTES, source_file


def editor(request: RouteRequest) -> Response:
    """It opens on what the address names, or else on the latest version, or else on a starter."""
    contest, who = request.contest, request.who
    versions, tried = contest.submissions(who.name), contest.practice.latest(who.name)
    version = next(filter(is_editable, versions), None)
    if id := request.number("from"):
        version = contest.submission(who, id)
    if request.text("tried") and tried:
        origin, version, file = "tried", None, (tried.file_name, Path(tried.program).read_bytes())
    elif version and not request.text("language"):
        origin, file = f"from={version.id}", contest.source(who, version.id)
    elif language := request.text("language") or _usual_language(request):
        origin, version, file = f"language={language}", None, chosen_starter(request, language)
    else:
        origin, file = "", ("bot.py", b"")
    if (source := source_file(*file)).text is None:
        raise Refusal(tr("Only a single text file can be edited here. Download this one instead."))
    return request.page(
        "editor.html",
        source=source,
        origin=origin,
        latest=versions[0].id if versions else 0,
        starters=request.starters,
        tried=tried,
        tried_line=_tried_line(tried) if tried else None,
        version_line=_version_line(request, version) if version else None,
        ladder=ladder_values(request, who.name),
    )


def _usual_language(request: RouteRequest) -> str:
    starters = request.starters
    return PYTHON.name if PYTHON.name in starters else next(iter(starters), "")


def _tried_line(tried: Try) -> ErrorLine | None:
    if not (result := tried.result):
        return None
    if result.fault:
        return result.fault.error_line
    text = Path(tried.program).read_bytes()
    return build_error_line(worded(result.problem), [tried.file_name], lambda name: text)


def _version_line(request: RouteRequest, version: Submission) -> ErrorLine | None:
    contest, who = request.contest, request.who
    if version.has_replay:
        faults = contest.check_replay(who, version.id).record.faults
        return next((fault.error_line for fault in faults if fault), None)
    if contest.config.is_problem and not version.detail:
        sheet = contest.history.score_sheets(version.name).get(version.version)
        return sheet.error_line if sheet else None
    name, text = contest.source(who, version.id)
    return build_error_line(worded(version.detail), [name], lambda name: text)


def try_program(request: RouteRequest) -> Response:
    file_name, data = typed_program(request)
    if len(data) > TEXT_BYTES:
        raise Refusal(tr("The editor takes up to {size} KB.", size=TEXT_BYTES >> 10))
    rung, seat = request.text("opponent"), request.number("seat") or 0
    request.contest.try_program(request.who.name, file_name, data, rung, seat)
    return go_to("/editor", tried=1)


def watch_try(request: RouteRequest) -> Response:
    return replay_response(request, request.contest.try_replay(request.who, request.id), "")


def ladder_values(request: RouteRequest, name: str) -> dict[str, object]:
    contest = request.contest
    # This is asked first, so that a page which stops refreshing has the climb's last result.
    climbing = contest.practice.is_climbing(name)
    results = contest.practice.results(name)
    rungs, beaten = contest.rungs(), {rung for rung, each in results.items() if each.beaten}
    return {
        "rungs": {rung: results.get(rung) for rung in rungs},
        "next": next((rung for rung in rungs if rung not in beaten), "".join(rungs[-1:])),
        "lessons": lessons_of(contest.config.game) if contest.config.lessons else {},
        "climbing": climbing,
    }


def lesson(request: RouteRequest) -> Response:
    config, rung = request.contest.config, request.text("bot")
    lessons = lessons_of(config.game)
    if not (config.lessons and rung in lessons):
        raise NotFound(tr("There is no such page."))
    code = {each: lesson_code(config.game, rung, each) for each in LANGUAGES}
    how = how_to_use(config.game, rung)
    return request.page("lesson.html", rung=rung, lessons=lessons, code=code, how=how)


ROUTES = [
    Route("GET", "/editor", Audience.ENTRANTS, editor),
    Route("POST", "/tries", Audience.ENTRANTS, try_program, takes_text=True, for_games=True),
    Route("GET", "/tries/{id:id}", Audience.ENTRANTS, watch_try, for_games=True),
    Route("GET", "/lesson", Audience.ANYONE, lesson, for_games=True),
]
