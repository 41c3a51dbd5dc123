"""Playing one game. The API, `play`, `check` and the workers all do it through `play_game`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager

from arena.referees.games.extended import Rules
from arena.referees.games.loading import BUILT_IN
from arena.referees.match.determinism import timeline_of
from arena.referees.match.loop import Match
from arena.referees.players.bot import Bot
from arena.referees.process.backend import Backend
from arena.referees.process.process import LeftRunning
from arena.referees.programs.building.results import Built
from arena.referees.records.record import Record
from arena.referees.records.settings import Settings


def play_game(match: Match, drive: Callable[[Match], object] = Match.run) -> Record:
    """Play a match, close its players, and return a record that is safe to save.

    `drive` plays the turns. It may show them, wait for a person, or stop early.
    Raises RefereeError if arena or the game fails.
    """
    with match:
        drive(match)
        return checked_record(match)


def checked_record(match: Match) -> Record:
    """The game so far. Raises RefereeError if a custom game can't repeat it from the moves."""
    if match.game not in BUILT_IN.values():
        timeline_of(match)
    return match.record()


def referee(game: Rules, settings: Settings, bots: Sequence[Built], backend: Backend) -> Record:
    """Start these bots, in seat order, and play their game to its end."""
    with seated(game, settings, bots, backend) as players:
        return play_game(Match(game, settings, players))


@contextmanager
def seated(
    game: Rules, settings: Settings, bots: Sequence[Built], backend: Backend
) -> Iterator[list[Bot]]:
    """Players for a game that `Match.run` will play. Their sandboxes are built meanwhile."""
    backend.warm(len(bots))
    with ExitStack() as stack:
        players = [
            stack.enter_context(closing(Bot(built, game, settings, seat, backend)))
            for seat, built in enumerate(bots)
        ]
        left_running = LeftRunning()
        for player in players:
            player.prepare(left_running)
        yield players
