import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

from arena.errors import InputError
from arena.referees.games.base import Effect, Game
from arena.referees.games.built_in.flood import Flood
from arena.referees.games.built_in.xonix import Xonix
from arena.referees.games.extended import extended
from arena.referees.records.faults import Fault, Status
from arena.views.colours import COLOURS, seat_colour
from arena.web.replay_page import write_page
from tests.web.games import Scripted, played, sweep

HOSTILE = '</script><script>document.title="x"</script><!--<script><img src=x>{{ 1 }}&amp;'

# The colour on the canvas, at a fraction of the way down a cell's middle.
COLOUR_AT = """([row, column, down]) => {
  const [x, y] = [column + 0.5, row + down].map((cells) => board.ruler + cells * board.side);
  const copy = new OffscreenCanvas(1, 1).getContext("2d");
  copy.drawImage(board.canvas, -Math.floor(x), -Math.floor(y));
  const pixel = [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  return "#" + pixel.map((part) => part.toString(16).padStart(2, "0")).join("");
}"""


def show(tab, game, address="", replay=None):
    page = Path("page.html").resolve()
    write_page(*game, page, replay)
    tab.goto(page.as_uri() + address)


def at_turn(tab, number):
    expect(tab.locator("#turn")).to_have_value(str(number))
    expect(tab.locator("#slider")).to_have_value(str(number))


def thoughts(n):
    return f"thought {n}.\n@mark 7 {n % 15} red aim {n}\n@plot eval {n / 2}\n@mark 99 0 red\n"


@pytest.fixture(scope="module")
def xonix():
    clumsy = Scripted("bob", lambda state, chance: chance.choice("LRUD"))
    return played(Xonix, Scripted("alice", log=thoughts), clumsy, opening=1)


def test_any_turn_in_any_order_shows_the_recorded_board_and_scores(tab, xonix):
    show(tab, xonix)
    record, timeline = xonix
    for number in [record.turns, 0, *random.Random(1).sample(range(record.turns), 12)]:
        tab.locator("#slider").fill(str(number))
        frame = timeline.frames[number]
        looks = [Xonix.legend[symbol] for symbol in "".join(frame.board)]
        shown = tab.evaluate("[...replay.cells].map((symbol) => replay.legend[symbol])")
        assert shown == [{"seat": c.seat, "cursor": c.cursor, "text": ""} for c in looks]
        assert tab.locator("#players b").all_inner_texts() == list(map(str, frame.scores))


def test_keys_buttons_and_chart_move_through_the_game(tab, xonix):
    show(tab, xonix)
    record, timeline = xonix
    captures, ignored = (
        [n for n, frame in enumerate(timeline.frames) if frame.effect is effect]
        for effect in (Effect.CAPTURE, Effect.IGNORED)
    )
    for key, number in [
        ("ArrowLeft", 0),
        ("ArrowRight", 1),
        ("Shift+ArrowRight", 11),
        ("End", record.turns),
        ("ArrowRight", record.turns),
        ("Shift+C", captures[-1]),
        ("Home", 0),
        ("c", captures[0]),
        ("Home", 0),
        ("f", ignored[0]),
    ]:
        tab.keyboard.press(key)
        at_turn(tab, number)
    expect(tab.locator("#move")).to_contain_text("ignored")
    tab.keyboard.type("g42\n")
    tab.get_by_label("Step on").click()
    at_turn(tab, 43)
    tab.locator(".plot").first.click()
    assert abs(int(tab.locator("#turn").input_value()) - record.turns / 2) < 5
    tab.keyboard.type("++++ ")
    at_turn(tab, record.turns)
    expect(tab.locator("#play")).to_have_attribute("aria-label", "Play")


def test_a_link_leads_to_its_turn_with_the_log_marks_and_plots(tab, xonix):
    show(tab, xonix, "#turn=9")
    at_turn(tab, 9)
    expect(tab.locator("#move")).to_contain_text(f"alice played {xonix[0].moves[8]} in")
    assert tab.locator("#log").text_content() == "thought 4.\n@mark 99 0 red\n"
    expect(tab.locator("#marks")).to_have_text("(7, 4) aim 4")
    expect(tab.locator("figcaption").nth(1)).to_have_text("eval2")
    assert tab.evaluate(COLOUR_AT, [7, 4, 0.1]) == COLOURS["red"]
    tab.keyboard.press("ArrowRight")
    assert tab.evaluate(COLOUR_AT, [7, 4, 0.1]) != COLOURS["red"]
    tab.wait_for_url("**#turn=10")
    tab.evaluate("location.hash = 'turn=2'")
    expect(tab.locator("#move")).to_contain_text("from the opening")


def test_the_logs_are_searched_as_plain_text(tab, xonix):
    show(tab, xonix)
    tab.keyboard.type("/THOUGHT 20.\n")
    at_turn(tab, 41)
    expect(tab.locator("#found")).to_have_text("1 of 1")
    expect(tab.locator("#log mark")).to_have_text("thought 20.")


def test_what_bots_and_users_wrote_stays_text(tab):
    crash = Fault(status=Status.CRASH, what=HOSTILE, printed=HOSTILE, stderr=HOSTILE, turn=3)
    log = f"{HOSTILE}\x1b[2J\n@mark 0 0 red {HOSTILE}\n@plot </script> 1e308\n@plot __proto__ 0"
    game = played(Xonix, Scripted(HOSTILE, log=lambda _: log, fault=crash), Scripted("Иван"))
    show(tab, game, "#turn=1")
    assert tab.title() == f"{HOSTILE} vs Иван · xonix"
    assert tab.locator("#log").text_content() == f"{HOSTILE}\\x1b[2J\n"
    for part in ("#move", "#marks", ".report pre >> nth=1"):
        expect(tab.locator(part)).to_contain_text(HOSTILE)
    assert tab.locator("figcaption b").all_inner_texts() == ["Score", "</script>", "__proto__"]
    assert tab.locator("img").count() == 0


def test_a_fault_has_its_report_and_its_turn(tab):
    crash = Fault(status=Status.CRASH, what="It exited.", exit="exit code 1", stderr="oops", turn=2)
    show(tab, played(Flood, Scripted("a"), Scripted("b", fault=crash)), replay="my game.json")
    report = tab.locator(".report")
    expect(report).to_contain_text("It exited. It ended with exit code 1.")
    expect(report.locator("pre").last).to_have_text(
        "arena rerun 'my game.json' /bots/b.py --seat 1"
    )
    report.get_by_text("turn 4").click()
    at_turn(tab, 4)
    expect(tab.locator("#players .faulted")).to_contain_text("crash")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_largest_board_fits_a_phone(tab, scheme):
    tab.set_viewport_size({"width": 360, "height": 700})
    tab.emulate_media(color_scheme=scheme)
    game = played(Flood, Scripted("a" * 80, sweep), Scripted("b", sweep), size="100x100")
    show(tab, game, "#turn=999999")
    at_turn(tab, 9998)
    assert tab.evaluate("document.documentElement.scrollWidth") == 360
    corners = [tab.evaluate(COLOUR_AT, [row, 99, 0.5]) for row in (0, 99)]
    assert corners == [seat_colour(0), seat_colour(1)]


class Tower(Game):
    """A board that grows, of characters without a legend."""

    name = "tower"

    def __init__(self, setup):
        super().__init__(setup)
        self.rows = ["__"]

    def position(self):
        return "go\n"

    def legal_moves(self):
        return ["🙂 up"]

    def play(self, move):
        self.rows = [*self.rows, "🙂#"]
        self.to_move = None if len(self.rows) == 3 else 1

    def scores(self):
        return [-len(self.rows), 0]

    def board(self):
        return self.rows


def test_a_board_may_grow_and_need_no_legend(tab):
    show(tab, played(extended(Tower), Scripted("a"), Scripted("b")), "#turn=1")
    shown = tab.evaluate("[...replay.cells].map((symbol) => replay.legend[symbol].text)")
    assert shown == ["_", "_", "🙂", "#", "", ""]
    expect(tab.locator("#move code")).to_have_text("🙂 up")


def test_a_thousand_turns_stay_under_300_kb():
    record, timeline = played(Xonix, Scripted("a"), Scripted("b"))
    write_page(record, timeline, Path("new folder/page.html"))
    assert record.turns == 1000
    assert Path("new folder/page.html").stat().st_size < 300_000


def test_a_page_that_cannot_be_written_is_an_input_error(xonix):
    with pytest.raises(InputError, match=r"Can't write \.: Is a directory"):
        write_page(*xonix, Path())
