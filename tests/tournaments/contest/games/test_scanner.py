import json
import os
import sqlite3
from contextlib import closing

import psutil

from arena.tournaments.contest import cached
from arena.tournaments.contest.games import scanner
from arena.tournaments.contest.people.who import HOST
from tests.support import arena_json, wait_for
from tests.tournaments.contests import (
    FOLDER,
    entrant,
    final_table,
    new_duel,
    points,
    saying,
    served,
    upload,
)


def scanners():
    children = [each for each in psutil.Process().children() if each.status() != "zombie"]
    return [each for each in children if scanner.__name__ in " ".join(each.cmdline())]


def test_a_large_league_is_read_in_a_second_process_that_may_die(monkeypatch):
    monkeypatch.setattr(scanner, "LARGE", 0)
    monkeypatch.setattr(cached, "REST", 0)
    new_duel()
    with served() as contest:
        ann = entrant(contest, "ann")
        upload(contest, ann, saying(7))
        assert points(final_table(contest)) == {"ann": 2, "five": 0}

        (first,) = scanners()
        first.kill()
        upload(contest, ann, saying(1))
        assert final_table(contest) == arena_json("league", "table", FOLDER)
        assert points(final_table(contest)) == {"five": 2, "ann": 0}
        wait_for(lambda: [game["id"] for game in games(contest)] == [3, 4])
        assert len(scanners()) == 1 and contest.failures(HOST) == []
    assert not scanners()


def games(contest):
    return json.loads(contest.games_document())["games"]


def test_a_write_holds_up_no_reader_and_the_database_is_one_file_afterwards():
    new_duel()
    with served() as contest:
        token = contest.people.invite(HOST, ["ann"])[0].token
        with closing(sqlite3.connect(FOLDER / "contest.db")) as other:
            other.execute("BEGIN EXCLUSIVE")
            assert contest.people.identify(token).name == "ann"
    assert [name for name in os.listdir(FOLDER) if "contest" in name] == ["contest.db"]
    with closing(sqlite3.connect(FOLDER / "contest.db")) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("delete",)
