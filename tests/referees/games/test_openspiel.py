import json
import subprocess
import sys
from pathlib import Path

import pytest

from arena import Setup, check_game
from arena.referees.games.loading import load_game
from tests.support import arena, arena_json, need

SAMPLE = {
    "perfect information": "connect_four",
    "dice": "pig(winscore=10)",
    "secrets": "leduc_poker(players=3)",
    "only an information state": "liars_dice",
    "simultaneous": "goofspiel(num_cards=4,players=2)",
    "one round": "matrix_rps",
    "one player": "catch",
    "its own chance": "negotiation",
    "fractional scores": "deep_sea",
}


@pytest.mark.parametrize("name", SAMPLE.values(), ids=SAMPLE)
def test_a_game_of_each_kind_conforms(name):
    check_game(f"openspiel:{name}", games=6)


@pytest.mark.parametrize(("language", "file"), [("python", "bot.py"), ("c++", "bot.cpp")])
def test_a_starter_plays_and_the_replay_keeps_the_parameters(language, file):
    need("g++")
    arena("new", "openspiel:go", language)
    game = ["openspiel:go(board_size=5)", file, "random", "--option", "komi=0.5"]
    result = arena_json("play", *game, "--replay", "go.json")
    assert [player["status"] for player in result["players"]] == ["ok", "ok"]
    options = json.loads(Path("go.json").read_text())["settings"]["options"]
    assert (options["board_size"], options["komi"]) == (5, 0.5)
    assert " ABCDE " in arena("replay", "go.json").stdout
    assert arena_json("rerun", "go.json", file, "--seat", 0) == {"first_difference": None}


def test_chance_comes_from_the_seed_and_a_seat_sees_only_its_card():
    game = load_game("openspiel:leduc_poker")
    states = [game(Setup(seats=2, seed=seed)) for seed in (*range(8), 0)]
    assert states[0].board() == states[-1].board()
    assert len({state.position() for state in states}) > 1
    by_own_card = {state.position(): state.board_seen_by(0) for state in states}
    assert all(by_own_card[state.position()] == state.board_seen_by(0) for state in states)
    assert len(by_own_card) < len({tuple(state.board()) for state in states})


def test_the_rules_show_a_real_position():
    assert "0 3 9\n...\n...\n...\nx(0,0)\n" in arena("rules", "openspiel:tic_tac_toe").stdout


def test_only_games_that_work_are_listed():
    theirs, _, own = arena("games").stdout.partition("Games:")
    names = theirs.partition("\n")[2].split()
    assert len(names) >= 90 and "chess" in names
    assert "mfg_garnet" not in names
    assert "xonix" in own and own.count("\n") < 20


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("mfg_garnet", "mean-field"),
        ("misere", "made from another game"),
        ("chessy", "no game 'chessy'"),
        ("go(size=9)", "has no option 'size'"),
        ("bargaining(instances_file=x)", "has no option 'instances_file'"),
        ("kuhn_poker(players=3)", "is for 3 players, not 2"),
        ("goofspiel(points_order=up)", "refuses these options"),
    ],
)
def test_the_others_are_refused_with_the_reason(name, message):
    assert message in arena("play", f"openspiel:{name}", "random", "random", code=2).stderr


def test_without_the_extra_the_name_says_how_to_install_it():
    script = "import sys; sys.modules['pyspiel'] = None; from arena.cli import main; main()"

    def run(*words):
        return subprocess.run(
            [sys.executable, "-c", script, *words], capture_output=True, text=True
        )

    refused = run("rules", "openspiel:chess")
    assert refused.returncode == 2 and "pip install '.[openspiel]'" in refused.stderr
    assert run("games").returncode == run("play", "flood", "random", "random").returncode == 0


def chooser(name, choice):
    """A bot whose move is an expression in `seat`, `seen` and `moves`."""
    Path(f"{name}.py").write_text(
        "while True:\n"
        "    seat, lines, count = map(int, input().split())\n"
        "    seen, moves = [input() for _ in range(lines)], [input() for _ in range(count)]\n"
        f"    print({choice}, flush=True)\n"
    )
    return f"{name}.py"


def standings(game, *bots, rounds):
    arena("league", "new", "L", game, *bots, "--rounds", rounds, "--seed", 1, "--time", 30, "--run")
    return {row["name"]: row for row in arena_json("league", "table", "L")["standings"]}


@pytest.mark.parametrize(
    ("name", "adds"), [("chess", False), ("kuhn_poker", True), ("backgammon", True), ("skat", True)]
)
def test_payoffs_are_added_up_unless_they_only_say_who_won(name, adds):
    assert load_game(f"openspiel:{name}").adds_scores == adds


def test_in_poker_chips_decide_and_not_hands_won():
    # It plays on with the highest card, and calls with the middle one.
    sound = chooser(
        "sound", "moves[seen[0][0] == '2' or (seen[0][0] == '1' and '2' in seen[0][1:])]"
    )
    rows = standings("openspiel:kuhn_poker", sound, chooser("bets", "moves[1]"), rounds=20)
    assert (rows["sound"]["place"], rows["bets"]["place"]) == (1, 2)
    assert rows["sound"]["points"] == -rows["bets"]["points"] > 0 < rows["sound"]["elo"]
    assert rows["sound"]["wins"] <= rows["bets"]["wins"]


def test_a_fault_costs_the_worst_payoff():
    bots = chooser("quits", "exit(1)"), chooser("bets", "moves[1]")
    rows = standings("openspiel:kuhn_poker", *bots, rounds=1)
    assert (rows["quits"]["points"], rows["bets"]["points"]) == (-4, 4)
    assert arena_json("compare", "openspiel:kuhn_poker", *bots, "--max-games", 2)["margin"] == -4


def test_a_cooperative_game_goes_by_its_shared_payoff():
    # In tiny_hanabi, the middle moves together always pay 8, and a middle move with another 4 or 0.
    game, odd = "openspiel:tiny_hanabi", chooser("odd", "moves[seat]")
    rows = standings(game, chooser("a", "moves[1]"), chooser("b", "moves[1]"), odd, rounds=1)
    assert [rows[name]["place"] for name in ("a", "b", "odd")] == [1, 1, 3]
    found = arena_json("compare", game, "a.py", odd, "--max-games", 4)
    assert (found["by"], found["margin"], found["wins"]) == ("margin", 8, 2)
    assert "Leave out --save" in arena("compare", game, "a.py", odd, "--save", "C", code=2).stderr
