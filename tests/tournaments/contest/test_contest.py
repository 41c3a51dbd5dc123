"""The rules that need no queue."""

import contextlib
import resource
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from arena.errors import InputError, NoSpace
from arena.tournaments.contest import limits
from arena.tournaments.contest.access import (
    HOST,
    STRANGER,
    Audience,
    DiskFull,
    Forbidden,
    NotFound,
    Refusal,
    TooLarge,
    TooOften,
    Unauthorised,
)
from arena.tournaments.contest.contest import Contest
from arena.tournaments.league.contest_db import ContestDb
from tests.support import ROOT, arena
from tests.tournaments.contests import FOLDER, entrant
from tests.tournaments.leagues import write


@pytest.fixture
def contest():
    write("L/league.toml", 'game = "xonix"\n[[bots]]\nname = "house"\nprogram = "greedy"\n')
    with Contest(FOLDER, sandbox=False) as contest:
        yield contest


def test_secrets_are_stored_only_as_hashes_and_can_be_replaced(contest):
    old, new = (contest.invite(["Анна"], renew=True)["Анна"].token for _ in range(2))
    assert (contest.accounts.identify(old), contest.accounts.identify(new).name) == (
        STRANGER,
        "Анна",
    )
    assert contest.accounts.identify(contest.accounts.host_token) == HOST
    assert contest.accounts.identify("") == contest.accounts.identify("é\0") == STRANGER
    code = contest.accounts.open_class()
    stored = b"".join(path.read_bytes() for path in FOLDER.iterdir())
    for secret in (new, contest.accounts.host_token, code, code.replace("-", "")):
        assert secret.encode() not in stored


def test_the_class_code_admits_new_names_only(contest):
    with pytest.raises(Forbidden):
        contest.join("", "bob", "here")
    code = contest.accounts.open_class()
    assert contest.join(code.lower().replace("-", " "), " bob  b ", "here").name == "bob b"
    for name in ("bob b", "BOB B", "House", "champion", "", "a\x1b[2J", "a\u202eb", "x" * 101):
        with pytest.raises(Refusal):
            contest.join(code, name, "here")
    contest.accounts.close_class()
    with pytest.raises(Forbidden):
        contest.join(code, "carol", "here")
    assert [account.name for account in contest.all_accounts()] == ["bob b"]


@pytest.mark.parametrize(
    ("first", "second"),
    [("Анна", "Aнна"), ("Пётр", "Петр"), ("Ann Lee", "annlee"), ("Ян", "Ян\u3164"), ("Co", "Сο")],
)
def test_a_name_that_only_looks_different_is_taken(contest, first, second):
    contest.invite([first, "Мария", "Марий"])
    with pytest.raises(Refusal, match=f"{first} is taken"):
        contest.invite([second])


def test_a_card_changes_only_when_it_is_renewed(contest):
    card = contest.invite(["ann"])["ann"]
    cookie = contest.sessions.begin(contest.accounts.identify(card.token), 100)
    assert contest.invite(["ann", "bob"])["ann"] is None
    with pytest.raises(Refusal, match="in the list twice"):
        contest.invite(["carol", "carol"])
    assert contest.sessions.identify(cookie).name == "ann"
    assert [contest.accounts.use_link(card.link_secret).name for _ in range(2)] == ["ann", ""]
    assert contest.accounts.identify(card.link_secret) == STRANGER
    contest.invite(["ann"], renew=True)
    assert contest.sessions.identify(cookie) == contest.accounts.identify(card.token) == STRANGER
    assert contest.sessions.identify(contest.sessions.begin(HOST, -1)) == STRANGER


def test_one_computer_cannot_take_all_the_places(contest):
    code = contest.accounts.open_class()
    for number in range(limits.JOINS_AN_HOUR):
        contest.join(code, f"fake {number}", "prankster")
    with pytest.raises(TooOften):
        contest.join(code, "one more", "prankster")
    assert contest.join(code, "ann", "another").name == "ann"


def test_withdrawing_frees_a_place_and_deleting_frees_the_name(contest, monkeypatch):
    monkeypatch.setattr("arena.tournaments.contest.accounts.MAX_ENTRANTS", 1)
    ann = entrant(contest, "ann")
    contest.hand_in("ann", "notes.txt", b"no program")
    with pytest.raises(Forbidden, match="full"):
        entrant(contest, "bob")
    with pytest.raises(Refusal, match="Withdraw them first"):
        contest.delete("ann")
    contest.withdraw("ann")
    entrant(contest, "bob")
    contest.delete("bob")
    contest.delete("ann")
    assert list(Path("L/submissions").iterdir()) == contest.all_accounts() == []
    assert entrant(contest, "ann") == ann
    assert contest.account("ann")[1:] == (None, 0, 0, False)


def test_a_clock_that_ran_ahead_blocks_no_uploads(contest, monkeypatch):
    monkeypatch.setattr(limits, "UPLOADS_AN_HOUR", 1)
    contest.submit(entrant(contest, "ann").name, "bot.py", b"1")
    contest.db.write("UPDATE submissions SET time = time + 30 * 24 * 3600")
    assert contest.submit("ann", "bot.py", b"2").version == 2


def test_a_submission_is_its_authors_and_the_hosts(contest):
    ann, bob = entrant(contest, "ann"), entrant(contest, "bob")
    id = contest.submit(ann.name, "bot.py", b"\xff\r\n").id
    assert contest.source(ann, id) == contest.source(HOST, id) == ("bot.py", b"\xff\r\n")
    for ask in (contest.submission, contest.source, contest.check_replay):
        for who, asked, refusal in (
            (bob, id, NotFound),
            (STRANGER, id, Unauthorised),
            (HOST, 10**30, NotFound),
        ):
            with pytest.raises(refusal):
                ask(who, asked)
    with pytest.raises(Refusal, match="Only an accepted version"):
        contest.choose_version(ann.name, 1)
    with pytest.raises(Forbidden):
        bob.admit(Audience.HOST)
    contest.withdraw("ann")
    with pytest.raises(Forbidden, match="withdrawn"):
        contest.may_submit(ann.name)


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
    assert contest.submit(entrant(contest, "ann").name, sent, b"text").file_name == kept
    assert [path.name for path in Path("L/submissions/1").iterdir()] == [kept]


def test_uploads_at_once_are_numbered_and_limited_for_their_author_alone(contest, monkeypatch):
    monkeypatch.setattr(limits, "UPLOADS_AN_HOUR", 5)
    ann, bob = entrant(contest, "ann"), entrant(contest, "bob")
    with ThreadPoolExecutor(8) as threads:
        sent = [threads.submit(contest.submit, ann.name, "bot.py", b"1") for _ in range(8)]
    assert sorted(each.result().version for each in sent if not each.exception()) == [1, 2, 3, 4, 5]
    with pytest.raises(TooOften, match="60 minutes") as refused:
        contest.may_submit(ann.name)
    assert 3000 < refused.value.retry_after <= 3600
    assert contest.submit(bob.name, "bot.py", b"1").version == 1
    later = time.time() + 3601
    monkeypatch.setattr(time, "time", lambda: later)
    assert contest.submit(ann.name, "bot.py", b"1").version == 6


def test_size_and_disk_are_limited(contest, monkeypatch):
    monkeypatch.setattr(limits, "DISK_BYTES", limits.MB)
    ann = entrant(contest, "ann")
    with pytest.raises(TooLarge, match="8 MB"):
        contest.submit(ann.name, "bot.py", bytes(limits.UPLOAD_BYTES + 1))
    contest.submit(ann.name, "bot.py", bytes(600_000))
    with pytest.raises(TooLarge, match="1 MB"):
        contest.submit(ann.name, "bot.py", bytes(600_000))


@pytest.mark.parametrize("size", [10, 100_000], ids=["for the row", "for the file"])
def test_a_full_disk_refuses_an_upload_and_loses_nothing(contest, size, no_bytecode):
    ann, before = entrant(contest, "ann"), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (30_000 if size > 10 else 1000, before[1]))
    try:
        with pytest.raises(DiskFull):
            contest.submit(ann.name, "lost.py", bytes(size))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert contest.submit(ann.name, "bot.py", b"kept").version == 1
    assert [path.name for path in FOLDER.glob("submissions/*/*")] == ["bot.py"]


def test_no_room_for_the_logs_index_is_a_full_disk_too(no_bytecode):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    with ContestDb(Path()):
        pass
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, before[1]))
    try:
        with pytest.raises(NoSpace), ContestDb(Path()) as database:
            database.setting("paused")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_the_host_moves_the_deadline(contest):
    ann = entrant(contest, "ann")
    contest.set_deadline("2020-01-31 18:00+03:00")
    with pytest.raises(Forbidden, match=r"2020-01-31 18:00\+03:00"):
        contest.may_submit(ann.name)
    with pytest.raises(InputError, match="deadline can't be"):
        contest.set_deadline("tomorrow")
    for open_again in ("2999-01-01 00:00", ""):
        contest.set_deadline(open_again)
        contest.may_submit(ann.name)
    assert [bot.name for bot in contest.config.bots] == ["house"]


def test_a_newer_or_damaged_file_is_refused():
    write("L/league.toml", 'game = "xonix"')
    with Contest(FOLDER, sandbox=False):
        pass
    path = Path("L/contest.db")
    whole = path.read_bytes()
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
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
        contest.withdraw("ann")
    assert contest.config.withdrawn == ()
