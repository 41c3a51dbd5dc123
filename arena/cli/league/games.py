from pathlib import Path

import click
import msgspec

from arena.cli.common import options
from arena.cli.league import options as league_options
from arena.errors import InputError
from arena.referees.records.faults import Status
from arena.tournaments.league.config import clean_name
from arena.tournaments.league.league import CountedGame, open_league
from arena.views.common.text import notice, one_line


@click.command("games")
@league_options.folder
@click.option("--bot", metavar="NAME", help="Only this bot's games.")
@options.as_json
def command(folder: Path, bot: str | None, as_json: bool) -> None:
    """List the games that count in the table. `arena replay DIR:ID` opens one.

    \b
    Example:
      arena league games spring --bot alice
    """
    with open_league(folder) as league:
        games = league.games()
    if bot is not None:
        bot = clean_name(bot)
        if bot not in [*league.names, *(entrant.name for entrant in league.absent)]:
            raise InputError(f"{bot!r} isn't in this league. It has: {', '.join(league.names)}.")
        games = [game for game in games if bot in game.names]
    if as_json:
        options.print_json({"games": [_document(folder, league.game.name, game) for game in games]})
    elif games:
        width = len(f"{folder}:{games[-1].id}")
        click.echo("\n".join(_line(f"{folder}:{game.id}".ljust(width), game) for game in games))
    else:
        notice("No games count in the table yet." if bot is None else f"{bot} has no games yet.")


def _document(folder: Path, name: str, game: CountedGame) -> msgspec.Raw:
    """Each game is encoded at once, because a large league's objects would fill the memory."""
    replay = f"{folder}:{game.id}".encode(errors="replace").decode()
    fields = {"id": game.id, "round": game.round, **vars(game.result(name, replay))}
    return msgspec.Raw(msgspec.json.encode(fields))


def _line(replay: str, game: CountedGame) -> str:
    players = ", ".join(
        f"{name} {seat.score}" + ("" if seat.status is Status.OK else f" ({seat.status})")
        for name, seat in zip(game.names, game.summary.seats, strict=True)
    )
    size = "  {}x{}".format(*game.size) if game.size else ""
    return one_line(f"{replay}  round {game.round}{size}  {players}")
