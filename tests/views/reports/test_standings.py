import io
import os
import pty
import random
import subprocess
from itertools import permutations

import pytest
from rich.cells import cell_len
from rich.console import Console

from arena.tournaments.results.standings import Tally
from arena.views.notes import forecast
from arena.views.reports.spreadsheet import spreadsheet
from arena.views.reports.tables import league_report, table_csv
from tests.support import ARENA, arena
from tests.tournaments.leagues import QUICK, Gate, summary, walker, write


def table(names, rounds=1, adds_scores=False):
    tally, chance = Tally(names, seats=2, adds_scores=adds_scores), random.Random(1)
    for pair in [*permutations(range(len(names)), 2)] * rounds:
        tally.add(pair, summary(*chance.choices([100, 101, 102], k=2)))
    return tally.table("game", tally.games)


def drawn(table):
    screen = Console(file=io.StringIO(), width=80)
    screen.print(league_report(table, 80))
    return screen.file.getvalue()


@pytest.mark.parametrize(("rounds", "adds_scores"), [(1, False), (20, True)])
def test_thirty_bots_fit_in_80_columns_with_nothing_cut(rounds, adds_scores):
    result = table([f"Иван Петров {number}" for number in range(30)], rounds, adds_scores)
    lines = drawn(result).splitlines()
    assert max(map(cell_len, lines)) <= 80
    for row in result.standings:
        start = [str(row.rank), *row.name.split(), *map(str, (row.games, row.wins, row.draws))]
        assert sum(line.split()[:7] == start for line in lines) == 1
    crossed = [line.split()[4:] for line in lines if line.startswith(" 1 Иван")][:-1]
    assert sum(map(len, crossed)) == 30


def test_names_stay_text():
    result = table(["[red]x[/red]", "\x1b[2J", "@SUM(A1)", "-1", 'a,"b"'])
    assert "[red]x[/red]" in drawn(result)
    assert "\x1b" not in drawn(result)
    for cell in (",'@SUM(A1),", ",'-1,", ',"a,""b""",'):
        assert cell in table_csv(result).decode()


def test_a_short_forecast_suggests_nothing():
    assert forecast(6, 600, 2) == (
        "6 games to play.\nAt the full allowance that could take 10 core-minutes:"
        " 5 minutes on 2 cores."
    )


def test_a_terminal_shows_progress_the_table_and_faults_as_they_happen():
    gate = Gate("gate.py")
    bots = gate.bot, walker("a.py"), write("crasher.py", "exit(1)")
    arena("league", "new", "L", "flood", *bots, *QUICK)
    ours, theirs = pty.openpty()
    command = [ARENA, "league", "run", "L", "-j", "3"]
    env = {**os.environ, "TERM": "xterm", "COLUMNS": "80", "LINES": "24"}
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env) as run:
        os.close(theirs)
        seen = b""
        while not all(part in seen for part in (b"/6 games, about", b"Points", b"crasher: crash")):
            seen += os.read(ours, 65536)
        assert run.poll() is None
        run.terminate()
    os.close(ours)


@pytest.mark.parametrize("width", [40, 45, 50])
def test_a_narrow_terminal_keeps_the_ranks_names_and_points(width):
    names = ["Константинопольский Александр", "Константинопольский Алексей", "Ян"]
    result, screen = table(names, rounds=20, adds_scores=True), Console(width=width)
    lines = [
        "".join(part.text for part in line).split()
        for line in screen.render_lines(league_report(result, width))
    ]
    for row in result.standings:
        start = [str(row.rank), *row.name.split()]
        assert any(line[: len(start)] == start and str(row.points) in line for line in lines)
    assert len({" ".join(line[1:-3]) for line in lines if "·" in line}) == 3


def test_wins_by_seat_are_given_with_a_remark_if_the_seat_decides():
    tally = Tally("abc", seats=2, adds_scores=False)
    for pair in permutations(range(3), 2):
        tally.add(pair, summary(1, 2) if pair == (0, 1) else summary(2, 1))
    text = drawn(tally.table("game", 6))
    assert "seat 0 won 5, seat 1 won 1" in text
    assert "The seat decides most games" in text
    assert "decides" not in drawn(table(["a", "b", "c"], rounds=5))


@pytest.mark.parametrize("semicolons", [False, True])
def test_a_name_is_quoted_whichever_separator_it_holds(semicolons):
    cells = spreadsheet([["a;=2+2"], ["b,=3+3"], ['c"']], semicolons=semicolons)
    assert cells.decode("utf-8-sig").split() == ['"a;=2+2"', '"b,=3+3"', '"c"""']


def test_csv_for_a_russian_excel_has_semicolons_and_decimal_commas():
    tally = Tally(["И. Петров; 9А", "b"], seats=2, adds_scores=False)
    tally.add([1, 0], summary(1, 1))
    lines = table_csv(tally.table("game", 1), semicolons=True).decode().split("\r\n")
    assert lines[0].startswith("\ufeffrank;name;games;")
    assert lines[2].startswith('1;"И. Петров; 9А";1;0;1;0;0,5;0,0;')
    assert lines[2].endswith(";0,000001")


def test_a_house_bot_is_marked_and_entrants_get_places_with_their_ranges():
    tally = Tally("abc", seats=2, adds_scores=False, house="a")
    for a, b in permutations(range(3), 2):
        tally.add([a, b], summary(-a, -b))
    result = tally.table("game", 6)
    rows = [line.split() for line in drawn(result).splitlines()]
    assert ["house", "a"] in [row[:2] for row in rows]
    assert [row[:2] for row in rows if "1–2" in row] == [["1", "b"], ["2", "c"]]
    places = [line.split(",")[-1] for line in table_csv(result).decode().splitlines()]
    assert places == ["place", "", "1", "2"]
