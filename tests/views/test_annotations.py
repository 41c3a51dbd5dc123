import pytest

from arena.views.annotations import Mark, read_log, read_plots


def test_marks_and_plots_leave_the_text():
    log = "a\n@mark 2 3 red best move\r\n @mark 0 0 #0F8\n@plot eval -1.5e2\nb"
    text, marks, plots = read_log(log, 3, 4)
    assert text == "a\nb"
    assert marks == [Mark(2, 3, "#f0443c", "best move"), Mark(0, 0, "#00ff88", "")]
    assert plots == read_plots(log) == {"eval": -150.0}


def test_a_decimal_comma_and_a_capital_colour_are_read():
    assert read_log("@plot x 0,5\n@mark 0 0 WHITE", 1, 1) == (
        "",
        [(0, 0, "#ffffff", "")],
        {"x": 0.5},
    )


@pytest.mark.parametrize(
    "line",
    [
        "@mark 3 0 red",
        "@mark 0 4 red",
        "@mark -1 0 red",
        "@mark 0 0",
        "@mark 0 0 mauve",
        "@mark 0 0 #12",
        "@mark 0 0 red;background:url(x)",
        "@mark " + "9" * 5000 + " 0 red",
        "see @mark 0 0 red",
        "@plot x",
        "@plot x nan",
        "@plot x 1e999",
        "@plot x 1 2",
    ],
    ids=lambda line: line[:30],
)
def test_a_malformed_line_stays_a_log_line(line):
    assert read_log(line + "\n", 3, 4) == (line + "\n", [], {})
