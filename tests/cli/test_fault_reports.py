"""What `arena play` says when something is wrong with a bot."""

import shlex
from pathlib import Path

from tests.referees.bots import python_bot
from tests.support import arena, arena_json


def test_a_report_has_all_the_evidence():
    bot = python_bot("""
        for turn, _ in enumerate(positions()):
            print("thought", turn, file=sys.stderr)
            say("D\\n") if turn == 0 else os.abort()
        """)
    report = arena("play", "xonix", bot, "yes U", "--replay", "my game.json").stdout
    for evidence in ("bot (seat 0), turn 3: crash", "    3.......", "SIGABRT", "thought 1"):
        assert evidence in report
    assert "Likely cause: " in report and "yes wins after 3 turns" in report
    (command,) = [line for line in report.splitlines() if "arena rerun" in line]
    assert "SIGABRT" in arena(*shlex.split(command)[1:], code=1).stdout


def test_names_and_logs_stay_text():
    bot = python_bot("os.write(2, b'[red]\\x1b[2J\\n'); say('\\x1b[31mD\\n')", "[red]\x1b[1m")
    report = arena("play", "xonix", bot, "random").stdout
    assert "\x1b" not in report
    assert all(text in report for text in (r"[red]\x1b[1m", r"[red]\x1b[2J", r"'\x1b[31mD'"))


def test_bots_in_odd_places_with_one_stem_get_two_names():
    body = "for _ in positions(): say('S\\n')"
    bots = python_bot(body, "мои боты/bot 1"), python_bot(body, "bot 1")
    players = arena_json("play", "flood", *bots)["players"]
    assert [player["status"] for player in players] == ["ok", "ok"]
    assert players[0]["name"] != players[1]["name"]


def test_a_missing_bot_is_refused_before_play():
    done = arena("play", "xonix", "gredy", "random", "--json", code=2)
    assert not done.stdout and "gredy" in done.stderr and "greedy" in done.stderr


def test_a_bot_that_is_not_executable_is_refused_before_play():
    Path("mybot").write_bytes(Path("/bin/true").read_bytes())
    said = arena("play", "xonix", "./mybot", "random", code=2).stderr
    assert "mybot" in said and "executable" in said
