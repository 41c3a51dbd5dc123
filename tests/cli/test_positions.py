"""`play --from`, `ask`, and the ways from the viewer to a position."""

import json
from pathlib import Path

import pytest

from tests.referees.bots import python_bot, source
from tests.referees.games import club
from tests.support import ROOT, arena, arena_json
from tests.views.terminal import Terminal

FLOOD = "4 5\nB\n..aaa\n..A..\n.....\nbbB..\n"
GAME, PERFECT = (ROOT / "examples" / f"tictactoe{end}.py" for end in ("", "_perfect"))


def replay(name="g.json"):
    return json.loads(Path(name).read_text())


def sayer(move):
    log = "print('@mark 2 2 red here', 'hm', sep='\\n', file=sys.stderr)"
    return python_bot(f"for _ in positions(): {log}; say('{move}\\n')", move)


@pytest.fixture
def played():
    arena("play", "flood", "greedy", "voronoi", "--size", "6x6", "--seed", 1, "--replay", "g.json")


def test_a_game_from_a_typed_position_replays_and_reruns():
    Path("p.txt").write_bytes(FLOOD.replace("\n", "\r\n").encode("utf-16"))
    arena("play", "flood", "greedy", "voronoi", "--from", "p.txt", "--replay", "g.json")
    assert replay()["seats"][0] == 1
    assert FLOOD[6:] + "greedy 4, voronoi 3" in arena("replay", "g.json", "--turn", 0).stdout
    assert arena_json("rerun", "g.json", "voronoi") == {"first_difference": None}
    arena("replay", "g.json", "--html", "g.html")


def test_a_game_from_a_replay_starts_after_that_turn(played):
    arena("play", "flood", "random", "random", "--from", "g.json@5", "--replay", "h.json")
    arena("play", "flood", "random", "random", "--from", "h.json@0", "--replay", "i.json")

    def board(name, turn):
        return arena("replay", name, "--turn", turn).stdout.splitlines()[1:7]

    assert board("g.json", 5) == board("h.json", 0) == board("i.json", 0)


def test_a_custom_games_bot_is_sent_the_game_so_far():
    arena("play", GAME, PERFECT, PERFECT, "--replay", "g.json")
    counter = source(
        "counter.py",
        """
        import sys
        for number, _ in enumerate(sys.stdin, 1):
            if number % 4 == 0:
                print(number // 4, file=sys.stderr, flush=True)
                print("9 9", flush=True)
        """,
    )
    answer = arena_json("ask", GAME, counter, "g.json@4", code=1)
    assert (answer["log"], answer["status"]) == ("3\n", "illegal-move")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--from", "g.json@999"], "There is no turn 999"),
        (["--from", "g.json@end"], "the turn is a number"),
        (["--from", "g.json"], "as in g.json@40"),
        (["--from", "nowhere.txt"], "Can't read nowhere.txt"),
        (["random", "--from", "g.json@2"], "has 2 players"),
        (["--from", "g.json@2", "--size", "9x9"], "decides --size"),
    ],
)
def test_a_position_that_cannot_be_used_is_refused(played, arguments, said):
    assert said in arena("play", "flood", "random", "random", *arguments, code=2).stderr


def test_ask_shows_the_move_the_log_and_the_marks():
    Path("p.txt").write_text(FLOOD)
    done = arena("ask", "flood", sayer("U"), "p.txt", "--json")
    answer = json.loads(done.stdout)
    assert (answer["move"], answer["status"]) == ("U", "ok") and answer["seconds"] > 0
    assert answer["log"] == "@mark 2 2 red here\nhm\n" and "(2, 2) here" in done.stderr
    assert arena_json("ask", "flood", sayer("L"), "p.txt", code=1)["status"] == "illegal-move"


def test_a_folder_of_positions_is_a_regression_test():
    Path("set/more").mkdir(parents=True)
    Path("set/a.txt").write_text(FLOOD + "allowed: U R\n")
    Path("set/more/b.txt").write_text("Allowed: u\n" + FLOOD)
    assert "Right in 2 of 2" in arena("ask", "flood", sayer("U"), "set").stdout
    missed = arena("ask", "flood", sayer("R"), "set", code=1).stdout
    assert "b.txt: R is a miss. Allowed: U" in missed and "Right in 1 of 2" in missed
    Path("set/c.txt").write_text(FLOOD)
    assert "c.txt doesn't say which" in arena("ask", "flood", sayer("U"), "set", code=2).stderr


@pytest.mark.parametrize(("reply", "code"), [("2\n1\n2", 0), ("1\no(1,2)", 0), ("1\no(1", 1)])
def test_an_allowed_move_may_have_several_lines_or_a_comma_in_brackets(reply, code):
    club.write(sums=club.SUMS, bot=f"input(); input(); print({reply!r})")
    Path("p.txt").write_text("seat 0\nturn 0\nallowed: 1 o(1,2), 2 1 2\n")
    assert arena_json("ask", "sums.py", "bot.py", "p.txt", "--time", 30, code=code)["move"] == reply


def test_rerun_asks_for_a_seat_unless_the_name_tells_it():
    arena("play", "flood", "random", "random", "--size", "3x3")
    assert "0 (random), 1 (random-2)" in arena("rerun", "last", "random", code=2).stderr


def test_the_viewer_saves_a_position_and_hands_over_on_a_russian_layout(played):
    with Terminal("replay", "g.json", "--turn", 4) as terminal:
        terminal.see("turn 4 of")
        terminal.type("у")
        terminal.see("Saved as flood-turn-4.txt")
        terminal.type("е")
        terminal.see("Your move")
        terminal.type("й")
        assert terminal.exit_code() == 0
        assert terminal.restored and "Stopped after 0 turns" in terminal.text
    arena("rerun", "g.json", "--seat", 0, "--turn", 5, "--input-to", "sent.txt")
    assert Path("sent.txt").read_text().endswith(Path("flood-turn-4.txt").read_text())


def test_taking_over_a_game_for_one_needs_no_consent():
    tour = ROOT / "examples/tour.py"
    arena("play", tour, "random", "--replay", "g.json")
    with Terminal("replay", "g.json", "--game", tour) as terminal:
        terminal.see("turn 0 of")
        terminal.type("e")
        terminal.see("Saved as tour-turn-0.txt, for arena ask.")
        terminal.type("t")
        terminal.see("Your move")


def test_q_ends_a_game_whose_moves_are_lines():
    with Terminal("play", GAME, "human", "human", "--replay", "g.json") as terminal:
        terminal.see("Your move")
        terminal.type("1 1\rq\r")
        assert terminal.exit_code() == 0
    assert replay()["moves"] == ["1 1"]
