"""`league backup`, and the refusal of a damaged database."""

import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.support import ROOT, arena, arena_json
from tests.tournaments.contests import entrant, final_table, new_duel, saying, served, upload
from tests.tournaments.leagues import write


def test_a_backup_of_a_served_contest_opens_whole_elsewhere():
    new_duel()
    with served() as contest:
        upload(contest, entrant(contest, "Анна"), saying(7), "бот.sh")
        table = final_table(contest)
        for _ in range(2):
            arena("league", "backup", "L", "L/copy.zip")
    shutil.unpack_archive("L/copy.zip", "far/away")
    shutil.rmtree("L")
    Path("duel.py").unlink()
    assert not list(Path("far/away").glob("*.zip")) + list(Path("far/away").glob("*-wal"))
    assert arena_json("league", "table", "far/away") == table
    assert Path("far/away/submissions/1/бот.sh").read_bytes() == saying(7)
    arena("replay", "far/away:1", "--plain")


def test_a_backup_brings_in_the_files_of_the_games_options():
    write("map.txt", "A...\n...B\n")
    options = ("--option", "map=map.txt", "--rounds", 1, "--run")
    table = arena_json("league", "new", "L", ROOT / "examples/tron.py", "roomy", "random", *options)
    arena("league", "backup", "L", "L.zip")
    Path("map.txt").unlink()
    shutil.unpack_archive("L.zip", "restored")
    assert arena_json("league", "run", "restored") == table


def test_a_backup_replaces_no_other_file(played):
    with zipfile.ZipFile("bot.zip", "w") as archive:
        archive.writestr("main.py", "")
    for name in ("bot.zip", "L/league.db"):
        before = Path(name).read_bytes()
        arena("league", "backup", "L", name, code=2)
        assert Path(name).read_bytes() == before


@pytest.mark.parametrize("stale", ["games_by_id", "games", "replays"])
def test_a_copy_whose_pages_are_from_different_moments_is_refused(played, stale):
    early = Path("L/league.db").read_bytes()
    with closing(sqlite3.connect("L/league.db")) as db:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = db.execute(query, [stale]).fetchone()
    arena("league", "add", "L", "greedy")
    arena("league", "run", "L")
    with open("L/league.db", "r+b") as file:
        file.seek(start := (page - 1) * size)
        file.write(early[start : start + size])
    for command in (("table", "L"), ("run", "L"), ("backup", "L", "L.zip")):
        error = arena("league", *command, code=2).stderr
        assert "is damaged" in error and "Restore a backup" in error
    assert not Path("L.zip").exists()
