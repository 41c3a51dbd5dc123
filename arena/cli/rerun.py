"""`arena rerun`: a recorded game fed to a bot again."""

from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any

import click
from msgspec.structs import asdict

from arena.cli import options, seating
from arena.cli.debugging import wait_for_debugger, write_input
from arena.cli.recorded import Recorded, game_option, open_replay, refuse_overwriting
from arena.errors import InputError
from arena.referees.bot import Bot
from arena.referees.process.keepers import Keepers
from arena.referees.programs.built import Built
from arena.referees.programs.find import distinct_names, find_program
from arena.referees.programs.program import Program
from arena.referees.record import Record
from arena.referees.replay import check_writable, keep_recent, write_replay
from arena.referees.rerun import Finding, Rerun, check_asked, check_seat, check_turn
from arena.referees.settings import Settings, choose_settings
from arena.referees.timeline import Timeline
from arena.views.difference import agreement, difference, verdict
from arena.views.human import Human
from arena.views.report import fault_report
from arena.views.terminal import read_line
from arena.views.text import console, notice, one_line


@click.command("rerun")
@click.argument("replay")
@click.argument("spec", metavar="BOT", required=False)
@click.option("--seat", type=int, required=True, metavar="N", help="Whose turns, from 0.")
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
    seat: int,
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
      arena rerun last my_bot.py --seat 0
      arena rerun last my_bot.py --seat 0 --continue --against greedy
      arena rerun game.json my_bot.cpp --seat 1 --debug --wait-at 40
      arena rerun game.json my_bot.cpp --seat 1 --turn 40 --input-to input.txt
    """
    if (against or save_as) and not play_out:
        raise click.UsageError("--against and --replay go with --continue.")
    if input_to is not None and (play_out or as_json or wait_at is not None):
        raise click.UsageError("--input-to runs nothing: drop --continue, --wait-at and --json.")
    recorded = open_replay(replay, game)
    record, timeline, _ = recorded
    check_seat(record, seat)
    check_turn(record, last := record.turns if turn is None else turn)
    if input_to is not None:
        refuse_overwriting(input_to, recorded.name, spec or "", game or "")
        write_input(record, timeline, seat, turn, Path(input_to))
        return
    if spec is None:
        raise click.UsageError("Missing argument 'BOT'.")
    if save_as:
        refuse_overwriting(str(save_as), recorded.name)
        check_writable(save_as)
    if wait_at is not None:
        check_asked(record, seat, wait_at)
        if wait_at > last:
            raise InputError(f"--turn {last} stops before --wait-at {wait_at}.")
        if changed["sandbox"]:
            raise InputError("A debugger can't reach into the sandbox: drop --sandbox.")
        changed["sandbox"] = False
    settings = _settings(recorded, **changed)
    program = find_program(spec, record.game)
    opponents = _opponents(record, seat, program.name, against) if play_out else {}

    with Keepers() as keepers, ExitStack() as stack:

        def seated(built: Built, at: int, move_ms: int) -> Bot:
            bot = Bot(built, timeline.game, settings, at, keepers, move_ms=move_ms)
            return stack.enter_context(closing(bot))

        move_ms = record.settings.move_ms(timeline.game)
        built = seating.build_for(settings, program, keepers)
        bot = seated(built, seat, move_ms)
        successors: dict[int, Bot | Human] = {}
        for at, opponent in opponents.items():
            if isinstance(opponent, Program):
                # A shorter --time must not make them overrun it.
                allowed = min(move_ms, settings.move_ms(timeline.game))
                successors[at] = seated(seating.build_for(settings, opponent, keepers), at, allowed)
            else:
                successors[at] = opponent
        rerun = Rerun(record, timeline, settings, seat, bot)
        pauses = (
            {wait_at: partial(wait_for_debugger, bot, built, recorded, wait_at)} if wait_at else {}
        )
        finding = rerun.compare(last, pauses)
        _tell_finding(recorded, rerun, finding, as_json=as_json)
        if wait_at and finding and finding.now.number < wait_at:
            notice(f"So it never reached turn {wait_at}. --input-to feeds it that far regardless.")
        document = _document(finding)
        if play_out:
            document["continued"] = _play_out(rerun, successors, save_as, as_json=as_json)
    if as_json:
        options.print_json(document)
    click.get_current_context().exit(1 if finding else 0)


def _settings(recorded: Recorded, sandbox: bool | None, **changed: Any) -> Settings:
    """As recorded, but for the options given."""
    record = recorded.record
    given = {name: value for name, value in changed.items() if value is not None}
    given = {name: value for name, value in given.items() if value is not False}
    given["sandbox"] = options.use_sandbox(sandbox, default=record.settings.sandbox)
    chosen = asdict(record.settings) | given
    return choose_settings(recorded.timeline.game, len(record.players), **chosen)


def _opponents(
    record: Record, seat: int, name: str, against: tuple[str, ...]
) -> dict[int, Program | Human]:
    seats = [other for other in range(len(record.players)) if other != seat]
    if against and len(against) != len(seats):
        raise InputError(f"Give --against once for each other seat: {len(seats)} in this game.")
    specs = against or _approved(record, seats)
    found = [seating.find_entrant(spec, record.game) for spec in specs]
    names = [one.name for one in found] if against else [record.players[at].name for at in seats]
    renamed = map(seating.named, found, distinct_names([name, *names])[1:])
    return dict(zip(seats, renamed, strict=True))


def _approved(record: Record, seats: list[int]) -> list[str]:
    """A replay may come from anyone, so what it names runs only with the person's consent."""
    notice("To play the game out, arena would run what the replay names:")
    for seat in seats:
        notice(f"  seat {seat}: {one_line(record.players[seat].spec)}")
    if read_line("Run these? [y/N] ").lower() not in ("y", "yes"):
        raise InputError("Nothing was run. To name the opponents yourself, give --against BOT.")
    return [record.players[seat].spec for seat in seats]


def _tell_finding(
    recorded: Recorded, rerun: Rerun, finding: Finding | None, *, as_json: bool
) -> None:
    now, seat = rerun.match.record(), rerun.seat
    say = partial(console(stderr=as_json).print, soft_wrap=True)
    for warning in now.players[seat].warnings:
        notice(f"Warning: {warning}")
    if not finding:
        say(agreement(now, seat))
        return
    say(verdict(finding, now.players[seat].name))
    if not finding.reproduced:
        say(difference(finding, recorded.timeline.position(finding.now.number)))
    if finding.now.fault:
        # Under other settings, only a replay that has them brings the fault back.
        same = now.settings == recorded.record.settings
        replay = recorded.name if same else str(keep_recent(now))
        say("", fault_report(now, recorded.timeline, seat, replay), sep="\n")


def _document(finding: Finding | None) -> dict[str, object]:
    differs = finding and not finding.reproduced
    document: dict[str, object] = {
        "first_difference": finding.now.number if finding and differs else None
    }
    if finding and (fault := finding.now.fault):
        document["fault"] = {"turn": fault.turn, "status": fault.status, "detail": fault.detail}
    return document


def _play_out(
    rerun: Rerun, successors: dict[int, Bot | Human], save_as: Path | None, *, as_json: bool
) -> object:
    """Returns what `play --json` would print."""
    match = rerun.match
    plan = "The game is over, with nothing to play out." if match.over else "Playing the game out."
    click.echo(f"\n{plan}\n", err=as_json)
    for seat, player in successors.items():
        rerun.others[seat].hand_over(player, catch_up=isinstance(player, Bot))
    if people := {seat: one for seat, one in successors.items() if isinstance(one, Human)}:
        seating.play_live(match, people, None, as_json=as_json)
    record = match.run()
    for seat, other in rerun.others.items():
        if other.strayed_at:
            name, turn = record.players[seat].name, other.strayed_at
            notice(f"{name} would have moved otherwise at turn {turn}; the recorded move stands.")
    if save_as:
        write_replay(record, save_as)
    saved = str(save_as or keep_recent(record))
    seating.tell_result(record, Timeline.of(match.game, record), saved, as_json=as_json)
    return record.result(saved)
