"""A club, served: one card, games and puzzles, opening, freezing and mending the roster."""

import shutil
import signal
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import quote

import psutil

from arena.tournaments.league.contest_db import DECIDED, ContestDb
from tests.server.serving import STARTER, new_league, serving
from tests.support import ROOT, arena, arena_json, need_sandbox, wait_for
from tests.tournaments.leagues import edit, write

SOLVED = "a, b = map(int, input().split()); print(a + b)"
LEAKING = "text = input(); print('GOT', text); raise SystemExit(text if text != '1 2' else 0)"
STAYING = STARTER.replace("choose(board, me)", "'S'")


def sums(folder):
    tests = {"sample1": ("1 2", 3), "a": ("7001 7002", 14003), "b": ("0 0", 0), "c": ("5 -5", 0)}
    for name, (text, answer) in tests.items():
        write(f"sums/{name}.in", f"{text}\n")
        write(f"sums/{name}.ans", f"{answer}\n")
    write("sums/statement.md", "# Sums\n\nAdd them up. ![](flip.png) ![](../outside.png)")
    for picture in ("sums/flip.png", "outside.png"):
        shutil.copy(ROOT / "docs/contest.png", picture)
    arena("league", "new", folder, "sums", "--time", 5)


def judged(server, token, source):
    id = server.submit(token, "a.py", source)["id"]

    def verdicts():
        found = server.get(f"/api/submissions/{id}", token).json
        return found["tests"] and found

    return wait_for(verdicts)


def rows(server, token=None):
    return {row["name"]: row for row in server.get("/api/table", token).json["standings"]}


def test_one_card_opens_a_game_and_a_problem_and_the_term_counts_both():
    need_sandbox()
    (old_card,) = arena_json("league", "invite", new_league("october"), "ann")["invitations"]
    arena("league", "submit", "october", "ann", write("bot.py", STARTER))
    played = arena_json("league", "run", "october")
    arena("club", "new", "school")
    shutil.move("october", "school/october")
    sums("school/ноябрь")
    with serving("school") as server:
        ann, (bob, _) = old_card["token"], server.invite("bob", "idle")
        server.task = "/october"
        assert server.settled_table(bots=2) == played
        assert server.submit(bob, "b.py", STAYING)["status"] == "accepted"
        server.settled_table(bots=3)

        server.task = quote("/ноябрь")
        statement = server.get("/rules").text
        assert "Add them up" in statement and "1 2" in statement and "7001" not in statement
        assert statement.count("data:image/png") == 1
        leaked = judged(server, ann, LEAKING)
        page = server.get(f"/versions/{leaked['id']}", ann).text
        assert "GOT 1 2" in page and "7001" not in page
        assert [each["verdict"] for each in leaked["tests"]].count("crash") == 3
        assert [judged(server, bob, each)["points"] for each in (SOLVED, "print(0)")] == [100, 50]
        server.settled_table(bots=2)
        assert {name: row["points"] for name, row in rows(server).items()} == {"bob": 100, "ann": 0}
        for path in ("/", "/me", "/editor?language=Python"):
            assert server.get(path, bob).status == 200
        for path in ("/host", "/host/entrant?name=bob", "/host/similar"):
            assert server.get(path, server.host).status == 200
        for path in ("/api/games", "/api/games/1", "/games/1", "/play", "/bot?name=bob"):
            assert server.get(path, bob).status == 404

        server.task = ""
        term = {name: row["by_league"] for name, row in rows(server).items()}
        assert term == {"ann": [1, 2], "bob": [2, 1], "idle": [None, None]}
        assert server.get("/api/table").json == arena_json("club", "table", "school")
        arena("club", "backup", "school", "school.zip")
        (new_card,) = arena_json("club", "invite", "school", "ann", "--renew")["invitations"]
    with serving("school") as server:
        assert [server.get("/october/me", one).status for one in (ann, new_card["token"])] == [
            401,
            200,
        ]
    shutil.rmtree("sums")
    shutil.unpack_archive("school.zip", "restored")
    assert arena_json("club", "table", "restored") == arena_json("club", "table", "school")
    assert arena_json("league", "run", "restored/ноябрь")["games"] == 3
    arena("club", "site", "school", "site")
    assert "idle" in Path("site/index.html").read_text()
    assert "Add them up" in Path("site/ноябрь/rules.html").read_text()
    assert "One turn, as a bot sees it" in Path("site/october/rules.html").read_text()


def test_the_host_sets_a_task_that_nobody_can_read_until_it_opens():
    need_sandbox()
    arena("club", "new", "school")
    with serving("school") as server:
        (ann,), host = server.invite("ann"), server.host
        for name in ("../up", "api", ""):
            assert server.post("/host/tasks", host, name=name, task="xonix").status == 400
        form = {"name": "maze", "task": "fatalism", "opens": "5.02.2999 18:00"}
        assert server.post("/host/tasks", host, **form).headers["Location"] == "/maze/host"
        server.post("/host/announce", host, announcement="Bring a pencil")
        assert "Bring a pencil" in (front := server.get("/", ann).text) and "maze" not in front
        arena("club", "site", "school", "site")
        assert not Path("site/maze").exists()
        server.task = "/maze"
        for path in ("/", "/rules", "/api/table", "/starter?language=Python"):
            assert [server.get(path, each).status for each in (ann, host)] == [404, 200]
        assert server.ask("POST", "/api/submissions", ann, file=("a.py", "1")).status == 404

        server.post("/host/times", host)
        wrong = judged(server, ann, "print(-1)")
        assert wrong["points"] == 0 and len(wrong["tests"]) > 50
        assert "Sample 1" in (page := server.get(f"/versions/{wrong['id']}", ann).text)
        assert "robot" in page.lower()


def test_a_frozen_table_has_no_new_version_but_its_author_sees_its_games():
    need_sandbox()
    with serving(new_league("L")) as server:
        ann, bob = server.invite("ann", "bob")
        for token in (ann, bob):
            server.submit(token, "a.py", STAYING)
        before = server.settled_table(bots=3)["standings"]
        old_games = server.get("/api/games").json
        moment = datetime.now(UTC).replace(microsecond=0) + timedelta(seconds=1)
        server.post("/host/times", server.host, freeze=str(moment))
        wait_for(lambda: "frozen" in server.get("/").text)
        server.submit(ann, "a.py", STARTER)

        def played():
            table = server.get("/api/table", server.host).json
            return not table["provisional"] and table["standings"] != before

        wait_for(played)
        assert server.get("/api/table", bob).json["standings"] == before
        assert server.get("/api/games", bob).json == old_games
        for path in ("/", "/games", "/games?name=ann", "/bot?name=ann"):
            assert "v2" not in server.get(path).text
        assert "v2" in server.get("/games?name=ann", ann).text
        new = max(
            game["id"]
            for game in server.get("/api/games", server.host).json["games"]
            if {each["name"] for each in game["players"]} == {"ann", "greedy"}
        )
        assert [server.get(f"/api/games/{new}", one).status for one in (ann, bob)] == [200, 404]
        arena("league", "site", "L", "site")
        assert "v2" not in Path("site/index.html").read_text()


def test_a_closed_task_has_no_threads_until_it_is_reopened_and_no_kill_loses_an_upload():
    need_sandbox()
    arena("club", "new", "school")
    arena("league", "submit", new_league("school/old"), "ann", write("bot.py", STARTER))
    arena("league", "close", "school/old")
    threads = []
    for _ in range(2):  # The first start finds out that it is decided.
        with serving("school") as server:
            server.task = "/old"
            server.settled_table(bots=2)
            with ContestDb(Path("school/old")) as db:
                wait_for(lambda: db.setting(DECIDED))
            files = psutil.Process(server.process.pid).open_files()
            threads.append(any(each.path.endswith("old/.lock") for each in files))
    assert threads == [True, False]
    with serving("school") as server:
        (bob,), server.task = server.invite("bob"), "/old"
        edit("# deadline = ", "deadline = '2999-01-01 00:00' # ", "school/old/league.toml")
        assert server.ask("POST", "/api/submissions", bob, file=("b.py", STAYING)).status == 202
        server.process.send_signal(signal.SIGKILL)
    with serving("school") as server:
        server.task = "/old"
        server.settled_table(bots=3)


def test_a_renamed_entrant_keeps_games_card_and_logs_and_a_withdrawn_one_is_not_listed():
    need_sandbox()
    logging = STARTER.replace("choose(board, me)", "print('MY-LOG', file=sys.stderr) or 'S'")
    with serving(new_league("L")) as server:
        ann, host = server.invite("Ann Smith", "other")[0], server.host
        assert server.submit(ann, "a.py", logging)["status"] == "accepted"
        server.settled_table(bots=2)
        assert server.post("/host/rename", host, name="Ann Smith", new="other").status == 400
        assert server.post("/host/rename", host, name="Ann Smith", new="Анна").status == 303
        wait_for(lambda: rows(server).get("Анна", {}).get("games") == 2)
        assert "MY-LOG" in (game := server.get("/api/games/1", ann).text) and "Smith" not in game
        (namesake,) = server.invite("Ann Smith")
        assert "MY-LOG" not in server.get("/api/games/1", namesake).text
        server.submit(namesake, "a.py", STAYING)
        assert server.settled_table(bots=3)["games"] == 6
        assert max(each["id"] for each in server.get("/api/games").json["games"]) == 6

        server.post("/host/withdraw", host, name="Анна", withdrawn="1")
        server.settled_table(bots=2)
        assert "Анна" not in server.get("/").text and "in play" not in server.get("/me", ann).text
        refused = server.post("/host/invite", host, names="good\n" + "x" * 200)
        assert "xxxx" in refused.text and "good" not in server.get("/host", host).text
