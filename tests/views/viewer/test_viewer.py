import asyncio
import time
from pathlib import Path

import pytest

from arena.errors import RefereeError
from arena.referees.games.built_in.xonix import Xonix
from arena.referees.games.extended import extended
from arena.referees.records.faults import Fault, Forfeit, Status
from arena.views.screen.match_thread import MatchThread
from arena.views.viewer.app import Viewer
from arena.views.viewer.controls import Controls
from arena.views.viewer.pages import Pages
from tests.referees.games.tiny import Claim
from tests.support import arena
from tests.views.matches import Script, index_of, longest_flood, match_of, short_xonix, text_of
from tests.views.terminal import Terminal


def screen(app):
    return "\n".join(app.canvas.render_line(y).text for y in range(app.size.height))


def drive(app, steps):
    async def run():
        async with app.run_test(size=(80, 24)) as pilot:
            await pilot.pause()
            await steps(pilot)

    asyncio.run(run())


async def see(pilot, text):
    deadline = time.monotonic() + 60
    while text not in screen(pilot.app):
        assert time.monotonic() < deadline, screen(pilot.app)
        await asyncio.sleep(0.01)


def after(keys, index=None, size=(80, 24)):
    """The screen after these keys, without textual."""
    controls = Controls(index or index_of(short_xonix()), 0, None)
    pages = Pages(controls, shades=False)
    for key in keys.split():
        pages.draw(*size)
        controls.press(key)
    return text_of(pages.draw(*size))


def test_a_crash_opens_at_the_end_of_its_log():
    class Crasher(Script):
        def ask(self, position):
            log = "Traceback\n" + "  a frame\n" * 30 + "IndexError\n" + "@mark 0 0 red x\n" * 30
            raise Forfeit(Fault(status=Status.CRASH, what="It failed."), 0.0, log)

    index = index_of(match_of(Xonix, Crasher("a", ""), Script("b", "")))
    assert "IndexError" in after("f", index)
    assert "It failed." in after("f" + " pageup" * 6, index)


def test_keys_mouse_and_resizing():
    async def steps(pilot):
        await see(pilot, "turn 0 of 18")
        await pilot.press("right", "right", "right")
        await see(pilot, "thinking [red]hard\\x1b[2J")
        await pilot.press("slash", "q", "backspace", "n", "e", "e", "enter")
        await see(pilot, "a Needle")
        await pilot.press("end")
        await see(pilot, "It ran out of moves.")
        await pilot.click(offset=(16, 21))
        await see(pilot, "turn 0 of 18")
        await pilot.press("plus", "plus", "space")
        await see(pilot, "game over")
        await pilot.resize_terminal(140, 45)
        await see(pilot, "\n14 ")
        assert "? help" in screen(pilot.app).split("\n")[44]
        await pilot.press("q")

    app = Viewer(index_of(short_xonix()))
    drive(app, steps)
    assert app.return_code == 0


@pytest.mark.parametrize(
    ("keys", "turn"),
    [
        ("left", 0),
        ("end right left", 17),
        ("end home", 0),
        ("right down down", 5),
        ("end up", 16),
        ("c", 13),
        ("f", 4),
        ("f f", 18),
        ("f f f", 4),
        ("F", 18),
        ("g 1 2 enter", 12),
        ("g 1 2 escape", 0),
        ("/ N E E D L E enter", 9),
        ("/ n e e enter n", 15),
        ("/ n e e enter n N", 9),
    ],
)
def test_keys_lead_to_turns(keys, turn):
    assert f"turn {turn} of 18" in after(keys)


@pytest.mark.parametrize(
    ("keys", "texts"),
    [
        ("g 3 enter", ["alice R", "250 ms", "~ eval 1.5", "◆ (3, 4) go", " 3 . . . . go"]),
        ("g 4 enter", ["bob D ignored", "no stderr"]),
        ("c", ["alice U capture +2"]),
        ("end", [" crash ", "It ran out of moves.", "last words"]),
        ("g 9 9 enter", ["There is no turn 99: give 0 to 18."]),
        ("g ² enter", ["There is no turn ²"]),
        ("/ ( [ enter", ['No log with "([" in this game.']),
        ("/ a g a i n enter", ["needle again"]),
        ("g 1 5 enter pagedown", ["line 4", "6–16 of 102"]),
        ("?", ["the exact text that the bot was sent"]),
        ("i", ["nothing was sent"]),
        ("- -", ["2/s"]),
    ],
)
def test_what_a_turn_shows(keys, texts):
    shown = after(keys)
    assert all(text in shown for text in texts), shown


def test_a_mark_lasts_for_its_turn():
    assert " 3 . . . . go" not in after("g 4 enter")


def test_the_input_is_as_that_seat_saw_it():
    rows = [line[:15] for line in after("right right i").split("\n")[2:17]]
    assert rows == ["24" + "." * 13, *["." * 15] * 13, "." * 14 + "3"]


def test_the_longest_game_shrinks_zooms_and_pans():
    index = index_of(longest_flood())
    assert "100×100, shrunk" in after("end", index)
    assert "turn 9,998 of 9,998" in after("end", index)
    assert "@1" in after("g 5 0 5 0 enter z", index)
    assert "@1" not in after("g 5 0 5 0 enter z w w", index)
    assert "from line 6, column 6" in after("end i s d", index)


@pytest.mark.parametrize("size", [(1, 1), (20, 5), (40, 12), (80, 24), (300, 90)])
@pytest.mark.parametrize("keys", ["", "end", "end i", "g 1 5 enter z pagedown", "?"])
def test_every_page_draws_at_any_size(size, keys):
    assert after(keys, size=size).count("\n") + 1 == max(6, size[1])


def test_a_game_of_whole_lines():
    index = index_of(match_of(extended(Claim), Script("x", ["1 2"]), Script("y", ["0 0"])))
    assert "x 1 2" in after("right", index)


def test_a_live_game_is_played_only_as_far_as_asked():
    match = short_xonix()

    async def steps(pilot):
        await see(pilot, "turn 0 of 0+")
        await pilot.press("right", "right", "right")
        await see(pilot, "turn 3 of 3+")
        await pilot.press("left", "left", "right")
        await see(pilot, "turn 2 of 3+")
        assert [player.asked for player in match.players] == [2, 1]
        await pilot.press("g", "9", "enter")
        await see(pilot, "turn 9 of 9+")
        await pilot.press("plus", "plus", "space")
        await see(pilot, "game over")

    with MatchThread(match) as thread:
        drive(Viewer(thread.index, thread=thread), steps)
    assert match.over


def test_a_failure_in_a_live_game_ends_the_viewer():
    class Broken(Xonix):
        def play(self, move):
            raise ZeroDivisionError

    async def steps(pilot):
        await pilot.press("right")
        while pilot.app.return_code is None:
            await asyncio.sleep(0.01)

    with MatchThread(match_of(Broken, Script("a", "R"), Script("b", "L"))) as thread:
        drive(app := Viewer(thread.index, thread=thread), steps)
    assert isinstance(app.return_value, RefereeError)


def test_a_faults_pane_ends_with_the_command_that_repeats_it():
    Path("bad.py").write_text("print('oops')")
    arena("play", "xonix", "bad.py", "random", "--replay", "g.json")
    with Terminal("replay", "g.json", "--turn", 1, size=(200, 40)) as terminal:
        terminal.see(f"arena rerun g.json {Path('bad.py').absolute()} --seat 0")
