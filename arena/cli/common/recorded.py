"""REPLAY and POSITION, as commands take them. A replay is a file, `last`, or DIR:ID."""

import os
import re
from pathlib import Path
from typing import Any, NamedTuple

import click

from arena.cli.common import options
from arena.errors import InputError
from arena.messages import joined, msg
from arena.referees.games.extended import Rules
from arena.referees.games.loading import BUILT_IN, game_version
from arena.referees.match.determinism import REMEDY
from arena.referees.match.positions import Position, recorded_position, typed_position
from arena.referees.match.rerun import check_turn
from arena.referees.programs.house_bots import bundled_bots
from arena.referees.programs.program import Program
from arena.referees.records.files import game_of, last_replay, read_replay
from arena.referees.records.record import Record
from arena.referees.records.settings import Settings, changed_settings
from arena.referees.records.timeline import Timeline
from arena.translation import tr

game_option = click.option(
    "--game",
    metavar="FILE",
    help="The game's own .py file or game.toml, which a replay never loads unasked.",
)


seat_option = click.option(
    "--seat",
    "typed_seat",
    metavar="SEAT",
    help="Whose turns: a number from 0, or a bot's name. It is needed only if that is in doubt.",
)


class Recorded(NamedTuple):
    record: Record
    timeline: Timeline
    name: str
    """A lasting name for this replay, because `last` changes with the next game."""
    league: Path | None
    """The folder of the league that it is stored in, if it is."""


def open_replay(replay: str, game_file: str | None) -> Recorded:
    folder, colon, game_id = replay.rpartition(":")
    league = None
    if colon and os.path.isdir(os.path.expanduser(folder)) and not os.path.exists(replay):
        from arena.tournaments.league.league import stored_game

        league = Path(os.path.expanduser(folder))
        record, game = stored_game(league, game_id)
        if game_file:
            game = game_of(record, game_file)
    else:
        if replay == "last" and not os.path.isfile(replay):
            replay = str(last_replay())
        record = read_replay(Path(replay))
        game = game_of(record, game_file)
    return Recorded(record, _timeline(game, record), replay, league)


def open_position(place: str, game_spec: str, game: Rules) -> Position:
    """A text file, or REPLAY@TURN. `game` was loaded from `game_spec`."""
    replay, at, turn = place.rpartition("@")
    if os.path.exists(place) or not at:
        if place == "last" or place.lower().endswith(".json"):
            raise InputError(tr("Say after which turn, as in {replay}@40.", replay=place))
        return typed_position(game, Path(place))
    if not (turn.isascii() and turn.isdecimal() and len(turn) < 10):
        raise InputError(tr("In REPLAY@TURN the turn is a number, not {turn!r}.", turn=turn))
    record, timeline, *_ = open_replay(replay, game_spec)
    check_turn(record, int(turn))
    return recorded_position(timeline, int(turn), place)


def choose_seat(recorded: Recorded, typed: str | None, bot: Program | None = None) -> int:
    """The seat that was typed, or else `bot`'s, or else the only one that is no house bot's."""
    players, house = recorded.record.players, bundled_bots(recorded.timeline.game)
    names = [player.name for player in players]
    if typed and typed in [str(seat) for seat in range(len(names))]:
        return int(typed)
    seats = ", ".join(f"{seat} ({name})" for seat, name in enumerate(names))
    if typed is not None:
        if typed not in names:
            message = tr("There is no seat {seat}. The seats are {seats}.", seat=typed, seats=seats)
            raise InputError(message)
        return names.index(typed)
    # The second of two bots with one name is recorded as NAME-2, and a kept version as NAME-v2.
    namesakes = re.compile(rf"{re.escape(bot.name)}(-v?\d+)?") if bot else None
    for fits in (
        [bool(bot and player.digest == bot.digest) for player in players],
        [bool(namesakes and namesakes.fullmatch(name)) for name in names],
        [len(names) == 1 or player.spec not in house for player in players],
    ):
        if fits.count(True) == 1:
            return fits.index(True)
    raise InputError(tr("Say whose turns with --seat N. The seats are {seats}.", seats=seats))


def rerun_settings(recorded: Recorded, sandbox: bool | None, **given: Any) -> Settings:
    """The recorded settings, changed by the options that were given."""
    game, record = recorded.timeline.game, recorded.record
    given["sandbox"] = options.use_sandbox(sandbox, default=record.settings.sandbox)
    given["pace_ms"] = None if given["time"] is None else 0
    return changed_settings(game, len(record.players), record.settings, **given)


def _timeline(game: Rules, record: Record) -> Timeline:
    """When the moves don't fit, the cause may lie in the game rather than in the replay."""
    try:
        return Timeline.of(game, record)
    except InputError as error:
        if record.game_version != game_version(game):
            raise InputError(
                joined(error.text, msg("The game has changed since this was played."))
            ) from None
        if game not in BUILT_IN.values():
            blame = tr("The game may be at fault.")
            raise InputError(joined(error.text, blame, REMEDY)) from None
        raise


def refuse_overwriting(output: str, *inputs: str) -> None:
    for file in inputs:
        if os.path.isfile(output) and os.path.isfile(file) and os.path.samefile(output, file):
            raise InputError(
                tr(
                    "Writing {output} would destroy {file}. Give another file.",
                    output=output,
                    file=file,
                )
            )
