from pathlib import Path

from arena.tournaments.league.roster import read_roster
from arena.tournaments.league.settings import read_config


def test_an_unusable_entry_is_recorded_with_its_real_path():
    Path("in").mkdir()
    Path("in/alice.zip").write_bytes(b"PK")
    Path("league.toml").write_text('game = "xonix"\nentries = "in"')
    [alice] = read_roster(Path(), read_config(Path())).entrants
    assert (alice.name, alice.program) == ("alice", "./in/alice.zip")
    assert alice.problem
