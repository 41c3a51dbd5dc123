import dataclasses
import gc
import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import arena
from tests.support import ROOT, arena_json


def test_the_public_names():
    assert set(arena.__all__) >= {
        "ArenaError",
        "Cell",
        "Effect",
        "ExtendedGame",
        "FileText",
        "Game",
        "IllegalMove",
        "PlayerResult",
        "Result",
        "Setup",
        "SimultaneousGame",
        "UnreadableMove",
        "__version__",
        "check_game",
        "play",
    }
    assert all(getattr(arena, name) for name in arena.__all__)


def test_the_public_parts_of_a_game():
    def public(kind):
        return {name for name in [*vars(kind), *vars(kind)["__annotations__"]] if name[0] != "_"}

    released = """
        name seats size sides time memory letters one_shot adds_scores legend revision
        position legal_moves play scores board forfeit ranks
    """
    added = """
        lower_is_better default_options house_bots starter_bots
        greeting_for closing_for board_seen_by reply_is_complete
    """
    assert public(arena.Game) >= set(released.split())
    assert public(arena.ExtendedGame) - public(arena.Game) >= set(added.split())
    rounds = public(arena.SimultaneousGame) - public(arena.Game) - {"to_move"}
    assert rounds >= {"play_round", "check_move", "outlasts_faults"}
    fields = [field.name for field in dataclasses.fields(arena.Setup)]
    assert set(fields) >= {"seats", "size", "seed", "options"}


def test_the_result_is_the_commands_json():
    result = arena.play("xonix", "random", "greedy", seed=7, time=5, replay=Path("game.json"))
    options = ["--seed", 7, "--time", 5, "--replay", "game.json"]
    printed = arena_json("play", "xonix", "random", "greedy", *options)
    assert json.loads(json.dumps(dataclasses.asdict(result))) == printed
    assert list(printed) == ["game", "seed", "turns", "replay", "players"]
    assert list(printed["players"][0]) == ["seat", "name", "score", "rank", "status", "detail"]
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.seed = 8


def test_it_plays_from_threads_and_leaves_the_caller_alone(capfd):
    def state():
        me = psutil.Process()
        handlers = [signal.getsignal(number) for number in signal.valid_signals()]
        return handlers, me.children(), me.num_fds(), me.cpu_affinity(), os.getcwd()

    def play(_):
        return arena.play("flood", "random", "greedy", "random", seed=0, size=(6, 7)).players

    play(None)  # The first game of a process opens the build cache's lock.
    gc.collect()  # What earlier tests left open must not close meanwhile.
    before = state()
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(play, range(3)))) == 1
    assert state() == before
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        (("chess", "random", "random"), {}),
        (("xonix", "random"), {}),
        (("xonix", "random", "nobody"), {}),
        (("xonix", "random", None), {}),
        (("xonix", "random", "random"), {"time": "soon"}),
        (("xonix", "random", "random"), {"replay": "no/such/folder.json"}),
    ],
)
def test_wrong_input_raises_arena_error(arguments, options):
    with pytest.raises(arena.ArenaError) as error:
        arena.play(*arguments, **options)
    assert error.value.exit_code == 2


def test_a_game_that_cannot_repeat_itself_leaves_no_replay():
    Path("lucky.py").write_text(
        (ROOT / "tests/referees/games/tiny.py").read_text()
        + "\nimport random\nClaim.scores = lambda self: [random.getrandbits(60), 0]\n"
    )
    with pytest.raises(arena.ArenaError, match="plays out differently"):
        arena.play("lucky.py", "echo oops", "echo oops", replay="game.json")
    assert not Path("game.json").exists()
