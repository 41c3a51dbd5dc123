"""`arena rerun`: a recorded game fed to a bot again."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from arena.cli.common import options, seating
from arena.cli.common.debugger import wait_for_debugger, write_input
from arena.cli.common.recorded import (
    Recorded,
    choose_seat,
    game_option,
    open_replay,
    refuse_overwriting,
    rerun_settings,
    seat_option,
)
from arena.cli.common.seating import find_opponents
from arena.errors import InputError
from arena.referees.games.refereed import check_playable
from arena.referees.match.determinism import timeline_of
from arena.referees.match.play import checked_record
from arena.referees.match.rerun import Divergence, Rerun, check_asked, check_turn
from arena.referees.players.bot import Bot
from arena.referees.process.backend import open_backend
from arena.referees.records.files import check_writable, keep_recent, write_replay
from arena.referees.records.record import Record, Result
from arena.tournaments.league.stored_bots import find_bot
from arena.translation import tr, worded
from arena.views.reports.game import fault_report
from arena.views.reports.rerun import agreement, difference, verdict
from arena.views.screen.human import Human
from arena.views.text import console, notice


@click.command("rerun")
@click.argument("replay")
@click.argument("spec", metavar="BOT", required=False)
@seat_option
@click.option("--turn", type=int, metavar="N", help="Go no further than this turn.")
@click.option("--input-to", metavar="FILE", help="Write the seat's input, and run nothing.")
@click.option("--wait-at", type=int, metavar="N", help="Wait for a debugger before this turn.")
@click.option("--continue", "play_out", is_flag=True, help="Then play the game out.")
@click.option(
    "--against", multiple=True, metavar="BOT", help="For --continue: each opponent, in seat order."
)
@click.option(
    "--replay", "save_as", type=click.Path(path_type=Path), metavar="FILE", help="Save that game."
)
@game_option
@options.time
@options.startup
@options.memory
@options.debug
@options.forgive_flush
@options.sandbox
@options.as_json
def command(
    replay: str,
    spec: str | None,
    typed_seat: str | None,
    turn: int | None,
    input_to: str | None,
    wait_at: int | None,
    play_out: bool,
    against: tuple[str, ...],
    save_as: Path | None,
    game: str | None,
    as_json: bool,
    **changed: Any,
) -> None:
    """Feed a recorded game to a bot again, and stop at its first different move or fault.

    The bot gets that seat's positions from the first turn, under the recorded seed and settings.
    REPLAY is a file, `last`, or DIR:ID. The exit code is 1 for a difference or a fault.

    \b
    Examples:
      arena rerun last my_bot.py
      arena rerun last my_bot.py --seat 0 --continue --against greedy
      arena rerun game.json my_bot.cpp --seat 1 --debug --wait-at 40
      arena rerun game.json my_bot.cpp --seat 1 --turn 40 --input-to input.txt
    """
    if (against or save_as) and not play_out:
        raise click.UsageError(tr("--against and --replay go with --continue."))
    if input_to is not None and (play_out or as_json or wait_at is not None):
        raise click.UsageError(
            tr("--input-to runs nothing: drop --continue, --wait-at and --json.")
        )
    recorded = open_replay(replay, game)
    record, timeline, *_ = recorded
    program = None if spec is None else find_bot(spec, timeline.game)
    seat = choose_seat(recorded, typed_seat, program)
    check_turn(record, last := record.turns if turn is None else turn)
    if input_to is not None:
        write_input(record, timeline, seat, turn, Path(input_to))
        return
    if program is None:
        raise click.UsageError(tr("Missing argument 'BOT'."))
    if not program.parameters:  # It gets those that the seat had, as it gets the settings.
        program = program.with_parameters(record.players[seat].parameters)
    if play_out:
        check_playable(timeline.game)
    if save_as:
        refuse_overwriting(str(save_as), recorded.name)
        check_writable(save_as)
    if wait_at is not None:
        _check_wait(record, seat, wait_at, last, sandbox=changed["sandbox"])
        changed["sandbox"] = False
    settings = rerun_settings(recorded, **changed)
    opponents = find_opponents(recorded, seat, program.name, against) if play_out else {}
    # With the clock off, as in a debugger, bots think for as long as they did in the game.
    move_ms = (record.settings if settings.control.off else settings).move_ms(timeline.game)
    with open_backend() as backend, seating.Seats(timeline.game, settings, backend) as seats:
        built = seats.build(program)
        bot = seats.bot(built, seat, move_ms)
        others = seats.players(opponents, move_ms)
        rerun = Rerun(record, timeline, settings, seat, bot)
        finding = rerun.compare(wait_at - 1 if wait_at else last)
        if wait_at and finding:
            notice(
                tr(
                    "It stopped short of turn {wait_at}. --input-to feeds it that far regardless.",
                    wait_at=wait_at,
                )
            )
        elif wait_at:
            wait_for_debugger(bot, built, timeline, wait_at)
            finding = rerun.compare(last)
        _tell_finding(recorded, rerun, finding)
        document = _document(finding)
        if play_out:
            document["continued"] = play_on(rerun, others, save_as)
    if as_json:
        options.print_json(document)
    click.get_current_context().exit(1 if finding else 0)


def _check_wait(record: Record, seat: int, number: int, last: int, *, sandbox: bool | None) -> None:
    check_asked(record, seat, number)
    if number > last:
        raise InputError(
            tr("--turn {last} stops before --wait-at {number}.", last=last, number=number)
        )
    if sandbox:
        raise InputError(tr("A debugger can't reach into the sandbox: drop --sandbox."))


def _tell_finding(recorded: Recorded, rerun: Rerun, finding: Divergence | None) -> None:
    now, seat = rerun.match.record(), rerun.seat
    say = partial(console().print, soft_wrap=True)
    for warning in now.players[seat].warning_texts:
        notice(tr("Warning: {warning}", warning=worded(warning)))
    if not finding:
        say(agreement(now, seat))
        return
    say(verdict(finding, now.players[seat].name))
    if not finding.reproduced:
        say(difference(finding, recorded.timeline.position(finding.now.number)))
    if finding.now.fault:
        # With changed settings, the fault can be repeated only from a replay that has them.
        same = now.settings == recorded.record.settings
        replay = recorded.name if same else str(keep_recent(now))
        say("", fault_report(now, recorded.timeline, seat, replay), sep="\n")


def _document(finding: Divergence | None) -> dict[str, object]:
    differs = finding and not finding.reproduced
    document: dict[str, object] = {
        "first_difference": finding.now.number if finding and differs else None
    }
    if finding and (fault := finding.now.fault):
        document["fault"] = {
            "turn": fault.turn,
            "status": fault.status,
            "detail": str(fault.detail),
        }
    return document


def play_on(rerun: Rerun, successors: dict[int, Bot | Human], save_as: Path | None) -> Result:
    match = rerun.match
    plan = (
        tr("The game is over, with nothing to play out.")
        if match.over
        else tr("Playing the game out.")
    )
    click.echo(f"\n{plan}\n")
    for seat, player in successors.items():
        rerun.others[seat].hand_over(player, catch_up=isinstance(player, Bot))
    if people := seating.people_among(successors):
        seating.play_live(match, people, None)
    else:
        match.run()
    record = checked_record(match)
    for seat, other in rerun.others.items():
        if other.strayed_at:
            name, turn = record.players[seat].name, other.strayed_at
            notice(
                tr(
                    "{name} would have moved otherwise at turn {turn}; the recorded move stands.",
                    name=name,
                    turn=turn,
                )
            )
    if save_as:
        write_replay(record, save_as)
    saved = str(save_as or keep_recent(record))
    seating.tell_result(record, timeline_of(match), saved)
    return record.result(saved)
