"""The commands, from end to end."""

import json
import os
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path

from tests.cli.problems.packages import ADD, column, judged, write
from tests.referees.bots import python_bot
from tests.support import COMMAND, ROOT, arena, arena_json, need, wait_for

SMALL = ("--size", "3x3", "--time", 30, "--startup", 60, "--seed", 1)


def starter(name):
    Path(name).parent.mkdir(exist_ok=True)
    return os.path.abspath(shutil.copy(ROOT / "bots/starters/flood.py", name))


def test_play_replay_rerun_and_ask():
    bot, replay = starter("bots/мой бот.py"), os.path.abspath("моя игра.json")
    bad = python_bot(f"for _ in positions(): print({'вниз'!a}, flush=True)", "плохой бот")
    played = arena("play", "flood", f"Вася={bot}", bad, *SMALL, "--replay", replay)
    assert "Вася" in played.stdout and played.stderr.count("wall clock") == 1
    assert f'arena rerun "{replay}" "{os.path.abspath(bad)}" --seat 1' in played.stdout
    assert "вниз" in arena("replay", replay, "--turn", 2).stdout
    assert arena_json("rerun", replay, bot, "--seat", 0) == {"first_difference": None}
    assert arena("ask", "flood", bot, f"{replay}@0").stdout.strip()


def test_check():
    assert "flushes" in arena("check", "flood", starter("bot.py"), *SMALL).stdout


def test_a_killed_league_resumes_and_makes_a_site():
    league = os.path.abspath("моя лига")
    starts, hang = os.path.abspath("starts"), os.path.abspath("hang")
    # It plays one game, and hangs in the second while the marker is there.
    slow = f"""
        with open({starts!r}, "a") as file: file.write("x")
        while os.path.getsize({starts!r}) > 1 and os.path.exists({hang!r}): time.sleep(0.1)
        for _ in positions(): say("S\\n")
        """
    Path("hang").touch()
    bots = (starter("bots/Вася.py"), f"python {python_bot(slow, 'bots/slow')} 1")
    made = arena("league", "new", league, "flood", *bots, *SMALL, "--rounds", 1)
    assert f'arena league run "{league}"' in made.stderr
    settings = Path(league, "league.toml").read_text("utf-8")
    assert '"../bots/Вася.py"' in settings and '"python ../bots/slow.py 1"' in settings

    def games():
        return arena_json("league", "games", league)["games"]

    with subprocess.Popen([*COMMAND, "league", "run", league, "-j", "1"]) as running:
        try:
            wait_for(lambda: os.path.exists(starts) and os.path.getsize(starts) == 2, 300)
            before = wait_for(games)
        finally:
            running.kill()
    Path("hang").unlink()
    table = arena_json("league", "run", league, "-j", 2)
    assert [(row["games"], row["faults"]) for row in table["standings"]] == [(2, 0), (2, 0)]
    assert len(before) == 1 and games()[:1] == before and os.path.getsize(starts) == 3
    assert "Вася" in arena("replay", f"{league}:1").stdout
    arena("league", "site", league, "site")
    assert "Вася" in Path("site/index.html").read_text("utf-8")


def test_compare_from_a_virtual_environment():
    """Its python.exe is a launcher, through which a worker must still get its pipe."""
    making = [sys.executable, "-m", "venv", "--without-pip", "--system-site-packages", "env"]
    subprocess.run(making, check=True)
    stayer = python_bot("for _ in positions(): say('S\\n')")
    words = ("compare", "flood", "greedy", stayer, *SMALL, "--max-games", 2, "--json")
    command = ["env/Scripts/python.exe", *COMMAND[1:], *map(str, words)]
    found = json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)
    assert (found["wins"], found["losses"]) == (2, 0)


def test_tune():
    bot = starter("bots/bot.py")
    budget = ("--games", 2, "--check-games", 2, "--save", "tuned", "-j", 1)
    found = arena_json("tune", "flood", f"{bot} {{x}}", "x=1..9", *SMALL, *budget)
    assert found["games"] == 2 and 1 <= found["parameters"]["x"] <= 9


def test_solve_and_judge():
    arena("judge", "fatalism", "--export", "tests")
    case = min(Path("tests").glob("*.in"))
    assert (
        arena("solve", "fatalism", case).stdout.split()
        == case.with_suffix(".out").read_text().split()
    )
    programs = {
        "right.py": ADD,
        "files.py": "print(eval('+'.join(open('INPUT.TXT').read().split())),"
        " file=open('output.txt', 'w'))",
        "wrong.py": "print(4)",
        "crash.py": "1 / 0",
    }
    problem = write("sum", {"1.in": "1 " + " " * 10**6 + "2\r\n", "1.out": "3\r\n"})
    assert column(judged(problem, programs, "--time", 30, "--no-sandbox"), "verdict") == {
        "right": "accepted",
        "files": "accepted",
        "wrong": "wrong-answer",
        "crash": "crash",
    }


def test_an_interactive_problem():
    need("gcc")
    interactor = r"""
        #include <stdio.h>
        int main(void) { int n; puts("21"); fflush(stdout); return scanf("%d", &n) < 1 || n != 42; }
        """
    problem = write("twice", {"1.in": "21\n", "interactor.c": interactor})
    programs = {"right.py": "print(2 * int(input()))", "wrong.py": "print(input())"}
    found = judged(problem, programs, "--time", 30, "--no-sandbox")
    assert column(found, "verdict") == {"right": "accepted", "wrong": "wrong-answer"}


def test_a_submission_is_checked_in_a_process_of_its_own():
    arena("league", "new", "L", "flood", "random", "greedy", *SMALL)
    assert (
        arena_json("league", "submit", "L", "Анна", starter("мой бот.py"), "--no-sandbox")["status"]
        == "accepted"
    )


def test_review():
    stayer = python_bot("for _ in positions(): say('S\\n')")
    arena("play", "flood", stayer, "greedy", *SMALL, "--size", "2x2")
    assert arena("review", "last", "--seat", 0, "--against", "greedy", "-j", 1).stdout.strip()


def test_serve_needs_consent_to_have_no_sandbox():
    arena("league", "new", "L", "flood", "random", "greedy", *SMALL)
    assert "--no-sandbox" in arena("serve", "L", code=2).stderr
    command = [*COMMAND, "serve", "L", "--port", "0", "--no-sandbox", "-j", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            address = server.stdout.readline().decode().split()[-1]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"flood" in direct.open(address, timeout=60).read().lower()
        finally:
            server.kill()
