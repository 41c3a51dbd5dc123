"""With only a card and a browser: from the rules to a bot that beats greedy."""

import io
import random
import re
import zipfile
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from arena.tournaments.contest import limits
from benchmarks.lessons import with_lesson
from tests.server.serving import STARTER, new_league, serving
from tests.server.test_browser import fits, follow, press, visitor  # noqa: F401
from tests.support import need, need_sandbox, wait_for
from tests.web.conftest import browser  # noqa: F401

FAULTY = STARTER.replace("move = choose(board, me)", "move = choose(board, me) if me == 'A' else 0")
CRASHES = {
    "Python": ("move = choose(board)", "move = board[99]"),
    "Pascal": ("move := choose;", "move := board[row * 9999999][1];"),
}


@pytest.fixture(autouse=True)
def sandbox():
    need_sandbox()


def sign_in(visit, server, token, **options):
    page = visit(f"{server.url}/enter", **options)
    page.fill("[name=link]", token)
    page.press("[name=link]", "Enter")
    page.wait_for_url("**/me")
    return page


@pytest.mark.parametrize("language", CRASHES)
def test_from_the_rules_to_beating_greedy_after_the_deadline(visitor, language):  # noqa: F811
    need({"Python": "python3", "Pascal": "fpc"}[language])
    with serving(new_league("spring", "xonix", "greedy")) as server:
        (token,) = server.invite("Анна")
        server.post("/host/deadline", server.host, deadline="5.02.2001 18:00")
        anna = sign_in(visitor, server, token)
        follow(anna, "Editor")
        follow(anna, language)
        expect(anna.get_by_role("button", name="Hand in")).to_have_count(0)
        source = anna.input_value("#editor")

        right, wrong = CRASHES[language]
        anna.fill("#editor", source.replace(right, wrong))
        press(anna, "Try")
        expect(anna.locator("#failed-line")).to_be_visible(timeout=60_000)
        line = source[: source.index(right)].count("\n") + 1
        assert anna.get_attribute("#tried", "data-line") == str(line)
        anna.fill("#editor", source)
        expect(anna.locator("#failed-line")).to_be_hidden()

        for rung in ("random", "greedy"):
            anna.click(f"#ladder a[href$={rung}]")
            expect(anna.locator(".pictures .grid-board").first).to_be_visible()
            code = anna.text_content(f"#{language.lower()} pre")
            follow(anna, "To the editor")
            expect(anna.locator("#editor")).to_have_value(source)
            anna.fill("#editor", source := with_lesson(source, code, language))
            anna.select_option("[name=opponent]", rung)
            press(anna, "Try")
            beaten = anna.locator("#ladder .passed b").filter(has_text=rung)
            expect(beaten).to_be_visible(timeout=120_000)
        game = anna.frame_locator("#tried iframe")
        expect(game.locator("#log")).to_contain_text("going")
        expect(game.locator("canvas")).to_be_visible()
        assert server.get("/api/submissions/1", token).status == 404


def test_the_editor_indents_and_keeps_a_draft_until_signing_out(visitor):  # noqa: F811
    with serving(new_league("spring")) as server:
        anna, bob = server.invite("Анна", "bob")
        server.submit(anna, "mine.py", f"# mine\n{STARTER}")
        page = sign_in(visitor, server, anna, viewport={"width": 360, "height": 700})
        follow(page, "Editor")
        editor = page.locator("#editor")
        expect(editor).to_have_value(f"# mine\n{STARTER}")
        assert fits(page)
        editor.fill("")
        for keys in ("a", "Enter", "Tab", "b", "Enter", "c", "Control+a", "Tab", "Shift+Tab"):
            editor.press(keys)
        expect(editor).to_have_value(draft := "a\n    b\n    c")
        assert page.text_content("#numbers") == "1\n2\n3"
        other_tab = page.context.new_page()
        other_tab.goto(f"{server.url}/editor")
        expect(other_tab.locator("#editor")).to_have_value(draft)
        follow(page, "Python")
        expect(editor).to_have_value(STARTER)
        follow(page, "Editor")
        page.reload()
        expect(editor).to_have_value(draft)
        press(page, "Sign out")
        page.wait_for_url(f"{server.url}/")
        assert page.evaluate("localStorage.length") == 0

        # Whoever signs in next can't read a draft that was left behind.
        for token, kept in ((anna, 0), (bob, 0)):
            page.context.clear_cookies()
            page.goto(f"{server.url}/enter")
            page.fill("[name=link]", token)
            page.press("[name=link]", "Enter")
            page.wait_for_url("**/me")
            follow(page, "Editor")
            assert page.evaluate("localStorage.length") == kept
            editor.fill("left behind")


def test_an_accepted_version_climbs_and_the_host_can_turn_lessons_off():
    with serving(new_league("spring", "xonix", "greedy")) as server:
        (anna,) = server.invite("Анна")
        server.submit(anna, "bot.py", server.get("/starter?language=Python").text)
        page = wait_for(lambda: "Not beaten" in (text := server.get("/me", anna).text) and text)
        assert "<li class=passed><i>✓</i><div><b>random</b>" in page
        assert "/lesson?bot=greedy" in page
        server.post("/host/lessons", server.host)
        assert "/lesson" not in server.get("/me", anna).text
        assert server.get("/lesson?bot=greedy", anna).status == 404
    with serving("spring") as server:
        assert "<b>random</b>" in server.get("/me", anna).text.partition("class=passed")[2]


def test_tries_have_limits_and_a_newer_one_replaces_an_endless_one():
    with serving(new_league("spring")) as server:
        (anna,) = server.invite("Анна")

        def tried(text, **form):
            return server.post("/tries", anna, text=text, file_name="a.py", **form).status

        assert tried(STARTER, opponent="nobody") == tried(STARTER, seat=2) == 400
        assert tried("x" * 300_000) == 400
        statuses = [tried("while True: pass") for _ in range(limits.TRIES_AN_HOUR - 1)]
        assert {*statuses, tried("x = 1\n(")} == {303}
        assert tried(STARTER) == 429
        wait_for(lambda: 'data-line="2"' in server.get("/editor", anna).text)
        assert "Error" not in server.log


def test_a_delphi_zip_shows_its_sources_coloured_and_not_its_exe():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(
            "Project1.dpr", "program p; {<b>\nмой} begin writeln('<i>') end.".encode("cp1251")
        )
        archive.writestr("Project1.exe", b"MZ" + random.Random(0).randbytes(1_300_000))
    with serving(new_league("spring")) as server:
        (anna,) = server.invite("Анна")
        made = server.submit(anna, "p.zip", packed.getvalue())
        page = server.get(f"/versions/{made['id']}/source", anna).text
    assert '<i class="keyword">program</i>' in page
    assert '<i class="comment">{&lt;b&gt;</i>\n</span><span><i class="comment">мой}</i>' in page
    assert "<i>" not in page
    assert "Project1.exe" not in page


def test_the_pages_agree_with_each_other_and_their_links_lead_somewhere():
    with serving(new_league("spring", "flood", "greedy", "--seats", 3, "--size", "5x6")) as server:
        anna, bob = server.invite("Анна", "bob")
        rules = server.get("/rules").text
        assert "2 s for each move" in rules
        assert not re.search("15×15|1 second", rules)
        rejected = server.submit(bob, "bob.py", FAULTY)
        for token, source in ((anna, STARTER), (bob, STARTER), (bob, f"#\n{STARTER}")):
            server.submit(token, "bot.py", source)
            if token == bob:
                server.settled_table(bots=3)
        totals = re.findall(r"\d+ – \d+ – \d+", server.get("/me", anna).text)
        assert len(totals) == 2
        assert totals[0] == totals[1]

        waiting = server.post("/challenges", anna, opponent="bob").headers["Location"]
        challenge = wait_for(lambda: server.get(waiting, anna).headers["Location"])
        assert f'href="{challenge}"' in server.get("/me", bob).text
        for path in (challenge, f"/checks/{rejected['id']}"):
            for link in re.findall(r'href="(/bot[^"]*)"', server.get(path, bob).text):
                assert server.get(link, bob).status == 200
        for path in (f"/versions/{rejected['id']}", f"/checks/{rejected['id']}"):
            russian = server.get(f"{path}?{urlencode({'lang': 'ru'})}", bob).text
            assert not re.search("bad.output|The reason", russian)


def test_on_a_phone_a_surname_is_whole_and_the_faults_are_in_sight(visitor):  # noqa: F811
    with serving(new_league("spring")) as server:
        (token,) = server.invite("Константин Преображенский")
        server.submit(token, "a.py", STARTER)
        server.settled_table(bots=2)
        page = visitor(f"{server.url}/?lang=ru", viewport={"width": 360, "height": 700})
        name = page.locator("#standings .name a", has_text="Константин")
        line = float(name.evaluate("a => getComputedStyle(a).lineHeight").removesuffix("px"))
        assert name.bounding_box()["height"] < 2.5 * line
        assert page.locator("#standings .scroll").evaluate("e => e.scrollWidth <= e.clientWidth")


def test_a_flood_replay_says_who_won_who_was_walled_in_and_whose_log_is_withheld(visitor):  # noqa: F811
    with serving(new_league("spring")) as server:
        anna, bob = server.invite("Анна", "bob")
        server.submit(anna, "a.py", STARTER), server.submit(bob, "b.py", STARTER)
        server.settled_table(bots=3)
        games = server.get("/api/games").json["games"]
        game = next(g for g in games if [p["name"] for p in g["players"]] == ["Анна", "bob"])
        page = sign_in(visitor, server, anna)
        page.goto(f"{server.url}/games/{game['id']}#turn=2")
        expect(page.locator("#players small")).to_have_text(["seat A", "seat B"])
        assert "Only its author" in page.get_attribute("#log", "data-empty")
        follow(page, "RU")
        expect(page.locator("#turn")).to_have_value("2")
        page.press("body", "End")
        winner = min(game["players"], key=lambda player: player["rank"])["seat"]
        expect(page.locator("#players small").nth(winner)).to_have_text("первое место")
        expect(page.locator("#players small").nth(1 - winner)).to_contain_text("заперт после хода")
