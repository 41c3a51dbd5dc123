"""`arena rerun --continue`: playing the rest of the game."""

from pathlib import Path

import click

from arena.cli.common import seating
from arena.referees.match.determinism import timeline_of
from arena.referees.match.play import checked_record
from arena.referees.match.rerun import Rerun
from arena.referees.players.bot import Bot
from arena.referees.records.files import write_replay
from arena.referees.records.recent import keep_recent
from arena.referees.records.record import Result
from arena.translation import tr
from arena.views.common.text import notice
from arena.views.screen.human import Human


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
