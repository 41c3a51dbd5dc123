"""The pages in Chromium, under their content security policy."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.server.serving import STARTER, new_league, serving
from tests.support import ROOT, arena, arena_json, need_sandbox
from tests.web.conftest import browser  # noqa: F401

PHONE = {"width": 390, "height": 800}
ANNA, BOB = "Анна Смирнова", "bob <b>"
# What a page that polls is told while its server stops.
SERVER_GONE = "ERR_(CONNECTION|EMPTY_RESPONSE|SOCKET_NOT_CONNECTED)"


@pytest.fixture
def visitor(browser):  # noqa: F811
    """Opens a page with cookies of its own. An error in it fails the test."""
    problems = []

    def note(message):
        # Chromium also logs each refusal, which the tests look for in the page.
        if "status of 4" not in message.text:
            problems.append(message.text)

    def visit(url, **options):
        page = stack.enter_context(browser.new_context(**options)).new_page()
        page.set_default_timeout(60_000)
        page.on("console", note)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        return page

    with ExitStack() as stack:
        yield visit
    assert [each for each in problems if not re.search(SERVER_GONE, each)] == []


def press(page, label):
    page.wait_for_load_state()
    page.get_by_role("button", name=label, exact=True).click()


def follow(page, label):
    page.get_by_role("link", name=label, exact=True).first.click()
    page.wait_for_load_state()


def fits(page):
    page.wait_for_load_state()  # Until then its style sheets may be missing.
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_two_students_and_a_host_from_invitation_to_the_closed_table(visitor):
    need_sandbox()
    with serving(new_league("spring")) as server:
        audience = visitor(server.url)
        host = visitor(f"{server.url}/enter#{server.host}")
        host.fill("[name=names]", ANNA)
        press(host, "Make cards")
        expect(host.locator(".invitation svg")).to_have_count(1)
        link = host.inner_text(".invitation .link")
        follow(host, "Host")
        press(host, "Open a class code")
        code = host.inner_text("#class .code")

        # Anna follows her link on a phone, reads the rules, and edits a starter.
        anna = visitor(link, viewport=PHONE)
        expect(anna.locator("h1")).to_have_text(ANNA)
        assert anna.url == f"{server.url}/me"
        follow(anna, "Read the rules.")
        expect(anna.locator("#examples .grid-board")).to_have_count(4)
        assert fits(anna)
        follow(anna, "My bot")
        press(anna, "Edit here")
        expect(anna.locator("#editor")).to_have_value(STARTER)
        anna.fill("#editor", f"{STARTER}\nif (")
        press(anna, "Hand in")
        expect(anna.locator("#status")).to_have_text("rejected")
        expect(anna.locator(".checks .failed")).to_contain_text("SyntaxError")
        follow(anna, "Edit")
        logging = f"import sys\nif 1:\n\tprint('Думаю', file=sys.stderr)\n{STARTER}"
        anna.fill("#editor", logging)
        press(anna, "Hand in")
        expect(anna.locator("#status")).to_have_text("in play")
        assert anna.locator(".checks .passed").count() > 5
        follow(anna, "Edit")
        expect(anna.locator("#editor")).to_have_value(logging)

        # Bob joins by the class code, uploads two versions, and goes back to the first.
        bob = visitor(f"{server.url}/join#{code}")
        bob.fill("[name=name]", ANNA)
        press(bob, "Join")
        expect(bob.get_by_role("alert")).to_be_visible()
        bob.fill("[name=name]", BOB)
        press(bob, "Join")
        follow(bob, "Go on")
        for source in (STARTER, f"# Better?\n{STARTER}"):
            file = {"name": "bob.py", "mimeType": "text/plain", "buffer": source.encode()}
            bob.set_input_files("[type=file]", file)
            press(bob, "Hand in")
            expect(bob.locator("#status")).to_have_text("in play")
            follow(bob, "All versions")
        follow(bob, "Version 1")
        press(bob, "Go back to this version")
        expect(bob.locator("#status")).to_have_text("in play")

        # The audience's page has never been reloaded.
        expect(audience.locator("#standings")).to_contain_text(f"{BOB} v1")
        expect(audience.locator("#progress")).to_have_text("All 6 games played")
        expect(audience.locator("#latest")).to_contain_text(f"{ANNA} v2")
        expect(host.locator("#entrants")).to_contain_text(BOB)

        # The deadline passes while Bob is typing. He is told, and keeps his text.
        follow(bob, "Edit")
        bob.fill("#editor", "# too late")
        host.fill("[name=deadline]", "some day")
        press(host, "Set")
        expect(host.get_by_role("alert")).to_contain_text("some day")
        host.fill("[name=deadline]", "2001-01-31 18:00")
        press(host, "Set")
        expect(audience.locator("#top")).to_contain_text("closed at 2001-01-31 18:00")
        expect(audience.locator("main")).to_contain_text("This is the deciding table")
        press(bob, "Hand in")
        expect(bob.get_by_role("alert")).to_be_visible()
        expect(bob.locator("#editor")).to_have_value("# too late")

        # Practice goes on, and only Anna sees her log in the game.
        anna.goto(f"{server.url}/me")
        expect(anna.locator("#hand-in")).to_be_hidden()
        expect(anna.locator("#history svg")).to_be_visible()
        assert fits(anna)
        anna.select_option("[name=opponent]", BOB)
        press(anna, "Play and watch")
        expect(anna.locator("#board canvas")).to_be_visible()
        bob.goto(anna.url)
        expect(bob.locator("#board canvas")).to_be_visible()
        assert ("Думаю" in anna.content(), "Думаю" in bob.content()) == (True, False)

        table = arena_json("league", "close", "spring")["standings"]
        expect(audience.locator("#standings .name a")).to_have_text([bot["name"] for bot in table])
        anna.goto(server.url)
        assert fits(anna)
        press(anna, "Sign out")
        expect(anna.get_by_role("button", name="Sign out")).to_have_count(0)
        follow(anna, "Play")
        expect(anna.locator("h1")).to_have_text("Sign in")
    expect(audience.locator("#offline")).to_be_visible()


def test_a_shared_computer(visitor):
    with serving(new_league("spring"), "--no-sandbox") as server:
        anna, bob = arena_json("league", "invite", "spring", ANNA, BOB)["invitations"]
        tab = visitor(anna["link"])
        expect(tab.locator("h1")).to_have_text(ANNA)
        assert [each["expires"] for each in tab.context.cookies()] == [-1]
        press(tab, "Edit here")
        tab.fill("#editor", "# Anna's idea")

        # Bob signs in beside her open editor, which then hands in nothing as him.
        other = tab.context.new_page()
        other.on("dialog", lambda dialog: dialog.accept())
        other.goto(bob["link"])
        expect(other.locator("h1")).to_have_text(BOB)
        press(tab, "Hand in")
        expect(tab.get_by_role("alert")).to_contain_text("Someone else has signed in")
        expect(tab.locator("#editor")).to_have_value("# Anna's idea")
        assert server.get("/api/submissions/1", server.host).status == 404

        # Once he has left, neither the history nor the cookie opens his account.
        cookies = other.context.cookies()
        press(other, "Sign out")
        expect(other.get_by_role("button", name="Sign out")).to_have_count(0)
        other.context.add_cookies(cookies)
        assert other.goto(f"{server.url}/me").status == 401
        other.goto(bob["link"])
        expect(other.get_by_role("alert")).to_contain_text("works once")

        other.fill("[name=link]", anna["token"].lower())
        other.check("[name=remember]")
        press(other, "Sign in")
        expect(other.locator("h1")).to_have_text(ANNA)
        assert other.context.cookies()[0]["expires"] > 0
        press(tab, "Hand in")
        expect(tab.locator("#status")).to_be_visible()
        assert server.get("/api/submissions/1", server.host).json["name"] == ANNA


def start_by_hand(visitor, server, **choices):
    page = visitor(f"{server.url}/enter#{server.host}", viewport=PHONE)
    page.wait_for_url("**/host")
    follow(page, "Play")
    for name, value in choices.items():
        page.select_option(f"[name={name}]", value)
    press(page, "Start the game")
    expect(page.locator("#state")).to_have_text("Your move.")
    page.wait_for_load_state()  # Keys work only once the page's script has run.
    return page


def test_xonix_by_hand_from_the_keyboard(visitor):
    with serving(new_league("spring", "xonix", "greedy"), "--no-sandbox") as server:
        page = start_by_hand(visitor, server, opponent="greedy")
        for turn, key in enumerate(["Right", "Right", "Down", "Down", "Left", "Left", "Up"], 1):
            page.keyboard.press(f"Arrow{key}")
            expect(page.locator("#game")).to_have_attribute("data-turn", str(2 * turn))
        # Eight cells were walked on, and they enclose a ninth.
        expect(page.locator(".seats b").first).to_have_text("9")
        assert page.text_content("#sent pre").startswith("111............\n311............\n")
        assert page.locator(".pad").bounding_box()["y"] + 150 < PHONE["height"]


def test_a_game_of_ones_own_by_hand_with_taps_and_typing(visitor):
    game, bot = ROOT / "examples/tictactoe.py", ROOT / "examples/tictactoe_perfect.py"
    with serving(new_league("spring", game, f"perfect={bot}"), "--no-sandbox") as server:
        page = start_by_hand(visitor, server, opponent="perfect")
        page.click(".grid-board [value='1 1']")
        expect(page.locator("#game")).to_have_attribute("data-turn", "2")
        page.fill("#typed", "1 1")
        page.keyboard.press("Enter")
        expect(page.locator("#state")).to_have_text("That move is refused: that cell is taken.")
        while page.locator(".choice").count():
            turn = page.get_attribute("#game", "data-turn")
            page.locator(".choice").first.click()
            expect(page.locator("#game")).not_to_have_attribute("data-turn", turn)
        expect(page.locator("#state")).to_have_text(re.compile("You lost|draw"))


def test_a_knockout_has_its_bracket_and_its_show(visitor):
    bots = ("greedy", "random", "again=random", "--size", "4x4", "--system", "knockout")
    with serving(new_league("final", "flood", *bots), "--no-sandbox") as server:
        page = visitor(server.url)
        expect(page.locator("#bracket .stage").last.locator(".through")).to_have_count(1)
        follow(page, "Watch the show")
        expect(page.locator("#scene")).to_contain_text("greedy")


def test_a_club_on_a_phone_in_russian(visitor):
    need_sandbox()
    arena("club", "new", "school")
    new_league("school/октябрь")
    phone = {"viewport": {"width": 360, "height": 740}, "locale": "ru-RU"}

    def fits(page):
        page.wait_for_load_state()
        return page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    with serving("school") as server:
        host = visitor(f"{server.url}/enter#{server.host}", **phone)
        host.locator("#new-task [name=name]").fill("ноябрь")
        host.locator("#new-task [name=task]").select_option("fatalism")
        assert fits(host)
        press(host, "Дать задание")
        expect(host.get_by_text("Поискать списанное")).to_be_visible(timeout=60_000)
        host.locator("[name=names]").fill(ANNA)
        press(host, "Сделать карточки")

        anna = visitor(host.locator(".invitation .link").inner_text(), **phone)
        expect(anna.locator("#season")).to_contain_text(ANNA, timeout=60_000)
        assert fits(anna)
        follow(anna, "ноябрь")
        follow(anna, "Условие")
        expect(anna.get_by_text("Пример 1")).to_be_visible()
        assert fits(anna)
        follow(anna, "Моё решение")
        anna.locator("#hand-in form.row button").first.click()
        press(anna, "Сдать")
        expect(anna.locator("#tests")).to_contain_text("неверный ответ", timeout=120_000)
        assert fits(anna)
        follow(anna, "school")
        follow(anna, "октябрь")
        anna.goto(anna.url + "play")
        anna.locator("form.card button.primary").click()
        anna.locator("form.pad button:enabled").first.click()
        expect(anna.locator("#offline")).to_be_hidden()
        assert fits(anna)
