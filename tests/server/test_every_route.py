"""Every route of the application, asked by a stranger, the author, another entrant and the host."""

import html
import os
import re
import sys
from contextlib import suppress
from types import SimpleNamespace
from typing import NamedTuple
from urllib.parse import unquote, urlencode

import pytest

from arena.server.app import CLUB_ROUTES, TASK_ROUTES, make_app
from tests.server.serving import STARTER, Answer, new_league, serving
from tests.support import ROOT, arena, need_sandbox, wait_for

AUTHOR = 'Анна <img src=x> "&'
MARKUP = "<img src=x>"
# It passes its check, and faults only in the second seat against a bot that stays where it is.
SOURCE = f"""# SECRET-SOURCE {MARKUP}
import sys
while size := sys.stdin.readline():
    position = "".join(sys.stdin.readline() for _ in range(6))
    print("SECRET-LOG {MARKUP}", __file__, file=sys.stderr, flush=True)
    print("SECRET-WORD" if position[0] == "B" and "a" not in position else "S", flush=True)
"""
STAYING = STARTER.replace("choose(board, me)", "'S'")
UNCOMPILABLE = f"SECRET-COMPILER {MARKUP} = (\n"
CRASHING = f"raise ValueError('SECRET-CRASH {MARKUP}')\n"
FILE = f"SECRET-FILE {MARKUP}.py"

PUBLIC = (200, 200, 200, 200)
SIGNED_IN = (401, 200, 200, 200)
ENTRANTS = (401, 200, 200, 403)
AUTHORS = (401, 200, 404, 200)
HOSTS = (401, 403, 403, 200)


class Asked(NamedTuple):
    route: str
    asker: str
    expected: int
    answer: Answer

    @property
    def seen(self):
        return f"{unquote(str(self.answer.headers))}\n{self.answer.text}"


def led_on(statuses):
    return tuple(303 if status == 200 else status for status in statuses)


def visits(ids):
    """For each route: the statuses for the four askers, and the paths or forms to ask it with."""
    name = urlencode({"name": AUTHOR})
    versions, games = ids.versions, ids.games
    return {
        "GET /": (PUBLIC, ["/"]),
        "GET /assets/{name}": (PUBLIC, ["/assets/base.css", "/assets/served/live.js"]),
        "GET /language": (led_on(PUBLIC), ["/language?lang=en&back=/games"]),
        "GET /show": ((404,) * 4, ["/show"]),
        "GET /rules": (PUBLIC, ["/rules"]),
        "GET /starter": (PUBLIC, ["/starter?language=Python"]),
        "GET /games": (
            PUBLIC,
            ["/games", f"/games?{name}&faults=1", f"/games?{name}&version=1"],
        ),
        "GET /games/{id}": (PUBLIC, [f"/games/{id}" for id in games]),
        "GET /bot": (PUBLIC, [f"/bot?{name}"]),
        "GET /api/table": (PUBLIC, ["/api/table"]),
        "GET /api/games": (PUBLIC, ["/api/games"]),
        "GET /api/games/{id}": (PUBLIC, [f"/api/games/{id}" for id in games]),
        "GET /api/submissions/{id}": (AUTHORS, [f"/api/submissions/{id}" for id in versions]),
        "GET /api/submissions/{id}/source": (
            AUTHORS,
            [f"/api/submissions/{id}/source" for id in versions],
        ),
        "GET /enter": (PUBLIC, ["/enter"]),
        "GET /join": (PUBLIC, ["/join"]),
        "GET /me": (ENTRANTS, ["/me", f"/me?{name}"]),
        "GET /me/card": ((401, 404, 404, 403), ["/me/card"]),
        "GET /editor": ((401, 200, 404, 403), [f"/editor?from={id}" for id in versions]),
        "GET /versions/{id}": (AUTHORS, [f"/versions/{id}" for id in versions]),
        "GET /versions/{id}/source": (AUTHORS, [f"/versions/{id}/source" for id in versions]),
        "GET /checks/{id}": (AUTHORS, [f"/checks/{versions[-1]}"]),
        "GET /challenges/{id}": (SIGNED_IN, [ids.challenge]),
        "GET /challenges/{id}/wait": (led_on(SIGNED_IN), [f"{ids.challenge}/wait"]),
        "GET /host": (HOSTS, ["/host"]),
        "GET /host/entrant": (HOSTS, [f"/host/entrant?{name}"]),
        "POST /play/start": (led_on(SIGNED_IN), [{"opponent": "greedy"}]),
        "POST /play/move": (led_on(SIGNED_IN), [{"move": MARKUP}]),
        "GET /play": (SIGNED_IN, ["/play"]),
        "POST /play/end": (led_on(SIGNED_IN), [{}]),
        "GET /lesson": (PUBLIC, ["/lesson?bot=greedy"]),
        "GET /tries/{id}": ((401, 200, 404, 403), [ids.tried]),
        "POST /tries": (led_on(ENTRANTS), [{"text": "(", "file_name": "a.py"}]),
        "POST /host/lessons": (led_on(HOSTS), [{}]),
        "POST /enter": ((401,) * 4, [{"link": "wrong"}]),
        "POST /join": ((403,) * 4, [{"code": "wrong", "name": "eve"}]),
        "POST /leave": (led_on(PUBLIC), [{}]),
        "POST /challenges": (led_on(ENTRANTS), [{"opponent": "greedy"}]),
        "POST /versions/{id}/choose": (led_on(AUTHORS), [{}]),
        "POST /versions": (led_on(ENTRANTS), [{"text": "(", "file_name": "a.py"}]),
        "POST /api/submissions": ((401, 202, 202, 403), [("a.py", "(")]),
        "POST /host/invite": (led_on(HOSTS), [{"names": f"carol {MARKUP}"}]),
        "POST /host/renew": (led_on(HOSTS), [{"name": f"carol {MARKUP}"}]),
        "GET /host/cards": (HOSTS, ["/host/cards", "/host/cards?batch=1"]),
        "POST /host/delete": (led_on(HOSTS), [{"name": f"carol {MARKUP}"}]),
        "POST /host/address": ((401, 403, 403, 400), [{"address": "http://elsewhere.example"}]),
        "GET /host/redo": (HOSTS, ["/host/redo?faults=1"]),
        "POST /host/class": (led_on(HOSTS), [{"open": "1"}]),
        "GET /host/similar": (HOSTS, ["/host/similar"]),
        "POST /host/times": (led_on(HOSTS), [{"freeze": "2999-01-01 00:00"}]),
        "POST /host/rename": ((401, 403, 403, 400), [{"name": "nobody", "new": "somebody"}]),
        "POST /host/pause": (led_on(HOSTS), [{"paused": "1"}]),
        "POST /host/redo": (led_on(HOSTS), [{"ids": games[0]}]),
        "POST /host/withdraw": (led_on(HOSTS), [{"name": AUTHOR, "withdrawn": "1"}]),
        "POST /host/deadline": (led_on(HOSTS), [{"deadline": "2001-01-01 00:00"}]),
    }


CLUBS_OWN = {
    "GET /": (PUBLIC, ["/"]),
    "GET /api/table": (PUBLIC, ["/api/table"]),
    "GET /me": (led_on(ENTRANTS), ["/me"]),
    "GET /host": (HOSTS, ["/host"]),
    "POST /host/tasks": (led_on(HOSTS), [{"name": "autumn", "task": "xonix"}]),
    "POST /host/announce": (led_on(HOSTS), [{"announcement": MARKUP}]),
    "POST /host/take-down": (led_on(HOSTS), [{"id": "9"}]),
}
"""A club also has the routes about people, which are the very ones that its tasks have."""


@pytest.fixture(scope="module", params=["alone", "in a club"])
def walk(request, tmp_path_factory):
    need_sandbox()
    folder, in_club = tmp_path_factory.mktemp("walk") / "spring", request.param != "alone"
    if in_club:
        arena("club", "new", folder.parent)
    new_league(folder)
    with serving(folder.parent if in_club else folder) as server:
        server.task = "/spring" * in_club
        author, other = server.invite(AUTHOR, "bob")
        made = [server.submit(author, FILE, text) for text in (SOURCE, UNCOMPILABLE, CRASHING)]
        assert [each["status"] for each in made] == ["accepted", "rejected", "rejected"]
        assert server.submit(other, "bob.py", STAYING)["status"] == "accepted"
        server.settled_table(bots=3)
        waiting = server.post("/challenges", other, opponent=AUTHOR).headers["Location"]
        server.post("/tries", author, text=CRASHING, file_name=FILE, opponent="greedy")
        frame = wait_for(lambda: re.search(r"/tries/\d+", server.get("/editor", author).text))
        ids = SimpleNamespace(
            tried=frame[0],
            versions=[each["id"] for each in made],
            games=[game["id"] for game in server.get("/api/games").json["games"]],
            challenge=wait_for(lambda: server.get(waiting, other).headers["Location"]),
        )
        tokens = {"stranger": None, "author": author, "other": other, "host": server.host}
        answers = []
        own = [(server.task, *each) for each in visits(ids).items()]
        for server.task, route, (statuses, targets) in [
            *(("", *each) for each in CLUBS_OWN.items() if in_club),
            *own,
        ]:
            method, path = route.replace("{id}", str(ids.versions[0])).split()
            for target in targets:
                sent = {"form" if isinstance(target, dict) else "file": target}
                for (asker, token), status in zip(tokens.items(), statuses, strict=True):
                    if method == "GET":
                        answer = server.get(target, token)
                    else:
                        answer = server.ask(method, path, token, **sent)
                    answers.append(Asked(route, asker, status, answer))
        yield SimpleNamespace(answers=answers, ids=ids, tokens=tokens, server=server)


def test_no_route_is_left_out(walk):
    routes = {
        f"{method} {route.path_format}"
        for route in make_app(SimpleNamespace(people=None)).routes
        for method in route.methods - {"HEAD"}
    }
    assert routes == set(visits(walk.ids))
    own = {f"{each.method} {each.path}" for each in CLUB_ROUTES if each not in TASK_ROUTES}
    assert own == set(CLUBS_OWN)


def test_each_asker_gets_the_status_that_is_due(walk):
    wrong = [
        (each.route, each.asker, each.answer.status)
        for each in walk.answers
        if each.answer.status != each.expected
    ]
    assert wrong == []


@pytest.mark.parametrize("secret", ["SOURCE", "LOG", "WORD", "COMPILER", "CRASH", "FILE"])
def test_only_the_author_and_the_host_see_what_is_the_authors(walk, secret):
    seeing = {each.asker for each in walk.answers if f"SECRET-{secret}" in each.seen}
    assert seeing == {"author", "host"}


def test_only_the_host_sees_a_local_path(walk):
    places = (walk.server.folder.parent, ROOT, sys.prefix, os.environ["XDG_CACHE_HOME"])
    leaks = {
        (each.route, each.asker, str(place))
        for each in walk.answers
        for place in places
        if each.asker != "host" and str(place) in each.seen
    }
    assert leaks == set()


def test_a_token_is_shown_to_its_owner_alone_and_is_neither_logged_nor_stored(walk):
    files = b""
    for file in walk.server.folder.rglob("*"):
        with suppress(FileNotFoundError, IsADirectoryError):  # SQLite's journal comes and goes.
            files += file.read_bytes()
    # The host's link is printed once, at the start.
    log = walk.server.log.replace(f"/enter#{walk.tokens['host']}", "", 1)
    for owner in ("author", "other", "host"):
        token = walk.tokens[owner]
        assert {each.asker for each in walk.answers if token in each.seen} <= {owner}
        assert token not in log
        assert token.encode() not in files
    assert "Error" not in log


def test_names_sources_and_logs_stay_text(walk):
    pages = [each for each in walk.answers if "html" in each.answer.headers.get("Content-Type", "")]
    assert [each.route for each in pages if MARKUP in each.answer.text] == []
    assert sum(html.escape(MARKUP) in each.answer.text for each in pages) > 20


def test_every_answer_forbids_inline_scripts_frames_and_sniffing(walk):
    for each in walk.answers:
        headers = each.answer.headers
        assert "script-src 'self';" in headers["Content-Security-Policy"]
        assert "frame-ancestors 'self'" in headers["Content-Security-Policy"]
        assert headers["X-Content-Type-Options"] == "nosniff"


def test_the_apis_errors_are_json(walk):
    refused = [each for each in walk.answers if " /api/" in each.route and each.expected >= 400]
    assert refused
    assert all(list(each.answer.json) == ["error"] for each in refused)


def test_no_form_is_taken_from_another_site(walk):
    server = walk.server
    cookies = [
        server.post("/enter", link=walk.tokens[who]).headers["Set-Cookie"].partition(";")[0]
        for who in ("other", "host")
    ]
    claims = [
        {"Origin": "http://elsewhere.example"},
        {"Origin": f"http://127.0.0.1:{server.port + 1}"},
        {"Origin": "null"},
        {"Referer": "http://elsewhere.example/"},
        {"Sec-Fetch-Site": "same-site", "Origin": server.url},
        {},
    ]
    for route in visits(walk.ids):
        method, path = route.replace("{id}", "1").split()
        for claim in claims if method == "POST" else ():
            answers = [
                server.ask(method, path, form={}, headers={"Cookie": cookie, **claim})
                for cookie in cookies
            ]
            assert [answer.status for answer in answers] == [403, 403], (route, claim)
            assert any("another site" in answer.text for answer in answers), (route, claim)
    own = {"Cookie": cookies[1], "Origin": server.url}
    assert server.ask("POST", "/host/pause", form={}, headers=own).status == 303
