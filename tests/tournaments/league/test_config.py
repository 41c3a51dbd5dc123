from pathlib import Path

import pytest

from arena.errors import InputError
from arena.tournaments.league.changes import remove_bots
from arena.tournaments.league.editing import add_bots, create_league
from arena.tournaments.league.settings import Listed, read_config

CLEAN = """\
game = "flood"  # моя лига
rounds = 2
sizes = ["5x5", "6х7"]
time = 0.50

[[bots]]
name = "Андрей Иванов"
program = "greedy"

[[bots]]
program = "random"
"""


def read(content):
    Path("league.toml").write_bytes(content.encode() if isinstance(content, str) else content)
    return read_config(Path())


def test_a_short_file_gets_the_defaults():
    config = read(CLEAN)
    assert (config.game.name, config.seats, config.rounds) == ("flood", 2, 2)
    assert config.sizes == ((5, 5), (6, 7))
    assert (config.settings.time, config.settings.memory, config.sandbox) == ("0.5", 256, None)
    assert config.bots == (Listed("Андрей Иванов", "greedy"), Listed("random", "random"))


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1251"),
        CLEAN.replace("й", "и\u0306"),
        CLEAN.rstrip(),
    ],
)
def test_it_reads_the_same_however_it_was_saved(saved):
    assert read(saved) == read(CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("rounds", "ronuds", "line 2: there is no key 'ronuds'. Did you mean rounds?"),
        ("rounds = 2", 'rounds = "two"', "line 2: rounds must be auto, or from 1"),
        ("rounds = 2", "rounds = true", "line 2: rounds must be a whole number"),
        ("rounds = 2", "rounds = 0", "line 2: rounds must be auto, or from 1"),
        ("rounds = 2", "seats = 5", "line 2: flood is for 2, 3 or 4 players"),
        ("rounds = 2", "memory = -1", "line 2: memory must be a whole number from 1"),
        ("rounds = 2", "startup = nan", "line 2: startup must be from 0"),
        ("rounds = 2", "format = 2\nnovelty = 1", "from a newer arena"),
        ("rounds = 2", "time = 1", "line 4: can't read `time = 0.50`. It is given twice"),
        ("rounds = 2", r'entries = "C:\Users"', "line 2: can't read .* Write a path with /"),
        ("rounds = 2", r'entries = "..\new"', "line 2: entries has a control character"),
        ("0.50", "0,5", "line 4: can't read .* with a point"),
        ("0.50", "10/10", "line 4: can't read .* text in quotes"),
        ("0.50", '"soon"', "line 4: time can't be 'soon'"),
        ('"6х7"', '"5X5"', "line 3: A size is listed twice"),
        ('"6х7"', "6", "line 3: sizes must be a list of sizes in quotes"),
        ('"flood"', "“flood”", "line 1: can't read .* straight quotes"),
        ('"flood"', '"flod"', "line 1: There is no game 'flod'"),
        ('game = "flood"', "", 'give one of game and problem, such as game = "xonix"'),
        ("Андрей Иванов", "random", "line 11: there are two bots called 'random'"),
        ("Андрей Иванов", " ", "line 7: a bot's name must have"),
        ('program = "random"', 'name = "x"', "line 10: a line is missing, such as program"),
        ('"random"', '"random"\nrounds = 3', "line 12: rounds is a setting .* Move it above"),
        ("rounds = 2", 'name = "x"', "line 2: name belongs in a section"),
        ('"greedy"', "7", "line 8: program must be text in quotes"),
        ("[[bots]]", "[[bot]]", r"line 6: there is no key 'bot'. Did you mean bots\?"),
    ],
)
def test_a_mistake_gets_its_place_and_its_fix(old, new, message):
    with pytest.raises(InputError, match=f"league.toml.*{message}"):
        read(CLEAN.replace(old, new))


def test_a_huge_file_is_refused():
    with pytest.raises(InputError, match="larger than 1 MB"):
        read(CLEAN + "#" * 2**20)


def test_what_is_written_reads_back_the_same():
    config = read(CLEAN.replace("Иванов", r"\"{x}\" \\ # ["))
    create_league(Path("copy"), config, str)
    assert read_config(Path("copy")) == config


@pytest.mark.parametrize(
    "text", [CLEAN, 'game = "flood"  # моя лига\nbots = [{ program = "random" }]']
)
def test_editing_keeps_the_comments(text):
    before = read(text.replace("\n", "\r\n").encode("utf-8-sig")).bots
    add_bots(Path(), [Listed("Вера", "voronoi")])
    remove_bots(Path(), ["random"])
    assert read_config(Path()).bots == (*before[:-1], Listed("Вера", "voronoi"))
    assert "# моя лига" in Path("league.toml").read_text()
