"""The rules, the starters, the puzzles and the judge, in Russian."""

import codecs
import re
from pathlib import Path

import pytest

from arena import check_game
from arena.referees.programs.languages.source_text import C_NOISE, PYTHON_NOISE
from arena.referees.puzzles.catalog import PUZZLES
from arena.starters import starter_source
from arena.translation import languages, speaking, tr
from tests.support import ROOT, arena, arena_json, need

RUSSIAN = {"ARENA_LANG": "ru"}
STARTERS = sorted((ROOT / "bots/starters").glob("*.*"))


@pytest.mark.parametrize(
    ("name", "words", "drawn"),
    [
        ("xonix", "15 строк по 15 символов", "1 . . .  U →   1 1 1 3"),
        ("flood", "остаться на месте", "b b B . .        b b b . ."),
        ("fatalism", "сначала ширина", "▶ ──┼───"),
        ("riding-hood", "первым — волк", "R W · · ·"),
    ],
)
def test_the_rules_draw_their_examples_in_both_languages(name, words, drawn):
    english, russian = (arena("rules", name, env=env).stdout for env in ({}, RUSSIAN))
    assert words in russian and not re.search(r"\b(the|and|is)\b", russian)
    assert drawn in english and drawn in russian and "\x1b" not in english + russian


@pytest.mark.parametrize("language", languages())
def test_a_translated_statement_keeps_its_example(language):
    for puzzle in PUZZLES.values():
        with speaking(language):
            assert tr(puzzle.statement).split("```")[1] == puzzle.statement.split("```")[1]


def code(file, text):
    noise = PYTHON_NOISE if file.suffix == ".py" else C_NOISE
    return re.sub(noise, lambda found: "" if found[0][0] in "#/" else found[0], text)


@pytest.mark.parametrize("file", STARTERS, ids=lambda file: file.name)
def test_a_starter_changes_only_in_its_comments(file):
    english = file.read_text("utf-8")
    assert starter_source(file) == english.encode()
    with speaking("ru"):
        data = starter_source(file)
    russian = data.decode("utf-8-sig")
    assert code(file, russian) == code(file, english)
    for comment in re.findall(r"(?://|#) .*", russian):
        assert re.search("[а-я]", comment)
    assert data.startswith(codecs.BOM_UTF8) == (file.suffix in (".c", ".cpp", ".cs", ".pas"))
    if file.suffix == ".java":
        # Before version 18, javac on Russian Windows refuses the second byte of a capital И.
        assert "\ufffd" not in data.decode("cp1251", errors="replace")


@pytest.mark.parametrize(("language", "file"), [("python", "bot.py"), ("pascal", "bot.pas")])
def test_a_russian_starter_plays(language, file):
    if language == "pascal":
        need("fpc")
    arena("new", "flood", language, env=RUSSIAN)
    assert "это ваш лог" in Path(file).read_text("utf-8")
    result = arena_json("play", "flood", file, "random", "--size", "4x4", "--seed", 1)
    assert result["players"][0]["status"] == "ok" and result["players"][0]["score"] > 1


def test_a_new_game_works_with_russian_rules():
    arena("new", "game", "nim", env=RUSSIAN)
    assert "последний камень" in arena("rules", "nim.py").stdout
    check_game("nim.py")


def test_the_judge_keeps_its_verdicts():
    arena("new", "problem", "pair", env=RUSSIAN)
    assert "секунд на тест" in Path("pair/problem.toml").read_text("utf-8")
    Path("ones.py").write_text("print(1, 1)")
    report = arena("judge", "pair", "ones.py", env=RUSSIAN, code=1).stdout
    assert "ones: wrong-answer, пройдено 1 из 3 тестов." in report


def test_a_puzzle_explains_itself_and_its_input_errors():
    maze = PUZZLES["fatalism"].statement.split("```")[1]
    explained = arena("solve", "fatalism", "--explain", input=maze, env=RUSSIAN).stdout
    assert explained.startswith("4\n") and "подбит роботом 1 (столбец 3, строка 2)." in explained
    refused = arena("solve", "fatalism", input="1 1 1\nX\n1 1 L", env=RUSSIAN, code=2).stderr
    assert "строка 3: робот 1 (столбец 1, строка 1) стоит в стене." in refused
