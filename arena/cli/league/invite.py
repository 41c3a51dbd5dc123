from pathlib import Path

import click

from arena.cli.common import options
from arena.tournaments.contest.contest import Contest
from arena.translation import tr
from arena.views.text import notice, one_line

DEFAULT_ADDRESS = "http://127.0.0.1:8000"


@click.command("invite")
@options.folder
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@click.option(
    "--url", metavar="ADDRESS", help="Where entrants reach the server; its last address by default."
)
@options.as_json
def command(folder: Path, names: tuple[str, ...], url: str | None, as_json: bool) -> None:
    """Print a personal link for each entrant. Inviting a name again replaces its link.

    \b
    Example:
      arena league invite spring "Анна Смирнова" bob
    """
    with Contest(folder, sandbox=False) as contest:
        known = {account.name for account in contest.all_accounts() if account.invited}
        invitations = contest.invite(names)
        address = (url or contest.address or DEFAULT_ADDRESS).rstrip("/")
        guessed = not (url or contest.address)
    links = [
        {"name": name, "token": token, "link": f"{address}/enter#{token}"}
        for name, token in invitations
    ]
    if as_json:
        options.print_json({"invitations": links})
    else:
        width = max(len(link["name"]) for link in links)
        click.echo("\n".join(one_line(f"{each['name']:{width}}  {each['link']}") for each in links))
    for name in (name for name, _ in invitations if name in known):
        notice(tr("The old link of {name} no longer works.", name=name))
    notice(tr("Keep these links now: arena stores only their hashes."))
    if guessed:
        notice(tr("They work on this machine. For others, put its address in place of 127.0.0.1."))
