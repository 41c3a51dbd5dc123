from random import Random

import pytest

from arena.referees.puzzles.catalog import PUZZLES
from arena.referees.puzzles.riding_hood import RIDING_HOOD
from arena.referees.puzzles.riding_hood.cases import last_corridor, pacing
from arena.views.screen.puzzle_animation import picture


def drawn(animation, moment, width=80, height=24):
    return [
        line.plain
        for line in picture(animation, animation.scene(moment), width, height).renderables
    ]


def animation_of(name, text):
    return PUZZLES[name].animation(PUZZLES[name].read(text, "input")[0])


def test_robots_beams_and_blasts():
    animation = animation_of("fatalism", "4 3 2\n....\n....\n.X..\n1 2 R\n3 1 D\n")
    assert drawn(animation, 0)[1:4] == ["· · ▼ · ", "▶ ──┼───", "· ▒▒│ · "]
    assert drawn(animation, 1)[:4] == [
        "Second 1: 1 left. Robot 2 is shot by robot 1.",
        "· · · · ",
        "· ▶ **──",
        "· ▒▒│ · ",
    ]


def test_the_wolf_moves_first_and_she_leaves_a_path():
    animation = animation_of("riding-hood", "1 4\n....\n1 2\nRR")
    rows = [drawn(animation, moment)[1] for moment in animation.moments]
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
    animation = RIDING_HOOD.animation(pacing(last_corridor(150), 32_000))
    assert len(animation.moments) < 1000 and animation.moments[-1] == 2 * 32_002
    for moment in animation.moments[::25]:
        lines = drawn(animation, moment, 40, 12)
        assert len(lines) < 12 and max(map(len, lines)) <= 40
        assert any("R " in line for line in lines[1:-2])


@pytest.mark.parametrize("name", PUZZLES)
def test_every_scene_stays_on_the_board(name):
    random = Random(1)
    for _ in range(30):
        animation = PUZZLES[name].animation(PUZZLES[name].draw(random, 6))
        for scene in map(animation.scene, animation.moments):
            for row, column in [*scene.sprites, scene.focus]:
                assert 0 <= row < len(animation.grid) and 0 <= column < len(animation.grid[0])
