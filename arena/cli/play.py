"""`arena play`: one game."""

from pathlib import Path
from typing import Any

import click

from arena.cli import options
from arena.referees.bot import referee
from arena.referees.catalog import load_game
from arena.referees.process.keepers import Keepers
from arena.referees.programs.build import build
from arena.referees.programs.find import find_programs
from arena.referees.replay import check_writable, save_played
from arena.referees.settings import choose_settings
from arena.referees.timeline import Timeline
from arena.views.report import result_lines
from arena.views.text import printable


@click.command("play")
@click.argument("game_spec", metavar="GAME")
@click.argument("bots", metavar="BOT BOT [BOT BOT]", nargs=-1)
@options.settings
@click.option(
    "--replay", type=click.Path(path_type=Path), metavar="FILE", help="Save the game here."
)
@options.as_json
def command(
    game_spec: str,
    bots: tuple[str, ...],
    replay: Path | None,
    as_json: bool,
    sandbox: bool | None,
    **chosen: Any,
) -> None:
    """Play one game, on a live board if stdout is a terminal.

    BOT is a source file, an executable, a folder, a bundled bot's name, or a quoted command.
    NAME=BOT sets the name that is shown.

    \b
    Examples:
      arena play xonix my_bot.py greedy
      arena play flood a.cpp b.pas random --size 20x30 --seed 7
    """
    game = load_game(game_spec)
    sandbox = options.use_sandbox(sandbox, default=False)
    settings = choose_settings(game, len(bots), sandbox=sandbox, **chosen)
    if replay:
        check_writable(replay)
    with Keepers() as keepers:
        keepers.warm(len(bots))
        built = [
            build(
                program,
                keepers,
                debug=settings.debug,
                forgive_flush=settings.forgive_flush,
                sandbox=sandbox,
            )
            for program in find_programs(bots, game.name)
        ]
        record = referee(game, settings, built, keepers)
    saved = str(save_played(record, replay))
    timeline = Timeline.of(game, record)
    if as_json:
        options.print_json(record.result(saved))
    else:
        click.echo(printable("\n".join(timeline.frames[-1].board)) + "\n")
    click.echo("\n".join(text for text, _ in result_lines(record, timeline, saved)), err=as_json)
