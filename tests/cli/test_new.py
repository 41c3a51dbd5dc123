from pathlib import Path

import pytest

from arena import check_game
from arena.referees.games.loading import load_game
from arena.referees.match.checks.quick_check import quick_check
from arena.referees.process.backend import open_backend
from arena.referees.programs.finding.find import find_program
from arena.referees.programs.languages.table import LANGUAGES
from arena.referees.records.settings import choose_settings
from tests.support import ROOT, arena, arena_json, need, need_sandbox

SMALL_INPUTS = {"fatalism": "2 2 2\n..\n..\n1 1 L\n2 2 R\n", "riding-hood": "2 2\n..\n..\n2 1\n"}


def need_quick(language):
    if language.name == "Kotlin":
        pytest.skip("kotlinc takes ten seconds a file")
    need(language.compiler)


@pytest.mark.parametrize("game", ["xonix", "flood"])
@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.name)
def test_every_starter_passes_the_check_in_the_sandbox(game, language):
    need(language.compiler)
    need_sandbox()
    file = f"bot{language.suffixes[0]}"
    assert f"arena play {game} {file} greedy" in arena("new", game, language.name).stdout
    # The command would go on to the sanitizers and the ladder, which have their own tests.
    rules = load_game(game)
    settings = choose_settings(rules, 2, seed=1, sandbox=True)
    with open_backend() as backend:
        program = find_program(file, rules)
        checks = quick_check(rules, settings, program, backend, sanitize=False, try_opening=False)
        details = {check.name: str(check.detail) for check in checks}
    assert details["survives a whole game"] == "from each seat"
    assert details["ignored or illegal moves"] == "none"


@pytest.mark.parametrize("puzzle", ["fatalism", "riding-hood"])
@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.name)
def test_a_puzzles_starter_reads_the_input_and_answers(puzzle, language):
    need_quick(language)
    file = f"solution{language.suffixes[0]}"
    assert f"arena judge {puzzle} {file}" in arena("new", puzzle, language.name).stdout
    Path("tests").mkdir()
    Path("tests/1.in").write_text(SMALL_INPUTS[puzzle])
    Path("tests/1.ans").write_text("0")
    arena("judge", puzzle, file, "--tests", "tests")


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.name)
def test_any_problems_starter_counts_words(language):
    need_quick(language)
    Path("words").mkdir()
    Path("words/1.in").write_text("2\nab  -7\n")
    Path("words/1.ans").write_text("3")
    file = f"solution{language.suffixes[0]}"
    assert f"arena judge words {file}" in arena("new", "words", language.name).stdout
    arena("judge", "words", file)


def test_a_folder_named_after_a_game_is_no_problem():
    Path("xonix").mkdir()
    assert "arena play xonix bot.py" in arena("new", "xonix", "python").stdout


@pytest.mark.parametrize(
    ("place", "file"),
    [("bots/", "bots/bot.cpp"), (".", "bot.cpp"), ("a/ann", "a/ann.cpp"), ("ann.cc", "ann.cc")],
)
def test_where_a_starter_goes(place, file):
    arena("new", "xonix", "cpp", place)
    assert "int main" in Path(file).read_text()


def test_nothing_is_overwritten():
    Path("bot.py").write_text("mine")
    assert "bot.py already exists" in arena("new", "xonix", "python", code=2).stderr
    assert Path("bot.py").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["xonix", "cobol"], "Choose from python, c, c++, java, pascal, rust, javascript"),
        (["chess", "python"], "Choose xonix, flood"),
        (["openspiel:chess", "rust"], "no starter in Rust, only in C++, Python"),
        (["game", "my game"], "up to 40 letters"),
        (["xonix", "python", "bot.c"], "must end in .py"),
    ],
)
def test_wrong_requests(arguments, message, tmp_path):
    assert message in arena("new", *arguments, code=2).stderr
    assert not list(tmp_path.iterdir())


def test_a_new_game_works_and_may_offer_starters():
    assert "arena play stones.py random random" in arena("new", "game", "stones").stdout
    check_game("stones.py")
    assert arena_json("play", "stones.py", "random", "random")["game"] == "stones"
    assert "already exists" in arena("new", "game", "stones.py", code=2).stderr
    assert "has no starters" in arena("new", "stones.py", "python", code=2).stderr
    arena("new", ROOT / "examples/tron.py", "python")
    assert Path("bot.py").read_text() == (ROOT / "examples/tron_bot.py").read_text()
