"""Marking games to be played again. Their replays stay, under their old ids."""

from collections.abc import Collection
from pathlib import Path

from arena.errors import InputError
from arena.messages import msg
from arena.tournaments.league.league import open_league
from arena.tournaments.league.storage import store
from arena.tournaments.league.storage.store import Store


def redo_games(
    folder: Path, *, ids: Collection[int] = (), bot: str | None = None, faults: bool = False
) -> list[int]:
    """Take games out of the table, and return their ids.

    They are those in `ids`, and also those that pass the filters: with both `bot` and `faults`,
    that bot's games in which anyone faulted.
    """
    if not (ids or faults or bot is not None):
        raise InputError(msg("Say which games to play again: by their ids, a bot or their faults."))
    with open_league(folder) as league:
        games = league.games()
    if unknown := set(ids) - {game.id for game in games}:
        raise InputError(msg("Game {id} is not one that counts in the table.", id=min(unknown)))
    bot = None if bot is None else league.known_name(bot)
    chosen = set(ids)
    if faults or bot:
        own = (game for game in games if not bot or bot in game.names)
        chosen |= {game.id for game in own if not faults or game.summary.faulted}
    if chosen:
        with Store(folder / store.FILE, write=True) as stored:
            stored.forget(chosen)
    return sorted(chosen)
