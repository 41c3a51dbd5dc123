"""A knockout's bracket on the site, and its show."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from arena.referees.games.built_in.xonix import Xonix
from arena.web.replay_page import write_page
from tests.support import ROOT, arena
from tests.tournaments.leagues import duel, sayer
from tests.web.games import Scripted, played

MARKUP = "<img src=x>&amp;"
# The higher number wins, so the fifth seed is the champion.
NUMBERS = {"Анна": 1, "Борис": 4, "Вера": 2, MARKUP: 3, "Константинопольский Александр": 9}
CHAMPION = "Константинопольский Александр"


def knockout(numbers):
    bots = [
        f'[[bots]]\nname = "{name}"\nprogram = "../{sayer(f"bot{at}.sh", number)}"'
        for at, (name, number) in enumerate(numbers.items())
    ]
    Path("Cup").mkdir()
    settings = f'game = "../{duel()}"\nsystem = "knockout"\ntime = "30"\nsandbox = false'
    Path("Cup/league.toml").write_text("\n".join([settings, *bots]))


@pytest.fixture(scope="module")
def site(tmp_path_factory, shared_build_cache):
    home = tmp_path_factory.mktemp("knockout")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(home)
        knockout(NUMBERS)
        arena("league", "run", "Cup")
        assert "show.html" in arena("league", "site", "Cup", "out").stdout
    return home / "out"


def open_show(tab, site, address=""):
    tab.set_viewport_size({"width": 1920, "height": 1080})
    tab.clock.install()
    tab.goto((site / "show.html").resolve().as_uri() + address)
    tab.clock.pause_at("2100-01-01")


def press(tab, key="Space"):
    tab.keyboard.press(key)
    return tab.locator("#scene").inner_text()


def test_the_front_page_has_the_bracket_and_leads_to_its_games(tab, site):
    tab.goto((site / "index.html").as_uri())
    expect(tab.locator("#bracket h3")).to_have_text(
        ["Quarter-finals", "Semi-finals", "Final", "Third place"]
    )
    final = tab.locator(".stage").last.locator(".tie").first
    expect(final.locator(".through")).to_contain_text(CHAMPION)
    expect(final).to_contain_text("Won on games")
    tab.set_viewport_size({"width": 340, "height": 700})
    assert tab.evaluate("document.documentElement.scrollWidth") == 340
    final.get_by_role("link", name="1").click()
    expect(tab.locator("header")).to_contain_text(f"{CHAMPION} wins")


def test_space_presents_a_tie_and_nothing_is_given_away_early(tab, site):
    open_show(tab, site)
    assert tab.title() == "Cup: the show"
    assert tab.locator(".through, input, svg").count() == 0
    expect(tab.locator(".stage").last.locator(".entrant")).to_have_text(["?"] * 4)
    expect(tab.locator(".next")).to_contain_text(MARKUP)

    assert press(tab).split("\n")[0] == MARKUP
    assert "wins" not in press(tab)
    expect(tab.locator("#heading")).to_have_text("Quarter-finals · Game 1 of 2")
    expect(tab.locator(".score")).to_have_text(["0", "0"])
    tab.clock.run_for(5000)
    expect(tab.locator(".banner")).to_have_text(f"{CHAMPION} wins")

    assert "wins" not in press(tab)
    assert f"{CHAMPION} wins" in press(tab)
    expect(tab.locator(".score")).to_have_text(["3", "9"])  # the same sides, in swapped seats
    assert f"{CHAMPION} goes through" in press(tab)
    press(tab)
    assert tab.locator(".through").count() == 1
    expect(tab.locator(".next")).to_contain_text("Константинопольский А")
    expect(tab.locator(".stage").last.locator(".entrant")).to_have_text(["?"] * 4)
    tab.reload()
    assert tab.locator(".through").count() == 1
    assert "goes through" in press(tab, "ArrowLeft")
    assert tab.locator("img").count() == 0


def test_every_scene_fits_the_screen_and_the_final_comes_last(tab, site):
    open_show(tab, site)
    fits = """() => [...document.querySelectorAll("#scene p")].every((text) => {
      const box = text.getBoundingClientRect();
      const size = parseFloat(getComputedStyle(text).fontSize);
      return box.bottom <= innerHeight && box.right <= innerWidth && size >= 24;
    })"""
    headings = []
    while tab.locator("#prompt").inner_text():
        assert tab.evaluate(fits), tab.url
        headings.append(tab.locator("#heading").inner_text().split(" · ")[0])
        scene = press(tab)
    assert [*dict.fromkeys(filter(None, headings))][-2:] == ["Third place", "Final"]
    podium = ["Champion", CHAMPION, "Second place", "Борис", "Third place", "Вера"]
    assert [line for line in scene.split("\n") if line] == podium


def test_a_large_unplayed_bracket_shows_the_part_that_fits(tab):
    knockout({f"bot {number}": number for number in range(40)})
    arena("league", "site", "Cup", "out")
    open_show(tab, Path("out"))
    expect(tab.locator("#heading")).to_contain_text("haven't been played yet")
    assert tab.locator(".stage").first.locator(".tie").count() == 8


def test_only_long_dull_stretches_are_sped_up(tab):
    def busy_then_idle(state, chance):
        return "R" if state.scores()[0] < 15 else "U"

    game = played(Xonix, Scripted("a", busy_then_idle), Scripted("b", lambda state, chance: "D"))
    write_page(*game, Path("page.html"))
    tab.goto(Path("page.html").resolve().as_uri())
    tab.add_script_tag(path=ROOT / "arena/web/static/show_pace.js")
    pace = tab.evaluate("paceOf(replay)")
    assert [turn["fast"] for turn in (*pace[:30], pace[500], pace[-1])] == [False] * 30 + [
        True,
        False,
    ]
    assert 1 / 15 < pace[10]["seconds"] < 1 / 5
    assert sum(turn["seconds"] for turn in pace) < 10
