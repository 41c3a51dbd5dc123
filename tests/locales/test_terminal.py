import json
import re
import tomllib
from pathlib import Path

import click
import pytest

from arena import cli
from arena.cli.common.help import translated
from arena.referees.games.built_in.xonix import Xonix
from arena.translation import speaking
from arena.views.notes import mean_text
from arena.views.screen.live import LiveBoard
from arena.views.screen.match_thread import MatchThread
from arena.views.text import points_text, score_text
from arena.views.viewer.controls import Controls
from arena.views.viewer.pages import Pages
from tests.support import ROOT, arena
from tests.views.matches import Script, index_of, match_of, short_xonix, text_of


@pytest.fixture
def russian(monkeypatch):
    monkeypatch.setenv("ARENA_LANG", "ru")


def commands(group):
    context = click.Context(group)
    for name in group.list_commands(context):
        yield (command := group.get_command(context, name))
        if isinstance(command, click.Group):
            yield from commands(command)


def test_every_command_is_in_one_section():
    assert sorted(name for names in cli.SECTIONS.values() for name in names) == sorted(cli.COMMANDS)


def test_every_paragraph_and_option_of_the_help_is_russian():
    with speaking("ru"):
        found = [translated(cli.arena), *commands(cli.arena)]
    texts = [paragraph for command in found for paragraph in command.help.split("\n\n")]
    texts += [p.help for command in found for p in command.params if isinstance(p, click.Option)]
    assert len(texts) > 200
    assert [text for text in texts if text and not re.search("[а-я]", text)] == []
    assert cli.arena.help.startswith("A tournament runner")


def test_a_mistake_in_usage_is_russian(russian):
    assert "Ошибка: Не указан аргумент 'GAME'." in arena("play", code=2).stderr


def test_the_bundled_bots_are_described_in_russian(russian):
    rows = [line for line in arena("bots").stdout.splitlines() if line.startswith(" ")]
    assert len(rows) == 8
    assert all(re.search("[а-я]", row) for row in rows)


def test_a_league_made_in_russian_is_stored_in_english(russian, tmp_path):
    league, gone = tmp_path / "league", tmp_path / "gone.py"
    gone.write_text("print('L')")
    arena("league", "new", league, "flood", "greedy", "random", gone, "--size=4x4", "--rounds=1")
    gone.unlink()
    run = arena("league", "run", league, "-j", "1")
    assert "flood: 2 партии" in run.stdout
    assert re.search("gone не играет: .*[а-я]", run.stderr)
    (absent,) = json.loads(arena("league", "table", league, "--json").stdout)["absent"]
    assert absent["reason"].isascii()


def test_a_new_leagues_file_differs_from_the_english_only_in_its_comments(monkeypatch, tmp_path):
    texts = []
    for language in ("en", "ru"):
        monkeypatch.setenv("ARENA_LANG", language)
        arena("league", "new", tmp_path / language, ROOT / "examples/tron.py", "--seed", 1)
        texts.append((tmp_path / language / "league.toml").read_text(encoding="utf-8"))
    assert tomllib.loads(texts[0]) == tomllib.loads(texts[1])
    assert not re.search(r"\b(?:the|that|is)\b", texts[1])


@pytest.mark.parametrize(
    ("old", "new", "code", "words"),
    [
        ("def scores", "def score", 2, "должна определять: scores."),
        ("seats = (2,)", "seats = 2", 2, "seats нужно задать так: числа игроков"),
        ("-= int(move)", "-= move", 3, "В игре stones сбой: файл "),
        ('f"{self.left}\\n"', "self.left", 3, "дала позицию, которая"),
    ],
)
def test_a_mistake_in_ones_own_game_is_russian(russian, old, new, code, words):
    arena("new", "game", "stones")
    file = Path("stones.py")
    file.write_bytes(file.read_bytes().replace(old.encode(), new.encode()))
    assert words in arena("play", file, "random", "random", code=code).stderr


def test_a_comma_never_marks_thousands(russian):
    """A Russian reads it as a decimal point."""
    shown = [score_text(1234), score_text(1234.5), points_text(1234.5), mean_text(1234.5)]
    assert shown == ["1\xa0234", "1\xa0234.5", "1\xa0234½", "1\xa0234.50"]


@pytest.mark.parametrize(
    ("key", "words"), [("home", "Начало."), ("end", "конец партии"), ("?", "прокрутить лог")]
)
def test_the_viewer_fits_a_small_screen(russian, key, words):
    controls = Controls(index_of(short_xonix()), 0, None)
    controls.press(key)
    text = text_of(Pages(controls, shades=False).draw(80, 24))
    assert words in text
    assert len(text.splitlines()) <= 24
    assert max(len(line.rstrip()) for line in text.splitlines()) <= 80


def test_the_live_board_is_russian(russian):
    match = match_of(Xonix, Script("a", "UD"), Script("b", "UD"))
    match.step()
    text = text_of(LiveBoard(MatchThread(match), {}, None, shades=False).draw(80, 24))
    assert "ход 1" in text
    assert "запас 12.0 с" in text
