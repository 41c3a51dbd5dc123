import re
from pathlib import Path

from arena.referees.records.files import read_replay
from tests.support import arena, arena_json
from tests.tournaments.leagues import duel, game_ids, sayer, walker, write

FAST = ("--size", "6x6", "--time", "30", "--seed", "1", "--elo1", "200")
IDLER = "while True:\n    if input() in ('A', 'B'): print('S', flush=True)"


def test_the_verdict_is_the_same_however_many_games_run_at_once():
    bots = walker("new.py"), write("old.py", IDLER)
    one, many = (arena_json("compare", "flood", *bots, *FAST, "-j", jobs) for jobs in (1, 4))
    assert one == many
    assert (one["verdict"], one["losses"]) == ("stronger", 0)
    assert one["wins"] + one["draws"] == 2 * sum(one["pairs"]) < 40
    assert one["llr"] > 2.94
    assert one["elo"] > 0 < one["elo_error"]


def test_a_faulted_games_replay_is_kept():
    done = arena("compare", "flood", write("new.py", "exit(1)"), walker("old.py"), *FAST)
    assert "new is not stronger than old: it looks weaker." in done.stdout
    faults = int(re.search(r"new faulted in (\d+) games", done.stdout)[1])
    kept = list(Path(re.search(r"faults are in (.*)\.", done.stderr)[1]).iterdir())
    assert len(kept) >= faults > 0
    assert all(any(read_replay(path).faults) for path in kept)


def test_a_saved_comparison_is_a_league_and_can_go_on():
    command = ("compare", "flood", walker("new.py"), write("old.py", IDLER))
    first = arena_json(*command, *FAST, "--save", "L", "--max-games", 5)
    assert (first["verdict"], first["wins"]) == ("undecided", 4)
    table = arena_json("league", "table", "L")
    assert (table["games"], table["provisional"], table["standings"][0]["name"]) == (
        4,
        False,
        "new",
    )
    kept = game_ids()
    assert arena_json(*command, "--elo1", 200, "--save", "L") == arena_json(*command, *FAST)
    assert game_ids()[:4] == kept
    assert "no games to play" in arena("league", "run", "L").stderr
    assert "another --time" in arena(*command, "--save", "L", "--time", 1, code=2).stderr
    other = arena("compare", "flood", "new.py", "greedy", "--save", "L", code=2)
    assert "holds another league" in other.stderr


def test_versions_with_one_name_are_told_apart():
    done = arena("compare", "flood", walker("v2/bot.py"), write("v1/bot.py", IDLER), *FAST)
    assert "new-bot is stronger than old-bot." in done.stdout


def test_repeated_games_are_no_evidence():
    done = arena("compare", duel(), sayer("high", 2), sayer("low", 1), "--opening", 0)
    assert "undecided, because the same games keep coming round" in done.stdout
    assert "--opening" in done.stdout


def test_failures_have_their_exit_codes():
    done = arena("compare", "flood", write("new.py", "def ("), "greedy", "--save", "L", code=2)
    assert "SyntaxError" in done.stderr
    assert not Path("L").exists()
    done = arena("compare", duel("1 / 0"), sayer("high", 2), sayer("low", 1), code=3)
    assert "ZeroDivisionError" in done.stderr
