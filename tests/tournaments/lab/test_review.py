import shutil
from pathlib import Path

import pytest

from arena.tournaments.lab.takeovers import MOST_TAKEOVERS, Ending, Search, Takeover
from tests.referees.bots import python_bot
from tests.support import ROOT, arena, arena_json
from tests.tournaments.leagues import walker

GAME, PERFECT = (ROOT / "examples" / f"tictactoe{end}.py" for end in ("", "_perfect"))
TURNS = range(1, 1000, 2)


def searched(real, ending_from, **more):
    search = Search(TURNS, real, **more)
    while turns := search.next_turns():
        search.takeovers += [Takeover(turn, turn, "U", ending_from(turn)) for turn in turns]
    assert len(search.takeovers) <= MOST_TAKEOVERS
    return search.finding()


def test_the_last_turn_that_saves_the_longest_game_is_found_wherever_it_is():
    won, lost = Ending("win", 5), Ending("loss", -5)
    for blunder in TURNS:
        found = searched(lost, lambda turn, blunder=blunder: won if turn <= blunder else lost)
        assert (found.takeover.turn, found.saved) == (blunder, True)


def test_a_game_that_cannot_be_saved_gets_the_turn_that_cost_most():
    found = searched(
        Ending("loss", -50), lambda turn: Ending("loss", -5 - 5 * (turn > 41) - 40 * (turn > 301))
    )
    assert (found.takeover.turn, found.saved, found.loss) == (301, False, 40)


def test_the_turn_that_threw_the_lead_away_beats_the_last_that_could_be_saved():
    def ending(turn):
        return Ending("win", 120 if turn <= 11 else 5) if turn <= 185 else Ending("loss", -5)

    assert searched(Ending("loss", -5), ending).takeover.turn == 11
    assert searched(Ending("loss", -5), ending, faulted=True).takeover.turn == 185


def test_where_scores_are_added_up_the_costliest_turn_beats_the_last_that_won():
    def ending(turn):
        return Ending("win" if turn <= 301 else "loss", 40 * (turn <= 41) + (turn <= 301))

    found = searched(Ending("loss", 0), ending, by_score=True)
    assert (found.takeover.turn, found.saved, found.loss) == (41, False, 40)


def test_a_win_that_came_from_the_opponents_changed_play_is_no_finding():
    search = Search(TURNS, Ending("loss", -5))
    search.takeovers.append(Takeover(1, 9, None, Ending("win", 5)))
    assert search.finding() is None


def test_a_planted_blunder_is_found():
    # One walk takes every cell. The bot leaves it at turn 5, and misses the bottom row's end.
    Path("p.txt").write_text("2 5\nA\n....A\nb....\n")
    bot = python_bot("for move, _ in zip('DLULLL', positions()): say(move + '\\n')")
    arena("play", "flood", bot, "random", "--from", "p.txt", "--replay", "g.json")
    found = arena_json("review", "g.json", "--seat", 0, "--against", "random", "-j", 1)
    assert (found["turn"], found["played"], found["better"]) == (5, "L", "D")


def test_a_custom_game_is_reviewed_with_the_bot_that_is_named():
    Path("corner.py").write_text(
        "import sys\n"
        "for move in ('0 1', '0 0', '2 2', '1 0', '2 1'):\n"
        "    [sys.stdin.readline() for _ in range(4)]\n"
        "    print(move, flush=True)\n"
    )
    arena("play", GAME, PERFECT, "corner.py", "--seed", 1, "--replay", "g.json")
    review = ("review", "g.json", "--game", GAME, "--against", PERFECT, "-j", 1)
    assert "--with BOT" in arena(*review, "--seat", 1, code=2).stderr
    said = arena(*review, "--seat", 1, "--with", PERFECT).stdout
    assert "Turn 2 is the last from which tictactoe_perfect saved" in said and "not proof" in said
    nothing = arena_json(*review[:4], "--against", "corner.py", "--seat", 0, "--with", PERFECT)
    assert (nothing["turn"], nothing["played"], nothing["better"]) == (None, None, None)


@pytest.mark.parametrize("answer", ["", "n\n"])
def test_what_a_replay_names_is_not_run_without_consent(answer):
    arena("play", "flood", "random", walker("w.py"), "--size", "3x3")
    assert "Nothing was run" in arena("review", "last", "--seat", 0, input=answer, code=2).stderr


COSTS = """
import arena

class Costs(arena.ExtendedGame):
    name, seats, lower_is_better, letters = "costs", (1,), True, "123"
    def __init__(self, setup):
        super().__init__(setup)
        self.paid = []
    def position(self):
        return f"{len(self.paid)}\\n"
    def legal_moves(self):
        return self.letters
    def play(self, move):
        self.paid.append(int(move))
        self.to_move = 0 if len(self.paid) < 3 else None
    def scores(self):
        return [sum(self.paid)]
    def board(self):
        return ["."]
"""


@pytest.mark.parametrize(
    ("played", "stronger", "turn", "saved", "margins"),
    [
        ("131", "111", 2, False, [2, 2, 0]),
        ("11x", "111", 3, True, [-1, -1, -1]),
        ("333", "11x", None, None, [7, 5, 3]),
    ],
)
def test_a_lone_players_fault_is_worse_than_any_score(played, stronger, turn, saved, margins):
    Path("costs.py").write_text(COSTS)
    for moves in (played, stronger):
        Path(f"m{moves}.py").write_text(f"while True: print({moves!r}[int(input())], flush=True)")
    arena("play", "costs.py", f"m{played}.py", "--time", 30, "--replay", "g.json")
    options = ("--game", "costs.py", "--seat", 0, "--with", f"m{stronger}.py", "-j", 1)
    found = arena_json("review", "g.json", *options)
    assert (found["turn"], found["saved"]) == (turn, saved)
    assert [each["margin"] for each in found["takeovers"]] == margins


def test_an_edited_opponent_plays_as_it_did_or_is_said_to_have_changed(tmp_path):
    env = {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    bots = walker("mine.py"), walker("w.py", "DLUR")
    arena("play", "flood", *bots, "--size", "4x4", "--replay", "g.json", env=env)
    command = ("review", "g.json", "--seat", "mine", "--with", walker("strong.py", "DRUL"))
    before = arena_json(*command, input="y\n", env=env)
    walker("w.py", "RULD")
    assert arena_json(*command, input="y\n", env=env) == before
    shutil.rmtree(tmp_path / "cache")
    assert "w has changed since this game" in arena(*command, input="y\n", env=env).stderr
