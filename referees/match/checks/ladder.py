"""The ladder: a game's bundled bots, weakest first, and which of them a bot beats."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from arena.referees.games.extended import Rules
from arena.referees.match.loop import Match
from arena.referees.match.opening import has_legal_moves
from arena.referees.match.play import play_game, seated
from arena.referees.process.backend import Backend
from arena.referees.programs.building.build import build_for
from arena.referees.programs.building.results import Built
from arena.referees.programs.finding.find import bundled_program, distinct_names
from arena.referees.programs.house_bots import RANDOM_MOVER, bundled_bots
from arena.referees.records.record import Record
from arena.referees.records.settings import Settings, derive_seed

PACE_MS = 100
"""The most that bots are told they have for a move, so that a climb is soon over."""
RUNG_SECONDS = 60
"""How long the bots may think in all the games of one rung, or in a practice game."""
MOST_ROUNDS = 3
CLEAR_WINS = 3
"""A bot beats a rung if it has this many wins for each loss."""
CLEAR_MARGIN = 0.25
"""Where the seat decides who wins, it is enough to be level, and to score this share more."""


class RungResult(NamedTuple):
    rung: str
    wins: int = 0
    draws: int = 0
    losses: int = 0
    score: float = 0
    rungs_score: float = 0
    """The totals of these games. Where the rung fills several seats, it has their mean."""
    beaten: bool = False
    finished: bool = True
    """False if the bots' thinking passed RUNG_SECONDS, which leaves the rung unbeaten."""


def rungs(game: Rules, settings: Settings) -> list[str]:
    """The bundled bots, less a `random` for which the referee lists no moves."""
    return [
        name
        for name, path in bundled_bots(game).items()
        if path != RANDOM_MOVER or has_legal_moves(game, settings)
    ]


class Ladder:
    """Games of one bot, in which a rung fills all the other seats."""

    def __init__(
        self, game: Rules, settings: Settings, seats: int, bot: Built, backend: Backend
    ) -> None:
        self._game, self._settings, self._seats = game, settings, seats
        self._bot, self._backend = bot, backend

    def climb(self, names: Sequence[str]) -> Iterator[RungResult]:
        """Up to the first of these rungs that it doesn't beat. A game for one has no ladder."""
        for rung in names if self._seats > 1 else ():
            yield (result := self._result(rung))
            if not result.beaten:
                return

    def play(self, rung: str, seat: int) -> Record:
        """One game under the real limits. With no `rung`, the bot plays itself."""
        return self._play(rung, seat, self._settings, RUNG_SECONDS)[0]

    def _result(self, rung: str) -> RungResult:
        """Rounds of a game from each seat, which end early if one is all lost or two all won."""
        pace_ms = min(PACE_MS, self._settings.move_ms(self._game))
        result, left = RungResult(rung), float(RUNG_SECONDS)
        for number in range(MOST_ROUNDS * self._seats):
            if number == result.losses == self._seats or number == result.wins == 2 * self._seats:
                break
            seed, seat = derive_seed(self._settings.seed, rung, number), number % self._seats
            settings = replace(self._settings, seed=seed, pace_ms=pace_ms)
            record, finished = self._play(rung, seat, settings, left)
            if not finished:
                return result._replace(finished=False)
            result, left = _with_game(result, record, seat), left - sum(record.micros) / 1e6
        margin = (result.score - result.rungs_score) * (-1 if self._game.lower_is_better else 1)
        by_margin = result.wins >= result.losses and margin > CLEAR_MARGIN * abs(result.rungs_score)
        return result._replace(
            beaten=by_margin or result.wins >= max(1, CLEAR_WINS * result.losses)
        )

    def _play(self, rung: str, seat: int, settings: Settings, left: float) -> tuple[Record, bool]:
        """The record, and whether the game ended within the seconds that are `left`."""
        program = bundled_program(rung, self._game)
        opponent = build_for(settings, program, self._backend) if program else self._bot
        bots = [self._bot if at == seat else opponent for at in range(self._seats)]
        names = distinct_names([bot.name for bot in bots])
        bots = [replace(bot, name=name) for bot, name in zip(bots, names, strict=True)]

        def drive(match: Match) -> None:
            spent = 0.0
            for turn in match:
                if (spent := spent + turn.seconds) > left:
                    return

        with seated(self._game, settings, bots, self._backend) as players:
            match = Match(self._game, settings, players)
            return play_game(match, drive), match.over


def lead_in_places(record: Record, seat: int) -> int:
    """How many more seats it finished ahead of than behind."""
    own = record.ranks[seat]
    return sum((own < rank) - (own > rank) for rank in record.ranks)


def _with_game(result: RungResult, record: Record, seat: int) -> RungResult:
    lead, own = lead_in_places(record, seat), record.scores[seat]
    others = (sum(record.scores) - own) / (len(record.scores) - 1)
    return result._replace(
        wins=result.wins + (lead > 0),
        draws=result.draws + (lead == 0),
        losses=result.losses + (lead < 0),
        score=result.score + own,
        rungs_score=result.rungs_score + others,
    )
