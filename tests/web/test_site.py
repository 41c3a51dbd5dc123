import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from arena.web.render import slug
from tests.support import arena, arena_json

MARKUP = '</script><img src=x>"&'

# Whatever a bot could give away has the word "secret" in it.
STEADY = """
import sys
while size := sys.stdin.readline():
    me, rows = input(), [input() for _ in range(int(size.split()[0]))]
    cells = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
    r, c = next(place for place, cell in cells.items() if cell == me)
    steps = {"L": (r, c - 1), "R": (r, c + 1), "U": (r - 1, c), "D": (r + 1, c)}
    print("secret-log\\n@mark 0 0 red secret-mark\\n@plot secret-plot 1", file=sys.stderr)
    print(next(move for move, to in steps.items() if cells.get(to) == "."), flush=True)
"""
BOTS = {
    "Иван Петров": STEADY,
    "../x": "input()\nraise ValueError('secret-error')",
    MARKUP: "input()\nprint('secret-output', flush=True)\ninput()",
    "unbuilt": "secret-source(",
}
SECRETS = [
    "secret-log",
    "secret-mark",
    "secret-plot",
    "secret-error",
    "secret-output",
    "secret-source",
    "secret-file",
    "secret-folder",
    "arena rerun",
]


def write_league(folder, bots, settings='sizes = ["4x5"]\nrounds = 2'):
    folder.mkdir(parents=True, exist_ok=True)
    lines = [f'game = "flood"\ntime = "20"\nsandbox = false\n{settings}']
    for number, (name, source) in enumerate(bots.items()):
        (folder / f"secret-file{number}.py").write_text(source)
        lines.append(f'[[bots]]\nname = {json.dumps(name)}\nprogram = "secret-file{number}.py"')
    (folder / "league.toml").write_text("\n".join(lines))


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    folder = tmp_path_factory.mktemp("secret-folder") / "Spring cup"
    write_league(folder, BOTS)
    arena("league", "run", folder)
    return folder


@pytest.fixture(scope="module")
def site(league, tmp_path_factory):
    out = tmp_path_factory.mktemp("host") / "the site #1"
    arena("league", "site", league, out)
    return out


def contents(out):
    files = sorted(file for file in Path(out).rglob("*") if file.is_file())
    return {file.relative_to(out).as_posix(): file.read_text() for file in files}


def column(tab, table, number):
    return tab.locator(f"{table} tbody tr:visible > :nth-child({number})").all_inner_texts()


def test_from_the_table_through_to_a_replay(tab, league, site):
    standings = arena_json("league", "table", league)["standings"]
    tab.goto((site / "index.html").as_uri())
    assert column(tab, "#standings", 2) == [bot["name"] for bot in standings]
    assert column(tab, "#standings", 3) == [str(bot["points"]) for bot in standings]
    assert tab.locator("#ratings .track").count() == 3
    expect(tab.locator("#standings")).to_contain_text("could not be found or built: unbuilt")

    tab.get_by_title("Иван Петров 4 : 0 ../x").click()
    expect(tab.locator("h1")).to_have_text("Иван Петров")
    expect(tab.locator("#games tbody tr:visible")).to_have_count(4)
    assert column(tab, "#games", 2) == ["../x"] * 4
    assert column(tab, "#opponents", 2) == column(tab, "#seats", 2) == ["4", "4"]
    tab.locator("#opponent").select_option(label="All opponents")
    expect(tab.locator("#games tbody tr:visible")).to_have_count(8)

    id = column(tab, "#games", 1)[0]
    tab.locator(".watch").first.click()
    tab.wait_for_url(f"**/games/{id}.html")
    tab.keyboard.press("End")
    games = arena_json("league", "games", league)["games"]
    players = next(game["players"] for game in games if str(game["id"]) == id)
    expect(tab.locator("#players b")).to_have_text([str(each["score"]) for each in players])
    expect(tab.locator("#players .name")).to_have_text([each["name"] for each in players])
    tab.get_by_role("link", name="Spring cup").click()
    expect(tab.locator("h1")).to_have_text("Spring cup")


def test_the_standings_sort_by_number_and_both_ways(tab, site):
    tab.goto((site / "index.html").as_uri())
    points = sorted(column(tab, "#standings", 3), key=int)
    assert points != sorted(points)
    for expected in (points[::-1], points):
        tab.get_by_role("button", name="Points").click()
        assert column(tab, "#standings", 3) == expected
    tab.get_by_role("button", name="Bot").click()
    assert column(tab, "#standings", 2)[-1] == "Иван Петров"


def test_a_bots_faults_lead_to_their_turns(tab, site):
    tab.goto((site / "index.html").as_uri())
    tab.locator("#standings").get_by_role("link", name=MARKUP).click()
    expect(tab.locator("h1")).to_have_text(MARKUP)
    expect(tab.locator("#faults .report")).to_have_count(8)
    expect(tab.locator("#faults .report").first).to_contain_text("is not a move")
    tab.locator("#faults .report a").first.click()
    expect(tab.locator("#move")).to_contain_text(f"{MARKUP} faulted bad output")


def test_no_page_is_wider_than_a_phone(tab, site):
    tab.set_viewport_size({"width": 340, "height": 700})
    for page in [site / "index.html", *site.glob("bots/*"), site / "games/1.html"]:
        tab.goto(page.as_uri())
        assert tab.evaluate("document.documentElement.scrollWidth") == 340, page
        assert tab.locator("img").count() == 0
        whole = "cells => cells.every(cell => cell.scrollWidth <= cell.clientWidth)"
        assert tab.locator("td.name").evaluate_all(whole), page


def assert_links_hold(out):
    for address, text in contents(out).items():
        for link in re.findall(r'<\w[^<>]* (?:href|src)="([^"#]+)', text):
            target = (out / address).parent.joinpath(link).resolve()
            assert link == "data:," or (target.is_file() and target.is_relative_to(out.resolve()))


def test_every_link_stays_in_the_site_and_scripts_are_shared(site):
    assert_links_hold(site)
    assert list(site.parent.iterdir()) == [site]
    assert [name for name, text in contents(site).items() if "class Board" in text] == [
        "assets/board.js"
    ]


def test_names_that_differ_only_in_case_or_alphabet_get_their_own_safe_files():
    names = ["Bob", "bob", "Иван", "Пётр", "../x", "x", ".", "con", "a" * 300, "a" * 301]
    assert len({slug(name) for name in names}) == len(names)
    assert all(re.fullmatch("[a-z0-9-]{1,50}", slug(name)) for name in names)


def test_logs_are_published_only_on_request_and_taken_back(league, site):
    arena("league", "site", league, "out", "--with-logs")
    everything = "".join(contents("out").values())
    assert [secret for secret in SECRETS if secret not in everything] == []
    arena("league", "site", league, "out")
    assert contents("out") == contents(site)
    everything = "".join(contents("out").values())
    assert [word for word in ("secret", "rerun", "python", ".py'") if word in everything] == []


def test_logs_are_taken_back_even_by_a_run_that_fails(league):
    shutil.copytree(league, "copy")
    arena("league", "site", "copy", "out", "--with-logs")
    with closing(sqlite3.connect("copy/league.db")) as db, db:
        db.execute("UPDATE replays SET data = x'00' WHERE id = 2")
    assert "#2" in arena("league", "site", "copy", "out", code=2).stderr
    assert "secret" not in "".join(contents("out").values())


def test_an_update_deletes_only_what_it_wrote(league, site):
    shutil.copytree(league, "Spring cup")
    shutil.copytree(site, "out")
    gone = Path(f"out/bots/{slug('../x')}.html")
    theirs = {
        "CNAME": "example",
        "games/notes.html": "mine",
        "games/500.html": Path("out/games/1.html").read_text(),
        f"bots/{slug(MARKUP)}.html": "replaced by hand",
    }
    for address, text in theirs.items():
        Path("out", address).write_text(text)
    unchanged = Path("out/assets/base.css").stat().st_mtime_ns
    arena("league", "remove", "Spring cup", "../x", MARKUP)
    arena("league", "site", "Spring cup", "out")
    after = contents("out")
    assert theirs.items() <= after.items()
    assert not gone.exists()
    assert [address for address in after.keys() - theirs.keys() if "games/" in address] == []
    assert Path("out/assets/base.css").stat().st_mtime_ns == unchanged


@pytest.mark.parametrize("obstacle", ["index.html", "games/1.html", "assets"])
def test_a_file_in_the_way_is_an_error_and_nothing_is_touched(league, obstacle):
    Path("out", obstacle).parent.mkdir(parents=True)
    Path("out", obstacle).write_text("mine")
    assert "arena didn't write it" in arena("league", "site", league, "out", code=2).stderr
    assert contents("out") == {obstacle: "mine"}


@pytest.mark.parametrize(("link", "target"), [("games", "."), ("index.html", "new.html")])
def test_a_symbolic_link_does_not_lead_outside(league, link, target):
    Path("out").mkdir()
    Path("elsewhere").mkdir()
    Path("out", link).symlink_to(Path("elsewhere", target).resolve())
    arena("league", "site", league, "out", code=2)
    assert contents("elsewhere") == {}


def test_a_cap_leaves_every_game_listed_and_no_dead_link(league):
    done = arena("league", "site", league, "out", "--max-replays", 3)
    assert "3 of 12 games have a replay" in done.stderr
    assert len(list(Path("out/games").iterdir())) == 3
    assert_links_hold(Path("out"))
    assert contents("out")[f"bots/{slug('../x')}.html"].count("<tr data-vs") == 8


def test_a_cap_goes_to_faults_first_and_then_to_every_pair():
    moody = STEADY.replace("    cells =", "    assert me == 'A'\n    cells =")
    write_league(Path("cup"), {"a": STEADY, "b": STEADY, "moody": moody})
    arena("league", "run", "cup")
    games = {str(each["id"]): each for each in arena_json("league", "games", "cup")["games"]}
    faulted = {id for id, game in games.items() if any(p["detail"] for p in game["players"])}
    assert len(faulted) == 4
    arena("league", "site", "cup", "out", "--max-replays", len(faulted) + 3)
    exported = {page.stem for page in Path("out/games").iterdir()}
    assert faulted <= exported
    assert len({frozenset(p["name"] for p in games[id]["players"]) for id in exported}) == 3


def test_a_league_has_a_site_before_its_first_run(tab):
    write_league(Path("new"), {"a": STEADY, "b": STEADY})
    arena("league", "site", "new", "out")
    tab.goto(Path("out/index.html").resolve().as_uri())
    expect(tab.locator("#progress")).to_contain_text("0 of 4 games")
    tab.locator("#standings").get_by_role("link", name="b").click()
    expect(tab.locator("main")).to_contain_text("no games yet")


def test_with_three_seats_each_opponent_is_counted_apart(tab):
    bots = {"a": STEADY, "b": STEADY, "quitter": BOTS["../x"]}
    write_league(Path("three"), bots, 'seats = 3\nsizes = ["5x5", "3x4"]')
    arena("league", "run", "three")
    arena("league", "site", "three", "out")
    tab.goto(Path(f"out/bots/{slug('a')}.html").resolve().as_uri())
    assert column(tab, "#seats", 1) == ["A", "B", "C"]
    assert [column(tab, "#opponents", n)[-1] for n in range(1, 5)] == ["quitter", "6", "0", "0"]
    assert sorted(column(tab, "#games", 7)) == ["3×4"] * 3 + ["5×5"] * 3
    tab.set_viewport_size({"width": 620, "height": 700})
    assert tab.locator(".rivals").first.bounding_box()["width"] > 120


def test_a_folder_that_is_no_league_writes_nothing():
    assert "league.toml" in arena("league", "site", ".", "out", code=2).stderr
    assert not Path("out").exists()


def test_with_three_seats_a_cell_lists_places_against_that_opponent(tab):
    bots = {"a": STEADY, "b": STEADY, "quitter": BOTS["../x"]}
    write_league(Path("three"), bots, 'seats = 3\nsizes = ["5x5"]')
    arena("league", "run", "three")
    arena("league", "site", "three", "out")
    tab.goto(Path("out/index.html").resolve().as_uri())
    tab.get_by_title("a 3 : 0 quitter").click()
    expect(tab.locator("#games .result")).to_have_text(["ahead"] * 3)
    assert "place 2" in tab.locator("#games .place").all_inner_texts()
    tab.locator("#opponent").select_option(label="All opponents")
    expect(tab.locator("#games")).to_contain_text("loss")


def test_a_public_report_gives_arenas_advice_and_says_who_has_the_log(tab, site):
    tab.goto((site / f"bots/{slug(MARKUP)}.html").as_uri())
    report = tab.locator("#faults .report").first
    expect(report).to_contain_text("A move is one of the letters")
    expect(report).to_contain_text("The league's host has them")


@pytest.mark.parametrize("width", [390, 1280])
def test_namesakes_can_be_told_apart_and_headings_tapped(tab, width):
    names = ["Константинопольский Александр", "Константинопольский Алексей"]
    write_league(Path("class"), dict.fromkeys(names, STEADY))
    arena("league", "site", "class", "out")
    tab.set_viewport_size({"width": width, "height": 700})
    tab.goto(Path("out/index.html").resolve().as_uri())
    whole = "cells => cells.every(cell => cell.scrollWidth <= cell.clientWidth)"
    assert tab.locator(".name, .heat thead span").evaluate_all(whole)
    headings = tab.locator(".heat thead span").all_inner_texts()
    assert [heading.split("…")[-1] for heading in headings] == ["Александр", "Алексей"]
    boxes = [button.bounding_box() for button in tab.locator("th button:visible").all()]
    assert min(box["height"] for box in boxes) >= 44
    assert min(box["width"] for box in boxes) >= 32


def test_a_season_has_a_page_of_its_own(tab, league):
    shutil.copytree(league, "Autumn")
    season = arena_json("league", "season", league, "Autumn", "--html", "season.html")
    tab.goto(Path("season.html").resolve().as_uri())
    assert column(tab, "#season", 2) == [bot["name"] for bot in season["standings"]]
    assert column(tab, "#season", 3) == [str(bot["points"]) for bot in season["standings"]]
    expect(tab.locator("th").nth(3)).to_have_text("Spring cup")
