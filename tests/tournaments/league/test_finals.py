"""Gauntlets, knockouts, shared openings and `--from`, through the command."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from arena.tournaments.league.league import open_league
from arena.tournaments.league.settings import read_config
from tests.support import ROOT, arena, arena_json, wait_for
from tests.tournaments.leagues import (
    QUICK,
    Gate,
    duel,
    edit,
    game_ids,
    sayer,
    started,
    walker,
    walkers,
    write,
)


def records(folder):
    with open_league(Path(folder)) as league:
        return [(game.round, league.record(game)) for game in league.games()]


def versions(folder):
    with open_league(Path(folder)) as league:
        return {entrant.name: entrant.digest for entrant in league.playing}


def test_a_gauntlet_is_led_by_the_first_bot_named_or_not_played_at_all():
    a, b, c = walkers()
    table = arena_json("league", "new", "L", "flood", c, a, b, "--system=gauntlet", *QUICK, "--run")
    assert {row["name"]: row["games"] for row in table["standings"]} == {"c": 4, "a": 2, "b": 2}
    assert "c is in every game" in arena("league", "table", "L").stdout
    write(c, "def broken(")
    assert arena_json("league", "run", "L")["games"] == 0


def test_a_level_tie_is_played_on_with_new_openings_and_then_goes_by_seeding():
    twins = walker("z.py"), walker("a.py")
    arena("league", "new", "L", "flood", *twins, "--system", "knockout", *QUICK, "--size", "6x6")
    edit('"4x4", ', "")
    table = arena_json("league", "run", "L")
    ((tie,),) = table["bracket"]
    assert (tie["players"], tie["winner"], tie["decided_by"]) == (["z", "a"], "z", "seeding")
    assert (table["games"], table["provisional"]) == (8, False)
    assert [row["name"] for row in table["standings"]] == ["z", "a"]
    assert len({record.moves[:4] for number, record in records("L") if number > 1}) == 3
    assert "Won on seeding" in arena("league", "table", "L").stdout


def test_a_killed_knockout_resumes():
    gate = Gate("gate.py")
    arena("league", "new", "L", "flood", gate.bot, *walkers()[:2], "--system", "knockout", *QUICK)
    with started("league", "run", "L", "-j", 1):
        wait_for(gate.waiting)
    table, before = arena_json("league", "table", "L"), game_ids()
    assert table["provisional"]
    assert [tie["winner"] is None for stage in table["bracket"] for tie in stage] == [0, 0, 1]
    gate.open()
    assert arena_json("league", "run", "L")["bracket"][-1][0]["winner"]
    assert game_ids() == list(range(1, len(game_ids()) + 1))
    assert game_ids()[: len(before)] == before


def test_a_new_league_gives_a_round_one_opening():
    options = (*QUICK[2:], "--size", "7x7", "--opening", 3, "--rounds", 2, "--run")
    arena("league", "new", "L", "flood", *walkers(), *options)
    openings = {(number, record.moves[:6]) for number, record in records("L")}
    assert len(openings) == len({moves for _, moves in openings}) == 2


def test_from_takes_the_best_with_their_limits_as_they_played(played):
    best = [row["name"] for row in arena_json("league", "table", "L")["standings"]]
    before = versions("L")
    shutil.rmtree("in")
    arena("league", "new", "F", "--system", "knockout", "--from", "L")
    shutil.rmtree("L")
    table = arena_json("league", "run", "F")
    assert [name for tie in table["bracket"][0] for name in tie["players"]] == best
    assert versions("F") == {name: before[name] for name in best}
    settings = records("F")[0][1].settings
    assert (settings.size, settings.time, settings.sandbox) == ((4, 4), "30", False)


def test_from_copies_every_kind_of_bot():
    walker("folder/main.py")
    write("folder/book.txt", "")
    walker("manifest/go.py")
    write("manifest/bot.toml", 'run = "python3 go.py"')
    shutil.make_archive("packed", "zip", "folder")
    bots = ["folder", "manifest", "packed.zip", "greedy", "Новый Игрок=random"]
    bots += [f"typed=python3 {walker('t.py')} --depth=3", f"{walker('args.py')} level=2"]
    arena("league", "new", "L", "flood", *bots, "--system", "gauntlet", *QUICK, "--run")
    arena("league", "submit", "L", "Вера", walker("vera.py", "DULR"))
    arena("league", "close", "L")
    write("vera.py", "changed")
    arena("league", "new", "F", "flood", "--from", "L")
    with open_league(Path("F")) as league:
        assert {each.name: each.digest for each in league.entrants} == versions("L")
    assert {"Новый Игрок", "Вера", "args"} < versions("L").keys()


def test_house_bots_fill_only_the_places_that_entrants_leave():
    stayer = write("stayer.py", "import sys\nfor line in sys.stdin: print('S', flush=True)\n")
    arena("league", "new", "L", "flood", "greedy", stayer, walker("a.py"), *QUICK, "--run")
    for folder, top, field in (
        ("F", (), ["a", "stayer"]),
        ("G", ("--top", 2), ["a", "stayer"]),
        ("H", ("--top", 3), ["a", "stayer", "greedy"]),
    ):
        arena("league", "new", folder, "--system", "knockout", "--from", "L", *top)
        assert [bot.name for bot in read_config(Path(folder)).bots] == field


def test_a_tie_at_the_cut_is_played_off():
    game = duel()
    edit("return self.said", "return RESULTS.get(tuple(self.said), self.said)", game)
    edit(
        "class Duel",
        "RESULTS = {(1, 2): [0, 0], (1, 9): [0, 0], (9, 1): [0, 0]}\n\nclass Duel",
        game,
    )
    bots = sayer("abe", 1), sayer("zed", 2), sayer("top", 9)
    rows = arena_json("league", "new", "L", game, *bots, *QUICK[2:], "--run")["standings"]
    assert rows[1]["points"] == rows[2]["points"]
    arena("league", "new", "F", "--from", "L", "--top", 2)
    assert [bot.name for bot in read_config(Path("F")).bots] == ["top", "zed"]


def test_a_bot_that_leaves_a_played_knockout_loses_by_walkover():
    bots = [sayer(name, number) for number, name in enumerate("abcd")]
    options = (*QUICK[2:], "--system", "knockout", "--run")
    before = arena_json("league", "new", "L", duel(), *bots, *options)["bracket"]
    arena("league", "remove", "L", "d")
    after = arena_json("league", "run", "L")["bracket"]
    assert [tie["players"] for tie in after[0]] == [tie["players"] for tie in before[0]]
    assert "walkover" in [tie["decided_by"] for stage in after for tie in stage]
    assert after[-1][0]["winner"] == "c"
    assert "alkover" in arena("league", "table", "L").stdout


def test_from_an_older_league_needs_the_files_unchanged(played):
    with closing(sqlite3.connect("L/league.db")) as db:
        db.executescript("DELETE FROM programs")
    arena("league", "new", "F", "--from", "L")
    walker("in/b.py", "UDLR")
    assert "b has changed since" in arena("league", "new", "G", "--from", "L", code=2).stderr
    assert not Path("G").exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["flood", "--system", "knockout", "--seats", 4], "two seats, not 4"),
        (["xonix", "--from", "L"], "game is flood"),
        (["flood", "--top", 2], "--top needs --from"),
        (["flood", "in/a.py", "--from", "L"], "a is one of the finalists"),
        (["--from", "L", "--rounds", 999_999], "the limit is"),
        (["--from", "nowhere"], "no league.toml"),
        ([], "Give a GAME"),
    ],
)
def test_a_league_that_cannot_be_made_says_why_and_leaves_nothing(played, arguments, words):
    assert words in arena("league", "new", "F", *arguments, code=2).stderr
    assert not Path("F").exists()


def test_an_unknown_system_is_named_with_its_line(played):
    edit('system = "round-robin"', 'system = "swiss"')
    error = arena("league", "table", "L", code=2).stderr
    assert "line" in error and "gauntlet or knockout, not 'swiss'" in error


def test_a_stored_knockout_keeps_its_games_and_draws_them_as_it_did():
    def games():
        listed = arena_json("league", "games", "K")["games"]
        return sorted((g["seed"], [(p["name"], p["score"]) for p in g["players"]]) for g in listed)

    shutil.copytree(ROOT / "tests/formats/2/knockout", "K")
    ids, before = game_ids("K"), games()
    table = arena_json("league", "run", "K")
    assert game_ids("K") == ids == list(range(1, table["games"] + 1))
    deciders = [tie["decided_by"] for stage in table["bracket"] for tie in stage]
    assert deciders == ["bye", "games", "seeding"]
    Path("K/league.db").unlink()
    arena("league", "run", "K")
    assert games() == before
