import contextlib
import sqlite3
import subprocess
from pathlib import Path

import pytest

from arena.errors import InputError
from arena.tournaments.league.store import Store
from tests.support import ARENA, need, need_sandbox
from tests.tournaments.leagues import game_ids

PATH = Path("L/league.db")


def in_wal_mode():
    return PATH.read_bytes()[18] == 2


def test_a_reader_that_outlasts_a_run_leaves_a_plain_file(played):
    with contextlib.ExitStack() as reading, Store(PATH.parent, write=True) as run:
        run.count()
        reading.enter_context(Store(PATH.parent, write=False))
    assert not in_wal_mode() and len(game_ids()) == 6


def test_a_file_left_in_wal_mode_is_read_from_a_read_only_disk(played, tmp_path):
    need_sandbox()
    with contextlib.closing(sqlite3.connect(PATH)) as other:
        other.execute("PRAGMA journal_mode = WAL")
    assert in_wal_mode()
    read_only = [need("bwrap"), "--dev-bind", "/", "/", "--ro-bind", tmp_path, tmp_path]
    command = [*read_only, ARENA, "league", "games", tmp_path / "L"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert len(done.stdout.splitlines()) == 6, done.stderr


@pytest.mark.parametrize("lost", [1, 1500, 4096])
def test_a_file_that_is_cut_short_is_damaged(played, lost):
    PATH.write_bytes(PATH.read_bytes()[:-lost])
    with pytest.raises(InputError, match=r"league\.db is damaged"):
        game_ids()
