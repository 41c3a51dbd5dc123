from pathlib import Path

import pytest

from arena import check_game
from arena.referees.programs.languages.table import LANGUAGES
from tests.support import ROOT, arena, arena_json, need, need_sandbox


@pytest.mark.parametrize("game", ["xonix", "flood"])
@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.name)
def test_every_starter_passes_the_check_in_the_sandbox(game, language):
    need(language.compiler)
    need_sandbox()
    file = f"bot{language.suffixes[0]}"
    assert f"arena play {game} {file} greedy" in arena("new", game, language.name).stdout
    result = arena_json("check", game, file, "--sandbox", "--seed", 1)
    details = {check["name"]: check["detail"] for check in result["checks"]}
    assert details["survives a whole game"] == "from each seat"
    assert details["ignored or illegal moves"] == "none"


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
