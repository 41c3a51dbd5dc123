"""A real `arena serve` on 127.0.0.1, and a plain client for it."""

import http.client
import json
import re
import signal
import subprocess
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from tests.support import ARENA, ROOT, arena, arena_json, wait_for

STARTER = (ROOT / "bots/starters/flood.py").read_text()
BOUNDARY = "arena-test-boundary"
MULTIPART = f"multipart/form-data; boundary={BOUNDARY}"


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode(errors="replace")

    @property
    def json(self):
        return json.loads(self.body)


def multipart(name, data):
    head = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
    data = data.encode() if isinstance(data, str) else data
    return head.encode() + data + f"\r\n--{BOUNDARY}--\r\n".encode()


class Server:
    def __init__(self, process, folder, log, tls):
        self.process, self.folder, self._log, self._tls = process, folder, log, tls
        start = wait_for(lambda: ("Ctrl-C" in self.log or process.poll() is not None) and self.log)
        assert process.poll() is None, start
        self.url, self.host = re.search(r"(http\S+)/enter#(\S+)", start).groups()
        self.port = urlsplit(self.url).port
        self.task = ""
        """In a club, the path of the task that is asked."""

    @property
    def log(self):
        """All that it has printed."""
        return self._log.read_text()

    def connect(self):
        if self._tls:
            return http.client.HTTPSConnection("127.0.0.1", self.port, context=self._tls)
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

    def ask(self, method, path, token=None, *, form=None, file=None, body=None, headers=None):
        sent = {"Authorization": f"Bearer {token}"} if token else {}
        if file:
            body, sent["Content-Type"] = multipart(*file), MULTIPART
        elif form is not None:
            body, sent["Content-Type"] = urlencode(form), "application/x-www-form-urlencoded"
        with closing(self.connect()) as connection:
            connection.request(
                method, self.task + path.removeprefix(self.task), body, sent | (headers or {})
            )
            answer = connection.getresponse()
            return Answer(answer.status, answer.headers, answer.read())

    def get(self, path, token=None, **options):
        return self.ask("GET", path, token, **options)

    def post(self, path, token=None, **form):
        return self.ask("POST", path, token, form=form)

    def invite(self, *names):
        invitations = arena_json("league", "invite", self.folder, *names)["invitations"]
        return [each["token"] for each in invitations]

    def submit(self, token, name, source):
        """Hand in a file, and wait for its verdict."""
        answer = self.ask("POST", "/api/submissions", token, file=(name, source))
        assert answer.status == 202, answer.text

        def verdict():
            found = self.get(answer.headers["Location"], token).json
            return found["status"] in ("accepted", "rejected") and found

        return wait_for(verdict)

    def settled_table(self, bots):
        def settled():
            table = self.get("/api/table").json
            return len(table["standings"]) == bots and not table["provisional"] and table

        return wait_for(settled)


def new_league(folder, game="flood", *arguments):
    arguments = arguments or ("greedy", "--size", "5x5")
    arena("league", "new", folder, game, *arguments, "--rounds", 1, "--seed", 1, "--time", 2)
    return folder


@contextmanager
def serving(folder, *options, tls=None):
    with tempfile.TemporaryDirectory() as scratch, (log := Path(scratch, "log")).open("w") as out:
        command = [ARENA, "serve", str(folder), "--port", "0", "-j", "1", *map(str, options)]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=out, stderr=out) as process:
            try:
                yield Server(process, folder, log, tls)
            finally:
                process.send_signal(signal.SIGINT)
                try:
                    process.wait(60)
                finally:
                    process.kill()
