"""Entrants' names and tokens, and the class code. Only hashes of the secrets are stored."""

import hashlib
import re
import secrets
import sqlite3
import unicodedata
from collections.abc import Collection, Sequence
from typing import NamedTuple

from arena.messages import msg
from arena.tournaments.contest.access import HOST, STRANGER, Forbidden, Refusal, Who
from arena.tournaments.contest.limits import MAX_ENTRANTS
from arena.tournaments.league.contest_db import ContestDb
from arena.tournaments.league.settings import MAX_NAME, clean_name

_CODE_SIGNS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_CLASS_CODE = "class_code"
# A code copied from the board is often typed in Cyrillic letters that look the same.
_AS_LATIN = str.maketrans("АВСЕНКМРТХУ", "ABCEHKMPTXY")


class Invitation(NamedTuple):
    name: str
    token: str


class Account(NamedTuple):
    name: str
    invited: bool
    """Whether it has a personal link."""
    playing: int | None
    """The number of the version that plays."""
    versions: int
    bytes: int
    withdrawn: bool


class Accounts:
    def __init__(self, database: ContestDb) -> None:
        self._database = database
        self.class_code: str | None = None
        """Known only to the process that made it."""
        self.host_token = new_token()

    def identify(self, token: str | None) -> Who:
        if not token or not token.isascii():
            return STRANGER
        if secrets.compare_digest(token, self.host_token):
            return HOST
        name = self._database.value("SELECT name FROM accounts WHERE token = ?", _hash(token))
        return Who(name or "")

    def listed(self, withdrawn: Collection[str], only: str | None = None) -> list[Account]:
        rows = self._database.rows(
            "SELECT accounts.name, token IS NOT NULL, max(CASE WHEN id = playing THEN version END),"
            " count(id), coalesce(sum(disk), 0) FROM accounts LEFT JOIN submissions USING (name)"
            " WHERE ?1 IS NULL OR accounts.name = ?1 GROUP BY accounts.name",
            only,
        )
        return [
            Account(name, bool(invited), playing, versions, disk, name in withdrawn)
            for name, invited, playing, versions, disk in rows
        ]

    def invite(self, names: Sequence[str], reserved: Collection[str]) -> list[Invitation]:
        """A name that is known gets a new token, and its old one stops working."""
        names = list(dict.fromkeys(checked_name(name) for name in names))
        with self._database.transaction() as db:
            for name in names:
                add_account(db, name, reserved)
            return [_give_token(db, name) for name in names]

    @property
    def class_open(self) -> bool:
        return bool(self._database.setting(_CLASS_CODE))

    def open_class(self) -> str:
        signs = "".join(secrets.choice(_CODE_SIGNS) for _ in range(10))
        self._database.set(_CLASS_CODE, _hash(signs))
        self.class_code = f"{signs[:4]}-{signs[4:8]}-{signs[8:]}"
        return self.class_code

    def close_class(self) -> None:
        self._database.set(_CLASS_CODE, "")
        self.class_code = None

    def check_code(self, code: str) -> None:
        signs = re.sub(r"[\W_]", "", code.upper().translate(_AS_LATIN))
        if _hash(signs) != self._database.setting(_CLASS_CODE):
            raise Forbidden(msg("This is not the class code, or the host has closed it."))

    def join(self, name: str, reserved: Collection[str]) -> Invitation:
        name = checked_name(name)
        with self._database.transaction() as db:
            if not add_account(db, name, reserved):
                raise Refusal(
                    msg(
                        "{name} has joined already. If that is you, ask the host for a new link.",
                        name=name,
                    )
                )
            return _give_token(db, name)


def checked_name(name: str) -> str:
    name = clean_name(" ".join(name.split()))
    if not 0 < len(name) <= MAX_NAME or not name.isprintable():
        raise Refusal(msg("A name must have 1 to {most} printable characters.", most=MAX_NAME))
    return name


def add_account(db: sqlite3.Connection, name: str, reserved: Collection[str]) -> bool:
    """Returns whether the account is new. A new one's name must not pass for another's."""
    known = [each for (each,) in db.execute("SELECT name FROM accounts")]
    if name in known:
        return False
    folded = _folded(name)
    if like := next((each for each in (*known, *reserved) if _folded(each) == folded), None):
        raise Refusal(msg("The name {name} is taken. Choose another.", name=like))
    if len(known) >= MAX_ENTRANTS:
        raise Forbidden(msg("The contest is full: it takes {most} entrants.", most=MAX_ENTRANTS))
    db.execute("INSERT INTO accounts (name) VALUES (?)", [name])
    return True


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _give_token(db: sqlite3.Connection, name: str) -> Invitation:
    token = new_token()
    db.execute("UPDATE accounts SET token = ? WHERE name = ?", [_hash(token), name])
    return Invitation(name, token)


def new_token() -> str:
    return secrets.token_hex(16)


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
