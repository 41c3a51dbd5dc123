"""The replay page as a person drives it, on a laptop and on a phone."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from arena.referees.games.base import Effect
from arena.referees.games.built_in.flood import Flood
from arena.referees.games.built_in.xonix import Xonix
from arena.referees.records.faults import Fault, Status
from arena.web.replay_page import write_page
from tests.web.games import Scripted, played, sweep

NAMESAKES = ["Константинопольский Александр", "Константинопольский Алексей"]


def show(tab, game, address=""):
    page = Path("page.html").resolve()
    write_page(*game, page)
    tab.goto(page.as_uri() + address)


def turn(tab):
    return int(tab.locator("#turn").input_value())


def thoughts(n):
    return f"thought {n % 7}\n@plot hits {1234.66 + (n > 1) / 100}\n"


@pytest.fixture(scope="module")
def xonix():
    return played(Xonix, *(Scripted(name, log=thoughts) for name in NAMESAKES))


@pytest.fixture(scope="module")
def crashed():
    """The leader crashes on turn 64, with a log of which only the end was kept."""
    log = "".join(f"line {number}\n" for number in range(300)) + "ValueError: boom\n"
    leader = Scripted("leader", log=lambda n: log[:-1000] if n == 31 else "")
    leader.fault = Fault(status=Status.CRASH, what="It exited.", stderr=log[-1000:], turn=32)
    return played(Xonix, Scripted("idler", lambda state, chance: "U"), leader)


def test_a_phone_has_the_board_its_controls_and_the_log_on_one_screen(tab, xonix):
    tab.set_viewport_size({"width": 390, "height": 700})
    show(tab, xonix, "#turn=1")
    board, capture, log = (tab.locator(id).bounding_box() for id in ("#board", "#capture", "#log"))
    assert board["y"] < capture["y"] < log["y"]
    assert log["y"] + log["height"] - board["y"] <= 700
    whole = "names => names.every(name => name.scrollWidth <= name.clientWidth)"
    assert tab.locator("#players .name").evaluate_all(whole)


def test_buttons_go_to_a_capture_and_back_and_its_size_is_given(tab, xonix):
    show(tab, xonix)
    frames = xonix[1].frames
    first, second, *_ = (n for n, frame in enumerate(frames) if frame.effect is Effect.CAPTURE)
    tab.get_by_text("Next capture").click(click_count=2)
    assert turn(tab) == second
    tab.get_by_label("Previous capture").click()
    gain = sum(frames[first].scores) - sum(frames[first - 1].scores)
    expect(tab.locator("#move")).to_contain_text(f"a capture: +{gain}")
    assert turn(tab) == first


def test_n_goes_to_the_next_match_and_escape_keeps_the_search(tab, xonix):
    show(tab, xonix)
    tab.keyboard.type("/thought 3\nn")
    assert turn(tab) == 6
    tab.keyboard.type("/")
    tab.keyboard.press("Escape")
    tab.keyboard.type("n")
    assert (turn(tab), tab.locator("#search").input_value()) == (19, "thought 3")


def test_space_plays_after_a_speed_is_chosen_and_the_address_follows(tab, xonix):
    show(tab, xonix)
    tab.locator("#speed").focus()
    tab.locator("#speed").select_option("10")
    tab.keyboard.press("Space")
    tab.wait_for_url(re.compile(r"#turn=[1-9]"))
    expect(tab.locator("#play")).to_have_attribute("aria-label", "Pause")
    tab.reload()
    assert turn(tab) > 0


def test_a_link_to_the_turn_in_the_address_still_jumps(tab, crashed):
    show(tab, crashed, "#turn=64")
    # Both happen before the address can follow.
    tab.evaluate("playOrPause(); document.querySelector('.report a').click()")
    assert turn(tab) == 64
    expect(tab.locator("#play")).to_have_attribute("aria-label", "Play")


def test_without_a_clipboard_the_link_is_shown(tab, xonix):
    tab.add_init_script("delete Navigator.prototype.clipboard")  # as over plain HTTP
    show(tab, xonix, "#turn=7")
    tab.get_by_role("link", name="Link to this turn").click()
    expect(tab.locator("#address")).to_be_visible()
    expect(tab.locator("#address")).to_have_value(re.compile(r"page\.html#turn=7$"))


def test_the_header_has_the_forfeit_and_the_log_opens_at_its_end(tab, crashed):
    show(tab, crashed)
    for fact in ("idler wins by forfeit", "leader, turn 64: crash", "15×15"):
        expect(tab.locator("header")).to_contain_text(fact)
    log = tab.locator(".log-end")
    assert re.match(r"line \d+\n", log.text_content())
    assert log.evaluate("log => log.scrollHeight - log.scrollTop - log.clientHeight") < 1
    assert log.evaluate("log => log.scrollTop") > 0


def test_a_plot_keeps_its_digits_and_fills_its_axis(tab, xonix):
    show(tab, xonix, "#turn=1")
    chart = tab.locator(".chart").nth(1)
    expect(chart.locator("figcaption")).to_contain_text("1,234.66")
    expect(chart.locator(".plot small")).to_have_text(["1,234.66", "1,234.67"])


def test_labels_that_are_not_listed_are_mentioned(tab):
    marks = "".join(f"@mark {cell // 15} {cell % 15} red x\n" for cell in range(225))
    game = played(Xonix, Scripted("a", log=lambda n: marks * (n == 1)), Scripted("b"))
    show(tab, game, "#turn=1")
    expect(tab.locator("#more-marks")).to_contain_text("The first 100 of 225 labels")


def test_a_boxed_in_player_is_out(tab):
    record, timeline = played(Flood, Scripted("a", sweep), Scripted("b"), size="9x9")
    gone = next(n for n, frame in enumerate(timeline.frames) if "B" not in "".join(frame.board))
    assert gone < record.turns
    show(tab, (record, timeline), f"#turn={gone - 1}")
    expect(tab.locator("#players small")).to_have_text(["seat A", "seat B"])
    tab.keyboard.press("ArrowRight")
    expect(tab.locator("#players small")).to_have_text(["seat A", f"walled in after turn {gone}"])
