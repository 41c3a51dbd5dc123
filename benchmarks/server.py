"""`arena serve` with 100 entrants, 20,000 stored games and 100 open pages, while it plays games.

The entrants play the Python starter. The stored games are a few real ones, filed again and again.
Three open pages in four are the table, and the rest are entrants' own. Each asks for itself again
as often as a browser does, over a connection that it keeps. Smaller sizes are options.

`--tasks 10 --games 100000` makes it a club. The games are then spread over its tasks, of which the
last two are open, and one page in four is the club's front page.
"""

import argparse
import http.client
import json
import math
import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, closing, contextmanager
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import psutil
from msgspec.structs import replace

from arena.referees.programs.finding.find import find_program
from arena.tournaments.contest.contest import Contest
from arena.tournaments.contest.versions import Findings
from arena.tournaments.league.contest_db import DECIDED
from arena.tournaments.league.editing import fix_settings, fix_versions
from arena.tournaments.league.entrants import labelled
from arena.tournaments.league.league import League, open_league
from arena.tournaments.league.roster import read_roster
from arena.tournaments.league.store import Store
from benchmarks.measuring import ARENA, report, run
from benchmarks.scale import sample_games

FOLDER = Path("served")
POLL_SECONDS = {"/": 3, "/me": 5, "/api/table": 0.2, "the club's /": 5}
OPEN_TASKS = 2
TO_PLAY = 10_000
"""Games that are left unplayed, so that the cores are busy throughout."""


def starter(remark: str) -> bytes:
    return Path("starter.py").read_bytes() + f"# {remark}\n".encode()


def make_contest(folder: Path, entrants: int, games: int, *, closed: bool) -> list[str]:
    """Returns the entrants' new tokens. Their first versions are accepted without a check."""
    rounds = math.ceil((games + TO_PLAY * (not closed)) / (entrants * (entrants - 1)) - closed / 2)
    run(ARENA, "league", "new", folder, "xonix", "--time", 0.1, "--rounds", max(1, rounds))
    with Contest(folder, sandbox=True) as contest:
        cards = contest.invite([f"Entrant {n}" for n in range(entrants)])
        for name in cards:
            contest.versions.add(name, "bot.py", starter(name), by_host=True)
        for submission in contest.versions.unsettled():
            digest = find_program(submission.program, None, folder).digest
            contest.versions.settle(submission, Findings(digest=digest))
        config = fix_settings(folder, new_rules=False)
        roster, samples = labelled(read_roster(folder, config).entrants, []), sample_games()
        if closed and (closing := (config := fix_versions(folder, config, roster)).closing):
            contest.db.set(DECIDED, closing.identity)
    with Store(folder, write=True) as store:
        store.enter(roster)
        league = League(config, roster, store)
        fixtures = islice(league.schedule, None if closed else games)
        for number, (fixture, sample) in enumerate(zip(fixtures, cycle(samples))):
            summary = replace(sample.summary, fingerprint=number.to_bytes(8))
            league.add(fixture, replace(sample, summary=summary))
    return [card.token for card in cards.values() if card]


class Server:
    def __init__(self, process: psutil.Process, port: int, task: str) -> None:
        self.process, self._port, self.task = process, port, task

    def peak_mb(self) -> float:
        """With the process that reads the games. The referees and bots are left out."""
        readers = [each for each in self.process.children() if ".reader" in str(each.cmdline())]
        states = [Path(f"/proc/{each.pid}/status").read_text() for each in (self.process, *readers)]
        return sum(int(each.partition("VmHWM:")[2].split()[0]) for each in states) / 1024

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self._port, timeout=60)

    def api(self, path: str, token: str, upload: bytes | None = None) -> Any:
        headers = {"Authorization": f"Bearer {token}"}
        if upload:
            headers["Content-Type"] = "multipart/form-data; boundary=boundary"
            head = b'--boundary\r\nContent-Disposition: form-data; name="file"; filename="bot.py"'
            upload = b"%s\r\n\r\n%s\r\n--boundary--\r\n" % (head, upload)
        with closing(self.connect()) as line:
            return json.loads(ask(line, f"{self.task}/api/{path}", headers, upload)[0])


def ask(
    line: http.client.HTTPConnection, path: str, headers: dict[str, str], body: bytes | None = None
) -> tuple[bytes, str]:
    """The answer and its ETag."""
    line.request("POST" if body else "GET", path, body, headers)
    response = line.getresponse()
    answer = response.read()
    if response.status >= 400:
        raise SystemExit(f"{path} gave {response.status}: {answer[:200]!r}")
    return answer, response.getheader("ETag", "")


@contextmanager
def serving(task: str) -> Iterator[Server]:
    command = [ARENA, "serve", str(FOLDER), "--port", "0"]
    # In a session of its own, it doesn't share its part of the cores with the pages' threads here.
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        try:
            assert process.stdout
            port = int(process.stdout.readline().rpartition(":")[2].strip().rstrip("/"))
            server, began = Server(psutil.Process(process.pid), port, task), time.perf_counter()
            with closing(server.connect()) as line:
                ask(line, "/", {})
            report("The first visit to the front page", f"{time.perf_counter() - began:.1f} s")
            yield server
        finally:
            process.terminate()


@contextmanager
def open_pages(server: Server, count: int, tokens: list[str]) -> Iterator[dict[str, list[float]]]:
    """Gives each answer's seconds, for the pages and for a script that reads the table's JSON."""
    seconds: dict[str, list[float]] = {path: [] for path in POLL_SECONDS}
    closed = threading.Event()

    def watch(path: str, token: str, phase: float) -> None:
        headers, delay = {"Authorization": f"Bearer {token}"}, phase * POLL_SECONDS[path]
        with closing(server.connect()) as line:
            while not closed.wait(delay):
                began = time.perf_counter()
                _, tag = ask(line, server.task + path if path[0] == "/" else "/", headers)
                seconds[path].append(time.perf_counter() - began)
                if path != "/api/table":
                    headers["If-None-Match"] = tag
                delay = POLL_SECONDS[path]

    paths = [
        "/api/table",
        *islice(cycle(["/", "/", "the club's /" if server.task else "/", "/me"]), count),
    ]
    with ThreadPoolExecutor(len(paths)) as threads:
        pages = [
            threads.submit(watch, path, token, number / len(paths))
            for number, (path, token) in enumerate(zip(paths, cycle(tokens)))
        ]
        try:
            yield seconds
        finally:
            closed.set()
    for page in pages:
        page.result()


def seconds_to_verdicts(server: Server, tokens: list[str]) -> float:
    def hand_in(token: str) -> None:
        submission = server.api("submissions", token, starter(str(time.time_ns())))
        while submission["status"] in ("queued", "checking"):
            time.sleep(0.5)
            submission = server.api(f"submissions/{submission['id']}", token)
        assert submission["status"] == "accepted", submission

    began = time.perf_counter()
    with ThreadPoolExecutor(len(tokens)) as threads:
        list(threads.map(hand_in, tokens))
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    sizes = {
        "entrants": 100,
        "games": 20_000,
        "pages": 100,
        "uploads": 30,
        "seconds": 30,
        "tasks": 1,
    }
    for name, default in sizes.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    size = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ.update(XDG_STATE_HOME=f"{folder}/state", XDG_CACHE_HOME=f"{folder}/cache")
        run(ARENA, "new", "xonix", "python", "starter.py")
        if in_club := size.tasks > 1:
            run(ARENA, "club", "new", FOLDER)
        tasks = [FOLDER / f"task{n}" for n in range(size.tasks)] if in_club else [FOLDER]
        tokens, each = [], size.games // size.tasks
        for task in tasks:
            tokens += make_contest(
                task, size.entrants, each, closed=task not in tasks[-OPEN_TASKS:]
            )
        with (
            serving(f"/{tasks[-1].name}" * in_club) as server,
            open_pages(server, size.pages, tokens) as answers,
        ):
            time.sleep(size.seconds)
            server.api("games", tokens[0])
            one = seconds_to_verdicts(server, tokens[:1])
            many = seconds_to_verdicts(server, tokens[-size.uploads :])
            time.sleep(size.seconds / 3)
            peak = server.peak_mb()
        played = []
        for task in tasks[-OPEN_TASKS:]:
            with open_league(task) as league:
                played += [game.summary for game in league.games() if game.id > each]
    report("Contest", f"{size.entrants} entrants, {size.games:,} games, {size.pages} open pages")
    for path, seconds in ((path, seconds) for path, seconds in answers.items() if seconds):
        slow = 1000 * sorted(seconds)[int(0.95 * len(seconds))]
        target = "" if path == "/me" else "100 ms"
        report(f"GET {path}, 95th percentile", f"{slow:.0f} ms", target, slow <= 100)
    report("The server's memory", f"{peak:.0f} MB", "under 300 MB", peak < 300)
    report("A starter's verdict", f"{one:.1f} s", "10 s", one <= 10)
    report(f"{size.uploads} uploads at once", f"{many:.0f} s", "120 s", many <= 120)
    forfeits = sum(summary.faulted for summary in played)
    report(
        "Forfeits", f"{forfeits} in {len(played):,} games", "none", bool(played) and not forfeits
    )


if __name__ == "__main__":
    main()
