"""The league commands, from entries to table."""

import csv
import io
import shutil
import sys
from pathlib import Path

import pytest

from arena.tournaments.league.league import open_league, stored_game
from tests.support import arena, arena_json, need_sandbox
from tests.tournaments.leagues import (
    QUICK,
    duel,
    edit,
    game_ids,
    results,
    sayer,
    walker,
    walkers,
    write,
)


def new(*options):
    return arena("league", "new", "L", "flood", *QUICK, *options)


def run():
    """How many games a run played."""
    with open_league(Path("L")) as league:
        before = league.stored
    arena("league", "run", "L")
    with open_league(Path("L")) as league:
        return league.stored - before


def names():
    with open_league(Path("L")) as league:
        return league.names


def test_a_folder_goes_in_and_a_table_comes_out():
    walker("in/Иван Петров.py")
    walker("in/team/main.py", "DLUR")
    write("in/=1+1.py", "input(); print('DEBUG', flush=True); input()")
    write("in/broken.py", "def (")
    for litter in ("notes.txt", ".hidden.py", "old.py~"):
        write(f"in/{litter}", "x")
    done = new("--entries", "in", "--run")
    assert "Passed over in the entries folder: .hidden.py, notes.txt, old.py~." in done.stderr
    assert "broken is not playing" in done.stderr
    assert "SyntaxError" in done.stderr
    assert "=1+1: bad-output in L:" in done.stderr
    assert done.stderr.count("arena replay L:") == 1
    for label in ("Иван Петров", "Wins", "Draws", "Losses", "Points", "bad-output", "Crosstable"):
        assert label in done.stdout

    table, games = (arena_json("league", what, "L") for what in ("table", "games"))
    assert (table["game"], table["games"], table["provisional"]) == ("flood", 6, False)
    assert [bot["name"] for bot in table["absent"]] == ["broken"]
    for row in table["standings"]:
        seats = [p for game in games["games"] for p in game["players"] if p["name"] == row["name"]]
        assert row["games"] == len(seats) == row["wins"] + row["draws"] + row["losses"] == 4
        assert row["points"] == sum(seat["score"] for seat in seats)
        assert row["faults"] == sum(seat["status"] != "ok" for seat in seats)
    assert table["standings"][-1]["faults_by_kind"] == {"bad-output": 4}
    for game in games["games"]:
        record, _ = stored_game(Path("L"), str(game["id"]))
        result = record.result(f"L:{game['id']}")
        assert [{**vars(player), "version": None} for player in result.players] == game["players"]
        assert (result.seed, result.turns, result.replay) == (
            game["seed"],
            game["turns"],
            game["replay"],
        )
    assert len(arena("league", "games", "L", "--bot", "team").stdout.splitlines()) == 4

    sheet = arena("league", "table", "L", "--csv").stdout
    assert sheet.startswith("\ufeffrank,name,")
    rows = {row["name"]: row for row in csv.DictReader(io.StringIO(sheet))}
    assert rows.keys() == {"Иван Петров", "team", "'=1+1"}
    assert rows["'=1+1"]["bad-output"] == "4"


def test_before_the_first_run_there_is_a_forecast_and_an_empty_table():
    for number in range(30):
        write(f"in/bot{number}.py", f"print({number})")
    done = arena("league", "new", "L", "xonix", "--entries", "in", "--seed", "0")
    assert "870 games to play.\nAt the full allowance that could take 240 core-hours" in done.stdout
    assert "--time" in done.stdout
    table = arena_json("league", "table", "L")
    assert (table["games"], table["provisional"], len(table["standings"])) == (0, True, 30)
    assert {(row["rank"], row["elo"], row["elo_error"]) for row in table["standings"]} == {
        (1, 0, 1176)
    }
    assert arena_json("league", "games", "L") == {"games": []}

    before = Path("L/league.toml").read_text()
    assert "already" in arena("league", "new", "L", "flood", code=2).stderr
    assert Path("L/league.toml").read_text() == before
    done = arena("league", "new", "M", "xonix", "--entries", "in", "--rounds", 2000, code=2)
    assert "1,740,000 games" in done.stderr
    assert not Path("M").exists()


def test_only_what_is_new_is_played():
    walkers()
    new("--entries", "in", "--run")
    first = results()
    assert run() == 0
    arena("league", "add", "L", walker("d.py", "RULD"))
    assert "6 games to play" in arena("league", "run", "L", "--dry-run").stdout
    assert run() == 6
    arena("league", "remove", "L", "d")
    assert results() == first

    edit("rounds = 1", "rounds = 2")
    assert run() == 6
    table = arena("league", "table", "L").stdout
    assert "6 games repeat others" in table
    assert [row["elo_error"] for row in results()[0]] == [row["elo_error"] for row in first[0]]
    edit("rounds = 2", "rounds = 1")

    walker("in/a.py", "DRUL")
    assert run() == 4
    assert len(game_ids()) == 6
    assert stored_game(Path("L"), "1")[0].turns  # superseded games stay
    walkers()
    assert run() == 0
    assert results() == first


@pytest.mark.parametrize(
    ("old", "new_text"),
    [
        ('time = "30"', 'time = "31"'),
        ("memory = 256", "memory = 300"),
        ("startup = 2.0", "startup = 3"),
        ("opening = 0", "opening = 1"),
        ("seed = 1", "seed = 2"),
        ("4x4", "4x5"),
        ("debug = false", "debug = true"),
        ("forgive_flush = false", "forgive_flush = true"),
        ("sandbox = false", "sandbox = true"),
    ],
)
def test_changed_limits_never_mix_with_old_results(played, old, new_text):
    edit(old, new_text)
    assert game_ids() == []
    edit(new_text, old)
    assert len(game_ids()) == 6


def test_a_renamed_bot_keeps_its_games(played):
    with Path("L/league.toml").open("a") as file:
        file.write('[[bots]]\nname = "Анна"\nprogram = "../in/a.py"\n')
    assert (names(), len(game_ids())) == (["b", "c", "Анна"], 6)
    assert run() == 0
    assert (names(), len(game_ids())) == (["b", "c", "Анна"], 6)
    with open_league(Path("L")) as league:
        for game in league.games():
            assert tuple(player.name for player in league.record(game).players) == game.names
    arena("league", "remove", "L", "Анна", "b")
    assert "A game needs 2 bots, and 1 can play" in arena("league", "run", "L").stderr
    assert names() == ["c"]


def test_names_that_are_taken_or_unknown_are_refused(played):
    assert "NAME=BOT" in arena("league", "add", "L", "a=greedy", code=2).stderr
    assert "It has: a, b, c" in arena("league", "remove", "L", "z", code=2).stderr
    assert "It has: a, b, c" in arena("league", "games", "L", "--bot", "z", code=2).stderr
    assert "not a league's folder" in arena("league", "run", "in", code=2).stderr
    assert "not a folder" in arena("league", "run", "L/league.toml", code=2).stderr
    assert "--entries in" in arena("league", "new", "M", "flood", "in", code=2).stderr


def test_entries_are_withdrawn_by_name_even_before_they_have_played(played):
    walker("in/late.py")
    walker("in/ /main.py")
    arena("league", "add", "L", "greedy", "random")
    assert Path("L/league.toml").read_text().count("\n\n[[bots]]\n") == 2
    assert "withdrawn" in arena("league", "remove", "L", "greedy", "random", "late").stderr
    edit('["late"]', '["late", "a.py"]')
    assert "no entry's name: a.py." in arena("league", "run", "L").stderr
    assert names() == ["a", "b", "c", "unnamed"]


def test_the_table_outlives_the_entries_but_a_run_needs_them(played):
    before = results()
    shutil.rmtree("in")
    assert "no entries folder" in arena("league", "run", "L", code=2).stderr
    assert results() == before


def test_a_league_can_be_moved_with_its_bots(tmp_path, monkeypatch):
    home = tmp_path / "old home"
    walkers(home / "in", ["LRUD"])
    bots = [walker(home / "my bots/x.py", "DLUR"), f"{sys.executable} '{walker(home / 'y.py')}' -v"]
    arena("league", "new", home / "L", "flood", *bots, "--entries", home / "in", *QUICK, "--run")
    monkeypatch.chdir(home.rename(tmp_path / "new"))
    specs = {bot.spec for id in "123456" for bot in stored_game(Path("L"), id)[0].players}
    assert {str(tmp_path / "new" / file) for file in ("in/a.py", "my bots/x.py")} < specs
    edit("rounds = 1", "rounds = 2")
    assert run() == 6
    assert (names(), len(game_ids())) == (["a", "x", "y"], 12)


def test_a_command_that_only_implies_its_files_remembers_its_folder():
    walker("hidden.py")
    new("python3 -m hidden", walker("b.py"), "--run")
    assert [(row["games"], row["faults"]) for row in results()[0]] == [(2, 0), (2, 0)]


def test_results_depend_neither_on_the_workers_nor_on_who_else_entered():
    a, b, c = walkers()
    arena("league", "new", "two", "flood", b, a, *QUICK, "--opening", 2, "--run", "-j", 1)
    new(a, c, b, "--opening", 2, "--run", "-j", 3)
    assert set(results("two")[1]) < set(results()[1])


def test_four_seats_on_several_boards():
    new(*walkers(orders=["LRUD", "DLUR", "URDL", "RDLU"]), "--seats", 4, "--size", "3x5", "--run")
    with open_league(Path("L")) as league:
        seatings = {(game.size, *seat) for game in league.games() for seat in enumerate(game.names)}
        assert [row.games for row in league.table().standings] == [8] * 4
    assert len(seatings) == 2 * 4 * 4


def test_the_sandbox_is_on_by_default_and_workers_ignore_the_current_folder():
    need_sandbox()
    for module in ("random", "msgspec", "arena"):
        write(f"{module}.py", "raise SystemExit('imported from the current folder')")
    arena("league", "new", "L", "flood", *walkers()[:2], "--size", "3x3", "--rounds=1", "--run")
    record, _ = stored_game(Path("L"), "1")
    assert record.settings.sandbox
    assert record.faults == (None, None)


def test_a_game_file_is_played_and_a_change_to_it_is_noticed():
    bots = [sayer("low", 1), sayer("high", 2)]
    options = ("--no-sandbox", "--rounds", 1, "--run")
    table = arena_json("league", "new", "L", duel("print('noise')"), *bots, *options)
    assert [(row["name"], row["points"]) for row in table["standings"]] == [("high", 2), ("low", 0)]
    assert stored_game(Path("L"), "1")[1].name == "duel"
    duel("move = -int(move)")
    assert len(game_ids()) == 2
    assert arena_json("league", "run", "L")["standings"][0]["name"] == "low"
