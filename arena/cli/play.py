"""`arena play`: one game."""

from pathlib import Path
from typing import Any

import click

from arena.cli.common import options, seating
from arena.cli.common.recorded import open_position
from arena.errors import InputError
from arena.messages import translatable
from arena.referees.games.extended import unread_names
from arena.referees.games.loading import load_game
from arena.referees.match.determinism import timeline_of
from arena.referees.match.loop import Match
from arena.referees.match.play import checked_record, play_game
from arena.referees.process.backend import open_backend
from arena.referees.records.files import check_writable, save_played
from arena.referees.records.settings import choose_settings
from arena.translation import tr
from arena.views.screen.terminal import can_run_viewer, has_screen
from arena.views.text import notice

MAX_DELAY = 60
_UNREAD = translatable(
    "Note: {game} defines {names}, which arena reads only in a subclass of arena.ExtendedGame."
)


@click.command("play")
@click.argument("game_spec", metavar="GAME")
@click.argument("bots", metavar="BOT...", nargs=-1)
@options.settings
@click.option(
    "--replay", type=click.Path(path_type=Path), metavar="FILE", help="Save the game here."
)
@click.option("--from", "place", metavar="POSITION", help="Start from a text file, or REPLAY@TURN.")
@click.option("--delay", type=float, metavar="SECONDS", help="Show each turn for this long.")
@click.option("--no-watch", is_flag=True, help="Play at full speed, without the live board.")
@click.option("--step", is_flag=True, help="Play in the viewer, a turn at a time.")
@options.as_json
def command(
    game_spec: str,
    bots: tuple[str, ...],
    replay: Path | None,
    place: str | None,
    delay: float | None,
    no_watch: bool,
    step: bool,
    as_json: bool,
    sandbox: bool | None,
    **chosen: Any,
) -> None:
    """Play one game, on a live board if stdout is a terminal.

    BOT is a source file, an executable, a folder, a bundled bot's name, a quoted command, or
    `human` for you. NAME=BOT sets the name that is shown.

    \b
    Examples:
      arena play xonix my_bot.py greedy
      arena play flood a.cpp b.pas random --size 20x30 --seed 7
      arena play xonix human champion
      arena play xonix human greedy --from last@40
    """
    game = load_game(game_spec)
    if unread := unread_names(game):
        notice(tr(_UNREAD, game=game.name, names=", ".join(unread)))
    sandbox = options.use_sandbox(sandbox, default=False)
    if place is None:
        settings = choose_settings(game, len(bots), sandbox=sandbox, **chosen)
    else:
        position = open_position(place, game_spec, game)
        settings = position.choose_settings(game, len(bots), sandbox=sandbox, **chosen)
    if replay:
        check_writable(replay)
    with open_backend() as backend, seating.Seats(game, settings, backend) as seats:
        backend.warm(len(bots))
        entrants = dict(enumerate(seating.find_entrants(bots, game)))
        people = seating.people_among(entrants)
        _check_view(delay, no_watch=no_watch, step=step, people=bool(people))
        watched = not no_watch and (delay is not None or not as_json)
        match = Match(game, settings, list(seats.players(entrants).values()))

        def drive(match: Match) -> None:
            try:
                if step:
                    seating.play_stepping(match)
                elif people or (watched and has_screen()):
                    seating.play_live(match, people, delay)
                else:
                    match.run()
            except KeyboardInterrupt:
                if match.over:  # The game ended while the board was still showing earlier turns.
                    path = save_played(checked_record(match), replay)
                    notice(tr("The game had ended. Replay: {path}", path=path))
                raise

        record = play_game(match, drive)
    saved = str(save_played(record, replay))
    seating.tell_result(record, timeline_of(match), saved)
    if as_json:
        options.print_json(record.result(saved))


def _check_view(delay: float | None, *, no_watch: bool, step: bool, people: bool) -> None:
    if delay is not None and not 0 <= delay <= MAX_DELAY:
        raise InputError(
            tr(
                "--delay must be from 0 to {max_delay} seconds, not {delay:g}.",
                max_delay=MAX_DELAY,
                delay=delay,
            )
        )
    option = "--step" if step else "--no-watch"
    if people and (no_watch or step):
        raise InputError(tr("human plays on the live board: drop {option}.", option=option))
    if step and no_watch:
        raise InputError(tr("--step shows the game and --no-watch doesn't: give one of them."))
    if step and not can_run_viewer():
        raise InputError(tr("--step needs a terminal, to show the viewer and to take keys."))
    if delay is not None and (step or no_watch):
        notice(tr("--delay has no effect with {option}.", option=option))
