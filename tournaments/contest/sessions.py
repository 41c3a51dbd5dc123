"""Who is signed in, by the secret in a browser's cookie. The server can end any session."""

import time

from arena.tournaments.contest.access import HOST, Who
from arena.tournaments.contest.accounts import hashed, new_secret
from arena.tournaments.contest.limits import SESSIONS
from arena.tournaments.league.contest_db import ContestDb


class Sessions:
    def __init__(self, database: ContestDb) -> None:
        self._database = database
        # The host's end with the server, as the host's link does, and so need no room on the disk.
        self._hosts: dict[str, float] = {}

    def begin(self, who: Who, seconds: float) -> str:
        cookie, ends = new_secret(), time.time() + seconds
        if who.host:
            self._hosts[cookie] = ends
            return cookie
        with self._database.transaction() as db:
            db.execute("INSERT INTO sessions VALUES (?, ?, ?)", [hashed(cookie), who.name, ends])
            db.execute(
                "DELETE FROM sessions WHERE rowid IN (SELECT rowid FROM sessions"
                " WHERE name = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                [who.name, SESSIONS],
            )
        return cookie

    def identify(self, cookie: str) -> Who:
        if self._hosts.get(cookie, 0) > time.time():
            return HOST
        query = "SELECT name FROM sessions WHERE cookie = ? AND ends > ?"
        return Who(self._database.value(query, hashed(cookie), time.time()) or "")

    def end(self, cookie: str) -> None:
        if cookie and not self._hosts.pop(cookie, None):
            self._database.write("DELETE FROM sessions WHERE cookie = ?", hashed(cookie))
