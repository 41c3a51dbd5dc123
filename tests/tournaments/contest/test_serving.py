import json
import shutil
from pathlib import Path

import msgspec
import pytest

from arena.errors import InputError
from arena.referees.programs.building import cache
from arena.tournaments.contest import game_queue, limits
from arena.tournaments.contest.access import (
    HOST,
    STRANGER,
    Forbidden,
    NotFound,
    Refusal,
    TooLarge,
    TooOften,
)
from arena.tournaments.contest.contest import Contest
from arena.tournaments.contest.examination import TryResult
from arena.tournaments.contest.serving import serve_contest
from arena.tournaments.league.changes import games_to_redo
from benchmarks.loopback import Loopback
from tests.support import ROOT, arena, arena_json, need, need_sandbox, wait_for
from tests.tournaments.contests import (
    FOLDER,
    entrant,
    final_table,
    new_duel,
    points,
    saying,
    served,
    settled,
    table_of,
    upload,
)
from tests.tournaments.leagues import edit, game_ids, sayer, write


def test_versions_play_and_the_table_is_the_commands():
    new_duel()
    with served() as contest:
        ann, bob = entrant(contest, "Анна"), entrant(contest, "bob")
        assert upload(contest, ann, saying(7)).status == "accepted"
        wait_for(
            lambda: contest.history.ratings("Анна")
        )  # The first note may be of an unfinished table.
        upload(contest, bob, saying(3))
        assert points(final_table(contest)) == {"Анна": 4, "five": 2, "bob": 0}
        wait_for(lambda: [point.rank for point in contest.history.ratings("bob")] == [3])

        contest.pause(True)
        upload(contest, ann, saying(1))
        pending = arena_json("league", "table", FOLDER)
        assert (pending["provisional"], pending["games"]) == (True, 2)
        assert points(pending) == {"Анна": 4, "five": 2, "bob": 0}
        wait_for(lambda: table_of(contest) == pending)
        assert contest.queue().games == 4

        contest.pause(False)
        table = final_table(contest)
        assert points(table) == {"five": 4, "bob": 2, "Анна": 0}
        assert table == arena_json("league", "table", FOLDER)
        assert contest.history.version_results("Анна") == {
            1: (4, 4, 0, 0, 0),
            2: (4, 0, 0, 4, 0),
        }
        assert len(contest.history.games("Анна", 1)) == 4 and len(contest.history.games()) == 10
        wait_for(lambda: contest.history.ratings("Анна")[-1].version == 2)
        games = json.loads(contest.games_document())["games"]
        versions = {(each["name"], each["version"]) for game in games for each in game["players"]}
        assert versions == {("Анна", 2), ("bob", 1), ("five", None)}

        contest.choose_version(ann.name, 1)
        assert points(final_table(contest))["Анна"] == 4
        assert contest.failures.latest() == []
    assert max(game_ids()) <= 10
    assert "Анна" in arena("replay", "L:1").stdout and "Анна-" not in arena("replay", "L:1").stdout


def test_other_commands_steer_a_running_contest():
    new_duel()
    with served() as contest:
        arena("league", "submit", FOLDER, "ann", sayer("seven", 7))
        assert points(final_table(contest)) == {"ann": 2, "five": 0}
        (invitation,) = arena_json("league", "invite", FOLDER, "ann")["invitations"]
        assert contest.accounts.identify(invitation["token"]).name == "ann"
        arena("league", "redo", FOLDER, 1)
        wait_for(lambda: game_ids() == [2, 3])
        arena("league", "add", FOLDER, sayer("nine", 9))
        assert points(final_table(contest)) == {"nine": 4, "ann": 2, "five": 0}
        arena("league", "remove", FOLDER, "ann")
        assert points(final_table(contest)) == {"nine": 2, "five": 0}
        contest.withdraw("ann", False)
        edit('time = "30"', 'time = "20"')
        assert final_table(contest)["games"] == 6 and min(game_ids()) == 8
        assert "already being" in arena("league", "run", FOLDER, code=2).stderr

        edit("rounds = 1", "rounds = many")
        wait_for(lambda: contest.failures.latest())
        assert (
            "line" in str(contest.failures.latest()[0].text) and final_table(contest)["games"] == 6
        )


def test_each_sees_only_their_own_logs_and_no_path(tmp_path):
    refuse = "raise __import__('arena').IllegalMove(move + ' is no number')"
    new_duel(in_play=f"if not move.isdigit(): {refuse}")
    with served() as contest:
        ann, bob = entrant(contest, "ann"), entrant(contest, "bob")
        upload(contest, ann, saying(7, f"echo {tmp_path}/L >&2"))
        # It passes its check, and then prints a secret in place of a move.
        upload(contest, bob, saying(3, f"[ -e {tmp_path}/broken ] && echo SECRET"))
        final_table(contest)
        Path("broken").touch()
        contest.redo(games_to_redo(FOLDER, bot="bob"))
        final_table(contest)
        (id,) = [g.id for g in contest.history.games(faults=True) if g.seats[0].name == "ann"]

        def seen(who):
            return msgspec.json.encode(contest.replay(who, id).record).decode()

        words = ("says 7", "says 3", "SECRET", str(tmp_path))
        shown = [[word in seen(who) for word in words] for who in (STRANGER, ann, bob, HOST)]
        assert shown == [[0, 0, 0, 0], [1, 0, 0, 0], [0, 1, 1, 0], [1, 1, 1, 1]]
        assert "The reason: … is no number." in seen(STRANGER)
        public = (contest.games_document() + json.dumps(table_of(contest)).encode()).decode()
        assert "illegal-move" in public and not any(word in public for word in words)


def test_challenges_are_unrated_rationed_and_outlast_the_deadline(monkeypatch):
    monkeypatch.setattr(limits, "CHALLENGES_AN_HOUR", 2)
    new_duel()
    with served() as contest:
        ann, bob = entrant(contest, "ann"), entrant(contest, "bob")
        with pytest.raises(Refusal, match="accepted version"):
            contest.challenge(ann.name, "five")
        contest.pause(True)
        upload(contest, ann, saying(7))
        contest.set_deadline("2020-01-01 10:00")
        with pytest.raises(Forbidden, match="deadline"):
            contest.submit(ann.name, "bot.sh", saying(9))
        with pytest.raises(Forbidden, match="deadline"):
            contest.choose_version(ann.name, 1)
        with pytest.raises(Refusal, match="no such opponent"):
            contest.challenge(ann.name, "bob")
        ids = [contest.challenge(ann.name, "five").id for _ in range(2)]
        with pytest.raises(TooOften):
            contest.challenge(ann.name, "five")
        wait_for(
            lambda: (
                {each.status for each in contest.challenges.latest(ann.name or None)} == {"played"}
            )
        )
        seatings = [[seat.name for seat in contest.get_challenge(ann, id).seats] for id in ids]
        assert sorted(seatings) == [["ann", "five"], ["five", "ann"]]
        assert list(contest.challenge_replay(ann, ids[0]).record.logs.values()) == ["says 7\n"]
        with pytest.raises(NotFound):
            contest.challenge_replay(bob, ids[0])
    assert game_ids() == []


def test_uploads_left_unchecked_are_taken_up_by_a_server_or_a_run():
    new_duel()
    with Contest(FOLDER, sandbox=False) as contest:
        contest.submit(entrant(contest, "ann").name, "bot.sh", saying(7))
    shutil.copytree(FOLDER, "M")
    assert points(arena_json("league", "run", "M")) == {"ann": 2, "five": 0}
    with served() as contest:
        assert settled(contest, 1).status == "accepted"
        assert final_table(contest)["games"] == 2


def test_a_slow_check_holds_up_only_its_author(tmp_path):
    new_duel()
    with served(jobs=2) as contest:
        ann, bob = entrant(contest, "ann"), entrant(contest, "bob")
        slow = saying(7, f"until [ -e {tmp_path}/open ]; do sleep 0.05; done")
        ids = [contest.submit(ann.name, "bot.sh", slow).id for _ in range(2)]
        assert upload(contest, bob, saying(3)).status == "accepted"
        wait_for(lambda: table_of(contest)["games"] == 2)
        wait_for(lambda: contest.submission(ann, ids[0]).checks)
        first, second = (contest.submission(ann, id) for id in ids)
        assert (first.status, first.checks[0].name) == ("checking", "builds")
        assert second.status == "queued"
    with Contest(FOLDER, sandbox=False) as contest:
        assert [each.status for each in contest.versions.of(ann.name)] == ["queued", "queued"]


def test_a_game_that_the_referee_fails_is_shown_to_the_host_and_penalises_nobody():
    new_duel(in_play="if move == '5' and self.said[0] == 7: 1 / 0")
    with served() as contest:
        upload(contest, entrant(contest, "ann"), saying(7))
        assert "ZeroDivisionError" in str(wait_for(lambda: contest.failures.latest())[0].text)
        wait_for(lambda: contest.snapshot.table.games == 1)
        assert [row.faults for row in contest.snapshot.table.standings] == [0, 0]


def test_a_knockout_is_served_to_its_end():
    new_duel("--system", "knockout")
    with served() as contest:
        for name, number in (("ann", 7), ("bob", 3)):
            upload(contest, entrant(contest, name), saying(number))
        assert final_table(contest)["bracket"][-1][0]["winner"] == "ann"


def test_neither_a_build_nor_a_bot_sees_the_leagues_folder(tmp_path):
    need_sandbox()
    need("gcc")
    new_duel()
    secret = tmp_path / "L/league.toml"
    with served(sandbox=True) as contest:
        ann = entrant(contest, "ann")
        included = upload(contest, ann, f'#include "{secret}"\nint main() {{}}'.encode(), "bot.c")
        assert "No such file" in str(included.detail) and str(tmp_path) not in str(included.detail)
        assert upload(contest, ann, saying(7, f"[ -e {secret} ] && exit 1")).status == "accepted"
        assert points(final_table(contest)) == {"ann": 2, "five": 0}


def test_a_league_that_the_sandbox_would_show_is_refused(tmp_path, monkeypatch):
    need_sandbox()
    Path("tools/bin").mkdir(parents=True)
    shutil.copy(sayer("fake", 1), "tools/bin/fpc")
    monkeypatch.setenv("PATH", str(tmp_path / "tools/bin"), prepend=":")
    arena("league", "new", "tools/lib/L", "xonix")
    with pytest.raises(InputError, match="could read this league"):
        serve_contest(Path("tools/lib/L"), sandbox=True).__enter__()


def test_games_are_played_on_a_cluster(tmp_path):
    new_duel()
    with Loopback(tmp_path / "dask") as dask:
        dask.worker("far")
        dask.await_workers("far")
        with served(jobs=None, cluster=dask.address) as contest:
            ann = entrant(contest, "ann")
            for number, expected in ((7, 2), (1, 0)):
                upload(contest, ann, saying(number))
                assert points(final_table(contest))["ann"] == expected
            assert contest.replay(HOST, 4).record.worker.startswith("far")
            assert contest.replay(ann, 4).record.worker == ""


def test_past_the_limit_on_logs_only_their_ends_are_kept(monkeypatch):
    monkeypatch.setattr(limits, "LOG_BYTES", 1000)
    new_duel()
    with served() as contest:
        ann = entrant(contest, "ann")
        upload(contest, ann, saying(7, "seq 1000 >&2"))
        final_table(contest)
        whole, end = ("".join(contest.replay(ann, id).record.logs.values()) for id in (1, 2))
        assert whole.startswith("says 7") and end == whole[-2000:]


def test_a_game_for_one_is_served():
    arena("league", "new", FOLDER, ROOT / "examples/tour.py", "--time", 30)
    with served() as contest:
        ann = entrant(contest, "ann")
        upload(contest, ann, (ROOT / "examples/tour_bot.py").read_bytes(), "bot.py")
        assert final_table(contest)["games"] == contest.history.version_results("ann")[1].games == 1
        id = contest.challenge(ann.name, "random").id
        wait_for(lambda: contest.get_challenge(ann, id).status == "played")
        assert contest.failures.latest() == []


def test_one_entrants_challenges_take_turns_with_the_leagues_games(tmp_path):
    new_duel()
    with Contest(FOLDER, sandbox=False) as contest:
        ann = entrant(contest, "ann")
        contest.hand_in("ann", "bot.sh", saying(7, f"echo $ARENA_SEED >> {tmp_path}/seeds"))
        for _ in range(3):
            contest.challenge(ann.name, "five")
    Path("seeds").unlink()
    with served() as contest:
        final_table(contest)
        wait_for(
            lambda: (
                {each.status for each in contest.challenges.latest(ann.name or None)} == {"played"}
            )
        )
    seeds = Path("seeds").read_text().split()
    with served() as contest:
        contest.redo(games_to_redo(FOLDER, bot="ann"))
        final_table(contest)
    league = Path("seeds").read_text().split()[len(seeds) :]
    assert [seed in league for seed in seeds] == [False, True, False, True, False]


def test_a_bot_that_the_machine_failed_to_build_is_tried_again(tmp_path, monkeypatch):
    monkeypatch.setattr(game_queue, "REBUILD_SECONDS", 0.1)
    new_duel()
    Path("late").mkdir()
    Path("late/say.sh").write_bytes(saying(7))
    build = f"[ -e {tmp_path}/room ] || ! echo No space left on device"
    write("late/bot.toml", f'build = "{build}"\nrun = "sh say.sh"\n')
    arena("league", "add", FOLDER, "late")
    with served() as contest:
        assert "No space" in str(wait_for(lambda: contest.failures.latest())[0].text)
        Path("room").touch()
        wait_for(lambda: contest.snapshot.table.games == 2)
        assert points(final_table(contest)) == {"late": 2, "five": 0}


def test_an_entrants_builds_are_limited_until_the_next_start(monkeypatch):
    need("gcc")
    monkeypatch.setattr(limits, "CACHE_BYTES", limits.MB)
    new_duel()
    with served() as contest:
        ann, bob = entrant(contest, "ann"), entrant(contest, "bob")
        upload(contest, ann, b"char big[2 << 20] = {1};\nint main() {}", "bot.c")
        with pytest.raises(TooLarge, match="builds fill over 1 MB"):
            contest.may_submit(ann.name)
        contest.may_submit(bob.name)
    with served() as contest:
        contest.may_submit(ann.name)


def test_the_build_cache_is_trimmed_at_the_start(tmp_path, monkeypatch):
    new_duel()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "own"))
    monkeypatch.setattr(cache, "MAX_BYTES", 10)
    write(old := "own/arena/programs-1/build-old/bot.bin", "x" * 11)
    with served():
        assert not Path(old).exists()


def test_a_try_does_not_end_under_a_page_that_is_being_made():
    new_duel()
    with Contest(FOLDER, sandbox=False) as contest:
        name = entrant(contest, "Анна").name
        contest.try_program(name, "bot.sh", saying(7), "", 0)
        shown = contest.practice.latest(name)
        contest.practice.waiting()[0].result = TryResult()
        assert shown.result is None and contest.practice.latest(name).result
