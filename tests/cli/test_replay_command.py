import signal
from pathlib import Path

import pytest
from msgspec.structs import replace

from arena.referees.games.extended import extended
from arena.referees.records.files import write_replay
from arena.referees.records.record import Participant
from tests.referees.games import tiny
from tests.support import arena, arena_json
from tests.views.matches import Script, match_of, short_xonix
from tests.views.terminal import CTRL_C, END, Terminal


@pytest.fixture
def record():
    write_replay(record := short_xonix().run(), Path("game.json"))
    return record


def test_a_turn_as_plain_text(record):
    lines = arena("replay", "game.json", "--turn", 3, "--plain").stdout.splitlines()
    assert lines[:2] == ["xonix, seed 1, turn 3 of 18", "113" + "." * 12]
    assert lines[15:19] == [
        "." * 13 + "42",
        "alice 3, bob 2",
        "alice (seat 0) played R in 250 ms",
        "  thinking [red]hard\\x1b[2J",
    ]


def test_piped_it_prints_the_last_turn(record):
    assert "bob (seat 1): crash" in arena("replay", "game.json").stdout


@pytest.mark.parametrize(("key", "code"), [("q", 0), (CTRL_C, 130), (None, 130)])
def test_the_viewer_on_a_terminal(record, key, code):
    with Terminal("replay", "game.json", "--turn", 3) as terminal:
        terminal.see("turn 3 of 18", "thinking [red]hard", "q quit")
        terminal.type("/needle\r")
        terminal.see("turn 9 of 18")
        terminal.resize(100, 40)
        terminal.type(END)
        terminal.until(lambda: "? help" in terminal.screen.display[39])
        terminal.type(key) if key else terminal.process.send_signal(signal.SIGINT)
        assert terminal.exit_code() == code
        assert terminal.restored


def test_last_and_a_league_game():
    turns = arena_json("play", "flood", "random", "random", "--seed", 5)["turns"]
    assert f"seed 5, turn {turns} of" in arena("replay", "last").stdout
    arena(
        "league", "new", "cup", "flood", "random", "greedy", "--size", "4x4", "--rounds", 1, "--run"
    )
    game = arena_json("league", "games", "cup")["games"][0]
    name, bot = f"cup:{game['id']}", game["players"][1]["name"]
    assert f"seed {game['seed']}," in arena("replay", name).stdout
    assert arena_json("rerun", name, bot, "--seat", 1) == {"first_difference": None}


def test_opening_a_replay_runs_nothing_stored_in_it(record):
    Path("game.py").write_text("open('ran', 'w')")
    planted = Participant(name="x", spec="touch ran", command=("touch", "ran"))
    write_replay(replace(record, players=(planted, planted)), Path("bots.json"))
    write_replay(replace(record, game_file="game.py"), Path("rules.json"))
    arena("replay", "bots.json", "--html", "page.html")
    assert "--game FILE" in arena("replay", "rules.json", code=2).stderr
    assert Path("page.html").exists()
    assert not Path("ran").exists()


def test_a_game_in_a_file_opens_once_it_is_named():
    record = match_of(extended(tiny.Claim), Script("x", ["1 2"]), Script("y", [])).run()
    write_replay(replace(record, game_file=tiny.__file__), Path("game.json"))
    shown = arena("replay", "game.json", "--game", tiny.__file__, "--turn", 1).stdout
    assert "...\n..a\nx 3, y 0\nx (seat 0) played 1 2" in shown
    Path("changed.py").write_text(Path(tiny.__file__).read_text().replace("at[1] + 1", "1"))
    assert (
        "has changed since" in arena("replay", "game.json", "--game", "changed.py", code=2).stderr
    )


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["game.json", "--turn", 19], "There is no turn 19: the game has 18."),
        (["game.json", "--html", "./game.json"], "game.json is not a file of this kind"),
        (["game.json", "--html", "cut.json"], "cut.json is not a file of this kind"),
        (["cut.json"], "truncated"),
        (["impossible.json"], "impossible move at turn 1"),
        (["nowhere:3"], "Can't read the replay nowhere:3"),
    ],
)
def test_errors_take_one_line(record, arguments, error):
    Path("cut.json").write_bytes(Path("game.json").read_bytes()[:300])
    write_replay(replace(record, moves=("Q", *record.moves[1:])), Path("impossible.json"))
    [line] = arena("replay", *arguments, code=2).stderr.splitlines()
    assert error in line
