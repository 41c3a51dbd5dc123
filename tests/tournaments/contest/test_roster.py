"""Renaming, merging, near matches and copies, through the command."""

import random

import pytest

from arena.tournaments.contest.core_shares import SLACK_SECONDS, CoreShares
from arena.tournaments.contest.names import near_match
from benchmarks.similar import reformatted, renamed
from tests.support import ROOT, arena, arena_json
from tests.tournaments.leagues import QUICK, game_ids, walker, walkers, write


def names(folder="L"):
    return {row["name"] for row in arena_json("league", "table", folder)["standings"]}


def test_a_club_renames_a_file_and_merges_two_accounts_with_no_game_played_again():
    arena("club", "new", "club")
    walkers()
    arena("league", "new", "club/L", "flood", "--entries", "in", *QUICK)
    submit = ("league", "submit", "club/L")
    arena(*submit, "Иванов Пётр", walker("one.py", "ULDR"))
    assert "Иванов Пётр" in arena(*submit, "петр иванов", "one.py", code=2).stderr
    arena(*submit, "Пётр Иванов", walker("two.py", "RDLU"), "--new")
    arena("league", "run", "club/L")
    assert "counted apart" in arena("club", "table", "club").stderr
    played = set(game_ids("club/L"))

    assert "merge" in arena("club", "rename", "club", "Пётр Иванов", "Иванов Пётр", code=2).stderr
    assert "Both have" in arena("club", "rename", "club", "a", "b", "--merge", code=2).stderr
    arena("club", "rename", "club", "Пётр Иванов", "Иванов Пётр", "--merge")
    arena("league", "rename", "club/L", "a", "Анна")
    assert names("club/L") == {"Анна", "b", "c", "Иванов Пётр"}
    assert "no games to play" in arena("league", "run", "club/L").stderr
    assert set(game_ids("club/L")) < played
    assert len(arena_json("club", "table", "club")["standings"]) == 4
    assert arena_json(*submit, "Иванов Пётр", "one.py")["version"] == 3


@pytest.mark.parametrize(
    ("name", "like"),
    [("Smith Anna", True), ("Ana Smith", True), ("Anna Smith 2", False), ("Ivan Smith", False)],
)
def test_a_near_match(name, like):
    assert bool(near_match(name, ["Anna Smith"])) == like


def test_a_disguised_copy_is_pointed_out_and_a_starter_is_not():
    source, chance = (ROOT / "bots/starters/xonix.pas").read_text(), random.Random(1)
    write("in/original.pas", source)
    write("in/copy.pas", reformatted(renamed(source, ".pas", chance), ".pas", chance))
    for name in ("lazy", "idle"):
        arena("new", "flood", "pascal", f"in/{name}.pas")
    write("in/honest.pas", (ROOT / "bots/starters/referee/referee.pas").read_text())
    arena("league", "new", "L", "flood", "--entries", "in")
    (pair,) = arena_json("league", "similar", "L")["pairs"]
    assert pair["names"] == ["copy", "original"] and pair["share"] > 0.9


def test_a_task_with_long_games_gets_no_more_of_the_cores_than_one_with_short_ones():
    lengths, now = {"long": 7.0, "short": 0.25}, 0.0
    ends = {task: [] for task in lengths}
    shares = CoreShares(
        lambda: {task: len(own) for task, own in ends.items()}, lambda: 0, lambda: now
    )
    used = dict.fromkeys(lengths, 0.0)
    for step in range(2400):
        now = step / 4
        for task, length in lengths.items():
            ends[task] = [end for end in ends[task] if end > now]
            while len(ends[task]) < 2 and shares.may_start(task, 2):
                ends[task].append(now + length)
                used[task] += length
        assert sum(map(len, ends.values())) <= 2
    assert min(used.values()) > 0.45 * 1200 - SLACK_SECONDS
