"""`arena check`: is this bot fit to enter?"""

import contextlib
import os
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from arena.cli.common import options
from arena.errors import RefereeError
from arena.lessons import lessons_of
from arena.messages import translatable
from arena.referees.games.extended import Rules
from arena.referees.games.loading import BUILT_IN, load_game
from arena.referees.match.checks.checklist import ORDER, SANITIZERS, Check
from arena.referees.match.checks.ladder import Ladder, RungResult, rungs
from arena.referees.match.checks.quick_check import quick_check
from arena.referees.process.backend import open_backend
from arena.referees.programs.building.build import build_for
from arena.referees.programs.languages.table import PASCAL
from arena.referees.programs.program import Program
from arena.referees.records.files import keep_recent
from arena.referees.records.settings import Settings, changed_settings, choose_settings, random_seed
from arena.tournaments.league.stored_bots import find_bot
from arena.translation import tr, worded
from arena.views.reports.checklist import checklist_lines, rung_line
from arena.views.reports.game import STDERR_LINES, fault_lines
from arena.views.text import notice, one_line, printable

_SLOW = translatable(
    "Playing a whole game, at the bot's own pace. If it reads ARENA_MOVE_MS, try --time 0.1."
)


@click.command("check")
@click.argument("game_spec", metavar="GAME")
@click.argument("spec", metavar="BOT")
@options.settings
@options.as_json
def command(game_spec: str, spec: str, as_json: bool, sandbox: bool | None, **chosen: Any) -> None:
    """Build a bot, and play it under league conditions from each seat.

    It stops at the first fault, reports it, and exits with 1. A bot that passes then plays the
    bundled bots, weakest first, up to the first that it doesn't beat.

    In place of GAME, give a league's folder to take its game and settings. Options such as --time
    change them.

    \b
    Examples:
      arena check xonix my_bot.py
      arena check flood alice.cpp --time 0.2 --size 30x30
      arena check autumn/ alice.cpp
    """
    game, settings, seats, offers_lessons = _conditions(game_spec, sandbox, chosen)
    program = find_bot(spec, game)
    with open_backend() as backend:
        settled = quick_check(
            game,
            settings,
            program,
            backend,
            try_opening=chosen["opening"] != 0,
            seats=seats,
            on_slow=lambda: notice(tr(_SLOW)),
        )
        checks = sorted(
            {check.name: check for check in settled}.values(),
            key=lambda check: ORDER.index(check.name),
        )
        passed, replay = _print_checks(program, checks, settings.seed)
        results = []
        if passed:
            bot = build_for(settings, program, backend)
            ladder = Ladder(game, settings, seats or min(game.seats), bot, backend)
            results = _climb(ladder, rungs(game, settings))
            if results and offers_lessons and results[-1].rung in lessons_of(game):
                _suggest_lesson(game, results[-1], bot.language)
    if as_json:
        listed = [
            {"name": c.name, "passed": c.passed, "detail": str(c.detail), "warning": c.warning}
            for c in checks
        ]
        document = {"passed": passed, "checks": listed, "seed": settings.seed, "replay": replay}
        options.print_json(document | {"ladder": [each._asdict() for each in results]})
    click.get_current_context().exit(0 if passed else 1)


def _print_checks(program: Program, checks: list[Check], seed: int) -> tuple[bool, str | None]:
    """Returns whether it passed, and where a faulty game is kept."""
    failed = next((check for check in checks if not check.passed), None)
    finding = next((c for c in checks if c.name == SANITIZERS and c.warning), None)
    report, replay = _failure_report(failed) if failed else ("", None)
    blocks = ["\n".join(checklist_lines(checks)), report]
    if finding:
        blocks.append(_sanitizers_report(finding))
    verdict = _verdict(one_line(program.name), failed, finding)
    blocks.append(tr("{verdict} Seed: {seed}", verdict=verdict, seed=seed))
    _say("\n\n".join(filter(None, blocks)))
    return not failed, replay


def _climb(ladder: Ladder, names: list[str]) -> list[RungResult]:
    """Each rung is printed as soon as it is played."""
    results: list[RungResult] = []
    for result in ladder.climb(names):
        title = "" if results else "\n" + tr("Against the bundled bots:") + "\n"
        _say(title + rung_line(result, names))
        results.append(result)
    for name in names[len(results) :] if results else ():
        _say(click.style(f"  --  {one_line(name)}", dim=True))
    return results


def _suggest_lesson(game: Rules, last: RungResult, language: str) -> None:
    if last.finished and not last.beaten:
        command = f"arena lesson {game.name} {last.rung}" + " pascal" * (language == PASCAL.name)
        _say("\n" + tr("The idea that beats {bot}: {command}", bot=last.rung, command=command))


def _say(text: str) -> None:
    click.echo(text, color=False if os.environ.get("NO_COLOR") else None)


def _conditions(
    spec: str, sandbox: bool | None, chosen: dict[str, Any]
) -> tuple[Rules, Settings, int | None, bool]:
    """The game, its settings, a league's number of seats, and whether to offer lessons.

    A built-in game's name means the game, even beside a league of that name.
    """
    folder = Path(spec).parent if Path(spec).name == "league.toml" else Path(spec)
    if spec in BUILT_IN or not os.path.isfile(folder / "league.toml"):
        game = load_game(spec)
        sandbox = options.use_sandbox(sandbox, default=True)
        return game, choose_settings(game, min(game.seats), sandbox=sandbox, **chosen), None, True
    from arena.tournaments.league.league import refuse_problem
    from arena.tournaments.league.settings import read_config

    refuse_problem(config := read_config(folder), folder)
    sandbox = options.use_sandbox(config.sandbox if sandbox is None else sandbox, default=True)
    saved = replace(config.settings, seed=random_seed(), size=config.largest_size, sandbox=sandbox)
    settings = changed_settings(config.game, config.seats, saved, **chosen)
    return config.game, settings, config.seats, config.lessons


def _failure_report(failed: Check) -> tuple[str, str | None]:
    """The report, and where the faulty game is kept."""
    if not (trial := failed.trial):
        return printable(worded(failed.detail)), None
    record, seat, replay = trial.record, trial.seat, None
    if trial.fault:
        with contextlib.suppress(RefereeError):
            replay = str(keep_recent(record))
    lines = [printable(worded(warning)) for warning in record.players[seat].warning_texts]
    lines += [text for text, _ in fault_lines(record, trial.timeline, seat, replay)]
    return "\n".join(lines), replay


def _sanitizers_report(finding: Check) -> str:
    title = tr("With the sanitizers on, as under --debug, it stopped with:")
    lines = printable(finding.detail).rstrip().split("\n")[1:][-STDERR_LINES:]
    return "\n    ".join([title, *lines])


def _verdict(name: str, failed: Check | None, finding: Check | None) -> str:
    if failed:
        return tr("{name} is not yet fit to enter.", name=name)
    if finding:
        return tr("{name} can play, but mend what the sanitizers found: it may crash.", name=name)
    return tr("{name} is fit to enter.", name=name)
