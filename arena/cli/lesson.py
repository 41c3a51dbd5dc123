"""`arena lesson`: the idea that beats a bundled bot."""

import sys

import click
from rich.markdown import Markdown
from rich.syntax import Syntax

from arena.errors import InputError
from arena.lessons import LANGUAGES, Picture, how_to_use, lesson_code, lessons_of
from arena.referees.games.extended import Rules
from arena.referees.games.loading import load_game
from arena.referees.programs.languages.table import PYTHON, named_language
from arena.translation import tr
from arena.views.annotations import Mark
from arena.views.screen.board import Painter, Scene
from arena.views.screen.lines import has_shades, renderable
from arena.views.text import console, listing


@click.command("lesson")
@click.argument("game_spec", metavar="GAME")
@click.argument("rung", metavar="[BOT]", required=False)
@click.argument("language", default="python")
def command(game_spec: str, rung: str | None, language: str) -> None:
    """Explain the one idea that beats a bundled bot, with a piece of code.

    BOT is random, greedy, voronoi or champion. LANGUAGE is python, which is the default, or pascal.
    `arena check` shows which of them your bot beats.

    \b
    Examples:
      arena lesson xonix random
      arena lesson flood greedy pascal
    """
    game = load_game(game_spec)
    if not (lessons := lessons_of(game)):
        raise InputError(tr("{game} has no lessons. Xonix and flood have.", game=game.name))
    titles = listing(tr("Lessons:"), {name: tr(each.title) for name, each in lessons.items()})
    if rung is None:
        click.echo(titles + tr("Read one with: arena lesson {game} BOT", game=game.name))
        return
    if not (lesson := lessons.get(rung := rung.lower())):
        raise InputError(tr("There is no lesson on {bot!r}.", bot=rung) + f" {titles.rstrip()}")
    chosen = named_language(language)
    chosen = chosen if chosen in LANGUAGES else PYTHON
    screen = console()
    screen.print(Markdown(f"**{tr(lesson.title)}**\n\n{tr(lesson.text)}"), "")
    for picture in lesson.pictures:
        _print_picture(game, picture)
    screen.print(Markdown(how_to_use(game, rung)), "")
    code = lesson_code(game, rung, chosen).rstrip()
    if sys.stdout.isatty():  # No line is cut or wrapped, since it is there to be copied.
        coloured = Syntax("", chosen.name, theme="ansi_dark").highlight(code)
        screen.print(coloured, soft_wrap=True)
    else:
        click.echo(code)


def _print_picture(game: Rules, picture: Picture) -> None:
    marks = [
        Mark(row, column, "#ffffff", label)
        for row, labels in enumerate(picture.labels)
        for column, label in enumerate(labels)
        if label != " "
    ]
    screen = console()
    painter = Painter(game.legend, shades=has_shades(screen))
    lines = painter.draw(Scene(picture.board, marks=marks), screen.width, len(picture.board) + 1)
    screen.print(tr(picture.caption), renderable([*lines[1:], []], screen), sep="\n")
