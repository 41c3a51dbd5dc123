"""Giving someone a new name, or joining two who are one person. Games and cards are kept."""

import json
import sqlite3
from contextlib import suppress
from pathlib import Path

from arena.errors import InputError
from arena.messages import msg
from arena.referees.programs.house_bots import bundled_bots
from arena.tournaments.contest.access import Refusal
from arena.tournaments.contest.names import checked_name, look
from arena.tournaments.league import editing
from arena.tournaments.league.club_folder import club_of, is_club, task_folders
from arena.tournaments.league.contest_db import CONTEST_FILE, UNSETTLED, ContestDb, read_submitted
from arena.tournaments.league.entrants import Entrant, known_own_bots
from arena.tournaments.league.roster import own_bots
from arena.tournaments.league.settings import Listed, clean_name, read_config
from arena.tournaments.league.store import Store


def rename(folder: Path, old: str, new: str, *, merge: bool) -> None:
    """In a club, or in one of its leagues, the name changes throughout the club."""
    club = folder if is_club(folder) else club_of(folder)
    bots = {league: _own_bots(league) for league in (task_folders(club) if club else [folder])}
    databases = [each for each in (*bots, club) if each and (each / CONTEST_FILE).exists()]
    old, new = clean_name(old), checked_name(new)
    known = {name for own in bots.values() for name in own}
    known |= {name for each in databases for name in read_submitted(each).accounts}
    house = {name for league in bots for name in bundled_bots(read_config(league).game)}
    for name in (old, new) if merge else (old,):
        if name not in known:
            raise Refusal(msg("Nobody here is called {name!r}.", name=name))
    if old == new:
        raise Refusal(msg("The two names are the same."))
    if not merge and (
        like := {look(each): each for each in (known | house) - {old}}.get(look(new))
    ):
        raise Refusal(
            msg("The name {name} is taken. If that is the same person, merge.", name=like)
        )
    for league, own in bots.items():
        if old in own and new in own:
            message = msg(
                "Both have a file in {league}. Take one out with `arena league remove` first.",
                league=league.name,
            )
            raise Refusal(message)
    for each in databases:
        with ContestDb(each, write=False) as db:
            if db.value(
                f"SELECT 1 FROM submissions WHERE name IN (?, ?) AND {UNSETTLED}", old, new
            ):
                raise Refusal(
                    msg("A version of {name} is being checked. Try again later.", name=old)
                )
    for each in databases:
        with ContestDb(each) as db, db.transaction() as connection:
            _rename_account(connection, old, new)
    for league, own in bots.items():
        _rename_in_settings(league, own.get(old), old, new, merge=merge)


def _own_bots(league: Path) -> dict[str, Entrant]:
    """The listed bots and the entries folder's, as they last played and as they are now."""
    config = read_config(league)
    with Store(league, write=False) as store:
        found = known_own_bots(config, store.entrants())
    with suppress(InputError):
        found += own_bots(league, config).entrants
    return {each.name: each for each in found}


def _rename_account(db: sqlite3.Connection, old: str, new: str) -> None:
    rows = db.execute("SELECT name, token, playing FROM accounts WHERE name IN (?, ?)", [old, new])
    found = {name: (token, playing) for name, token, playing in rows}
    if old in found and new in found:
        token, playing = found[old]
        db.execute("DELETE FROM accounts WHERE name = ?", [old])
        latest = max(playing or 0, found[new][1] or 0) or None
        db.execute("UPDATE accounts SET playing = ? WHERE name = ?", [latest, new])
        if token:
            db.execute("INSERT OR IGNORE INTO adopted_cards VALUES (?, ?)", [token, new])
    # Two accounts' versions are numbered again, in the order in which they came.
    db.execute("UPDATE submissions SET name = ?2, version = -id WHERE name IN (?1, ?2)", [old, new])
    db.execute(
        "UPDATE submissions SET version = (SELECT count(*) FROM submissions AS earlier"
        " WHERE name = ?1 AND earlier.id <= submissions.id) WHERE name = ?1",
        [new],
    )
    for table in ("accounts", "adopted_cards", "sessions", "challenges", "ratings", "rungs"):
        db.execute(f"UPDATE OR REPLACE {table} SET name = ? WHERE name = ?", [new, old])
    db.execute("UPDATE challenges SET opponent = ? WHERE opponent = ?", [new, old])
    query = "SELECT id, seats FROM challenges WHERE ? IN (name, opponent)"
    for id, text in db.execute(query, [new]).fetchall():
        seats = [seat | {"name": new} if seat["name"] == old else seat for seat in json.loads(text)]
        db.execute("UPDATE challenges SET seats = ? WHERE id = ?", [json.dumps(seats), id])


def _rename_in_settings(
    league: Path, bot: Entrant | None, old: str, new: str, *, merge: bool
) -> None:
    config = read_config(league)
    if old in config.withdrawn and not merge:
        editing.set_withdrawn(league, new, True)
    listed = [each.name for each in config.bots]
    if old in listed:
        with editing.edited(league) as document:
            document["bots"][listed.index(old)]["name"] = new
    elif bot:
        editing.add_bots(league, [Listed(new, bot.program)])
