"""A contest of the one-move duel, served in the test's own process."""

import contextlib
from pathlib import Path

import msgspec

from arena.tournaments.contest.access import HOST
from arena.tournaments.contest.serving import serve_contest
from tests.support import arena, wait_for
from tests.tournaments.leagues import QUICK, duel, sayer

FOLDER = Path("L")


def new_duel(*options, in_play="pass"):
    """Its house bot, `five`, says 5."""
    game, bot = duel(in_play), sayer("five", 5)
    arena("league", "new", FOLDER, game, bot, *QUICK[2:], *options)


def saying(number, before=":"):
    script = f"read go; echo says {number} >&2; {before}; echo {number}; read end"
    return f"#!/bin/sh\n{script}\n".encode()


@contextlib.contextmanager
def served(**options):
    with serve_contest(FOLDER, **{"sandbox": False, "jobs": 1, **options}) as contest:
        yield contest


def entrant(contest, name):
    return contest.accounts.identify(contest.invite([name], renew=True)[name].token)


def settled(contest, id):
    wait_for(lambda: contest.submission(HOST, id).status in ("accepted", "rejected"))
    return contest.submission(HOST, id)


def upload(contest, who, data, file_name="bot.sh"):
    return settled(contest, contest.submit(who.name, file_name, data).id)


def table_of(contest):
    return msgspec.json.decode(msgspec.json.encode(contest.snapshot.document()))


def final_table(contest):
    def final():
        table = table_of(contest)
        return not (table["provisional"] or table["waiting"]) and table

    return wait_for(final)


def points(table):
    return {row["name"]: row["points"] for row in table["standings"]}
