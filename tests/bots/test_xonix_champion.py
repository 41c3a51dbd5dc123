import random
from math import inf

import pytest

import arena
from arena.referees.games.base import Setup
from arena.referees.games.built_in.xonix import Xonix


@pytest.fixture
def xonix(modules_of):
    return modules_of("xonix")


def champion(xonix, seconds=0.01):
    return xonix("champion_bot").Champion(seconds).choose


def play(*players):
    game = Xonix(Setup(seats=2))
    while game.to_move is not None:
        game.play(players[game.to_move](game.position()))
    return game.scores()


def random_positions(xonix):
    game, cells = Xonix(Setup(seats=2)), xonix("grid").cells
    for turn in range(900):
        game.play(random.choice(game.legal_moves()))
        if turn % 45 == 0:
            yield tuple(cells(game.position(), kind) for kind in ("3", "4", "13", "24"))


def test_the_search_agrees_with_plain_minimax(xonix, monkeypatch):
    race = xonix("race")
    monkeypatch.setattr(race, "MAX_ROUNDS", 3)

    def minimax(position, depth):
        if not depth:
            return race.lead(position)
        return max(-minimax(race.after(position, m), depth - 1) for m in race.moves(position))

    agreed = [
        race.Race(inf).best(position, race.moves(position))[1] == minimax(position, 4)
        for position in random_positions(xonix)
    ]
    assert all(agreed)


def test_the_lead_counts_what_is_walled_off(xonix):
    start = Xonix(Setup(seats=2)).board()
    walled_off = ["." * 15] * 12 + ["1" * 14 + "3", "2" * 14 + "4", "." * 15]

    def lead(rows):
        cells = xonix("grid").cells
        return xonix("race").lead(tuple(cells("\n".join(rows), k) for k in ("3", "4", "13", "24")))

    assert lead(walled_off) == 13 * 15 - 2 * 15
    assert lead(start) == 15  # the diagonal is a tie, which goes to the side to move


def test_it_takes_all_from_one_who_stays(xonix):
    assert play(champion(xonix), lambda board: "D") == [224, 1]


def test_it_beats_voronoi_when_it_moves_first(xonix):
    mine, theirs = play(champion(xonix), xonix("voronoi_bot").choose)
    assert mine > theirs


def test_a_gambit_beats_voronoi_when_it_moves_second(xonix):
    theirs, mine = play(xonix("voronoi_bot").choose, champion(xonix))
    assert mine > theirs


@pytest.mark.parametrize("seconds", [0, 0.002])
def test_two_champions_leave_no_cell_free(xonix, seconds):
    assert sum(play(champion(xonix, seconds), champion(xonix, seconds))) == 15 * 15


def test_with_nothing_contested_it_does_not_search(xonix):
    rows = ["." * 15] * 6 + ["1" * 7 + "3" + "1" * 7] + ["." * 15] * 7 + ["." * 14 + "4"]
    rows[7] = "2" * 15
    assert champion(xonix, seconds=inf)("\n".join(rows)) in "LRU"


def test_a_full_table_ends_the_search(xonix, monkeypatch):
    monkeypatch.setattr(xonix("race"), "MAX_POSITIONS", 200)
    assert champion(xonix, seconds=inf)(Xonix(Setup(seats=2)).position()) in "RD"


def test_it_plays_a_game_from_an_opening():
    result = arena.play("xonix", "greedy", "champion", seed=1, opening=30, time="500/5")
    assert [(player.status, player.rank) for player in result.players] == [("ok", 2), ("ok", 1)]
