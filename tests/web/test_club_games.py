"""Rounds, secrets, one seat and boards of text, on the replay page."""

from pathlib import Path

from playwright.sync_api import expect

from arena.referees.games.loading import load_game
from arena.web.replay_page import write_page
from tests.support import ROOT
from tests.web.games import Scripted, played

SHIPS = "[...new Set([...replay.cells].map((cell) => replay.legend[cell].seat))].sort()"


def show(tab, spec, seats=2):
    game = load_game(spec if ":" in spec else str(ROOT / "examples" / spec))
    players = [Scripted(name, log=lambda n, name=name: f"{name} thinks\n") for name in "ab"[:seats]]
    record, timeline = played(game, *players)
    write_page(record, timeline, page := Path("page.html").resolve())
    tab.goto(page.as_uri())
    return record


def test_the_page_steps_by_round(tab):
    record = show(tab, "tron.py")
    for key, turn in (("ArrowRight", 2), ("ArrowRight", 4), ("ArrowLeft", 2)):
        tab.keyboard.press(key)
        expect(tab.locator("#turn")).to_have_value(str(turn))
    assert tab.locator("#move code").all_inner_texts() == list(record.moves[:2])
    expect(tab.locator("#log")).to_have_text("a:\na thinks\nb:\nb thinks\n")


def test_the_page_switches_between_the_seats_views(tab):
    show(tab, "battleship.py")
    assert tab.evaluate(SHIPS) == [0, 1, None]
    tab.locator("#view").select_option("1")
    assert tab.evaluate(SHIPS) == [1, None]
    tab.locator("#forward").click()
    expect(tab.locator("#move code")).to_have_count(0)
    expect(tab.locator("#log")).to_be_empty()
    tab.keyboard.press("v")
    expect(tab.locator("#log")).to_have_text("a thinks")


def test_a_lone_players_fractional_score(tab):
    record = show(tab, "tour.py", seats=1)
    tab.keyboard.press("End")
    expect(tab.locator("#players b")).to_have_text(str(record.scores[0]))


def test_an_openspiel_board_is_text(tab):
    show(tab, "openspiel:tic_tac_toe")
    tab.keyboard.press("ArrowRight")
    assert sorted(tab.locator(".text-board").inner_text()) == sorted("x........\n\n")
