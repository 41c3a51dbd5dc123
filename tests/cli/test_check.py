import json
import shlex
from pathlib import Path

import pytest

from arena.referees.games.built_in.xonix import Xonix
from arena.referees.match.checks import bot_check
from arena.referees.match.checks.checklist import ORDER, checklist
from arena.referees.match.checks.quick_check import quick_check
from arena.referees.process.backend import open_backend
from arena.referees.programs.building.build import build
from arena.referees.programs.finding.find import find_program
from arena.referees.records.settings import choose_settings
from tests.support import ROOT, arena, arena_json, need

XONIX = """
import itertools, sys, time
for turn in itertools.count(1):
    board = "".join(sys.stdin.readline().strip() for _ in range(15))
    if not board:
        break
    {}
    print({}, flush={})
"""


def xonix_bot(action="pass", move="'L'", flush=True):
    Path("ann.py").write_text(XONIX.format(action, move, flush))
    return "ann.py"


def details(result):
    return {check["name"]: check["detail"] for check in result["checks"]}


def test_a_fit_bot_passes_every_check():
    done = arena("check", "xonix", "greedy", "--seed", 0)
    assert all(f"  ok  {name}" in done.stdout for name in ORDER if "ignored" not in name)
    assert "greedy is fit to enter. Seed: 0\n" in done.stdout


def test_ignored_moves_are_pointed_out_and_are_no_fault():
    result = arena_json("check", "xonix", xonix_bot(), "--seed", 1)
    assert result["passed"]
    assert [check["name"] for check in result["checks"]] == list(ORDER)
    assert "ignored, first in seat 0, turn 1" in details(result)["ignored or illegal moves"]


@pytest.mark.parametrize(
    ("bot", "name", "words"),
    [
        ({"action": "x = ("}, "builds", "SyntaxError"),
        ({"action": "time.sleep(60)"}, "starts in time", "out of time in seat 0, turn 1"),
        ({"flush": False}, "flushes", "flush=True"),
        ({"move": "'DEBUG'"}, "prints only moves", "stderr"),
        ({"action": "sys.stdin.readline()"}, "keeps in step", "too many lines"),
        ({"move": "'L L'"}, "keeps in step", "out of step"),
        ({"action": "assert turn < 9"}, "survives a whole game", "crash in seat 0, turn 17"),
        ({"action": "assert turn > 1 or board[0] == '3'"}, "survives a whole game", "seat 1"),
        (
            {"action": "assert turn > 1 or board.count('.') > 221"},
            "copes with a random opening",
            "",
        ),
        (
            {"action": "time.sleep(60 * (turn == 3))"},
            "slowest move",
            "out of time in seat 0, turn 5",
        ),
        ({"action": "x = b'x' * (600 << 20)"}, "peak memory", "256 MB"),
    ],
)
def test_each_fault_fails_its_own_check(bot, name, words):
    limits = ["--time", 0.3, "--startup", 0.5] if "sleep" in str(bot) else []
    result = arena_json("check", "xonix", xonix_bot(**bot), "--seed", 1, *limits, code=1)
    assert not result["passed"]
    assert [check["name"] for check in result["checks"] if not check["passed"]] == [name]
    assert words in details(result)[name]


def test_a_fault_gets_its_report_and_a_command_that_repeats_it():
    out = arena("check", "xonix", xonix_bot("assert turn < 3, '\\x1b[2J'"), code=1).stdout
    assert "FAIL  survives a whole game" in out
    assert "  --  peak memory" in out
    assert 'File "ann.py", line 7' in out
    assert "\x1b" not in out
    command = next(line for line in out.splitlines() if "arena rerun" in line)
    assert Path(shlex.split(command)[2]).is_file()


def test_flood_is_played_as_every_letter_by_the_original_protocol():
    script = "#!/bin/sh\nif grep -qx D input.txt; then echo D; else echo S; fi > output.txt\n"
    Path("ann").write_text(script)
    Path("ann").chmod(0o755)
    found = details(arena_json("check", "flood", "ann", "--size", "4x4", "--seed", 1, code=1))
    assert "illegal move in seat 3" in found["ignored or illegal moves"]
    assert "output.txt" in found["flushes"]


def test_a_game_of_the_users_own():
    game, bot = (ROOT / "examples" / f"tictactoe{end}.py" for end in ("", "_perfect"))
    result = arena_json("check", game, bot, "--seed", 1)
    assert details(result)["copes with a random opening"].endswith("after 1 random move")


def test_a_missing_bot_or_toolchain_is_no_fault_of_a_bot():
    assert not arena("check", "xonix", "nobody", "--json", code=2).stdout
    Path("ann.pas").write_text("begin end.")
    assert "fp-compiler" in arena("check", "xonix", "ann.pas", env={"PATH": ""}, code=2).stderr


def test_a_bot_that_never_moved_is_not_called_fit():
    done = arena("check", "flood", "greedy", "--size", "3x3", "--opening", 9, code=2)
    assert "shorter --opening" in done.stderr


def test_a_slow_bot_plays_one_whole_game_and_short_ones(monkeypatch):
    monkeypatch.setattr(bot_check, "MOST_SECONDS", 0)
    notices = []
    with open_backend() as backend:
        bot = build(find_program("random", "xonix"), backend)
        settings = choose_settings(Xonix, 2, seed=1)
        trials = list(
            bot_check.play_trials(Xonix, settings, bot, backend, lambda: notices.append(1))
        )
    assert [trial.finished for trial in trials] == [True, False, False]
    assert [len(trial.answered) for trial in trials[1:]] == [bot_check.LEAST_MOVES] * 2
    assert notices == [1]
    assert any("cut short" in str(line.detail) for line in checklist(trials))


def test_the_sanitizers_warn_of_a_read_out_of_bounds():
    need("gcc")
    Path("ann.c").write_text(
        "#include <stdio.h>\nchar rows[15][16]; int seen[4];\nint main() { for (;;) {\n"
        '  for (int r = 0; r < 15; r++) if (scanf("%s", rows[r]) < 1) return 0;\n'
        '  fprintf(stderr, "%d", seen[4 + !rows[0][0]]); puts("L"); fflush(stdout); } }'
    )
    done = arena("check", "xonix", "ann.c", "--seed", 1, "--json")
    assert "fit to enter" not in done.stderr
    finding = json.loads(done.stdout)["checks"][-1]
    assert finding["passed"] and finding["warning"]
    assert finding["detail"].startswith("turn 1, ann.c:5: index 4 out of bounds")


def test_a_leagues_folder_gives_the_settings():
    arena("league", "new", "cup", "flood", "--time", 0.7, "--memory", 99, "--size", "3x3")
    found = details(arena_json("check", "cup", "greedy", "--time", 0.9, "--seed", 1))
    assert found["peak memory"].endswith("the limit is 99 MB")
    assert found["slowest move"].endswith("the limit is 0.9 s")
    assert int(found["prints only moves"].split()[0]) < 5 * 9


def test_a_leagues_folder_gives_the_number_of_seats():
    Path("two.py").write_text(
        "letter = open('input.txt').read().split()[2]\n"
        "open('output.txt', 'w').write({'A': 'S', 'B': 'S'}[letter])\n"
    )
    arena("league", "new", "cup", "flood", "--time", 30, "--size", "3x3")
    assert arena_json("check", "cup", "two.py", "--opening", 0)["passed"]


def test_a_quick_check_cuts_every_game_short_and_yields_the_build_first(monkeypatch):
    monkeypatch.setattr(bot_check, "MOST_SECONDS", 0)
    settings = choose_settings(Xonix, 2, seed=1)
    with open_backend() as backend:
        checks = list(quick_check(Xonix, settings, find_program("random", "xonix"), backend))
    assert checks[0].name == "builds"
    settled = {check.name: check for check in checks}
    assert set(settled) == set(ORDER)
    assert str(settled["survives a whole game"].detail) == "so far: the games were cut short"
