import zipfile
from pathlib import Path

from tests.support import arena, arena_json
from tests.tournaments.contests import new_duel, points, saying
from tests.tournaments.leagues import QUICK, edit, sayer, walker, write


def submit(name, file, *options, code=0):
    return arena_json("league", "submit", "L", name, file, *options, code=code)


def test_the_latest_accepted_version_plays(tmp_path):
    new_duel()
    first = submit("Анна", sayer("seven", 7))
    assert [first[key] for key in ("id", "name", "version", "status", "detail")] == [
        *(1, "Анна", 1, "accepted", "")
    ]
    Path("seven").unlink()
    broken = submit("Анна", write("bot.py", "print(\n"), code=1)
    assert (broken["version"], broken["status"]) == (2, "rejected")
    assert "SyntaxError" in broken["detail"] and str(tmp_path) not in str(broken)
    assert points(arena_json("league", "run", "L")) == {"Анна": 2, "five": 0}

    sayer("project/main", 1)
    assert submit("Анна", "project")["file_name"] == "project.zip"
    assert "stand in" in arena("league", "table", "L").stdout
    Path("L").rename("moved")
    assert points(arena_json("league", "run", "moved")) == {"five": 2, "Анна": 0}
    game = arena_json("league", "games", "moved")["games"][0]
    assert {each["name"]: each["version"] for each in game["players"]} == {"Анна": 3, "five": None}


def test_what_is_no_program_is_rejected_with_the_reason():
    new_duel()
    with zipfile.ZipFile("large.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("main", saying(7))
        archive.writestr("book.dat", bytes(65 << 20))
    assert "unpacks to over 64 MB" in submit("ann", "large.zip", code=1)["detail"]
    assert "is a document" in submit("ann", write("essay.doc", "words"), code=1)["detail"]
    assert "Can't read" in arena("league", "submit", "L", "ann", "missing.py", code=2).stderr
    assert "is taken" in arena("league", "submit", "L", "random", "essay.doc", code=2).stderr
    assert points(arena_json("league", "table", "L")) == {"five": 0}


def test_a_new_contest_says_how_to_serve_it():
    made = arena("league", "new", "L", "xonix", "greedy", "--deadline", "2999-01-31 18:00")
    assert made.stderr.endswith("arena serve L\n")
    assert "league add" not in made.stdout


def test_after_the_deadline_only_a_late_version_is_taken():
    new_duel("--deadline", "2020-01-31 18:00")
    assert 'deadline = "2020-01-31 18:00+' in Path("L/league.toml").read_text()
    refusal = arena("league", "submit", "L", "ann", sayer("seven", 7), code=2).stderr
    assert "deadline" in refusal and "--late" in refusal
    assert submit("ann", "seven", "--late")["version"] == 1


def test_a_submission_takes_over_from_an_entry_of_the_same_name():
    sayer("in/ann", 1)
    new_duel("--entries", "in", "--run")
    submit("ann", sayer("seven", 7))
    assert points(arena_json("league", "table", "L")) == {"five": 2, "ann": 0}
    assert points(arena_json("league", "run", "L")) == {"ann": 2, "five": 0}
    arena("league", "remove", "L", "ann")
    assert points(arena_json("league", "run", "L")) == {"five": 0}


def test_invitations_are_links():
    new_duel()
    ann, bob = arena_json("league", "invite", "L", "Анна Смирнова", "bob")["invitations"]
    assert (ann["name"], bob["name"]) == ("Анна Смирнова", "bob") and ann["token"] != bob["token"]
    kept = arena("league", "invite", "L", "bob")
    assert (kept.stdout, "has a card already" in kept.stderr) == ("", True)
    again = arena("league", "invite", "L", "bob", "--renew", "--url", "https://example.org/")
    assert "https://example.org/enter#" in again.stdout
    assert "no league.toml" in arena("league", "invite", ".", "bob", code=2).stderr
    assert not Path("contest.db").exists()


def test_a_bot_is_checked_only_as_the_league_will_play_it():
    arena("league", "new", "L", "flood", *QUICK)
    for_two = walker("bot.py", before_move="assert me in 'AB', 'no third player'")
    assert submit("ann", for_two)["status"] == "accepted"
    edit("seats = 2", "seats = 3")
    assert "AssertionError: no third player" in submit("ann", for_two, code=1)["detail"]
