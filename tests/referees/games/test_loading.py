from pathlib import Path

import pytest

from arena.errors import InputError, RefereeError
from arena.referees.games.loading import game_file, game_version, load_game
from tests.support import ROOT

SOURCE = (ROOT / "examples" / "tictactoe.py").read_text()
NAME = 'name = "tictactoe"'


def load(source, encoding="utf-8"):
    Path("game.py").write_bytes(source.encode(encoding))
    return load_game("game.py")


def test_a_file_is_read_as_editors_save_it_and_versioned_by_content():
    plain = load(SOURCE)
    saved = load("# Крестики\r\n" + SOURCE.replace("\n", "\r\n"), "utf-8-sig")
    assert plain.name == saved.name == "tictactoe"
    assert game_file(saved) == Path("game.py").resolve()
    assert game_version(plain) == game_version(load(SOURCE)) != game_version(saved)


def test_a_file_may_have_base_classes_and_dataclasses():
    extra = (
        "from dataclasses import dataclass\n"
        "@dataclass\nclass Piece:\n    row: 'int'\n"
        "class Misere(TicTacToe):\n    name = 'misere'\n"
    )
    assert load(SOURCE + extra).name == "misere"


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("(Game)", "", "must define one subclass of arena.Game; it has 0"),
        ("class Tic", "class Other(Game): pass\nclass Tic", "it has 2"),
        ("def scores", "def score", "must define: scores"),
        (NAME, "", "must define: name"),
        (NAME, "name = '../x'", "name must be"),
        (NAME, f"{NAME}; seats = 2", "seats must be the numbers of players"),
        (NAME, f"{NAME}; seats = ()", "seats must be"),
        (NAME, f"{NAME}; size = '3x3'", "size must be (rows, columns)"),
        (NAME, f"{NAME}; time = 'fast'", "time must be a time control"),
        (NAME, f"{NAME}; memory = '1G'", "memory must be"),
        (NAME, f"{NAME}; letters = ['L', 'R']", "letters must be a string"),
        ("legend = LEGEND", "legend = {'X': 0}", "legend must be"),
        ("super().__init__(setup)", "", "must call super().__init__(setup)"),
    ],
)
def test_a_game_that_is_declared_wrongly_is_told_how(old, new, complaint):
    with pytest.raises(InputError) as caught:
        load(SOURCE.replace(old, new))
    assert complaint in str(caught.value)


@pytest.mark.parametrize(
    ("second_line", "error"),
    [
        ("def (", "SyntaxError"),
        ("import sys; sys.exit(0)", "SystemExit"),
        ("import no_such_module", "ModuleNotFoundError"),
        ("import random; random.choice([])", "IndexError"),
        ("import click; click.INT.convert('x', None, None)", "BadParameter"),
    ],
)
def test_a_failure_is_placed_in_the_authors_file_even_from_a_library(second_line, error):
    with pytest.raises(RefereeError, match=rf"game\.py, line 2: {error}"):
        load(f"import arena\n{second_line}\n")


@pytest.mark.parametrize("file", ["bot.py", "./bot.cpp"])
def test_a_bot_in_the_games_place_is_not_run(file):
    Path(file).write_text("import sys  # see arena rules\nopen('ran', 'w').close()\n")
    with pytest.raises(InputError, match=r"is not a game.*Before any bot, give xonix"):
        load_game(file)
    assert not Path("ran").exists()


def test_a_puzzle_is_not_taken_for_an_unknown_game():
    with pytest.raises(InputError, match="is a puzzle, not a game: use arena judge"):
        load_game("fatalism")


def test_a_missing_game_lists_those_there_are():
    with pytest.raises(InputError, match=r"no game 'chess'\. Choose xonix, flood"):
        load_game("chess")
    with pytest.raises(InputError, match=r"Can't read the game chess\.py"):
        load_game("chess.py")
