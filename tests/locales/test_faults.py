import re
from pathlib import Path

import pytest

from arena.referees.players.fault_messages import make_fault, worded
from arena.referees.records.faults import Cause, Fault, Status
from arena.retelling import retold
from arena.translation import speaking
from tests.support import arena, arena_json

ARGUMENTS = {
    **dict.fromkeys(["word", "text", "move", "letter"], "L"),
    **dict.fromkeys(["lines", "code", "megabytes", "run_ms", "loading_ms"], 2),
    **dict.fromkeys(["seconds", "computing_ms", "sleeping_ms"], 0.5),
    "letters": "LRUD",
    "signal": "SIGSEGV",
    "stream": "stdin",
}
VARIANTS = [
    {"moves": 1, "startup": 0, "reason": "", "flush_line": "", "log_line": ""},
    {
        "moves": 10,
        "startup": 2,
        "reason": "L steps off the board",
        "flush_line": "f(x);",
        "log_line": "f(x);",
    },
]
ENGLISH_WORDS = r"[a-z]{2,} [a-z]{2,}|\b[A-Z][a-z]+\b"


def in_russian(text):
    with speaking("ru"):
        return retold(text)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_fault_is_made_in_english_and_read_in_russian(variant):
    for cause in Cause:
        english = make_fault(cause, **ARGUMENTS, **variant)
        with speaking("ru"):
            assert make_fault(cause, **ARGUMENTS, **variant) == english
            assert not re.search(ENGLISH_WORDS, worded(english).detail), worded(english).detail


def test_a_fault_with_sentences_alone_shows_those_that_are_known_in_russian():
    fault = Fault(status=Status.CRASH, what="It closed its stdin.", advice="Mend it.")
    with speaking("ru"):
        assert worded(fault).detail == "Бот закрыл свой stdin. Mend it."


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("1,021 moves", "1\xa0021 ход"),
        ("3 moves after 1 random move", "3 хода после 1 случайного хода"),
        ("12.0 ms; the limit is 1 s", "12.0 мс; ограничение — 1 с"),
        ("turn 4, a.c:3: runtime error", "ход 4, a.c:3: runtime error"),
        ("a.pas (as Delphi)", "a.pas (как Delphi)"),
        (
            "Turn 7: It printed 'no idea', which is not a move. Write a move in every case.",
            "Ход 7: Бот вывел 'no idea', а это не ход. Записывайте ход в любом случае.",
        ),
        (
            "none doesn't build: exit code 1.\na.c:1:1: error: none",
            "none не собирается: код выхода 1.\na.c:1:1: error: none",
        ),
    ],
)
def test_stored_text_keeps_its_fields(stored, shown):
    assert in_russian(stored) == shown


def test_a_compilers_words_stay_as_they_are():
    output = """In file included from a.cpp:1,
                 from b.cpp:2:
a.cpp: In function 'int main()':
a.cpp:3:5: error: expected ',' or ';' before 'return'
a.pas(3,1) Note: Local variable "x" not used
a.pas(9) Fatal: There were 1 errors compiling module, stopping
Error: /usr/bin/ppcx64 returned an error exitcode
  File "a.py", line 2
SyntaxError: invalid syntax. Perhaps you forgot a comma?"""
    assert in_russian(output) == output


def test_a_game_played_in_russian_reads_in_either_language(monkeypatch):
    Path("ann.py").write_text("input()\nraise SystemExit(3)\n")
    monkeypatch.setenv("ARENA_LANG", "ru")
    played = arena("play", "xonix", "ann.py", "random", "--replay", "game.json")
    assert "Бот завершился с кодом ошибки 3." in played.stdout
    assert "Завершение: код выхода 3" in played.stdout
    assert "Бот" not in Path("game.json").read_text(encoding="utf-8")
    monkeypatch.setenv("ARENA_LANG", "en")
    assert "It failed with exit code 3." in arena("replay", "game.json", "--turn", 1).stdout


def test_a_checklist_is_russian_and_its_json_is_not(monkeypatch):
    monkeypatch.setenv("ARENA_LANG", "ru")
    Path("ann.py").write_text("print 'L'\n")
    assert "не собирается: Это Python 2" in arena("check", "xonix", "ann.py", code=1).stdout
    [check] = arena_json("check", "xonix", "ann.py", code=1)["checks"]
    assert check["name"] == "builds"
    assert "doesn't build: This is Python 2" in check["detail"]
