"""The JSON documents of `league table` and `league games`, which a server gives too."""

from collections.abc import Callable, Iterable

import msgspec

from arena.tournaments.league.league import CountedGame, League
from arena.tournaments.league.overviews.bracket import Bracket
from arena.tournaments.results.summary import SeatSummary
from arena.tournaments.results.table import Table


def table_document(league: League, table: Table, bracket: Bracket | None) -> dict[str, object]:
    document: dict[str, object] = {
        "game": table.game,
        "system": league.config.system,
        "games": table.games,
        "scheduled": table.scheduled,
        "provisional": table.provisional,
        "repeats": table.repeats,
        "standings": table.standings,
        "absent": [{"name": each.name, "reason": str(each.problem)} for each in league.absent],
        "wins_by_seat": table.wins_by_seat,
    }
    if bracket is not None:
        document["bracket"] = [[tie.document() for tie in stage] for stage in bracket]
    return document


def games_document(
    league: League,
    games: Iterable[CountedGame],
    replays_at: str,
    detail: Callable[[SeatSummary], str] = lambda seat: str(seat.detail),
) -> dict[str, object]:
    """A game's replay is at `replays_at` and its id. `detail` words a seat's fault."""

    # Each game is encoded at once, because a large league's objects would fill the memory.
    def encoded(game: CountedGame) -> msgspec.Raw:
        result = game.result(league.game.name, f"{replays_at}{game.id}")
        players = [
            {**vars(player), "detail": detail(seat), "version": league.versions.get(player.name)}
            for player, seat in zip(result.players, game.summary.seats, strict=True)
        ]
        fields = {"id": game.id, "round": game.round, **vars(result), "players": players}
        return msgspec.Raw(msgspec.json.encode(fields))

    return {"games": [encoded(game) for game in games]}
