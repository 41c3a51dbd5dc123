"""An author's loop: kept versions, a field of opponents, parameters, and the past as played."""

import random
import shutil
from collections import defaultdict
from pathlib import Path

import pytest

from arena.referees.games.built_in.flood import Flood
from arena.referees.records.files import read_replay
from arena.tournaments.results.standings import Tally
from arena.tournaments.systems.succession import Succession
from benchmarks.simulations import wrong_in_field
from tests.support import ROOT, arena, arena_json, need
from tests.tournaments.leagues import QUICK, duel, game_ids, sayer, summary, walker, walkers, write

TUNED = "#!/bin/sh\nread go; echo ${ARENA_PARAM_X:-1}; read end\n"


def rows(folder="L"):
    return {row["name"]: row for row in arena_json("league", "table", folder)["standings"]}


def test_each_version_is_a_row_that_plays_only_its_own_games():
    arena("league", "new", "L", duel(), sayer("two", 2), sayer("four", 4), "--no-sandbox", "--run")
    for number in (1, 5, 3):
        before = set(game_ids())
        arena("league", "snapshot", "L", sayer("bot", number), "--note", f"says <{number}>")
        printed = arena("league", "run", "L").stdout
        games = arena_json("league", "games", "L")["games"]
        new = [{each["name"] for each in g["players"]} for g in games if g["id"] not in before]
        assert before <= set(game_ids()) and set.intersection(*new) == {max(rows(), key=_age)}
    assert list(rows()) == ["bot-v2", "four", "bot-v3", "two", "bot-v1"]
    assert rows()["bot-v2"]["note"] == "says <5>"
    assert "Strength by version" in printed and "says <3>" in printed
    assert "no games to play" in arena("league", "run", "L").stderr

    assert "since bot-v3" in arena("league", "snapshot", "L", "bot").stderr
    Path("bot").unlink()
    assert [each["score"] for each in _players("play", "duel.py", "L:bot-v2", "two")] == [5, 2]
    arena("league", "source", "L", "bot-v1")
    assert "echo 1" in Path("bot-v1/bot").read_text()
    assert "in the way" in arena("league", "source", "L", "bot-v1", code=2).stderr
    assert "bot-v3" in arena("play", "duel.py", "L:bot-v9", "two", code=2).stderr

    arena("league", "site", "L", "site")
    page = Path("site/index.html").read_text()
    assert "Strength by version" in page and "says &lt;5&gt;" in page
    shutil.move("L", "moved")
    assert arena_json("league", "run", "moved")["absent"] == []
    arena("league", "remove", "moved", "bot-v3")
    assert "Kept as bot-v4" in arena("league", "snapshot", "moved", sayer("bot", 7)).stderr


def _age(name):
    return name.partition("-v")[2]


def _players(*command, **options):
    return arena_json(*command, **options)["players"]


def succession(count, seats=2, others=("a", "b")):
    versions = [f"v{number}" for number in range(count)]
    rounds = defaultdict(lambda: 1)
    return Succession(others, versions, seats=seats, rounds=rounds, sizes=[None], seed=1)


@pytest.mark.parametrize(("seats", "others"), [(2, "ab"), (4, "ab"), (4, ""), (3, "abcd")])
def test_the_fiftieth_version_meets_few_and_changes_no_other_game(seats, others):
    before, after = (succession(count, seats, others) for count in (49, 50))
    new = set(after) - set(before)
    assert set(before) < set(after) and all("v49" in each.players for each in new)
    assert len({bot for each in new for bot in each.players}) <= 8 + len(others)
    assert all(after.includes(*each) for each in after) and len(list(after)) == after.games


@pytest.mark.parametrize("seats", [2, 4])
def test_scores_against_different_rivals_still_give_the_true_order(seats):
    """A late version meets stronger rivals, and so scores less than an early one did."""
    chance, names = random.Random(1), [f"v{number}" for number in range(20)]
    tally = Tally(names, seats=seats, adds_scores=True, by_rating=True)
    for fixture in list(succession(20, seats, ())) * 20:
        bots = [names.index(name) for name in fixture.players]
        scores = [100 + 4 * (bot - sum(bots) / seats) + chance.gauss(0, 3) for bot in bots]
        tally.add(bots, summary(*scores))
    assert [row.name for row in tally.table("game", 0).standings] == names[::-1]


def test_against_a_field_it_shows_where_the_gain_comes_from():
    field = [f"--against={sayer(name, number)}" for name, number in (("one", 1), ("four", 4))]
    command = ("compare", duel(), sayer("new", 5), sayer("old", 3), *field, "--no-sandbox")
    found = arena_json(*command)
    assert found["verdict"] == "stronger"
    gains = {each["name"]: (each["wins"] > 0, each["losses"]) for each in found["by_opponent"]}
    assert gains == {"one": (False, 0), "four": (True, 0)}


def test_both_meet_the_same_seeds_and_seats_under_a_leagues_settings():
    new, old, rival = walkers()
    arena("league", "new", "L", "flood", "--seats", 3, *QUICK, "--size", "5x5")
    options = ("--against", rival, "--against", "random", "--max-games", 24, "--save", "C")
    found = arena_json("compare", "L", new, old, *options)
    assert [each["size"] for each in found["by_board"]] == ["4x4", "5x5"]
    met = defaultdict(list)
    for game in arena_json("league", "games", "C")["games"]:
        names = [each["name"] for each in game["players"]]
        (own,) = {"a", "b"} & set(names)
        met[own].append((game["seed"], [name if name != own else "" for name in names]))
    assert len(met["a"]) == 12 and sorted(met["a"]) == sorted(met["b"])


def test_flood_for_four_is_tuned_and_values_that_change_nothing_stop_it():
    options = ("--seats", 4, "--size", "4x4", "--opening", 0, "--time", 30, "--json")
    need("gcc")
    done = arena("tune", "flood", f"{ROOT}/benchmarks/bots/slipping.c 0", "x=0..9", *options)
    assert '"games":160' in done.stdout and "tuning stopped" in done.stderr


@pytest.mark.parametrize("exported", [False, True])
def test_a_parameter_is_part_of_the_bot_in_a_game_a_league_and_a_rerun(exported):
    Path(write("bot", TUNED)).chmod(0o755)
    bot, env = ("bot", {"ARENA_PARAM_X": "7"}) if exported else ("ARENA_PARAM_X=7 bot", None)
    players = _players("play", duel(), bot, sayer("two", 2), "--replay", "g.json", env=env)
    assert players[0]["score"] == 7
    assert read_replay(Path("g.json")).players[0].parameters == {"X": "7"}
    arena("rerun", "g.json", "bot", "--game", "duel.py")
    arena("rerun", "g.json", "ARENA_PARAM_X=8 bot", "--game", "duel.py", code=1)

    arena("league", "new", "L", "duel.py", bot, "two", "--rounds", 1, "--no-sandbox", env=env)
    assert arena_json("league", "run", "L")["standings"][0]["mean_score"] == 7
    assert _players("play", "duel.py", "L:bot", "two")[0]["score"] == 7
    for value, said in ((7, "Kept as bot-v1"), (7, "Nothing has changed"), (8, "Kept as bot-v2")):
        assert said in arena("league", "snapshot", "L", f"ARENA_PARAM_X={value} bot").stderr


def test_a_review_meets_the_opponent_as_it_played_and_needs_no_seat():
    mine, rival, _ = walkers()
    arena("league", "new", "L", "flood", mine, rival, "random", *QUICK, "--run")
    games = {
        tuple(each["name"] for each in game["players"]): f"L:{game['id']}"
        for game in arena_json("league", "games", "L")["games"]
    }
    command = ("review", games["a", "b"], "--with", walker("strong.py", "DRUL"))
    before = arena_json(*command, "--seat", "a")
    walker(rival, "RULD")
    assert arena_json(*command, "--seat", 0) == before
    assert "0 (a), 1 (b)" in arena(*command, code=2).stderr
    assert "takeovers" in arena_json("review", games["random", "a"], "--with", "strong.py")


@pytest.mark.parametrize("gain", [False, True])
def test_a_verdict_against_a_field_is_seldom_wrong(gain):
    assert wrong_in_field(Flood, 4, gain=gain, runs=100) <= 0.08
