"""A stored contest opens whole, and a league from before there were contests can become one."""

import shutil

from arena.tournaments.contest.access import HOST
from tests.support import ROOT, arena_json
from tests.tournaments.contests import entrant, final_table, points, served, upload
from tests.tournaments.leagues import game_ids


def test_a_stored_contest_keeps_all_that_it_held():
    shutil.copytree(ROOT / "tests/formats/2/contest", "L")
    assert points(arena_json("league", "run", "L")) == {"Анна": 24, "bob": 2}
    assert game_ids() == [3, 4]
    with served() as contest:
        ann = contest.accounts.identify("3224934916179135b254e707a0389c92")
        versions = [
            (each.version, each.status, each.playing) for each in contest.versions.of(ann.name)
        ]
        assert versions == [(3, "rejected", False), (2, "accepted", True), (1, "accepted", False)]
        assert contest.source(ann, 1)[1].endswith(b"echo S > output.txt\n")
        assert contest.check_replay(ann, 4).record.faults[0].printed == "X\n"
        assert contest.challenge_replay(ann, 1).record.scores == (1, 12)
        assert [point.elo for point in contest.history.ratings("Анна")] == [0, 241.6]
        assert contest.history.version_results("Анна") == {
            1: (2, 0, 2, 0, 0),
            2: (2, 2, 0, 0, 0),
        }
        assert contest.config.deadline.year == 2999


def test_a_released_league_is_served_with_its_games():
    shutil.copytree(ROOT / "tests/formats/1/league", "L")
    shutil.copytree(ROOT / "tests/formats/1/entries", "entries")
    with served() as contest:
        assert points(final_table(contest)) == {"hugger": 61, "stayer": 8, "Иван": 8}
        assert len(contest.history.games()) == 6 and contest.replay(HOST, 5).record.scores == (
            18,
            2,
        )
        upload(contest, entrant(contest, "ann"), b"#!/bin/sh\necho S > output.txt\n")
        assert final_table(contest)["games"] == 12
    assert game_ids() == list(range(1, 13))
