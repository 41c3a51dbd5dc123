from random import Random

import pytest

from arena.referees.puzzles.catalog import PUZZLES
from arena.referees.puzzles.riding_hood import RIDING_HOOD
from arena.referees.puzzles.riding_hood.cases import last_corridor, pacing
from arena.views.screen.puzzle_animation import picture


def drawn(film, moment, width=80, height=24):
    return [line.plain for line in picture(film, film.scene(moment), width, height).renderables]


def film_of(name, text):
    return PUZZLES[name].film(PUZZLES[name].read(text.encode(), "input")[0])


def test_robots_beams_and_blasts():
    film = film_of("fatalism", "4 3 2\n....\n....\n.X..\n1 2 R\n3 1 D\n")
    assert drawn(film, 0)[1:4] == ["· · ▼ · ", "▶ ──┼───", "· ▒▒│ · "]
    assert drawn(film, 1)[:4] == [
        "Second 1: 1 left. Robot 2 is shot by robot 1.",
        "· · · · ",
        "· ▶ **──",
        "· ▒▒│ · ",
    ]


def test_the_wolf_moves_first_and_she_leaves_a_path():
    film = film_of("riding-hood", "1 4\n....\n1 2\nRR")
    rows = [drawn(film, moment)[1] for moment in film.moments]
    assert rows == [
        "R W · ⌂ ",
        "R · W ⌂ ",
        "• R W ⌂ ",
        "• R · **",
        "• • R **",
        "• • R ⌂ ",
        "• • • R ",
    ]


def test_a_long_wait_is_sampled_and_she_stays_in_view():
    film = RIDING_HOOD.film(pacing(last_corridor(150), 32_000))
    assert len(film.moments) < 1000 and film.moments[-1] == 2 * 32_002
    for moment in film.moments[::25]:
        lines = drawn(film, moment, 40, 12)
        assert len(lines) < 12 and max(map(len, lines)) <= 40
        assert any("R " in line for line in lines[1:-2])


@pytest.mark.parametrize("name", PUZZLES)
def test_every_scene_stays_on_the_board(name):
    random = Random(1)
    for _ in range(30):
        film = PUZZLES[name].film(PUZZLES[name].draw(random, 6))
        for scene in map(film.scene, film.moments):
            for row, column in [*scene.sprites, scene.focus]:
                assert 0 <= row < len(film.grid) and 0 <= column < len(film.grid[0])
