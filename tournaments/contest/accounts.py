"""Entrants' accounts, their cards, and the class code. Only hashes of the secrets are stored.

A card has a code to type, which always works and is also the token for scripts, and a link. A link
stays in a browser's history, so it works only once.
"""

import hashlib
import json
import re
import secrets
import sqlite3
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from arena.messages import msg
from arena.tournaments.contest.access import HOST, STRANGER, Forbidden, Refusal, Who
from arena.tournaments.contest.limits import MAX_ENTRANTS
from arena.tournaments.contest.names import checked_name, look
from arena.tournaments.league.contest_db import ContestDb

_CODE_SIGNS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_CLASS_CODE = "class_code"
_CARDS = """SELECT name, token FROM accounts WHERE token IS NOT NULL
    UNION ALL SELECT name, token FROM adopted_cards WHERE name IS NOT NULL"""
# A code is often typed in Cyrillic letters that look the same.
_AS_LATIN = str.maketrans("АВСЕНКМРТХУ", "ABCEHKMPTXY")


class Card(NamedTuple):
    name: str
    token: str
    link_secret: str

    def link(self, address: str) -> str:
        return f"{address}/enter#{self.link_secret}"


class Account(NamedTuple):
    name: str
    playing: int | None
    """The number of the version that plays."""
    versions: int
    bytes: int
    withdrawn: bool


class Taken(NamedTuple):
    """What the league says about a new account's name and place."""

    reserved: Collection[str]
    withdrawn: Collection[str]
    """These accounts take no place."""


class Accounts:
    def __init__(self, database: ContestDb) -> None:
        self._database = database
        self.class_code: str | None = None
        """Known only to the process that made it."""
        self.host_token = new_secret()

    def identify(self, token: str) -> Who:
        if secrets.compare_digest(hashed(token), hashed(self.host_token)):
            return HOST
        # A stored token may be a code, or a hexadecimal secret, in which case matters.
        query = f"SELECT name FROM ({_CARDS}) WHERE token IN (?, ?)"
        return Who(self._database.value(query, hashed(token), _hashed_code(token)) or "")

    def link_owner(self, secret: str) -> Who:
        """Whose link this is, used or not."""
        return Who(
            self._database.value("SELECT name FROM accounts WHERE link = ?", hashed(secret)) or ""
        )

    def use_link(self, secret: str) -> Who:
        """Whose link this is, if nobody has used it yet."""
        owner = self.link_owner(secret)
        if owner == STRANGER:
            return STRANGER
        with self._database.transaction() as db:
            statement = "UPDATE accounts SET link_is_used = 1 WHERE link = ? AND NOT link_is_used"
            return owner if db.execute(statement, [hashed(secret)]).rowcount else STRANGER

    def names(self) -> list[str]:
        return [name for (name,) in self._database.rows("SELECT name FROM accounts ORDER BY name")]

    def add(self, name: str, taken: Taken) -> None:
        """An account with no card, unless there is one of this name."""
        with self._database.transaction() as db:
            add_account(db, name, taken)

    def adopt(self, league: ContestDb) -> None:
        """Make a league's entrants members of this club. Their cards' codes go on working."""
        names = set(self.names())
        known = {token for (token,) in self._database.rows("SELECT token FROM adopted_cards")}
        query = f"SELECT name, NULL FROM accounts UNION ALL {_CARDS}"
        new = [
            (name, token)
            for name, token in league.rows(query)
            if name not in names or (token and token not in known)
        ]
        if new:
            with self._database.transaction() as db:
                for name, token in new:
                    db.execute("INSERT OR IGNORE INTO accounts (name) VALUES (?)", [name])
                    if token:
                        db.execute(
                            "INSERT OR IGNORE INTO adopted_cards VALUES (?, ?)", [token, name]
                        )

    def invite(self, names: Sequence[str], taken: Taken, *, renew: bool) -> dict[str, Card | None]:
        """A name that has a card keeps it, and gets None, unless the card is renewed."""
        names = [checked_name(name) for name in names]
        if twice := [name for name, count in Counter(names).items() if count > 1]:
            raise Refusal(
                msg(
                    "{name} is in the list twice. Give namesakes names that differ, such as with"
                    " their class.",
                    name=twice[0],
                )
            )
        with self._database.transaction() as db:
            query = f"SELECT name FROM ({_CARDS})"
            keeping = set() if renew else {name for (name,) in db.execute(query)}
            for name in names:
                add_account(db, name, taken)
            return {name: None if name in keeping else _new_card(db, name) for name in names}

    def delete(self, name: str) -> None:
        """Everything of an account that contest.db holds."""
        with self._database.transaction() as db:
            _end_adopted_cards(db, name)
            db.execute("DELETE FROM challenges WHERE opponent = ?", [name])
            for table in ("sessions", "challenges", "ratings", "rungs", "submissions", "accounts"):
                db.execute(f"DELETE FROM {table} WHERE name = ?", [name])

    @property
    def class_open(self) -> bool:
        return bool(self._database.setting(_CLASS_CODE))

    def open_class(self) -> str:
        code = _new_code(10)
        self._database.set(_CLASS_CODE, _hashed_code(code))
        self.class_code = code
        return code

    def close_class(self) -> None:
        self._database.set(_CLASS_CODE, "")
        self.class_code = None

    def check_code(self, code: str) -> None:
        if _hashed_code(code) != self._database.setting(_CLASS_CODE):
            raise Forbidden(msg("This is not the class code, or the host has closed it."))

    def join(self, name: str, taken: Taken) -> Card:
        name = checked_name(name)
        with self._database.transaction() as db:
            if not add_account(db, name, taken):
                raise Refusal(
                    msg(
                        "{name} has joined already. If that is you, ask the host for a new card.",
                        name=name,
                    )
                )
            return _new_card(db, name)


def account_list(
    league: ContestDb, names: Sequence[str], withdrawn: Collection[str]
) -> list[Account]:
    """What these people have handed in to a league."""
    rows = league.rows(
        "SELECT name, max(CASE WHEN id = playing THEN version END), count(id), sum(disk)"
        " FROM accounts JOIN submissions USING (name)"
        " WHERE name IN (SELECT value FROM json_each(?)) GROUP BY name",
        json.dumps(names),
    )
    found = {name: rest for name, *rest in rows}
    accounts = []
    for name in names:
        playing, versions, disk = found.get(name, (None, 0, 0))
        out = name in withdrawn
        accounts.append(Account(name, None if out else playing, versions, disk, out))
    return accounts


def add_account(db: sqlite3.Connection, name: str, taken: Taken) -> bool:
    """Returns whether the account is new. A new one's name must not pass for another's."""
    known = [each for (each,) in db.execute("SELECT name FROM accounts")]
    if name in known:
        return False
    if like := {look(each): each for each in (*known, *taken.reserved)}.get(look(name)):
        raise Refusal(msg("The name {name} is taken. Choose another.", name=like))
    if len(set(known).difference(taken.withdrawn)) >= MAX_ENTRANTS:
        raise Forbidden(msg("The contest is full: it takes {most} entrants.", most=MAX_ENTRANTS))
    db.execute("INSERT INTO accounts (name) VALUES (?)", [name])
    return True


def new_secret() -> str:
    return secrets.token_hex(16)


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _new_card(db: sqlite3.Connection, name: str) -> Card:
    """The old card stops working, and whoever signed in by it is signed out."""
    card = Card(name, _new_code(16), new_secret())
    db.execute(
        "UPDATE accounts SET token = ?, link = ?, link_is_used = 0 WHERE name = ?",
        [_hashed_code(card.token), hashed(card.link_secret), name],
    )
    db.execute("DELETE FROM sessions WHERE name = ?", [name])
    _end_adopted_cards(db, name)
    return card


def _end_adopted_cards(db: sqlite3.Connection, name: str) -> None:
    """Their rows stay, or the league that they came from would bring them back."""
    db.execute("UPDATE adopted_cards SET name = NULL WHERE name = ?", [name])


def _new_code(length: int) -> str:
    signs = "".join(secrets.choice(_CODE_SIGNS) for _ in range(length))
    return "-".join(signs[start : start + 4] for start in range(0, length, 4))


def _hashed_code(code: str) -> str:
    return hashed(re.sub(r"[\W_]", "", code.upper().translate(_AS_LATIN)))
