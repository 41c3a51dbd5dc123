"""Playing one whole game."""

from collections.abc import Sequence

from arena.referees.games.base import Game
from arena.referees.games.loading import BUILT_IN
from arena.referees.match.determinism import timeline_of
from arena.referees.match.loop import Match
from arena.referees.players.bot import Bot
from arena.referees.process.backend import Backend
from arena.referees.programs.building.built import Built
from arena.referees.records.record import Record
from arena.referees.records.settings import Settings


def seat_bots(
    game: type[Game], settings: Settings, bots: Sequence[Built], backend: Backend
) -> list[Bot]:
    backend.warm(len(bots))
    seated: list[Bot] = []
    try:
        for seat, built in enumerate(bots):
            seated.append(Bot(built, game, settings, seat, backend))
    except BaseException:
        for bot in seated:
            bot.close()
        raise
    return seated


def referee(
    game: type[Game], settings: Settings, bots: Sequence[Built], backend: Backend
) -> Record:
    """Play a whole game. Raises RefereeError if arena or the game fails."""
    players = seat_bots(game, settings, bots, backend)
    try:
        match = Match(game, settings, players)
        record = match.run()
        if game not in BUILT_IN.values():
            timeline_of(match)  # or it might leave a replay that can't be opened
        return record
    finally:
        for player in players:
            player.close()
