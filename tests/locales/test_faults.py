import re
from pathlib import Path

import msgspec
import pytest

from arena.messages import Message, duration, joined, msg, msg_plural
from arena.referees.players.fault_messages import make_fault
from arena.referees.programs.languages.error_lines import pascal_error
from arena.referees.records.faults import Cause, Fault, Status
from arena.translation import speaking, worded
from tests.support import arena, arena_json

ARGUMENTS = {
    **dict.fromkeys(["word", "text", "move", "letter"], "L"),
    **dict.fromkeys(["lines", "code", "megabytes", "run_ms", "loading_ms"], 2),
    **dict.fromkeys(["seconds", "computing_ms", "sleeping_ms"], 0.5),
    "letters": "LRUD",
    "meaning": pascal_error(2, "Runtime error 2 at $0"),
    "signal": "SIGSEGV",
    "stream": "stdin",
}
VARIANTS = [
    {"moves": 1, "startup": 0, "reason": "", "flush_line": "", "log_line": ""},
    {
        "moves": 10,
        "startup": 2,
        "reason": msg("{move} steps off the board", move="L"),
        "flush_line": "f(x);",
        "log_line": "f(x);",
    },
]
ENGLISH_WORDS = r"[a-z]{2,} [a-z]{2,}|\b[A-Z][a-z]+\b"


def in_russian(words):
    with speaking("ru"):
        return worded(words)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_fault_is_made_in_english_and_read_in_russian(variant):
    for cause in Cause:
        english = make_fault(cause, **ARGUMENTS, **variant)
        with speaking("ru"):
            assert make_fault(cause, **ARGUMENTS, **variant) == english
        stored = msgspec.json.decode(msgspec.json.encode(english), type=Fault)
        assert not re.search(ENGLISH_WORDS, in_russian(stored.detail)), in_russian(stored.detail)


def test_a_fault_that_was_stored_without_messages_shows_its_english():
    fault = Fault(status=Status.CRASH, what="It closed its stdin.", advice="Mend it.")
    assert in_russian(fault.detail) == "It closed its stdin. Mend it."


def moves(count):
    return msg_plural("{n:,} move", "{n:,} moves", count)


@pytest.mark.parametrize(
    ("message", "english", "russian"),
    [
        (moves(1021), "1,021 moves", "1\xa0021 ход"),
        (
            msg_plural(
                "{moves} after {n:,} random move",
                "{moves} after {n:,} random moves",
                1,
                moves=moves(3),
            ),
            "3 moves after 1 random move",
            "3 хода после 1 случайного хода",
        ),
        (
            msg("{time}; the limit is {limit:g} s", time=duration(0.012), limit=1.0),
            "12.0 ms; the limit is 1 s",
            "12.0 мс; ограничение — 1 с",
        ),
        (
            joined("Games {n}", msg("(as {dialect})", dialect="Games")),
            "Games {n} (as Games)",
            "Games {n} (как Games)",
        ),
        (msg("No catalogue has {this!r}.", this="it"), *["No catalogue has 'it'."] * 2),
    ],
)
def test_a_stored_message_keeps_its_arguments(message, english, russian):
    stored = msgspec.json.decode(msgspec.json.encode(message), type=Message)
    assert (str(stored), in_russian(stored)) == (english, russian)


def test_a_stored_template_is_no_format_string():
    assert str(Message("{a.__class__}{a:>999999999999}{b} {{", {"a": "x"})) == " {"


def test_a_bots_own_words_are_never_translated(monkeypatch):
    lines = "Games\nWarning: no way out\nIt closed its stdin."
    Path("ann.py").write_text(f"import sys\ninput()\nsys.exit({lines!r})\n")
    arena("league", "new", "club", "xonix", "random")
    monkeypatch.setenv("ARENA_LANG", "ru")
    shown = arena("league", "submit", "club", "Ann", "ann.py", code=1).stdout
    assert "Бот завершился с кодом ошибки 1." in shown
    assert lines in shown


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
