"""Games whose referee is a program, through the command."""

import os
import shutil
from pathlib import Path

import pytest

from benchmarks.loopback import Loopback
from tests.server.serving import new_league, serving
from tests.support import arena, arena_json, need, need_sandbox
from tests.tournaments.leagues import alive, write

HERE = Path(__file__).parent
COMPILERS = {"sums.cpp": "g++", "Sums.java": "javac"}
ASKS_ONCE = "input(); input(); print('###Input 0\\ngo\\n###Output 0 1', flush=True); input()\n"


def bot(name, turn):
    write(name, f"#!/bin/sh\nwhile read round; do {turn}; done\n")
    Path(name).chmod(0o755)
    return name


def sayer(digit):
    return bot(f"says{digit}", f"echo {digit}; echo {digit}")


def game(referee, protocol="brutaltester", more=""):
    time = 'time = "20"\n' * (protocol == "brutaltester")
    text = f'name = "sums"\nreferee = "{referee}"\nprotocol = "{protocol}"\nseats = [2, 3]\n'
    return write("game.toml", text + time + more)


def sums(source="sums.cpp", protocol="brutaltester"):
    need(COMPILERS[source])
    shutil.copy(HERE / source, source)
    return game(source + " sdk" * (protocol == "codingame"), protocol)


def ending(*command):
    return [(each["rank"], each["status"]) for each in arena_json("play", *command)["players"]]


@pytest.mark.parametrize("protocol", ["brutaltester", "codingame"])
@pytest.mark.parametrize("source", COMPILERS)
def test_a_bot_that_fails_is_last_and_the_others_play_on(source, protocol):
    toml, low, high = sums(source, protocol), sayer(1), sayer(7)
    assert ending(toml, low, high, low) == [(2, "ok"), (1, "ok"), (2, "ok")]
    crasher = bot("crasher", "[ $round = 1 ] && exit 5; echo 9; echo 9")
    assert ending(toml, crasher, low, high) == [(3, "crash"), (2, "ok"), (1, "ok")]
    done = arena("play", toml, low, bot("wordy", "echo 9; echo nine"), high)
    assert "no digit" in done.stdout and "says7 wins" in done.stdout


def test_the_sdks_referee_sets_each_turns_time():
    slow = bot("slow", "sleep 4; echo 9; echo 9")
    played = arena_json("play", sums(protocol="codingame"), slow, sayer(1))
    assert (played["players"][0]["status"], played["turns"]) == ("timeout", 5)


def test_a_replay_opens_and_reruns_with_no_referee():
    arena("play", sums(), sayer(1), sayer(7), "--replay", "g.json")
    for file in ("game.toml", "sums.cpp"):
        os.remove(file)
    assert "1 < 0\n1 > 7" in arena("replay", "g.json", "--plain", "--turn", 2).stdout.replace(
        "  ", ""
    )
    arena("replay", "g.json", "--html", "g.html")
    assert arena_json("rerun", "g.json", "says7")["first_difference"] is None
    changed = bot("changed", "echo 7; echo $((7 + round))")
    assert arena_json("rerun", "g.json", changed, "--seat", 1, code=1)["first_difference"] == 4
    assert "needs its referee" in arena("rerun", "g.json", "says7", "--continue", code=2).stderr


def test_what_needs_legal_moves_says_so_and_the_rest_works():
    toml = sums()
    for options in (("random",), (sayer(2), "--opening", 1)):
        assert "###Moves" in arena("play", toml, sayer(1), *options, code=2).stderr
    arena("check", toml, "says1")
    assert arena_json("compare", toml, "says2", "says1")["verdict"] == "stronger"
    tuned = bot("tuned", "echo 0; echo $ARENA_PARAM_X")
    found = arena_json("tune", toml, tuned, "x=0..9:2", "--games", 60, "--check-games", 2)
    assert found["parameters"]["x"] > 2


@pytest.mark.parametrize(
    ("language", "suffix", "tool"),
    [("c++", "cpp", "g++"), ("pascal", "pas", "fpc"), ("python", "py", "python3")],
)
def test_a_starter_referee_has_a_board_random_and_openings(language, suffix, tool):
    need(tool)
    need_sandbox()
    arena("new", "referee", language, "bids")
    players = ("bids/game.toml", f"bids/bot.{suffix}", "random", "random")
    options = ("--opening", 2, "--seed", 1, "--time", 20, "--sandbox")
    first, again = (arena_json("play", *players, *options) for _ in range(2))
    assert first["players"] == again["players"] and first["turns"] == 30
    assert sum(each["score"] for each in first["players"]) > 0
    assert "sealed bids" in arena("rules", "bids/game.toml").stdout


def test_a_league_keeps_its_referee_and_plays_it_on_a_cluster(tmp_path):
    arena("league", "new", "L", sums(), sayer(1), sayer(7), "--rounds", 2, "--no-sandbox")
    with Loopback(tmp_path / "dask") as dask:
        dask.worker("only")
        dask.await_workers("only")
        table = arena_json("league", "run", "L", "--cluster", dask.address)
    assert [(row["name"], row["points"]) for row in table["standings"]] == [
        ("says7", 4),
        ("says1", 0),
    ]
    write("game.toml", "# reworded\n" + Path("game.toml").read_text())
    assert "no games to play" in arena("league", "run", "L").stderr
    write("sums.cpp", Path("sums.cpp").read_text().replace("round < 3", "round < 1"))
    assert arena_json("league", "table", "L") == table
    assert "have changed" in arena("league", "run", "L").stderr
    assert {game["turns"] for game in arena_json("league", "games", "L")["games"]} == {2}
    table = arena_json("league", "table", "L")
    os.remove("sums.cpp")
    arena("league", "site", "L", "site")
    arena("league", "backup", "L", "L.zip")
    shutil.unpack_archive("L.zip", "restored")
    assert arena_json("league", "run", "restored") == table


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("raise SystemExit('my own words')", "my own words"),
        ("print('###Nonsense\\n###End 0 1', flush=True)", "###Nonsense"),
        ("print('###End 0 0', flush=True)", "protocol doesn't allow"),
        ("while True: print('x' * 999)", "printed over 4 MB"),
        ("input()", "waits for input"),
    ],
)
def test_a_referee_that_fails_is_arenas_failure_and_is_not_left_running(code, said, tmp_path):
    notes = f"import os; open({str(tmp_path)!r} + f'/pid-{{os.getpid()}}', 'w')\n"
    toml = game(write("referee.py", notes + ASKS_ONCE + code))
    assert said in arena("play", toml, bot("a", "echo 1"), "a", code=3).stderr
    options = ("--rounds", 1, "--no-sandbox", "--run")
    assert said in arena("league", "new", "L", toml, "a", "b=a", *options, code=3).stderr
    assert arena_json("league", "table", "L")["games"] == 0
    assert not any(alive(int(each.name[4:])) for each in tmp_path.glob("pid-*"))


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ("level = 2", "line 6: only a CodinGame referee has levels"),
        ("rules = 'gone.md'", "gone.md"),
        ("referre = 1", "referre"),
    ],
)
def test_a_mistake_in_the_file_is_named(more, said):
    assert said in arena("rules", game(write("referee.py", "pass"), more=more), code=2).stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_the_file_reads_as_editors_save_it(encoding):
    text = Path(game(write("referee.py", "pass"), more="rules = 'rules.md'\n")).read_text()
    Path("game.toml").write_text(f"# Моя первая игра\n{text}", encoding, newline="\r\n")
    Path("rules.md").write_text("Побеждает самая большая сумма.\n", encoding, newline="\r\n")
    assert "Побеждает самая большая сумма." in arena("rules", "game.toml").stdout


def test_a_club_serves_such_games_and_says_what_play_by_hand_lacks():
    need_sandbox()
    arena("club", "new", "club")
    arena("new", "referee", "python", "bids")
    new_league("club/bids", "bids/game.toml", "random")
    new_league("club/sums", sums(), sayer(1))
    with serving("club") as server:
        (ann,) = server.invite("ann")
        for server.task, file, by_hand in (("/bids", "bids/bot.py", 303), ("/sums", sayer(7), 400)):
            assert server.submit(ann, Path(file).name, Path(file).read_text())["playing"]
            assert server.settled_table(bots=2)["games"] == 2
            for path in ("/rules", "/me", "/games/1", "/play"):
                assert server.get(path, ann).status == 200
            answer = server.post("/play/start", ann, opponent="random")
            assert answer.status == by_hand and server.get("/play", ann).status == 200
        assert "###Moves" in answer.text
