"""Seeded simulations of leagues that stop when settled, `compare` and `tune`. No bot is run."""

import math
import random
import statistics
from collections.abc import Callable, Sequence
from itertools import combinations

import click

from arena.referees.games.base import Setup, rank_seats
from arena.referees.games.built_in.flood import STEPS, Flood
from arena.referees.games.built_in.xonix import Xonix
from arena.referees.games.extended import Rules
from arena.tournaments.lab.comparison import Comparison
from arena.tournaments.lab.matchup import NEW, Matchup
from arena.tournaments.lab.sprt import Margins, MarginSprt, Sprt, SprtResult
from arena.tournaments.lab.spsa import Point, Spsa
from arena.tournaments.results.standings import Table, Tally
from arena.tournaments.results.summary import SeatSummary, Summary

Noise = Callable[[random.Random], float]

XONIX = {-3: 4, -1: 7, 0: 21, 2: 13, 3: 17, 4: 24, 5: 38, 6: 30, 7: 27, 12: 35, 16: 65, 66: 19}
"""How many of 300 real pairs had about each margin, between two settings of one Xonix bot."""
_XONIX_MEAN = statistics.fmean(XONIX, list(XONIX.values()))


def _xonix(chance: random.Random) -> float:
    return chance.choices(list(XONIX), list(XONIX.values()))[0] - _XONIX_MEAN


NOISES: dict[str, Noise] = {
    "normal": lambda chance: chance.gauss(0, 20),
    "lumpy": lambda chance: chance.choices((0, -3, 3, -45, 45), (50, 15, 15, 10, 10))[0],
    "heavy": lambda chance: chance.gauss(0, 12) / math.sqrt(chance.gammavariate(1.5, 1 / 1.5)),
    "rare wins": _xonix,
    "rare losses": lambda chance: -_xonix(chance),
}
"""Margins of pairs, with a mean of 0 and a deviation of 15 to 21, as in Xonix."""
GAIN = 5
LAG = 8

SURFACES: dict[str, Callable[[float], float]] = {
    "quadratic": lambda miss: miss**2,
    "skewed": lambda miss: math.expm1(4 * miss) - 4 * miss,
}
"""The loss from missing a parameter's best value by a share of its range."""


def wrong_verdicts(noise: Noise, gain: float, margin1: float | None, runs: int) -> float:
    """The share of comparisons that say "stronger" at no gain, or miss a gain."""
    sprt, chance, wrong = MarginSprt(margin1=margin1), random.Random(1), 0
    for _ in range(runs):
        margins = Margins()
        while (verdict := sprt.verdict(sprt.llr(margins))) is SprtResult.UNDECIDED:
            margins.add(gain + noise(chance), points=225)
        wrong += (verdict is SprtResult.STRONGER) != (gain > 0)
    return wrong / runs


def wrong_in_field(game: Rules, seats: int, *, gain: bool, runs: int) -> float:
    """As `wrong_verdicts`, for `compare --against` three bots that are far apart in strength.

    The gain is the one that should be noticed: 5 points in flood, and else 50 Elo, a score of 57%.
    """
    matchup, chance, wrong = Matchup(game, seats, opponents=3), random.Random(1), 0
    rivals = {2: -0.2, 3: 0.0, 4: 0.2}

    def played(seating: Sequence[int], luck: float) -> Summary:
        seat = min(range(seats), key=seating.__getitem__)
        edge = (seating[seat] == NEW and gain) * (GAIN if game.adds_scores else 0.0715)
        ease = -statistics.fmean(rivals[bot] for bot in seating if bot in rivals) + luck
        if game.adds_scores:
            own = 60 + edge + 100 * ease + chance.gauss(0, 20)
        else:
            own = 100 * (chance.random() < 0.5 + edge + ease)
        return _summary(0, [own if at == seat else 50 for at in range(seats)])

    for _ in range(runs):
        sprt = MarginSprt(margin1=GAIN) if game.adds_scores else Sprt()
        comparison = Comparison(["new", "old", "a", "b", "c"], matchup, sprt, 100_000)
        while not comparison.over:
            seatings, luck = matchup.seatings(matchup.case(comparison.taken)), chance.gauss(0, 0.05)
            comparison.add(matchup.read([played(each, luck) for each in seatings]))
        wrong += (comparison.verdict is SprtResult.STRONGER) != gain
    return wrong / runs


def report_fields(runs: int) -> None:
    for game, seats in ((Xonix, 2), (Flood, 2), (Flood, 4)):
        false, missed = (
            wrong_in_field(game, seats, gain=each, runs=runs) for each in (False, True)
        )
        print(
            f"{game.name} for {seats}, against a field: false gains {false:.1%},"
            f" missed gains {missed:.1%} (target 5%)"
        )


def elo_left(surface: str, seed: int, by: str, parameters: int = 6, games: int = 4000) -> float:
    """What tuning fails to gain, from a start in the middle that is 100 Elo short of the best."""
    chance = random.Random(seed)
    best = [0.5 + chance.choice((-1, 1)) * chance.uniform(0.1, 0.35) for _ in range(parameters)]
    weights = [chance.uniform(0.5, 2) for _ in best]
    start = (0.5,) * parameters

    def loss(point: Sequence[float]) -> float:
        terms = zip(weights, point, best, strict=True)
        return sum(weight * SURFACES[surface](share - aim) for weight, share, aim in terms)

    scale = 100 / loss(start)

    def lead(first: Point, second: Point) -> float:
        """A game's margin is logistic, so that the chance of a win is as Elo has it."""
        edge = scale * (loss(second) - loss(first)) * math.log(10) / 400
        margins = [edge + math.log(1 / chance.random() - 1) for _ in range(2)]
        return sum(margins if by == "margin" else (math.copysign(1, each) for each in margins))

    search = Spsa(start, seed)
    for step in range(games // 2):
        search.advance(lead(*search.trial(step, search.path[max(0, step + 1 - LAG)])))
    return scale * loss(search.best)


Scores = Sequence[float]
Duel = Callable[[random.Random, int, int], tuple[Scores, Scores]]
"""Gives two bots' scores, in the order asked, from a game in each seat."""

SLIPS = (0, 0.15, 0.3, 0.45, 0.6)
MOST_ROUNDS = 300


def flood_game(chance: random.Random, slips: Sequence[float]) -> Scores:
    """Each bot keeps to the walls, except in a share of its turns, when it moves at random."""
    game = Flood(Setup(seats=2))
    while (seat := game.to_move) is not None:
        moves = list(game.legal_moves())
        chance.shuffle(moves)
        if chance.random() >= slips[seat]:
            moves.sort(key=lambda move: _exits(game.board(), "AB"[seat], move) or 4)
        game.play(moves[0])
    return game.scores()


def _exits(board: Sequence[str], player: str, move: str) -> int:
    row, column = divmod("".join(board).index(player), len(board[0]))
    row, column = row + STEPS[move][0], column + STEPS[move][1]
    around = [(row + down, column + right) for down, right in STEPS.values()]
    return sum(
        0 <= r < len(board) and 0 <= c < len(board[0]) and board[r][c] == "." for r, c in around
    )


def resampled_flood(slips: Sequence[float], games: int = 200) -> Duel:
    """Equal bots draw on one pool of games, so that they are exactly equal."""
    chance = random.Random(1)
    pools = {
        (a, b): [flood_game(chance, (a, b)) for _ in range(games)]
        for a in sorted(set(slips))
        for b in sorted(set(slips))
    }
    return lambda chance, a, b: (
        chance.choice(pools[slips[a], slips[b]]),
        chance.choice(pools[slips[b], slips[a]])[::-1],
    )


def coin_tosses(chance: random.Random, a: int, b: int) -> tuple[Scores, Scores]:
    return chance.sample([0, 1], 2), chance.sample([0, 1], 2)


def one_coin(chance: random.Random, a: int, b: int) -> tuple[Scores, Scores]:
    """One toss decides both games of the two best bots. Any others are in a fixed order."""
    scores = chance.sample([0, 1], 2) if b == 1 else [1, 0]
    return scores, scores


def play_until_settled(duel: Duel, bots: int, seed: int, *, adds_scores: bool) -> Table:
    chance = random.Random(seed)
    tally = Tally([str(bot) for bot in range(bots)], seats=2, adds_scores=adds_scores)
    for number in range(MOST_ROUNDS):
        for a, b in combinations(range(bots), 2):
            first, second = duel(chance, a, b)
            tally.add((a, b), _summary(number, first))
            tally.add((b, a), _summary(number, second[::-1]))
        if (table := tally.table("game", tally.games)).settled:
            break
    return table


def _summary(seed: int, scores: Scores) -> Summary:
    seats = zip(scores, rank_seats(scores, ()), strict=True)
    return Summary(seed, 1, b"", tuple(SeatSummary(*seat, 1, 1, 1) for seat in seats))


def report_leagues(leagues: int) -> None:
    """About four minutes for 200 leagues."""

    def play(duel: Duel, bots: int, *, adds_scores: bool) -> list[Table]:
        return [
            play_until_settled(duel, bots, seed, adds_scores=adds_scores) for seed in range(leagues)
        ]

    tables = play(resampled_flood(SLIPS), len(SLIPS), adds_scores=True)
    right = sum("".join(row.name for row in table.standings) == "01234" for table in tables)
    rounds = sorted(table.games // 20 for table in tables)
    print(
        f"five flood bots: {right} of {leagues} in their true order (target 95%),"
        f" {sum(table.settled for table in tables)} settled,"
        f" in {statistics.median(rounds):g} rounds at the median and {rounds[-1]} at most"
    )
    for name, duel, bots, adds_scores in (
        ("two equal flood bots", resampled_flood((0.15, 0.15)), 2, True),
        ("two equal bots, by wins", coin_tosses, 2, False),
        ("two equal bots, one toss for both games", one_coin, 2, False),
        ("the same, above two weaker bots", one_coin, 4, False),
    ):
        wrong = sum(table.settled for table in play(duel, bots, adds_scores=adds_scores))
        print(f"{name}: {wrong} of {leagues} settled within {MOST_ROUNDS} rounds (target 5%)")


@click.command()
@click.option("--leagues", default=200, show_default=True, help="Leagues for each figure.")
@click.option("--runs", default=1000, show_default=True, help="Comparisons for each figure.")
@click.option("--seeds", default=100, show_default=True, help="Tunings for each figure.")
@click.option(
    "--first-seed", default=1000, show_default=True, help="The rates were chosen below 100."
)
def main(leagues: int, runs: int, seeds: int, first_seed: int) -> None:
    """Measure how often tables and the margin test err, and how much Elo tuning leaves."""
    report_leagues(leagues)
    report_fields(runs)
    for name, noise in NOISES.items():
        cases = ((0, GAIN), (GAIN, GAIN), (0, None))
        false, missed, default = (wrong_verdicts(noise, gain, bound, runs) for gain, bound in cases)
        print(
            f"{name}: false gains {false:.1%}, missed gains {missed:.1%},"
            f" false gains with the default bound {default:.1%} (target 5%)"
        )
    for surface in SURFACES:
        for by in ("margin", "wins"):
            left = [elo_left(surface, first_seed + seed, by) for seed in range(seeds)]
            error = 1.96 * statistics.stdev(left) / math.sqrt(seeds)
            print(
                f"{surface}, by {by}: {statistics.mean(left):.1f} ± {error:.1f} Elo left,"
                f" {max(left):.1f} at worst (target: under 10 on average)"
            )


if __name__ == "__main__":
    main()
