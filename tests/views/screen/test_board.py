import pytest

from arena.referees.games.built_in.flood import Flood
from arena.referees.games.built_in.xonix import Xonix
from arena.views.annotations import Mark
from arena.views.screen.board import Painter, Scene
from arena.views.screen.chart import Chart
from arena.views.screen.lines import width_of
from tests.views.matches import index_of, short_xonix, text_of

SMALL = ("13.", "...", ".42")
LARGE = ("A" + "a" * 99, *["." * 100] * 98, "b" * 99 + "B")


def test_without_colour_every_kind_of_cell_differs():
    marks = [Mark(1, 0, "#ff0000", "7"), Mark(1, 1, "#ff0000", "")]
    lines = Painter(Xonix.legend, shades=False).draw(Scene(SMALL, marks=marks), 8, 4)
    assert text_of(lines).split("\n") == ["  0 1 2 ", "0 ##@0. ", "1 7 * . ", "2 . @1oo"]


def test_seats_cursors_and_captures_have_colours_of_their_own():
    scene = Scene(("1.1.3.2.4",), captured={(0, 2)})
    _, *cells = Painter(Xonix.legend, shades=True).draw(scene, 20, 2)[1]
    assert len({cell.style.bgcolor for cell in [*cells[::2], cells[1]]}) == 6


def test_cells_stay_square_as_they_grow():
    lines = Painter(Xonix.legend, shades=True).draw(Scene(SMALL), 30, 10)
    assert (len(lines) - 1, width_of(lines[1]) - 2) == (9, 18)


def test_a_mark_from_a_larger_earlier_board_is_left_out():
    painter, marks = Painter(Flood.legend, shades=False), [Mark(100, 100, "#ff0000", "")]
    assert painter.draw(Scene(LARGE, marks=marks), 40, 16) == painter.draw(Scene(LARGE), 40, 16)


def test_a_label_is_never_cut_short():
    scene = Scene(SMALL, marks=[Mark(1, 1, "#00ff00", "123")])
    painter = Painter(Xonix.legend, shades=True)
    assert "◆" in text_of(painter.draw(scene, 8, 4))
    assert "123" in text_of(painter.draw(scene, 14, 7))


def test_a_game_without_a_legend_is_drawn_in_its_own_characters():
    text = text_of(Painter({}, shades=True).draw(Scene(("X漢", "\x1bO")), 6, 3))
    assert {"X", "漢", "O"} <= set(text)
    assert "\x1b" not in text


@pytest.mark.parametrize("shades", [True, False])
@pytest.mark.parametrize("focus", [None, (99, 99)])
@pytest.mark.parametrize("board", [LARGE, LARGE[:2], tuple(row[:2] for row in LARGE)])
@pytest.mark.parametrize("room", [(20, 2), (45, 16), (120, 60)])
def test_any_board_fits_any_room(shades, focus, board, room):
    lines = Painter(Flood.legend, shades=shades).draw(Scene(board), *room, focus)
    assert 2 <= len(lines) <= room[1]
    assert max(map(width_of, lines[1:])) <= room[0]


def test_a_shrunk_board_keeps_its_cursors_and_marks():
    scene = Scene(LARGE, marks=[Mark(50, 50, "#ff0000", "")])
    rows = text_of(Painter(Flood.legend, shades=False).draw(scene, 45, 16)).split("\n")
    assert (rows[1][:2], rows[-1][-2:]) == ("@#", "o@")
    assert "".join(rows).count("*") == 1


def test_the_chart_marks_what_happened_and_draws_plots():
    lines = text_of(Chart(index_of(short_xonix()), 18, 35, shades=True).draw(9, 5)).split("\n")
    assert lines[-1] == "turn          9 ━━━━!━━━━●───◆────X"
    assert lines[-2] == "eval         -2    ▆▆▆▆▆▆▁▁▁▁▁▁▁▁▁▁"


def test_plots_of_any_size_are_drawn():
    index = index_of(short_xonix({1: "@plot x 1.7e308\n", 2: "@plot x -1.7e308\n"}))
    assert "▆▆▁" in text_of(Chart(index, 18, 35, shades=True).draw(9, 5))


@pytest.mark.parametrize("shades", [True, False])
def test_a_label_does_not_hide_a_piece(shades):
    scene = Scene(("X",), marks=[Mark(0, 0, "#ff0000", "7")])
    drawn = "".join(segment.text for segment in Painter({}, shades=shades).draw(scene, 4, 2)[1])
    assert "X" in drawn and "7" not in drawn
