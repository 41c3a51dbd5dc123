"""`arena review`: where was this game lost?"""

import sys
from typing import Any

import click
from msgspec.structs import replace
from rich.text import Text

from arena.cli.common import options, workers
from arena.cli.common.recorded import (
    Recorded,
    choose_seat,
    game_option,
    open_replay,
    rerun_settings,
    seat_option,
)
from arena.cli.common.seating import find_opponents
from arena.errors import InputError
from arena.referees.programs.finding.find import bundled_program
from arena.referees.programs.program import Program
from arena.referees.records.files import keep_recent
from arena.tournaments.lab.review import PACE_MS, Review
from arena.tournaments.lab.takeovers import MOST_TAKEOVERS, TurningPoint
from arena.tournaments.league.engine import Engine
from arena.tournaments.league.stored_bots import find_bot
from arena.translation import tr
from arena.views.reports.answers import print_position
from arena.views.reports.game import rerun_command, shell_command
from arena.views.reports.review import caveats, chart, conclusion
from arena.views.text import console


@click.command("review")
@click.argument("replay")
@seat_option
@click.option(
    "--with", "stronger", metavar="BOT", help="The bot that takes over; champion by default."
)
@click.option("--against", multiple=True, metavar="BOT", help="Each opponent, in seat order.")
@game_option
@options.time
@options.startup
@options.memory
@options.sandbox
@workers.jobs
@options.as_json
def command(
    replay: str,
    typed_seat: str | None,
    stronger: str | None,
    against: tuple[str, ...],
    game: str | None,
    jobs: int | None,
    as_json: bool,
    **changed: Any,
) -> None:
    """Find the turn that lost most in a game.

    A stronger bot takes over the seat at chosen turns, and plays on against the same opponents. The
    turn is shown after which it finishes worst: by its lead in score, or by its own score where a
    league adds those up, as in flood.

    \b
    Example:
      arena review last
    """
    recorded = open_replay(replay, game)
    record, rules = recorded.record, recorded.timeline.game
    seat = choose_seat(recorded, typed_seat)
    if recorded.timeline.frames[-1].to_move is not None:
        raise InputError(tr("This game was stopped before its end, so it has no result to review."))
    settings = rerun_settings(recorded, **changed)
    pace_ms = PACE_MS if changed["time"] is None and settings.move_ms(rules) > PACE_MS else 0
    bots = _bots(recorded, seat, stronger, against)
    review = Review(record, recorded.timeline, seat, bots, replace(settings, pace_ms=pace_ms))
    with (
        Engine(None, rules, settings, jobs=jobs) as engine,
        click.progressbar(length=MOST_TAKEOVERS, label=tr("Playing on"), file=sys.stderr) as bar,
    ):
        for _ in review.run(engine):
            bar.update(1)
        bar.update(MOST_TAKEOVERS)
    finding, screen = review.search.finding(), console()
    screen.print("", chart(review, finding), "", sep="\n")
    if finding:
        turn = finding.takeover.turn
        print_position(screen, recorded.timeline.position(turn), recorded.timeline, turn - 1)
    screen.print(*conclusion(review, finding), *caveats(review, pace_ms), sep="\n", soft_wrap=True)
    if finding:
        screen.print("", *_commands(recorded, review, finding), sep="\n", soft_wrap=True)
    if as_json:
        options.print_json(_document(review, finding))


def _bots(
    recorded: Recorded, seat: int, stronger: str | None, against: tuple[str, ...]
) -> dict[int, Program]:
    record, game = recorded.record, recorded.timeline.game
    program = find_bot(stronger, game) if stronger else bundled_program("champion", game)
    if not program:
        raise InputError(
            tr("{game} has no champion. Name a strong bot with --with BOT.", game=record.game)
        )
    bots = {seat: program}
    for other, opponent in find_opponents(recorded, seat, program.name, against).items():
        if not isinstance(opponent, Program):
            raise InputError(tr("A review needs a bot in every seat: give --against BOT."))
        bots[other] = opponent
    return bots


def _commands(recorded: Recorded, review: Review, finding: TurningPoint) -> list[Text]:
    record, turn = recorded.record, str(finding.takeover.turn)
    game = ["--game", record.game_file] * bool(record.game_file)
    better_game = str(keep_recent(review.games[finding.takeover.began]))
    commands = {
        tr("To open that turn:"): shell_command(
            "arena", "replay", recorded.name, "--turn", turn, *game
        ),
        tr("To see the better game:"): shell_command("arena", "replay", better_game, *game),
        tr(
            "To run your bot up to it:"
        ): f"{rerun_command(record, review.seat, recorded.name)} --turn {turn}",
    }
    return [
        Text.assemble(f"{title}\n", (f"    {line}", "cyan")) for title, line in commands.items()
    ]


def _document(review: Review, finding: TurningPoint | None) -> dict[str, object]:
    takeovers = [
        {"turn": each.began, "outcome": each.ending.outcome, "margin": each.ending.margin}
        for each in sorted(review.search.takeovers)
    ]
    return {
        "turn": finding and finding.takeover.turn,
        "played": finding and review.record.moves[finding.takeover.turn - 1],
        "better": finding and finding.takeover.move,
        "saved": finding and finding.saved,
        "takeovers": takeovers,
    }
