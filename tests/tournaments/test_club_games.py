"""Leagues, `compare` and `tune` with one seat, low scores and a game's own options."""

import shutil
from pathlib import Path

import pytest

from arena.referees.games.loading import load_game
from arena.referees.match.opening import suits_openings
from arena.referees.records.faults import Status
from arena.referees.records.settings import choose_settings
from arena.tournaments.lab.pairs import read_apart, read_pair
from arena.tournaments.results.standings import Tally
from arena.tournaments.results.summary import SeatSummary, Summary
from tests.referees.games.club import DEAD, DILEMMA, SUMS, write
from tests.support import ROOT, arena, arena_json

TOUR, TRON = "examples/tour.py", "examples/tron.py"

# It takes the nearest town for as many steps as it is told, and the rest in order.
PARTLY_NEAREST = """
import math, sys
towns = [tuple(map(int, input().split())) for _ in range(int(input()))]
trip, unseen = [0], list(range(1, len(towns)))
for _ in range(min(int(sys.argv[1]), len(unseen))):
    trip.append(min(unseen, key=lambda town: math.dist(towns[trip[-1]], towns[town])))
    unseen.remove(trip[-1])
print(*trip, *unseen, sep="\\n")
"""


@pytest.fixture(autouse=True)
def club(private_folders):
    write(dead=DEAD, dilemma=DILEMMA, sums=SUMS, partly=PARTLY_NEAREST)
    shutil.copytree(ROOT / "examples", "examples")


def summary(*scores, seed=0):
    """None stands for a fault."""
    seats = tuple(
        SeatSummary(score or 0, 1, 1, 0, 0, Status.CRASH if score is None else Status.OK)
        for score in scores
    )
    return Summary(seed, 1, repr((scores, seed)).encode(), seats)


def test_a_league_for_one_shares_its_instances_and_has_no_wins():
    bots = ["a=nearest", "b=nearest", "random", "dead.py"]
    table = arena_json("league", "new", "cup", TOUR, *bots, "--rounds", 2, "--seed", 1, "--run")
    rows = table["standings"]
    assert [(row["rank"], row["name"]) for row in rows] == [
        (1, "a"), (1, "b"), (3, "random"), (4, "dead")
    ]  # fmt: skip
    assert rows[0]["mean_score"] == rows[1]["mean_score"] < rows[2]["mean_score"]
    assert {row[key] for row in rows for key in ("wins", "draws", "losses", "elo")} == {None}
    shown = arena("league", "table", "cup").stdout
    assert "Mean score" in shown and "Elo" not in shown and "Wins" not in shown
    arena("league", "site", "cup", "site")
    pages = [page.read_text() for page in Path("site").glob("**/*.html")]
    assert len(pages) == 14 and not any("Elo" in page or "None" in page for page in pages)
    season = arena_json("league", "season", "cup")["standings"]
    assert season[-1]["name"] == "dead"


@pytest.mark.parametrize(("lower", "order"), [(False, "bacd"), (True, "abcd")])
def test_a_fault_ranks_below_any_answer(lower, order):
    tally = Tally("abcd", seats=1, adds_scores=False, lower_is_better=lower)
    scores = [(-9.5, -9.5), (-1, -2), (None, -5), (None, None)]
    for bot, own in enumerate(scores):
        for seed, score in enumerate(own):
            tally.add([bot], summary(score, seed=seed))
    assert "".join(row.name for row in tally.table("game", 8).standings) == order


def test_a_league_notices_changed_options_and_files():
    Path("map.txt").write_text("A..\n..B\n")
    arena(
        "league",
        "new",
        "cup",
        TRON,
        "roomy",
        "random",
        "--option",
        "map=map.txt",
        "--rounds=1",
        "--run",
    )
    assert 'map = "../map.txt"' in Path("cup/league.toml").read_text()
    for text, games in (("A.#\n..B\n", 0), ("A..\r\n..B", 2)):
        Path("map.txt").write_text(text)
        assert arena_json("league", "table", "cup")["games"] == games
    arena("league", "new", "final", "--from", "cup")
    assert Path("final/map.txt").read_text() == "A..\n..B\n"

    arena("league", "new", "ipd", "dilemma.py", "a=random", "b=random", "--option", "rounds=2")
    before, _, after = Path("ipd/league.toml").read_text().rpartition("rounds = 2")
    Path("ipd/league.toml").write_text(before + "rounds = 'x'" + after)
    line = before.count("\n") + 1
    assert f"line {line}: The option rounds" in arena("league", "run", "ipd", code=2).stderr


def test_compare_pairs_the_instances():
    result = arena_json("compare", TOUR, "nearest", "random", "--seed", 1, "--save", "kept")
    assert (result["verdict"], result["losses"], result["elo"]) == ("stronger", 0, None)
    assert result["margin"] > 0
    games = arena_json("league", "games", "kept")["games"]
    assert len({game["seed"] for game in games}) == len({game["round"] for game in games})


def test_a_margin_follows_the_direction_of_the_scores():
    tour, sums = load_game(TOUR), load_game("sums.py")
    assert read_apart(tour, [summary(10.5), summary(12)]).margin == 1.5
    assert read_apart(tour, [summary(None), summary(12)]).margin == -12
    assert read_apart(tour, [summary(None), summary(None)]).outcomes == ("draw",)
    assert read_pair(sums, [summary(1, 3), summary(4, 2)]).margin == 2


def test_tune_improves_a_solver():
    options = ["--games", 40, "--check-games", 4, "--seed", 1]
    result = arena_json("tune", TOUR, "partly.py {steps}", "steps=0..19:2", *options)
    assert result["parameters"]["steps"] > 2 and result["faults"] == 0


def test_no_default_opening_swallows_a_header():
    header = DILEMMA.replace('if self.rounds else ""', "if self.rounds else '5\\n'")
    write(header=header)
    games = map(load_game, ["header.py", "dilemma.py", TOUR, TRON, "examples/tictactoe.py"])
    suited = [suits_openings(game, choose_settings(game, game.seats[0])) for game in games]
    assert suited == [False, False, False, True, True]
