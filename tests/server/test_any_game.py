"""The rules, starters, table and play by hand, in games with rounds, secrets or one seat."""

import html
import re

import pytest

from tests.server.serving import new_league, serving
from tests.support import ROOT


def example(name, *bots):
    return serving(new_league("spring", ROOT / f"examples/{name}.py", *bots), "--no-sandbox")


def play(server, move):
    server.post("/play/move", server.host, move=move)
    return server.get("/play", server.host).text


def start(server, **choices):
    assert server.post("/play/start", server.host, **choices).status == 303
    return server.get("/play", server.host).text


def board(page):
    return re.search(r'class="grid-board".*?</div>', page, re.DOTALL)[0]


@pytest.mark.parametrize("game", ["tron", "battleship", "tour"])
def test_a_games_own_starter_enters_and_its_pages_open(game):
    with example(game, "random") as server:
        (token,) = server.invite("anna")
        assert "grid-board" in server.get("/rules").text
        starter = server.get("/starter?language=Python")
        assert server.submit(token, "bot.py", starter.body)["status"] == "accepted"
        server.settled_table(bots=2)
        assert "anna" in server.get("/").text
        pages = ["/me", "/games", "/bot?name=anna", "/games/1"]
        assert [server.get(page, token).status for page in pages] == [200] * 4
        assert "Error" not in server.log


def test_the_second_seat_sees_no_move_of_the_round_before_its_own():
    with example("tron", "random") as server:
        first, second = (start(server, opponent="random", seat=seat) for seat in (0, 1))
        assert board(first).count("owned") == board(second).count("owned") == 2
        assert board(play(server, "U")).count("owned") > 2


def test_a_person_sees_their_own_fleet_and_not_the_enemys():
    with example("battleship", "hunter") as server:
        page = start(server, opponent="hunter", seat=0)
        colours = re.findall(r"--seat:(#\w+)", board(page))
        assert (len(colours), len(set(colours))) == (4 + 3 + 2, 1)
        assert "refused: a shot is a row and a column" in play(server, "9 9")


def test_a_long_reply_is_kept_when_it_is_refused():
    with example("tour", "nearest") as server:
        start(server)
        page = html.unescape(play(server, "0\r\n1"))
        assert "a trip has every town once" in page
        assert ">0\n1</textarea>" in page
        assert "The game is over." in play(server, "\r\n".join(map(str, range(20))))


def test_an_openspiel_game_has_its_own_rules_and_a_board_of_plain_text():
    pytest.importorskip("pyspiel")
    with serving(new_league("spring", "openspiel:kuhn_poker", "random"), "--no-sandbox") as server:
        rules = server.get("/rules").text
        assert "Kuhn Poker, from OpenSpiel" in rules
        for page in (rules, start(server, opponent="random")):
            assert '<pre class="source">' in page
            assert "grid-board" not in page
