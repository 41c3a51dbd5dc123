from pathlib import Path

import click

from arena.cli.common import options
from arena.tournaments.contest.club import Club
from arena.tournaments.contest.contest import Contest
from arena.tournaments.league.club_folder import is_club
from arena.translation import tr
from arena.views.text import notice, one_line

DEFAULT_ADDRESS = "http://127.0.0.1:8000"


@click.command("invite")
@options.folder
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@click.option(
    "--url", metavar="ADDRESS", help="Where entrants reach the server; its last address by default."
)
@click.option("--renew", is_flag=True, help="Make new cards, which end the old ones.")
@options.as_json
def command(
    folder: Path, names: tuple[str, ...], url: str | None, renew: bool, as_json: bool
) -> None:
    """Print each entrant's code, and a link that signs them in once.

    A name that has them already keeps them, unless you add --renew.

    \b
    Examples:
      arena league invite spring "Анна Смирнова" bob
      arena club invite school "Анна Смирнова"
    """
    with Club(folder) if is_club(folder) else Contest(folder, sandbox=False) as contest:
        cards = contest.invite(names, renew=renew)
        address = (url or contest.address or DEFAULT_ADDRESS).rstrip("/")
        guessed = not (url or contest.address)
    made = [card for card in cards.values() if card]
    if as_json:
        invitations = [
            {"name": name, "token": card and card.token, "link": card and card.link(address)}
            for name, card in cards.items()
        ]
        options.print_json({"invitations": invitations})
    else:
        width = max(map(len, cards))
        for card in made:
            click.echo(one_line(f"{card.name:{width}}  {card.token}  {card.link(address)}"))
    for name in (name for name, card in cards.items() if not card):
        message = tr(
            "{name} has a card already, which still works. If it is lost, add --renew. A namesake"
            " needs a name that differs.",
            name=name,
        )
        notice(message)
    if made:
        notice(tr("Keep these now: arena stores only their hashes."))
    if made and guessed:
        notice(tr("They work on this machine. For others, put its address in place of 127.0.0.1."))
