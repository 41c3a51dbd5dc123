import itertools
import random
from math import inf

import pytest

from arena.referees.games.base import Setup
from arena.referees.games.built_in.flood import Flood
from benchmarks.filling import longest_walk, neighbours, random_board


@pytest.fixture
def flood(modules_of):
    return modules_of("flood")


def champion(flood, size, seconds=0.02):
    return flood("champion_bot").Champion(flood("grid").Grid(*size), seconds).choose


def voronoi(flood, size):
    return lambda board, me: flood("voronoi_bot").choose(board, me, size[1] + 1)


def stay(board, me):
    return "S"


def play(players, size, opening=0):
    game = Flood(Setup(seats=len(players), size=size))
    turns = itertools.count()
    while game.to_move is not None:
        _, me, board = game.position().split("\n", 2)
        drawn = next(turns) < opening * len(players)
        game.play(random.choice(game.legal_moves()) if drawn else players[game.to_move](board, me))
    return game.scores()


def bits(cells, stride=8):
    return sum(1 << row * stride + column for row, column in cells)


def every_walk(head, free):
    return max((1 + every_walk(step, free - {step}) for step in neighbours(head, free)), default=0)


def small_boards(count):
    chance = random.Random(1)
    for _ in range(count):
        head, *free = chance.sample(list(itertools.product(range(4), range(5))), 16)
        yield head, frozenset(free)


def test_the_benchmark_finds_the_true_longest_walk():
    for head, free in small_boards(200):
        assert longest_walk(head, free) == every_walk(head, free)


def test_room_is_never_less_than_the_longest_walk_and_mostly_equal(flood):
    grid, room = flood("grid").Grid(7, 7), flood("chambers").room
    excess = [
        room(grid, bits([head]), bits(free)) - every_walk(head, free)
        for head, free in small_boards(200)
    ]
    assert min(excess) == 0
    assert excess.count(0) > 150


@pytest.mark.parametrize(
    ("picture", "steps"),
    [
        ("A.. ... ...", 8),
        (".A. ... ...", 7),  # one cell too many of the corners' colour
        ("..a.. ..A.. aaa..", 6),  # only one of two chambers
        ("A.... a.a.a", 4),  # only one of three dead ends
        ("Aa a.", 0),
    ],
)
def test_room_knows_parity_and_chambers(flood, picture, steps):
    rows, cells = picture.split(), flood("grid").cells
    grid, board = flood("grid").Grid(len(rows), len(rows[0])), "\n".join(rows)
    assert flood("chambers").room(grid, cells(board, "A"), cells(board, ".")) == steps


def test_alone_it_walks_nearly_the_longest_way(flood):
    grid, chance, shares = flood("grid").Grid(7, 7), random.Random(2), []
    for _ in range(10):
        start, cells = random_board(chance)
        filler, head, free = flood("filling").Filler(grid), bits([start]), bits(cells)
        while region := grid.reach(head, free):
            step = filler.step(head, region, inf)
            assert step in grid.steps(head, free)
            head, free = step, free ^ step
        shares.append((len(cells) - free.bit_count()) / longest_walk(start, cells))
    assert sum(shares) / len(shares) >= 0.97


def test_it_plans_again_when_its_way_is_taken(flood):
    choose = champion(flood, (1, 7))
    assert choose(".A.....\n", "A") == "R"
    assert choose("..Aa...\n", "A") == "L"


def test_it_shuts_the_door_on_a_rival(flood):
    board = "aaa....\n.aaA...\n.B.....\naaa....\n"
    assert champion(flood, (4, 7))(board, "A") == "D"


def best_lead(head, rival, free):
    """The mover's lead in cells to come, with perfect play and no staying."""
    leads = [1 - best_lead(rival, step, free - {step}) for step in neighbours(head, free)]
    return max(leads) if leads else -every_walk(rival, free)


def test_in_small_duels_it_nearly_always_plays_perfectly(flood):
    grid, perfect, total = flood("grid").Grid(7, 7), 0, 0
    for head, cells in small_boards(60):
        rival = min(cells)
        free = cells - {rival}
        leads = {bits([s]): -best_lead(rival, s, free - {s}) for s in neighbours(head, free)}
        if len(set(leads.values())) > 1:
            worst = min(leads, key=leads.get)
            step = (
                flood("duel")
                .Duel(grid, inf)
                .best_step(bits([head]), bits([rival]), bits(free), worst)
            )
            perfect += leads[step] == max(leads.values())
            total += 1
    assert perfect >= 0.9 * total > 18


@pytest.mark.parametrize(("allowance", "seconds"), [(50, 0.025), (100, 0.07), (1000, 0.25)])
def test_it_leaves_a_margin_on_its_clock(flood, monkeypatch, allowance, seconds):
    monkeypatch.setenv("ARENA_MOVE_MS", str(allowance))
    assert flood("champion_bot").thinking_seconds(duel=True) == pytest.approx(seconds)


def test_contested_territory_counts_only_the_chambers_that_one_walk_can_take(flood):
    grid, cells = flood("grid").Grid(3, 9), flood("grid").cells

    def worth(picture):
        board = "\n".join(picture.split())
        return flood("contest").Contest(grid, 1, inf)._worth(cells(board, "A"), cells(board, "."))

    between = worth("...aaa... ....A.... ...aaa...")
    at_one_end = worth("A..aaa... ......... ...aaa...")
    assert between < 0.6 * at_one_end


def test_with_no_time_to_search_it_still_keeps_out_of_a_pocket(flood):
    assert champion(flood, (3, 6), seconds=0)("aa....\n.A....\naa...B\n", "A") == "R"


@pytest.mark.parametrize("seat", [0, 1])
def test_it_takes_nearly_all_from_one_who_stays(flood, seat):
    players = [stay, stay]
    players[seat] = champion(flood, (15, 15))
    assert play(players, (15, 15))[seat] >= 220


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_it_takes_more_than_voronoi(flood, seats):
    size, surplus = (11, 11), 0
    for seat in list(range(seats)) * 2:
        players = [voronoi(flood, size)] * seats
        players[seat] = champion(flood, size)
        scores = play(players, size, opening=2)
        surplus += scores[seat] - sum(scores) / seats
    assert surplus > 0


def test_it_fills_a_region_too_large_to_plan(flood):
    size = (30, 40)
    assert play([champion(flood, size), stay], size)[0] >= 0.97 * 30 * 40


@pytest.mark.parametrize("seats", [2, 3])
def test_a_full_table_ends_the_search(flood, monkeypatch, seats):
    monkeypatch.setattr(flood("limits"), "TABLE_BYTES", 100_000)
    board = Flood(Setup(seats=seats)).position().split("\n", 2)[2]
    assert champion(flood, (15, 15), seconds=inf)(board, "A") in "LD"
