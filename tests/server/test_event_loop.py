"""No request makes the others wait."""

import asyncio
import threading

import pytest

from arena.server.app import make_app
from arena.server.visit import Site
from arena.tournaments.contest.contest import Contest
from arena.tournaments.contest.games.scanner import Scanner
from tests.tournaments.contests import FOLDER, new_duel


async def status_of(app, path):
    sent = asyncio.Queue()
    scope = {"type": "http", "method": "GET", "path": path, "query_string": b"", "headers": []}
    await app(scope, asyncio.Queue().get, sent.put)
    return sent.get_nowait()["status"]


@pytest.mark.parametrize("path", ["/", "/api/table"])
def test_a_table_is_never_worked_out_on_the_event_loop(path, monkeypatch):
    """A small league may just have become large, and its next table then takes seconds."""
    threads, run = [], Scanner.run

    def noting_the_thread(*arguments):
        threads.append(threading.current_thread())
        return run(*arguments)

    monkeypatch.setattr(Scanner, "run", noting_the_thread)
    new_duel()
    with Contest(FOLDER, sandbox=False) as contest:
        assert asyncio.run(status_of(make_app(Site(contest, None, "")), path)) == 200
    assert threads and threading.current_thread() not in threads
