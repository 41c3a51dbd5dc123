from pathlib import Path

import click

from arena.cli.common import options
from arena.errors import InputError
from arena.tournaments.contest.contest import Contest
from arena.tournaments.contest.names import checked_name, near_match
from arena.tournaments.contest.uploads import read_entry
from arena.tournaments.league.settings import read_config
from arena.translation import tr
from arena.views.reports.checklist import submission_lines
from arena.views.text import notice, printable


@click.command("submit")
@options.folder
@click.argument("name")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--late", is_flag=True, help="Take it even though the deadline has passed.")
@click.option("--new", is_flag=True, help="NAME is a new entrant, though another is much like it.")
@options.sandbox
@options.as_json
def command(
    folder: Path, name: str, file: Path, late: bool, new: bool, sandbox: bool | None, as_json: bool
) -> None:
    """Hand in a new version for NAME: a source, a zip or a folder.

    It is checked at once. If it is accepted, it plays from now on. If not, nothing changes, and
    the exit code is 1.

    \b
    Example:
      arena league submit spring "Анна Смирнова" mail/bot.pas
    """
    config, entry = read_config(folder), read_entry(file)
    asked = config.sandbox if sandbox is None else sandbox
    sandbox = options.use_sandbox(asked, default=True, handed_in=True)
    with Contest(folder, sandbox=sandbox, tell=notice) as contest:
        known = [*contest.accounts.names(), *contest.snapshot.names]
        if not (new or checked_name(name) in known) and (like := near_match(name, known)):
            message = tr(
                "There is no {name} yet, but there is {like}. Give that name, or add --new for"
                " another person.",
                name=name,
                like=like,
            )
            raise InputError(message)
        if contest.takes_no_versions and not late:
            notice(tr("After the deadline, a version is taken only with --late."))
        submission = contest.hand_in(name, *entry, late=late)
        playing = contest.account(submission.name).playing
    click.echo("\n".join(submission_lines(submission)))
    if submission.status == "rejected" and playing and not config.is_problem:
        click.echo(printable(tr("Version {version} goes on playing.", version=playing)))
    if submission.status == "accepted" and config.is_problem:
        notice(tr("`arena league run` judges it, unless the league is being served."))
    if as_json:
        options.print_json(submission.document())
    if submission.status != "accepted":
        click.get_current_context().exit(1)
