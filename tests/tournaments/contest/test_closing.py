"""A contest closes and stays closed, and no version meets a seed that was known before it."""

from pathlib import Path

from arena.tournaments.contest.contest import Contest
from tests.support import arena, arena_json, wait_for
from tests.tournaments.contests import (
    FOLDER,
    entrant,
    final_table,
    new_duel,
    points,
    saying,
    served,
    table_of,
    upload,
)
from tests.tournaments.leagues import edit, write


def submit(name, number, *options, code=0):
    return arena(
        "league", "submit", "L", name, write("bot.sh", saying(number).decode()), *options, code=code
    )


def seeds():
    return {game["seed"] for game in arena_json("league", "games", "L")["games"]}


def test_each_version_and_the_deciding_table_have_seeds_never_seen_before():
    new_duel()
    seen = set()
    for number in (6, 7):
        submit("ann", number)
        assert not arena_json("league", "run", "L")["closed"]
        assert seeds().isdisjoint(seen)
        seen |= seeds()
    assert "arena league close L" in arena("league", "new", "F", "--from", "L", code=2).stderr
    assert arena_json("league", "season", "L")["provisional"] == ["L"]

    table = arena_json("league", "close", "L")
    assert (table["closed"], table["provisional"], table["games"]) == (True, False, 2)
    deciding = seeds()
    assert deciding.isdisjoint(seen)
    assert min(deciding | seen) > 2**32  # Too large to be found from ARENA_SEED by trying.
    assert arena_json("league", "close", "L") == arena_json("league", "run", "L") == table
    assert "closed" in submit("ann", 9, code=2).stderr
    assert arena_json("league", "season", "L")["provisional"] == []
    arena("league", "new", "F", "--from", "L")

    edit("# deadline = ", 'deadline = "2999-01-01 00:00"\n# ')
    assert not arena_json("league", "table", "L")["closed"]
    submit("ann", 9)
    arena("league", "close", "L")
    assert seeds().isdisjoint(deciding | seen)


def test_closing_checks_first_what_a_stopped_server_left_waiting():
    new_duel()
    submit("ann", 1)
    arena("league", "run", "L")
    with Contest(FOLDER, sandbox=False) as contest:
        contest.submit("ann", "bot.sh", saying(9))
    table = arena_json("league", "table", "L")
    assert (table["waiting"], table["provisional"]) == (1, True)
    assert points(arena_json("league", "close", "L")) == {"ann": 2, "five": 0}


def test_a_closed_table_ignores_later_edits_of_its_bots():
    new_duel()
    submit("ann", 6)
    table = arena_json("league", "close", "L")
    write("five", saying(9).decode())
    assert arena_json("league", "run", "L") == table


def test_going_back_stands_when_a_later_version_is_then_accepted():
    new_duel()
    submit("ann", 6)
    with Contest(FOLDER, sandbox=False) as contest:
        contest.submit("ann", "bot.sh", saying(7))
        contest.choose_version("ann", 1)
        assert [each.status for each in contest.check_waiting()] == ["accepted"]
        assert contest.account("ann").playing == 1


def test_a_served_contest_closes_at_its_deadline_and_reopens_when_that_moves():
    new_duel()
    with served() as contest:
        ann = entrant(contest, "ann")
        upload(contest, ann, saying(6))
        contest.set_deadline("2001-01-01 00:00")
        wait_for(lambda: table_of(contest)["closed"])
        assert points(final_table(contest)) == {"ann": 2, "five": 0}
        contest.set_deadline("")
        wait_for(lambda: not table_of(contest)["closed"])
        assert upload(contest, ann, saying(1)).status == "accepted"


def test_a_deadline_means_the_same_under_another_time_zone():
    options = ("league", "new", "L", "xonix", "--deadline", "5.02.2027 18:00")
    arena(*options, env={"TZ": "MSK-3"})
    assert 'deadline = "2027-02-05 18:00+03:00"' in Path("L/league.toml").read_text()


def test_a_stored_contest_that_is_past_its_deadline_is_closed_as_it_stands():
    new_duel()
    submit("ann", 6)
    before = arena_json("league", "run", "L")
    Path("L/fixed.json").unlink()  # as in a release that had no closing
    edit("# deadline = ", 'deadline = "2001-01-01 00:00"\n# ')
    assert arena_json("league", "close", "L") == before | {"closed": True}
