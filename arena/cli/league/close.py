import time
from itertools import count
from pathlib import Path
from typing import Any

import click

from arena.cli.common import options, workers
from arena.cli.league.run import league_sandbox, run_and_print
from arena.cli.league.table import print_table
from arena.tournaments.league.contest_db import ContestDb
from arena.tournaments.league.engine import LeagueBusy
from arena.tournaments.league.settings import read_config
from arena.tournaments.league.snapshot import read_snapshot
from arena.translation import tr
from arena.views.text import notice

_POLL_SECONDS = 0.5


@click.command("close")
@options.folder
@workers.jobs
@workers.cluster
@options.sandbox
@options.as_json
def command(folder: Path, sandbox: bool | None, **given: Any) -> None:
    """Finish the checks, fix each entrant's version, and play the deciding table on new seeds.

    A served contest does this by itself at its deadline. Moving the deadline reopens it.

    \b
    Example:
      arena league close spring
    """
    config = read_config(folder)
    confined = league_sandbox(folder, config, sandbox)
    with ContestDb(folder) as db:
        db.ask_to_close(config.deadline_text)
    for attempt in count():
        try:
            run_and_print(folder, confined=confined, close=True, **given)
            return
        except LeagueBusy:
            if not attempt:
                notice(tr("The league is being served or run. Waiting for its deciding table."))
        if (snapshot := read_snapshot(folder)).config.closing and not snapshot.provisional:
            print_table(snapshot, as_json=given["as_json"])
            return
        time.sleep(_POLL_SECONDS)
