from contextlib import closing
from pathlib import Path

import pytest

from arena.referees.process.backend import open_backend
from arena.referees.programs.finding.find import bundled_program
from arena.tournaments.contest import by_hand
from arena.tournaments.contest.access import NotFound, Refusal, TooOften, Who
from arena.tournaments.league.settings import read_config
from tests.support import arena

ANNA, BOB = Who("anna"), Who("bob")


@pytest.fixture
def games():
    with open_backend() as backend, closing(by_hand.HandGames(backend)) as games:
        yield games


@pytest.fixture
def start(games):
    arena("league", "new", "spring", "flood", "--size", "3x3", "--seats", 3, "--no-sandbox")
    config, greedy = read_config(Path("spring")), bundled_program("greedy", "flood")
    return lambda who, seat=0: games.start(who, config, greedy, seat)


def test_a_refused_move_is_asked_for_again_and_the_game_goes_on_to_its_end(games, start):
    start(ANNA)
    games.play(ANNA, "U")
    view = games.view(ANNA)
    assert (view.turns, view.asked, str(view.refusal)) == (0, True, "U steps off the board")
    while not (view := games.view(ANNA)).over:
        games.play(ANNA, view.moves[0] if view.asked else "")
    assert view.names == ["anna", "greedy", "greedy"]
    assert view.scores[0] > 1
    assert games.view(BOB) is None


def test_a_wrong_seat_is_refused(start):
    with pytest.raises(Refusal, match="no seat 3"):
        start(ANNA, 3)


def test_games_at_once_are_limited_and_an_idle_one_gives_way(games, start, monkeypatch):
    monkeypatch.setattr(by_hand, "MOST_GAMES", 1)
    start(ANNA)
    start(ANNA)  # A person's new game takes the place of their last.
    with pytest.raises(TooOften, match="Too many people"):
        start(BOB)
    monkeypatch.setattr(by_hand, "IDLE_SECONDS", -1)
    start(BOB)
    with pytest.raises(NotFound):
        games.play(ANNA, "L")


def test_new_games_are_limited_for_each_person(games, start, monkeypatch):
    monkeypatch.setattr(by_hand, "GAMES_AN_HOUR", 2)
    start(ANNA)
    start(ANNA)
    with pytest.raises(TooOften, match="2 games by hand"):
        start(ANNA)
    assert games.view(ANNA)
    start(BOB)
