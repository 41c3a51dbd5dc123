"""`arena rerun --continue`: who the opponents are, and the rest of the game."""

from collections.abc import Sequence
from pathlib import Path

import click

from arena.cli.common import seating
from arena.errors import InputError
from arena.referees.match.determinism import timeline_of
from arena.referees.match.play import checked_record
from arena.referees.match.rerun import Rerun
from arena.referees.players.bot import Bot
from arena.referees.programs.finding.find import distinct_names
from arena.referees.programs.program import Program
from arena.referees.records.files import keep_recent, write_replay
from arena.referees.records.record import Record, Result
from arena.views.common.text import notice, one_line
from arena.views.screen.human import Human
from arena.views.screen.terminal import read_line


def find_opponents(
    record: Record, seat: int, name: str, against: Sequence[str]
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


def play_on(rerun: Rerun, successors: dict[int, Bot | Human], save_as: Path | None) -> Result:
    match = rerun.match
    plan = "The game is over, with nothing to play out." if match.over else "Playing the game out."
    click.echo(f"\n{plan}\n")
    for seat, player in successors.items():
        rerun.others[seat].hand_over(player, catch_up=isinstance(player, Bot))
    if people := seating.people_among(successors):
        seating.play_live(match, people, None)
    match.run()
    record = checked_record(match)
    for seat, other in rerun.others.items():
        if other.strayed_at:
            name, turn = record.players[seat].name, other.strayed_at
            notice(f"{name} would have moved otherwise at turn {turn}; the recorded move stands.")
    if save_as:
        write_replay(record, save_as)
    saved = str(save_as or keep_recent(record))
    seating.tell_result(record, timeline_of(match), saved)
    return record.result(saved)
