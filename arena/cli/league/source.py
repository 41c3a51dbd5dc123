import os
from pathlib import Path

import click

from arena.cli.common import options
from arena.errors import InputError, write_failure
from arena.referees.programs.parameters import spec_with
from arena.referees.programs.program import write_files
from arena.tournaments.league.stored_bots import stored_bot
from arena.translation import tr
from arena.views.text import notice


@click.command("source")
@options.folder
@click.argument("name")
@click.argument("out", type=click.Path(path_type=Path), metavar="[FOLDER]", required=False)
def command(folder: Path, name: str, out: Path | None) -> None:
    """Write a bot's files, as the league has stored them, into a new FOLDER, by default NAME.

    \b
    Example:
      arena league source bench bot-v3
    """
    program = stored_bot(folder, name)
    out = out or Path(Path(program.name).name)
    if os.path.lexists(out):
        raise InputError(tr("{file} is in the way. Choose another folder.", file=out))
    try:
        out.mkdir(parents=True)
        write_files(program.files(), out)
    except OSError as error:
        raise write_failure(out, error) from error
    notice(tr("Wrote {files}.", files=", ".join(str(out / each) for each in program.file_names)))
    if given := spec_with(dict(program.parameters), " ".join(program.recipe.words)).strip():
        notice(tr("It was run with: {words}", words=given))
