"""The command on machines that are set up unusually."""

import shutil
from pathlib import Path

from arena.referees.process.system import usable_cores
from tests.support import ROOT, arena, arena_json

ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def test_cyrillic_names_work_in_an_ascii_locale():
    for name in ("Вася.py", "Петя.py"):
        shutil.copy(ROOT / "bots/starters/flood.py", name)
    options = ("--size", "3x3", "--rounds", 1, "--no-sandbox")
    arena("league", "new", "лига", "flood", "Вася.py", "Петя.py", *options)
    table = arena_json("league", "run", "лига", env=ASCII)
    assert {(row["name"], row["faults"]) for row in table["standings"]} == {
        ("Вася", 0),
        ("Петя", 0),
    }
    played = arena("play", "flood", "Вася.py", "random", "--replay", "игра.json", env=ASCII)
    assert "Вася" in played.stdout and Path("игра.json").exists()


def test_ctrl_c_during_the_first_imports_is_quiet():
    Path("early").mkdir()
    Path("early/click.py").write_text("import os, signal; os.kill(os.getpid(), signal.SIGINT)")
    assert arena("games", env={"PYTHONPATH": "early"}, code=130).stderr == ""


def test_more_games_at_once_than_cores_gets_a_warning_and_a_true_forecast():
    cores = usable_cores()
    new = ("league", "new", "L", "flood", "random", "greedy", "--rounds", 50)
    for command in (new, ("league", "run", "L", "--dry-run")):
        done = arena(*command, "-j", cores + 6)
        assert f"-j {cores + 6} is more than this machine's {cores} core" in done.stderr
        assert f"on {cores + 6} cores" not in done.stdout
        assert cores == 1 or f"on {cores} cores" in done.stdout
    assert "Warning" not in arena("league", "run", "L", "--dry-run", "-j", cores).stderr


def test_no_home_folder_is_named(monkeypatch):
    for name in ("HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"):
        monkeypatch.delenv(name, raising=False)
    Path("homeless").mkdir()
    Path("homeless/sitecustomize.py").write_text("import pwd; pwd.getpwuid = {}.__getitem__")
    said = arena("play", "xonix", "random", "random", env={"PYTHONPATH": "homeless"}, code=3).stderr
    assert "no home folder" in said and "Set HOME" in said and "arena failed" not in said
    assert not Path("~").exists()
