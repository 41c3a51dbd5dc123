"""`arena check`: is this bot fit to enter?"""

import contextlib
import os
from typing import Any

import click

from arena.cli.common import options
from arena.errors import RefereeError
from arena.referees.games.base import Game
from arena.referees.games.loading import load_game
from arena.referees.match.bot_check import play_trials
from arena.referees.players.fault_messages import OUT_OF_STEP
from arena.referees.process.backend import open_backend
from arena.referees.programs.building.build import BuildError, build_for
from arena.referees.programs.finding.find import find_program
from arena.referees.programs.program import Program
from arena.referees.records.files import keep_recent
from arena.referees.records.settings import Settings, choose_settings
from arena.views.common.text import notice, one_line, printable
from arena.views.reports.checklist import BUILDS, Check, checklist, checklist_lines
from arena.views.reports.game import fault_lines

_SLOW = "Playing a whole game, at the bot's own pace. If it reads ARENA_MOVE_MS, try --time 0.1."


@click.command("check")
@click.argument("game_spec", metavar="GAME")
@click.argument("bot")
@options.settings
@options.as_json
def command(game_spec: str, bot: str, as_json: bool, sandbox: bool | None, **chosen: Any) -> None:
    """Build a bot, and play it under league conditions from each seat.

    It stops at the first fault, reports it, and exits with 1. Give the options that your league
    uses, such as --time.

    \b
    Examples:
      arena check xonix my_bot.py
      arena check flood alice.cpp --time 0.2 --size 30x30
    """
    game = load_game(game_spec)
    program = find_program(bot, game)
    sandbox = options.use_sandbox(sandbox, default=True)
    settings = choose_settings(game, min(game.seats), sandbox=sandbox, **chosen)
    try:
        checks, report, replay = _examine(game, settings, program, chosen["opening"] != 0)
    except BuildError as error:
        checks, report, replay = [Check(BUILDS, False, str(error))], printable(str(error)), None

    passed = all(check.passed for check in checks)
    verdict = f"{one_line(program.name)} is {'fit' if passed else 'not yet fit'} to enter."
    blocks = ["\n".join(checklist_lines(checks)), report, f"{verdict} Seed: {settings.seed}"]
    colour = False if os.environ.get("NO_COLOR") else None
    click.echo("\n\n".join(filter(None, blocks)), color=colour)
    if as_json:
        listed = [{"name": c.name, "passed": c.passed, "detail": c.detail} for c in checks]
        options.print_json(
            {"passed": passed, "checks": listed, "seed": settings.seed, "replay": replay}
        )
    if not passed:
        click.get_current_context().exit(1)


def _examine(
    game: type[Game], settings: Settings, program: Program, try_opening: bool
) -> tuple[list[Check], str, str | None]:
    """The checklist, the report on a fault, and where that fault's game is kept."""
    with open_backend() as backend:
        built = build_for(settings, program, backend)
        trials = list(
            play_trials(
                game, settings, built, backend, lambda: notice(_SLOW), try_opening=try_opening
            )
        )
    last, replay = trials[-1], None
    if last.fault:
        with contextlib.suppress(RefereeError):
            replay = str(keep_recent(last.record))
    report = [OUT_OF_STEP] if last.out_of_step else []
    report += [text for text, _ in fault_lines(last.record, last.timeline, last.seat, replay)]
    return checklist(trials), "\n".join(report), replay
