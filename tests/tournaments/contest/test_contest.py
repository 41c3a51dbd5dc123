"""The rules that need no queue."""

import contextlib
import resource
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from arena.errors import InputError
from arena.tournaments.contest import limits
from arena.tournaments.contest.contest import Contest
from arena.tournaments.contest.people.who import HOST, STRANGER
from arena.tournaments.contest.refusals import (
    DiskFull,
    Forbidden,
    NotFound,
    Refusal,
    TooLarge,
    TooOften,
    Unauthorised,
)
from arena.tournaments.submissions.database import Database, NoSpace
from tests.support import ROOT, arena
from tests.tournaments.contests import FOLDER, entrant
from tests.tournaments.leagues import write


@pytest.fixture
def contest():
    write("L/league.toml", 'game = "xonix"\n[[bots]]\nname = "house"\nprogram = "greedy"\n')
    with Contest(FOLDER, sandbox=False) as contest:
        yield contest


def test_secrets_are_stored_only_as_hashes_and_can_be_replaced(contest):
    old, new = (contest.people.invite(HOST, ["Анна"])[0].token for _ in range(2))
    assert (contest.people.identify(old), contest.people.identify(new).name) == (STRANGER, "Анна")
    assert contest.people.identify(contest.people.host_token) == HOST
    assert contest.people.identify("") == contest.people.identify("é\0") == STRANGER
    code = contest.people.open_class(HOST)
    stored = b"".join(path.read_bytes() for path in FOLDER.iterdir())
    for secret in (new, contest.people.host_token, code, code.replace("-", "")):
        assert secret.encode() not in stored


def test_the_class_code_admits_new_names_only(contest):
    with pytest.raises(Forbidden):
        contest.people.join("", "bob")
    code = contest.people.open_class(HOST)
    assert contest.people.join(code.lower().replace("-", " "), " bob  b ").name == "bob b"
    for name in ("bob b", "BOB B", "House", "champion", "", "a\x1b[2J", "a\u202eb", "x" * 101):
        with pytest.raises(Refusal):
            contest.people.join(code, name)
    contest.people.close_class(HOST)
    with pytest.raises(Forbidden):
        contest.people.join(code, "carol")
    assert [account.name for account in contest.people.accounts(HOST)] == ["bob b"]


def test_a_submission_is_its_authors_and_the_hosts(contest):
    ann, bob = entrant(contest, "ann"), entrant(contest, "bob")
    id = contest.uploads.submit(ann, "bot.py", b"\xff\r\n").id
    assert (
        contest.uploads.source(ann, id)
        == contest.uploads.source(HOST, id)
        == ("bot.py", b"\xff\r\n")
    )
    for ask in (contest.uploads.submission, contest.uploads.source, contest.uploads.check_replay):
        for who, asked, refusal in (
            (bob, id, NotFound),
            (STRANGER, id, Unauthorised),
            (HOST, 10**30, NotFound),
        ):
            with pytest.raises(refusal):
                ask(who, asked)
    with pytest.raises(NotFound):
        contest.uploads.submissions(bob, "ann")
    with pytest.raises(Refusal, match="Only an accepted version"):
        contest.uploads.choose_version(ann, 1)
    with pytest.raises(Forbidden):
        contest.people.withdraw(bob, "ann")
    contest.people.withdraw(HOST, "ann")
    with pytest.raises(Forbidden, match="withdrawn"):
        contest.uploads.may_submit(ann)


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ("../../league.toml", "league.toml"),
        ("C:\\Users\\Аня\\бот.pas", "бот.pas"),
        ('a\0\n<b>".py', "a___b__.py"),
        ("con.py", "_con.py"),
        ("я" * 300 + ".py", "я" * 98 + ".py"),
    ],
)
def test_a_file_stays_in_its_own_folder(contest, sent, kept):
    assert contest.uploads.submit(entrant(contest, "ann"), sent, b"text").file_name == kept
    assert [path.name for path in Path("L/submissions/1").iterdir()] == [kept]


def test_uploads_at_once_are_numbered_and_limited_for_their_author_alone(contest, monkeypatch):
    monkeypatch.setattr(limits, "UPLOADS_AN_HOUR", 5)
    ann, bob = entrant(contest, "ann"), entrant(contest, "bob")
    with ThreadPoolExecutor(8) as threads:
        sent = [threads.submit(contest.uploads.submit, ann, "bot.py", b"1") for _ in range(8)]
    assert sorted(each.result().version for each in sent if not each.exception()) == [1, 2, 3, 4, 5]
    with pytest.raises(TooOften, match="60 minutes") as refused:
        contest.uploads.may_submit(ann)
    assert 3000 < refused.value.retry_after <= 3600
    assert contest.uploads.submit(bob, "bot.py", b"1").version == 1
    later = time.time() + 3601
    monkeypatch.setattr(time, "time", lambda: later)
    assert contest.uploads.submit(ann, "bot.py", b"1").version == 6


def test_size_and_disk_are_limited(contest, monkeypatch):
    monkeypatch.setattr(limits, "DISK_BYTES", limits.MB)
    ann = entrant(contest, "ann")
    with pytest.raises(TooLarge, match="8 MB"):
        contest.uploads.submit(ann, "bot.py", bytes(limits.UPLOAD_BYTES + 1))
    contest.uploads.submit(ann, "bot.py", bytes(600_000))
    with pytest.raises(TooLarge, match="1 MB"):
        contest.uploads.submit(ann, "bot.py", bytes(600_000))


@pytest.mark.parametrize("size", [10, 100_000], ids=["for the row", "for the file"])
def test_a_full_disk_refuses_an_upload_and_loses_nothing(contest, size, no_bytecode):
    ann, before = entrant(contest, "ann"), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (30_000 if size > 10 else 1000, before[1]))
    try:
        with pytest.raises(DiskFull):
            contest.uploads.submit(ann, "lost.py", bytes(size))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert contest.uploads.submit(ann, "bot.py", b"kept").version == 1
    assert [path.name for path in FOLDER.glob("submissions/*/*")] == ["bot.py"]


def test_no_room_for_the_logs_index_is_a_full_disk_too(no_bytecode):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    with Database(Path()) as database:
        database.log_ahead()
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, before[1]))
        try:
            with pytest.raises(NoSpace):
                database.setting("paused")
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_the_host_moves_the_deadline(contest):
    ann = entrant(contest, "ann")
    contest.set_deadline(HOST, "2020-01-31 18:00+03:00")
    with pytest.raises(Forbidden, match=r"2020-01-31 18:00\+03:00"):
        contest.uploads.may_submit(ann)
    with pytest.raises(Refusal, match="deadline can't be"):
        contest.set_deadline(HOST, "tomorrow")
    for open_again in ("2999-01-01 00:00", None):
        contest.set_deadline(HOST, open_again)
        contest.uploads.may_submit(ann)
    assert [bot.name for bot in contest.config.bots] == ["house"]


def test_a_newer_or_damaged_file_is_refused(contest):
    path = Path("L/contest.db")
    whole = path.read_bytes()
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 2")
    with pytest.raises(InputError, match="newer arena"):
        Contest(FOLDER, sandbox=False)
    for damaged in (whole[:-1500], b"text" * 100):
        path.write_bytes(damaged)
        with pytest.raises(InputError, match="is damaged"):
            Contest(FOLDER, sandbox=False)


def test_a_file_that_an_option_names_is_followed():
    write("map.txt", "A..B\n")
    arena("league", "new", FOLDER, ROOT / "examples/tron.py", "--option", "map=map.txt")
    with Contest(FOLDER, sandbox=False) as contest:
        write("map.txt", "A....B\n")
        assert contest.config.settings.options["map"] == "A....B\n"


def test_a_listed_bot_is_not_said_to_be_withdrawn_while_it_plays_on(contest):
    write("L/league.toml", 'game = "xonix"\n[[bots]]\nname = "ann"\nprogram = "ann.py"\n')
    entrant(contest, "ann")
    with pytest.raises(Refusal, match="league remove"):
        contest.people.withdraw(HOST, "ann")
    assert contest.config.withdrawn == ()
