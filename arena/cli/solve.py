"""`arena solve`. The whole command is timed, so it imports nothing that an answer doesn't need."""

import sys
from pathlib import Path

import click

from arena.referees.puzzles.catalog import find_puzzle
from arena.referees.puzzles.input_lines import MAX_BYTES
from arena.textfiles import read_text
from arena.translation import tr, worded
from arena.views.text import notice


@click.command("solve")
@click.argument("name", metavar="PUZZLE")
@click.argument("file", default="-", metavar="[FILE]")
@click.option("--explain", is_flag=True, help="Add her route, or how each robot ends.")
@click.option("--watch", is_flag=True, help="Animate it in the terminal first.")
def command(name: str, file: str, explain: bool, watch: bool) -> None:
    """Print the answer to a puzzle: fatalism or riding-hood. Without FILE, read stdin.

    \b
    Examples:
      arena solve fatalism input.txt
      arena solve riding-hood forest.txt --explain --watch
    """
    puzzle = find_puzzle(name)
    if file == "-":
        if sys.stdin and sys.stdin.isatty():
            notice(tr("Type or paste the input, then press Ctrl-D on a new line."))
        case, note = puzzle.read(read_text(None, MAX_BYTES), "stdin")
    else:
        case, note = puzzle.read(read_text(Path(file), MAX_BYTES), file)
    if note:
        notice(note)
    if watch:
        from arena.views.screen.puzzle_animation import show

        if not show(puzzle.animation(case)):
            notice(tr("Note: --watch needs a terminal, so here it is in words."))
            explain = True
    click.echo(puzzle.solve(case))
    if explain:
        click.echo("\n".join(map(worded, puzzle.explain(case))))
