"""`rounds = "auto"`, and the game that a league keeps."""

from pathlib import Path

from arena.tournaments.league import rounds
from arena.tournaments.league.snapshot import read_snapshot
from tests.support import arena, arena_json
from tests.tournaments.leagues import duel, edit, game_ids, sayer, walkers, write

OPTIONS = ("--time", 30, "--seed", 1, "--no-sandbox", "--run")


def lucky(name, least):
    """A bot for the duel, whose number varies with the seed."""
    write(name, f"#!/bin/sh\nread go; echo $(({least} + ARENA_SEED % 100)); read end\n")
    Path(name).chmod(0o755)
    return name


def test_rounds_go_on_until_the_places_are_settled_and_then_stay():
    table = arena_json("league", "new", "L", duel(), lucky("a", 0), lucky("b", 50), *OPTIONS)
    assert (table["ended_by"], table["provisional"]) == ("settled", False)
    assert [row["name"] for row in table["standings"]] == ["b", "a"]
    assert table["games"] == 2 * table["rounds"] > 4
    assert arena_json("league", "run", "L") == table
    assert "with all places settled" in arena("league", "table", "L").stdout

    # A round is whole only when a newcomer has played it too.
    arena("league", "add", "L", lucky("c", 1000))
    before, table = game_ids(), arena_json("league", "run", "L")
    assert table["games"] == 6 * table["rounds"]
    assert set(before) < set(game_ids())


def test_rounds_end_when_the_games_only_repeat():
    table = arena_json(
        "league", "new", "L", "flood", *walkers(orders=["LRUD"] * 2), "--size", "4x4", *OPTIONS
    )
    assert (table["ended_by"], table["rounds"]) == ("repeats", 3)


def test_rounds_end_when_their_time_is_spent(monkeypatch):
    arena("league", "new", "L", duel(), lucky("a", 0), lucky("b", 0), *OPTIONS, "--rounds", 2)
    edit("rounds = 2", 'rounds = "auto"')
    assert read_snapshot(Path("L")).provisional
    monkeypatch.setattr(rounds, "BUDGET_SECONDS", 0.05)
    snapshot = read_snapshot(Path("L"))
    assert (snapshot.stop_reason, snapshot.provisional) == ("budget", False)


def test_a_league_keeps_its_game_as_it_was_played():
    bots = sayer("one", 1), sayer("two", 2)
    table = arena_json("league", "new", "L", duel(), *bots, *OPTIONS, "--rounds", 1)
    edit("(Game):\n", '(Game):\n    """Say more."""  # or lose\n', "duel.py")
    assert arena_json("league", "table", "L") == arena_json("league", "run", "L") == table
    assert game_ids() == [1, 2]

    edit("= int(move)", "= -int(move)", "duel.py")
    assert arena_json("league", "table", "L") == table
    assert arena_json("league", "season", "L")["standings"][0]["name"] == "two"
    arena("league", "site", "L", "site")
    assert len(list(Path("site/games").iterdir())) == 2
    assert "have changed, so all games are played again" in arena("league", "run", "L").stderr
    assert arena_json("league", "table", "L")["standings"][0]["name"] == "one"
    arena("replay", "L:1", "--plain")

    Path("duel.py").unlink()
    assert arena_json("league", "table", "L")["games"] == 2
