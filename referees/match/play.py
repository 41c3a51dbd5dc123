"""Playing one game. The API, `play`, `check` and the workers all do it through `play_game`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager

from arena.errors import InputError
from arena.referees.games.extended import Rules
from arena.referees.games.loading import BUILT_IN
from arena.referees.games.refereed import no_legal_moves, referee_of
from arena.referees.match.determinism import timeline_of
from arena.referees.match.loop import Match
from arena.referees.match.opening import has_legal_moves
from arena.referees.players.bot import Bot
from arena.referees.process.backend import Backend
from arena.referees.process.process import LeftRunning
from arena.referees.programs.building.results import Built
from arena.referees.programs.house_bots import is_random_mover
from arena.referees.programs.program import Program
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
    if match.refereed:
        if match.refereed.cut_short:
            raise InputError(match.refereed.cut_short)
    elif match.game not in BUILT_IN.values():
        timeline_of(match)
    return match.record()


def check_referee(game: Rules, settings: Settings, bots: Iterable[Program] = ()) -> None:
    """Before many games, raise the InputError with which a referee program would fail them all."""
    if not (program := referee_of(game)):
        return
    program.build(sandbox=settings.sandbox)
    draws_moves = settings.opening or any(map(is_random_mover, bots))
    if draws_moves and not has_legal_moves(game, settings):
        raise InputError(no_legal_moves(game))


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
