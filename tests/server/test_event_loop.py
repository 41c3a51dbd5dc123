"""No request makes the others wait."""

import asyncio
import threading

import pytest

from arena.server.app import make_app
from arena.server.request import Server
from arena.tournaments.league import reader
from arena.tournaments.league.league import League
from tests.support import arena, wait_for
from tests.tournaments.contests import FOLDER, final_table, new_duel, served
from tests.tournaments.leagues import sayer


async def status_of(app, path):
    sent = asyncio.Queue()
    scope = {"type": "http", "method": "GET", "path": path, "query_string": b"", "headers": []}
    await app(scope, asyncio.Queue().get, sent.put)
    return sent.get_nowait()["status"]


@pytest.mark.parametrize("path", ["/", "/api/table"])
def test_a_table_is_never_worked_out_on_the_event_loop(path, monkeypatch):
    """A large league's table takes seconds."""
    threads, table = [], League.table

    def noting_the_thread(*arguments):
        threads.append(threading.current_thread())
        return table(*arguments)

    new_duel()
    with served() as contest:
        monkeypatch.setattr(League, "table", noting_the_thread)
        arena("league", "add", FOLDER, sayer("nine", 9))
        assert asyncio.run(status_of(make_app(Server(contest, None, "")), path)) == 200
        wait_for(lambda: threads)
    assert threading.current_thread() not in threads


def test_a_large_league_is_read_in_another_process_with_the_same_result(monkeypatch):
    new_duel()
    arena("league", "add", FOLDER, sayer("nine", 9))
    with served() as contest:
        final_table(contest)
        here = contest.snapshot.table, contest.games_document()
        monkeypatch.setattr(reader, "LARGE", 0)
        monkeypatch.setattr(League, "table", None)
        assert (contest.league.publish()[1].table, contest.games_document()) == here
