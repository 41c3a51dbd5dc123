import os
import sqlite3
import time
from contextlib import closing

from arena.tournaments.contest.contest import Contest
from arena.tournaments.league.watching import rest_after
from tests.support import arena_json
from tests.tournaments.contests import (
    FOLDER,
    new_duel,
    saying,
    served,
    table_of,
)


def test_a_published_table_never_looks_final_once_more_games_are_due():
    new_duel()
    with Contest(FOLDER, sandbox=False) as contest:
        before = table_of(contest)
        contest.hand_in("ann", "bot.sh", saying(7))
        assert not before["provisional"] and table_of(contest) == before | {"provisional": True}
        contest.league.publish()
        assert table_of(contest) == arena_json("league", "table", FOLDER)


def test_work_during_which_the_laptop_slept_is_soon_done_again():
    assert rest_after(time.monotonic() - 3600) < 60


def test_a_write_holds_up_no_reader_and_the_database_is_one_file_afterwards():
    new_duel()
    with served() as contest:
        token = contest.invite(["ann"])["ann"].token
        with closing(sqlite3.connect(FOLDER / "contest.db")) as other:
            other.execute("BEGIN EXCLUSIVE")
            assert contest.accounts.identify(token).name == "ann"
    assert [name for name in os.listdir(FOLDER) if "contest" in name] == ["contest.db"]
    with closing(sqlite3.connect(FOLDER / "contest.db")) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("delete",)
