"""A bot that follows a lesson beats its rung. benchmarks/lessons.py measures how often."""

import shutil
from pathlib import Path

import pytest

import arena as api
from arena.lessons import LANGUAGES, lessons_of
from arena.referees.games.loading import BUILT_IN
from benchmarks.lessons import beats, following
from tests.support import ROOT, arena, arena_json, need

each_game = pytest.mark.parametrize("game", BUILT_IN.values(), ids=BUILT_IN)
each_language = pytest.mark.parametrize("language", LANGUAGES, ids=["python", "pascal"])
STEADY_CLOCK = """import itertools, time
ticks = itertools.count()
time.process_time = lambda: next(ticks) / 20_000
"""


def pupil(game, language, lessons):
    need(language.compiler)
    file = Path(f"pupil{language.suffixes[0]}")
    file.write_text(following(game, language, lessons))
    return file


@each_game
@each_language
@pytest.mark.parametrize(("lessons", "rung"), [(1, "random"), (2, "greedy"), (3, "voronoi")])
def test_a_lesson_beats_its_rung(game, language, lessons, rung):
    assert beats(game, pupil(game, language, lessons), rung, seed=1)


@each_game
@pytest.mark.parametrize(("lessons", "rung"), [(0, "greedy"), (2, "voronoi")])
def test_a_rung_is_not_beaten_without_its_idea(game, lessons, rung):
    assert not beats(game, pupil(game, LANGUAGES[0], lessons), rung, seed=1)


@each_game
@each_language
def test_the_last_lesson_beats_champion_from_the_second_seat(game, language):
    # How far champion sees would depend on the machine, so its clock ticks only when it is read.
    champion = shutil.copytree(ROOT / "bots" / game.name, Path("steady")) / "champion_bot.py"
    champion.write_text(
        STEADY_CLOCK + champion.read_text().replace('"ARENA_MOVE_MS", "1000"', '"", "100"')
    )
    result = api.play(game.name, champion, pupil(game, language, 4), seed=1, time=20)
    assert [(each.rank, each.status) for each in result.players] == [(2, "ok"), (1, "ok")]


@each_game
def test_a_pictures_labels_fit_its_board(game):
    for lesson in lessons_of(game).values():
        for board, labels, _ in lesson.pictures:
            assert list(map(len, labels)) == list(map(len, board))
            assert set("".join(board)) <= set(game.legend)


@pytest.mark.parametrize("language", ["Python", "Pascal"])
def test_check_names_the_next_lesson_in_the_bots_language(language):
    need({"Python": "python3", "Pascal": "fpc"}[language])
    arena("new", "xonix", language, "mine")
    (file,) = Path().glob("mine.*")
    said = arena("check", "xonix", file, "--seed", 1).stdout
    assert said.rstrip().endswith("arena lesson xonix greedy" + " pascal" * (language == "Pascal"))


def test_the_ladder_ends_at_the_first_rung_that_is_not_beaten():
    file = pupil(BUILT_IN["xonix"], LANGUAGES[1], 2)
    ladder = arena_json("check", "xonix", file, "--seed", 1)["ladder"]
    assert [(each["rung"], each["beaten"]) for each in ladder] == [
        ("random", True),
        ("greedy", True),
        ("voronoi", False),
    ]


def test_a_lesson_names_those_whose_code_it_needs():
    said = " ".join(arena("lesson", "xonix", "voronoi").stdout.split())
    assert "First add the code of these lessons, in order: random, greedy." in said
    assert "First add" not in arena("lesson", "xonix", "random").stdout


def test_a_league_without_lessons_suggests_none():
    arena("league", "new", "spring", "xonix", "greedy")
    settings = Path("spring/league.toml")
    settings.write_text("lessons = false\n" + settings.read_text())
    said = arena("check", "spring", ROOT / "bots/starters/xonix.py", "--seed", 1).stdout
    assert "Not beaten yet" in said
    assert "lesson" not in said


def test_a_lesson_that_is_not_there_is_refused():
    assert "champion" in arena("lesson", "xonix", "nobody", code=2).stderr
    assert "has no lessons" in arena("lesson", ROOT / "examples/tron.py", code=2).stderr
    assert "Hug the walls" in arena("lesson", "flood").stdout
