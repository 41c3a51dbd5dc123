import re
import shlex
from itertools import cycle
from pathlib import Path

import pytest

from arena.referees.games.built_in.xonix import Xonix
from arena.referees.records.files import read_replay
from arena.tournaments.lab.comparison import Comparison, usual_tests
from arena.tournaments.lab.matchup import Matchup
from arena.tournaments.lab.pairs import read_pair
from arena.tournaments.lab.sprt import Sprt
from arena.views.reports.comparison import conclusion
from tests.support import arena, arena_json
from tests.tournaments.leagues import duel, game_ids, sayer, summary, walker, write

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
    command = ("compare", "flood", walker("new.py"), write("old.py", IDLER), "--opening", 2)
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


def test_a_knockout_of_the_same_two_bots_is_left_alone():
    bots = ("flood", "greedy", "random")
    arena("league", "new", "final", *bots, "--system", "knockout", "--rounds", 3)
    before = Path("final/league.toml").read_text()
    assert "holds another league" in arena("compare", *bots, "--save", "final", code=2).stderr
    assert Path("final/league.toml").read_text() == before


def test_versions_with_one_name_are_told_apart():
    done = arena("compare", "flood", walker("v2/bot.py"), write("v1/bot.py", IDLER), *FAST)
    assert "new-bot is stronger than old-bot." in done.stdout


def test_repeated_games_are_no_evidence():
    done = arena("compare", duel(), sayer("high", 2), sayer("low", 1), "--opening", 0)
    assert "undecided, because the same games keep coming round" in done.stdout
    assert "--opening" in done.stdout


def test_deterministic_bots_get_a_verdict_in_a_game_too_short_for_openings():
    done = arena("compare", duel(), sayer("high", 2), sayer("low", 1))
    assert "high is stronger than low." in done.stdout
    assert "rests on that one pair" in done.stdout


def test_games_that_vary_keep_the_real_start_and_the_tables_measure():
    found = arena_json("compare", "flood", "greedy", "random", "--size", "7x7", "--seed", 1)
    assert (found["verdict"], found["by"], found["opening"]) == ("stronger", "margin", 0)


def test_games_that_only_repeat_fall_back_on_openings_also_when_saved():
    command = ("compare", "flood", walker("new.py"), write("old.py", IDLER), "--save", "L")
    done = arena(*command, *FAST, "--max-games", 12)
    assert "These games had random openings" in done.stdout
    assert "In it new scores 2 of 2." in done.stdout
    kept = game_ids()
    found = arena_json(*command, "--elo1", 200)
    assert (found["verdict"], found["opening"] > 0, len(kept)) == ("stronger", True, 12)
    assert game_ids()[:12] == kept


@pytest.mark.parametrize(
    ("lost_pairs", "verdict", "by"), [(0, "stronger", "margin"), (1, "not-stronger", "wins")]
)
def test_the_margin_decides_only_where_wins_are_level(lost_pairs, verdict, by):
    sprt, tie_break = usual_tests(Matchup(Xonix))
    comparison = Comparison(("new", "old"), Matchup(Xonix), sprt, 1000, tie_break=tie_break)
    split, lost = (summary(150, 75), summary(113, 112)), (summary(112, 113), summary(113, 112))
    for games in cycle([split] * 4 + [lost] * lost_pairs):
        comparison.add(read_pair(Xonix, games))
        if comparison.over:
            break
    assert (comparison.verdict, comparison.document()["by"]) == (verdict, by)
    assert "LLR" not in conclusion(comparison)


def test_failures_have_their_exit_codes():
    done = arena("compare", "flood", write("new.py", "def ("), "greedy", "--save", "L", code=2)
    assert "SyntaxError" in done.stderr
    assert not Path("L").exists()
    done = arena("compare", duel("1 / 0"), sayer("high", 2), sayer("low", 1), code=3)
    assert "ZeroDivisionError" in done.stderr


def test_when_the_seat_decides_it_says_so_and_its_command_finds_the_difference():
    # The first seat gets 100 points for nothing, and the points that vary tell the games apart.
    game = duel("move = int(move) + self.setup.seed % 1000 + 100 * (self.to_move == 0)")
    write("say.sh", "#!/bin/sh\nread go; echo $1; read end\n")
    bots = "sh say.sh 9", "sh say.sh 2"
    done = arena("compare", game, *bots, "--opening", 0, "--seed", 1, "--elo1", 60, "-j", 1)
    assert "The seat decides: whoever moved first won 12 of 12 games." in done.stderr
    assert "say 9 is not stronger than say 2" in done.stdout
    assert "Margin +7.0 ± 0.0 points a game" in done.stdout
    found = arena_json(*shlex.split(done.stdout.splitlines()[-1])[1:])
    assert (found["verdict"], found["margin"], found["margin_error"]) == ("stronger", 7, 0)
    assert (found["wins_by_seat"], found["seed"]) == ([2 * found["wins"], 0], 1)


def test_a_clean_sweep_that_is_cut_short_is_explained():
    comparison = Comparison(("new", "old"), Matchup(Xonix), Sprt(), 30)
    while not comparison.over:
        won = summary(2, 1, fingerprint=bytes([comparison.rounds])), summary(1, 2)
        comparison.add(read_pair(Xonix, won))
    said = conclusion(comparison)
    assert "After 30 games: undecided" in said
    assert "new is well ahead, and is probably the stronger." in said
    assert "sure after about 46 games. Try --max-games 100." in said
    assert 'Evidence: 68% of what "stronger" takes' in said


def test_bounds_of_the_other_measure_are_refused():
    done = arena("compare", "flood", "greedy", "random", "--by", "wins", "--margin1", 3, code=2)
    assert "--margin1 applies only with --by margin" in done.stderr
