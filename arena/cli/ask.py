"""`arena ask`: what would this bot play here?"""

import os
from pathlib import Path
from typing import Any

import click

from arena.cli.common import options
from arena.cli.common.recorded import open_position
from arena.referees.games.loading import load_game
from arena.referees.match.positions import Answer, ask, read_positions
from arena.referees.process.backend import open_backend
from arena.referees.programs.building.build import build_for
from arena.referees.records.timeline import Timeline
from arena.tournaments.league.stored_bots import find_bot
from arena.views.reports.answers import answer_line, print_answer, score_line
from arena.views.text import console, one_line


@click.command("ask")
@click.argument("game_spec", metavar="GAME")
@click.argument("bot")
@click.argument("place", metavar="POSITION")
@click.option(
    "--seed", type=int, default=0, metavar="N", help="For the bot's ARENA_SEED; 0 by default."
)
@options.time
@options.startup
@options.memory
@options.debug
@options.forgive_flush
@options.sandbox
@options.as_json
def command(
    game_spec: str, bot: str, place: str, sandbox: bool | None, as_json: bool, **chosen: Any
) -> None:
    """Show a bot's move, time, log and marks on one position.

    POSITION is a text file as the bot would be sent it, or REPLAY@TURN for the position after that
    turn. It may be a folder of .txt files, each with a line such as `allowed: L U`. The exit code
    is 1 for a fault, or for a move that is not allowed.

    \b
    Examples:
      arena ask xonix my_bot.py last@40
      arena ask flood my_bot.cpp positions/
    """
    game, is_folder = load_game(game_spec), os.path.isdir(place)
    positions = (
        read_positions(game, Path(place)) if is_folder else [open_position(place, game_spec, game)]
    )
    program = find_bot(bot, game)
    chosen["sandbox"] = options.use_sandbox(sandbox, default=False)
    screen, answers, built = console(), [], None
    with open_backend() as backend:
        for position in positions:
            seats = position.start.seats if position.start else game.seats[0]
            settings = position.choose_settings(game, seats, **chosen)
            built = built or build_for(settings, program, backend)
            answers.append(answer := ask(game, settings, position, built, backend))
            if is_folder:
                screen.print(answer_line(position.name, answer), soft_wrap=True)
            else:
                timeline = Timeline(game, settings, seats) if position.start else None
                print_answer(screen, program.name, answer, timeline)
    passed = all(answer.passed for answer in answers)
    if is_folder:
        screen.print(score_line(answers))
    if as_json:
        documents = list(map(_document, answers))
        options.print_json(
            {"passed": passed, "positions": documents} if is_folder else documents[0]
        )
    click.get_current_context().exit(0 if passed else 1)


def _document(answer: Answer) -> dict[str, object]:
    return {
        "move": answer.move,
        "seconds": round(answer.seconds, 6),
        "log": answer.log,
        "status": answer.status,
        "detail": str(answer.fault.detail) if answer.fault else "",
        "position": one_line(answer.position.name),
        "passed": answer.passed,
    }
