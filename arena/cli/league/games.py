from pathlib import Path

import click

from arena.cli.common import options
from arena.referees.records.faults import Status
from arena.tournaments.league.league import CountedGame, GameFilter, open_league
from arena.tournaments.league.snapshot import games_document
from arena.translation import tr
from arena.views.notes import who_won
from arena.views.text import notice, one_line


@click.command("games")
@options.folder
@click.option("--bot", metavar="NAME", help="Only this bot's games.")
@click.option("--against", metavar="NAME", help="Only the games with this opponent.")
@click.option("--lost", is_flag=True, help="Only those that --bot lost, to --against if given.")
@click.option("--faults", is_flag=True, help="Only those with a fault, by --bot if given.")
@options.as_json
def command(
    folder: Path, bot: str | None, against: str | None, lost: bool, faults: bool, as_json: bool
) -> None:
    """List the games that count in the table. `arena replay DIR:ID` opens one.

    \b
    Example:
      arena league games spring --bot alice --lost
    """
    if lost and bot is None:
        raise click.UsageError(tr("--lost needs --bot NAME, to say whose losses to list."))
    with open_league(folder) as league:
        counted = league.games()
    own, rival = (None if name is None else league.known_name(name) for name in (bot, against))
    wanted = GameFilter(own, rival, lost, faults)
    games = [game for game in counted if wanted.matches(game)]
    if as_json:
        replays_at = f"{folder}:".encode(errors="replace").decode()
        options.print_json(games_document(league, games, replays_at))
    elif games:
        width = len(f"{folder}:{games[-1].id}")
        lines = (_line(f"{folder}:{game.id}".ljust(width), game, league.versions) for game in games)
        click.echo("\n".join(lines))
    elif counted and (against or lost or faults):
        notice(tr("No games match."))
    else:
        notice(
            tr("No games count in the table yet.")
            if bot is None
            else tr("{bot} has no games yet.", bot=bot)
        )


def _line(replay: str, game: CountedGame, versions: dict[str, int]) -> str:
    """Each player has its seat in brackets, and the line ends with the winner."""
    seats = game.summary.seats
    players = ", ".join(
        f"[{number}] {name}"
        + (f" (v{versions[name]})" if name in versions else "")
        + f" {seat.score}"
        + ("" if seat.status is Status.OK else f" ({seat.status})")
        for number, (name, seat) in enumerate(zip(game.names, seats, strict=True))
    )
    size = "  {}x{}".format(*game.size) if game.size else ""
    played_in = tr("round {number}", number=game.round)
    winner = f"  → {who_won(game.names, game.summary.ranks)}" if len(seats) > 1 else ""
    return one_line(f"{replay}  {played_in}{size}  {players}{winner}")
