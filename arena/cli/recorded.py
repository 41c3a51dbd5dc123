"""REPLAY, as `replay` and `rerun` take it: a file, `last`, or DIR:ID."""

import os
from pathlib import Path
from typing import NamedTuple

import click

from arena.errors import InputError
from arena.referees.record import Record
from arena.referees.replay import game_of, last_replay, read_replay
from arena.referees.timeline import Timeline

game_option = click.option(
    "--game", metavar="FILE", help="The game's own .py file, which a replay never loads unasked."
)


class Recorded(NamedTuple):
    record: Record
    timeline: Timeline
    name: str
    """A REPLAY that will go on meaning this game, which `last` won't."""


def open_replay(replay: str, game_file: str | None) -> Recorded:
    folder, colon, game_id = replay.rpartition(":")
    if colon and not os.path.exists(replay) and os.path.isdir(os.path.expanduser(folder)):
        from arena.tournaments.league import stored_game

        record, game = stored_game(Path(folder).expanduser(), game_id)
        if game_file:
            game = game_of(record, game_file)
    else:
        if replay == "last" and not os.path.isfile(replay):
            replay = str(last_replay())
        record = read_replay(Path(replay))
        game = game_of(record, game_file)
    return Recorded(record, Timeline.of(game, record), replay)


def refuse_overwriting(output: str, *inputs: str) -> None:
    for file in inputs:
        if os.path.isfile(output) and os.path.isfile(file) and os.path.samefile(output, file):
            raise InputError(f"Writing {output} would destroy {file}. Give another file.")
