"""Rounds, secrets, long replies and boards of text, on the live board and in the viewer."""

from arena.referees.games.loading import load_game
from arena.views.screen.human import Human
from arena.views.screen.live import LiveBoard
from arena.views.screen.match_thread import MatchThread
from arena.views.viewer.controls import Controls
from arena.views.viewer.pages import Pages
from tests.support import ROOT, wait_for
from tests.views.matches import Script, index_of, match_of, text_of
from tests.views.terminal import Terminal

SECRET_LOG = {1: "my ships are on the left\n@plot danger 1\n"}


def example(name):
    return load_game(str(ROOT / "examples" / f"{name}.py"))


def viewer(match):
    controls = Controls(index_of(match), 0, None)
    pages = Pages(controls, shades=False)

    def press(*keys):
        for key in keys:
            controls.press(key)
        return text_of(pages.draw(110, 30))

    return controls, press


def screen_when_asked(game, bot):
    """What a person in seat 1 sees at their first turn."""
    human = Human()
    with MatchThread(match_of(game, bot, human)) as thread:
        board = LiveBoard(thread, {1: human}, None, shades=False)
        thread.play_until(99)
        wait_for(lambda: human.waiting)
        board.advance()
        return text_of(board.draw(110, 30))


def test_a_person_does_not_see_the_other_move_of_a_round():
    screen = screen_when_asked(example("tron"), Script("bot", "R", {1: "going right\n"}))
    assert "turn 0" in screen and "sent: 11 11 B" in screen
    assert "going right" not in screen and " R " not in screen.partition("Your move")[0]


def test_a_person_sees_neither_the_enemys_fleet_nor_its_moves_and_log():
    shots = [f"{row} {column}" for row in range(7) for column in range(7)]
    screen = screen_when_asked(example("battleship"), Script("bot", shots, SECRET_LOG))
    board = "".join(line[:72] for line in screen.splitlines()[2:18])
    assert "#" not in board and "oo" in board  # each seat's pattern
    assert "moved" in screen and "my ships" not in screen and "danger" not in screen


def test_the_viewer_steps_by_round():
    controls, press = viewer(
        match_of(example("tron"), Script("a", "RRD", SECRET_LOG), Script("b", "LL"))
    )
    screen = press("right")
    assert controls.number == 2 and "a R" in screen and "b L" in screen and "my ships" in screen
    assert [(press(key), controls.number)[1] for key in ("right", "left", "left")] == [4, 2, 0]
    assert "It ran out of moves." in press("f") and controls.number == 6
    assert "11 11 A" in press("home", "right", "v", "i")
    assert "11 11 B" in press("v")


def test_the_viewer_switches_between_the_seats_views():
    _, press = viewer(
        match_of(example("battleship"), Script("a", ["0 0"], SECRET_LOG), Script("b", []))
    )
    seen = [press("right"), press("v"), press("v"), press("v")]
    assert ["my ships" in screen for screen in seen] == [True, True, False, True]
    assert "as b sees it" in seen[2] and "#" not in "".join(
        line[:72] for line in seen[2].splitlines()[1:18]
    )


def test_an_openspiel_board_is_shown_as_text():
    _, press = viewer(match_of(load_game("openspiel:chess"), Script("b", []), Script("w", ["e4"])))
    assert "r n b q k b n r" in press() and ". . . . P . . ." in press("right")


def test_a_person_types_a_move_of_several_lines():
    with Terminal("play", ROOT / "examples/tour.py", "human", "--option", "towns=3") as terminal:
        terminal.see("Your move")
        terminal.type("0\r0\r0\r")
        terminal.see("a trip has every town once")
        terminal.type("0\r2\r1\r")
        assert terminal.exit_code() == 0 and "human scores" in terminal.text
