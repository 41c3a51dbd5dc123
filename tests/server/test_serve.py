"""Starting and stopping, the JSON routes, and what the server refuses."""

import io
import os
import re
import resource
import select
import socket
import ssl
import subprocess
import zipfile
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from arena.tournaments.contest import limits
from tests.server.serving import MULTIPART, STARTER, multipart, new_league, serving
from tests.support import arena, arena_json, need, need_sandbox, wait_for
from tests.tournaments.leagues import edit


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    need_sandbox()
    with serving(new_league(tmp_path_factory.mktemp("serve") / "spring")) as server:
        yield server
        assert "Error" not in server.log


def headers_alone(server, token, length):
    """The answer to an upload whose body is never sent."""
    with closing(server.connect()) as connection:
        connection.putrequest("POST", "/api/submissions")
        connection.putheader("Authorization", f"Bearer {token}")
        connection.putheader("Content-Type", MULTIPART)
        connection.putheader("Content-Length", length)
        connection.endheaders()
        return connection.getresponse()


def test_it_listens_on_this_machine_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [each.laddr.ip for each in sockets if each.status == "LISTEN"] == ["127.0.0.1"]


def test_a_script_hands_in_and_reads_the_same_documents_as_the_commands(server):
    (token,) = server.invite("Иван")
    source = f"# Привет\n{STARTER}".replace("\n", "\r\n").encode("cp1251")
    made = server.submit(token, "бот.py", source)
    assert (made["name"], made["version"], made["status"]) == ("Иван", 1, "accepted")
    download = server.get(f"/api/submissions/{made['id']}/source", token)
    assert download.body == source
    assert download.headers.get_filename() == "бот.py"
    assert "# Привет" in server.get(f"/editor?from={made['id']}", token).text

    table = server.settled_table(bots=2)
    assert table == arena_json("league", "table", server.folder)
    games = server.get("/api/games").json["games"]
    commands = arena_json("league", "games", server.folder)["games"]
    assert [game["players"] for game in games] == [game["players"] for game in commands]
    with open("game.json", "wb") as file:
        file.write(server.get(f"/api/games/{games[0]['id']}").body)
    arena("replay", "game.json", "--html", "game.html")


def test_the_files_of_a_zip_are_shown_and_it_is_not_edited(server):
    (token,) = server.invite("zipper")
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("main.py", "import helper\nwhile True: (")
        archive.writestr("helper.py", "HELPFUL = 1")
    id = server.submit(token, "bot.zip", data.getvalue())["id"]
    assert 'HELPFUL = <i class="number">1</i>' in server.get(f"/versions/{id}/source", token).text
    assert server.get(f"/editor?from={id}", token).status == 400


def test_an_upload_is_refused_before_its_body_is_sent(server):
    (token,) = server.invite("large")
    assert headers_alone(server, token, 10**10).status == 413
    assert headers_alone(server, "wrong", 1000).status == 401


def test_a_body_of_unknown_length_is_cut_off_at_the_limit(server):
    (token,) = server.invite("chunked")
    body = iter([multipart("a.py", b"#" * 2 * limits.UPLOAD_BYTES)])
    answer = server.ask(
        "POST", "/api/submissions", token, body=body, headers={"Content-Type": MULTIPART}
    )
    assert (answer.status, "8 MB" in answer.json["error"]) == (413, True)
    one_over = ("a.py", b"#" * (limits.UPLOAD_BYTES + 1))
    assert server.ask("POST", "/api/submissions", token, file=one_over).status == 413


def test_one_entrants_stalled_uploads_hold_up_nobody_else(server):
    slow, other = server.invite("slow", "other")
    stalled = [server.connect() for _ in range(60)]
    for connection in stalled:
        headers = {"Authorization": f"Bearer {slow}", "Content-Type": MULTIPART}
        connection.request("POST", "/api/submissions", b"--", headers | {"Content-Length": "999"})
    assert server.get("/me", other).status == 200
    for connection in stalled:
        connection.close()
    assert server.get("/me", slow).status == 200


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/nowhere", 404),
        ("/games/999999", 404),
        (f"/games/{'9' * 30}", 404),
        ("/games?before=x", 400),
        ("/games?before=%C2%B2", 400),
        (f"/games?version={'9' * 30}", 400),
        ("/games?name=%ff%00", 200),
        ("/bot?name=nobody", 404),
        ("/starter?language=..%2Fx", 404),
        ("/assets/..%2Fapp.py", 404),
        ("/api/submissions", 405),
    ],
)
def test_a_wrong_address_gets_a_plain_refusal(server, path, status):
    assert server.get(path).status == status


@pytest.mark.parametrize(
    ("kind", "body"),
    [(MULTIPART, b"not a form"), ("multipart/form-data", b""), ("application/json", b"{}")],
)
def test_a_broken_form_gets_a_plain_refusal(server, kind, body):
    (token,) = server.invite(f"broken {kind}")
    answer = server.ask(
        "POST", "/api/submissions", token, body=body, headers={"Content-Type": kind}
    )
    assert (answer.status, list(answer.json)) == (400, ["error"])


def test_an_unchanged_page_is_not_sent_again(server):
    tag = server.get("/rules").headers["ETag"]
    assert server.get("/rules", headers={"If-None-Match": tag}).status == 304


def codes_on(server, answer):
    page = server.get(answer.headers["Location"], server.host).text
    return re.findall(r'class="code token">(.*?)<', page)


def test_cards_are_printed_again_without_ending_any(server):
    line = arena("league", "invite", server.folder, "by mail").stdout
    (token,) = codes_on(server, server.post("/host/invite", server.host, names=line))
    assert token in line
    first = server.post("/host/invite", server.host, names="Оля")
    longer = server.post("/host/invite", server.host, names="Оля\nby mail\nЮля")
    codes = [token, *codes_on(server, first), *codes_on(server, longer)]
    assert [server.get("/me", code).status for code in codes] == [200] * 3
    server.post("/host/renew", server.host, name="by mail")
    assert server.get("/me", token).status == 401
    assert server.post("/host/invite", server.host, names=line).status == 400


def stall(server, path, kind, token=None):
    connection = server.connect()
    headers = {"Content-Type": kind, "Content-Length": "999"}
    connection.request("POST", path, b"--", headers | {"Authorization": f"Bearer {token}"})
    return connection


def test_stalled_forms_hold_up_no_page_of_their_sender_and_time_out(server):
    (token,) = server.invite("stalling")
    stalled = [stall(server, "/api/submissions", MULTIPART, token) for _ in range(4)]
    stalled += [stall(server, "/enter", "application/x-www-form-urlencoded") for _ in range(4)]
    assert server.get("/me", token).status == 200
    assert server.post("/enter", link=token).status == 303
    assert server.ask("POST", "/api/submissions", token, file=("a.txt", "x")).status == 202
    assert select.select([each.sock for each in stalled], [], [], 0)[0] == []
    for connection in stalled:
        with closing(connection):
            assert connection.getresponse().status == 408


def test_an_upload_that_began_in_time_counts_and_the_close_waits_for_it():
    with serving(new_league("spring"), "--no-sandbox") as server, closing(server.connect()) as slow:
        (token,), body = server.invite("anna"), multipart("bot.py", STARTER)
        headers = {"Authorization": f"Bearer {token}", "Content-Type": MULTIPART}
        headers |= {"Content-Length": str(len(body)), "Expect": "100-continue"}
        slow.request("POST", "/api/submissions", None, headers)
        assert b"100 Continue" in slow.sock.recv(100)
        server.post("/host/deadline", server.host, deadline="2001-01-01 00:00")
        assert server.ask("POST", "/api/submissions", token, file=("a.py", "x")).status == 403
        slow.send(body)
        assert slow.getresponse().status == 202
        table = arena_json("league", "close", "spring")
        assert (table["closed"], table["waiting"], table["provisional"]) == (True, 0, False)
        assert {row["name"] for row in table["standings"]} == {"anna", "greedy"}


def test_a_mistake_in_the_settings_is_told_by_each_form_that_would_change_them():
    with serving(new_league("spring"), "--no-sandbox") as server:
        server.invite("anna")
        edit("rounds = 1", "rounds = 0", "spring/league.toml")
        for answer in (
            server.post("/host/deadline", server.host, deadline="2999-01-01 00:00"),
            server.post("/host/withdraw", server.host, name="anna", withdrawn=1),
        ):
            assert (answer.status, "rounds must be" in answer.text) == (400, True)


def test_uploading_too_often_and_too_late_is_refused_before_the_body():
    with serving(new_league("spring"), "--no-sandbox") as server:
        (token,) = server.invite("eager")
        for _ in range(limits.UPLOADS_AN_HOUR):
            assert server.ask("POST", "/api/submissions", token, file=("a.txt", "x")).status == 202
        refusal = headers_alone(server, token, 1000)
        assert refusal.status == 429
        assert 0 < int(refusal.headers["Retry-After"]) <= 3600
        server.post("/host/deadline", server.host, deadline="2001-01-01 00:00")
        assert headers_alone(server, server.invite("late")[0], 1000).status == 403


def test_it_refuses_to_start_without_the_sandbox():
    os.mkdir("empty")
    done = arena("serve", new_league("spring"), "--port", 0, env={"PATH": "empty"}, code=2)
    assert "bubblewrap is not installed" in done.stderr
    assert "--no-sandbox" in done.stderr


def test_wrong_options_are_explained():
    serve = ("serve", new_league("spring"), "--no-sandbox")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in arena(*serve, "--port", port, code=2).stderr
    assert "no path" in arena(*serve, "--url", "https://school.example/arena", code=2).stderr
    assert "PEM" in arena(*serve, "--certificate", "spring/league.toml", code=2).stderr


def test_ctrl_c_stops_it_and_the_bots_of_games_by_hand():
    with serving(new_league("spring"), "--no-sandbox") as server:
        assert server.post("/play/start", server.host, opponent="greedy", seat=1).status == 303
        children = psutil.Process(server.process.pid).children(recursive=True)
    assert server.process.returncode == 130
    wait_for(
        lambda: not any(child.is_running() and child.status() != "zombie" for child in children)
    )


def test_https_with_a_given_certificate():
    make = (
        "req -x509 -newkey rsa:2048 -noenc -days 365 -subj /CN=arena"
        " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
    )
    subprocess.run([need("openssl"), *make.split()], check=True, capture_output=True)
    options = ("--no-sandbox", "--certificate", "certificate.pem", "--key", "key.pem")
    trusting = ssl.create_default_context(cafile="certificate.pem")
    with serving(new_league("spring"), *options, tls=trusting) as server:
        assert server.url.startswith("https://127.0.0.1:")
        cookie = server.post("/enter", link=server.host).headers["Set-Cookie"]
    assert {"HttpOnly", "Secure", "SameSite=lax"} <= set(cookie.split("; "))


def test_the_hosts_buttons_pause_redo_withdraw_and_close_the_code():
    with serving(new_league("spring"), "--no-sandbox") as server:
        host, (token,) = server.host, server.invite("anna")
        server.submit(token, "bot.py", STARTER)
        server.settled_table(bots=2)
        server.post("/host/pause", host, paused=1)
        assert "No game fits" in server.get("/host/redo?ids=1,2&faults=1", host).text
        assert "Take 2 games out" in server.get("/host/redo?name=anna", host).text
        told = server.post("/host/redo", host, ids="#1, 2").headers["Location"]
        assert "2 games will be played again" in server.get(told, host).text
        wait_for(lambda: "2 games to play" in server.get("/host", host).text)
        server.post("/host/pause", host)
        assert server.settled_table(bots=2)["games"] == 2

        server.post("/host/withdraw", host, name="anna", withdrawn=1)
        server.settled_table(bots=1)
        assert "has withdrawn you" in server.get("/me", token).text
        server.post("/host/withdraw", host, name="anna")
        server.settled_table(bots=2)

        server.post("/host/class", host, open=1)
        code = re.search(r'class="code">(.*?)<', server.get("/host", host).text)[1]
        assert server.post("/join", code=code, name="bob").status == 303
        server.post("/host/class", host)
        assert server.post("/join", code=code, name="carol").status == 403


def test_a_full_disk_refuses_any_change_clearly(no_bytecode):
    with serving(new_league(Path("L")), "--no-sandbox") as server:
        server.invite("bob")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1000, -1))
        for path, form in {
            "invite": {"names": "ann"},
            "renew": {"name": "bob"},
            "delete": {"name": "bob"},
            "withdraw": {"name": "bob", "withdrawn": 1},
            "deadline": {"deadline": "2999-01-01 00:00"},
            "class": {"open": 1},
            "pause": {"paused": 1},
        }.items():
            answer = server.post(f"/host/{path}", server.host, **form)
            assert (path, answer.status, "disk is full" in answer.text) == (path, 507, True)


def test_only_starters_that_the_machine_can_build_are_offered(monkeypatch):
    monkeypatch.setenv("PATH", "/nowhere")
    with serving(new_league(Path("L")), "--no-sandbox") as server:
        assert re.findall(r"/starter\?language=(\w+)", server.get("/rules").text) == ["Python"]
        assert server.get("/starter?language=Java").status == 404
