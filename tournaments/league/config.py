"""Reading league.toml, as people really save it. Every complaint names the line and the fix."""

import codecs
import difflib
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from arena.errors import InputError
from arena.referees.games.base import Game
from arena.referees.games.loading import load_game
from arena.referees.records.settings import Settings, choose_settings, parse_size
from arena.tournaments.systems.round_robin import MAX_GAMES, Schedule, Size

FILE = "league.toml"
FORMAT = 1
MAX_BYTES = 2**20
MAX_NAME = 100


class Listed(NamedTuple):
    """A bot that league.toml names."""

    name: str
    program: str
    """As for BOT, typed in `folder`."""
    folder: str = ""
    """From the league's, which is the default."""


@dataclass(frozen=True, kw_only=True)
class Config:
    game: type[Game]
    seats: int
    rounds: int
    sizes: tuple[Size, ...]
    settings: Settings
    """The league's seed and limits. Each game has a seed and a size of its own."""
    sandbox: bool | None
    """None means wherever the machine supports it."""
    entries: str | None = None
    withdrawn: tuple[str, ...] = ()
    bots: tuple[Listed, ...] = ()

    def sandboxed(self, on: bool) -> "Config":
        """With `sandbox` settled for this machine."""
        return replace(self, settings=msgspec.structs.replace(self.settings, sandbox=on))

    def schedule(self, bots: Iterable[str]) -> Schedule:
        seed = self.settings.seed
        return Schedule(bots, seats=self.seats, rounds=self.rounds, sizes=self.sizes, seed=seed)


class _Kind(NamedTuple):
    types: tuple[type, ...]
    described: str
    example: str


_KEYS = {
    "format": _Kind((int,), "a whole number", "1"),
    "game": _Kind((str,), "text in quotes", '"xonix"'),
    "rounds": _Kind((int,), "a whole number", "2"),
    "seats": _Kind((int,), "a whole number", "2"),
    "sizes": _Kind((list,), "a list of sizes in quotes", '["15x15", "10x20"]'),
    "seed": _Kind((int,), "a whole number", "7"),
    "opening": _Kind((int,), "a whole number", "4"),
    "time": _Kind((str, int, float), "a time control", '"0.1"'),
    "startup": _Kind((int, float), "a number of seconds", "2"),
    "memory": _Kind((int,), "a whole number of MB", "256"),
    "debug": _Kind((bool,), "true or false", "false"),
    "forgive_flush": _Kind((bool,), "true or false", "false"),
    "sandbox": _Kind((bool,), "true or false", "true"),
    "entries": _Kind((str,), "a folder in quotes", '"../handed-in"'),
    "withdrawn": _Kind((list,), "a list of names in quotes", '["alice"]'),
    "bots": _Kind((list,), "[[bots]] sections", '[{ name = "Alice", program = "alice.py" }]'),
}
_BOT_KEYS = {
    "name": _Kind((str,), "text in quotes", '"Alice"'),
    "program": _Kind((str,), "text in quotes", '"../bots/alice.py"'),
    "folder": _Kind((str,), "a folder in quotes", '"../bots"'),
}
_SETTINGS = ("seed", "time", "startup", "memory", "opening", "debug", "forgive_flush")

# What is likeliest to be wrong with a line that isn't TOML.
_SLIPS = {
    "[“”«»„‘’]": 'Use straight quotes (").',
    "[\u00a0\u2000-\u200b\u202f\ufeff]": "It has an invisible or no-break space: type it again.",
    r"\\": "Write a path with / in place of \\.",
    r"=\s*\d+,\d": "Write numbers with a point and no commas, such as 0.5.",
    r"^[^=]*:": "Write it as key = value.",
    "": "Write it as key = value, with text in quotes and true or false in lower case.",
}


def read_config(folder: Path) -> Config:
    return _Reader(folder / FILE, read_text(folder)).config()


def read_text(folder: Path) -> str:
    """league.toml with no BOM, and with newlines as TOML wants them."""
    path = folder / FILE
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except NotADirectoryError:
        raise InputError(f"{folder} is not a folder. Give the one that has {FILE} in it.") from None
    except FileNotFoundError:
        raise InputError(
            f"{folder} is not a league's folder: there is no {FILE} in it."
            " Start one with `arena league new`."
        ) from None
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}.") from error
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_BYTES // 2**20} MB.")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: this isn't UTF-8. Save it as UTF-8.") from None
    if "\0" in text:
        raise InputError(f"{path} isn't UTF-8 text. Save it as UTF-8.")
    return re.sub("\r+\n?", "\n", text.rstrip("\x1a"))


def clean_name(name: str) -> str:
    """One spelling for a name, however the keyboard or the file system composed it."""
    name = name.encode(errors="backslashreplace").decode()
    return unicodedata.normalize("NFC", name.strip())


def check_rounds(rounds: int) -> int:
    if not 1 <= rounds <= MAX_GAMES:
        raise InputError(f"rounds must be from 1 to {MAX_GAMES:,}, not {rounds:,}.")
    return rounds


def choose_sizes(game: type[Game], specs: Iterable[str]) -> tuple[Size, ...]:
    sizes = tuple(parse_size(game, spec) for spec in specs)
    if len(set(sizes)) < len(sizes):
        raise InputError("A size is listed twice. To play more games, raise rounds.")
    return sizes or (game.size,)


class _Reader:
    def __init__(self, path: Path, text: str) -> None:
        self._path, self._text, self._lines = path, text, text.split("\n")

    def config(self) -> Config:
        values = self._parse()
        if type(values.get("format")) is int and values["format"] > FORMAT:
            raise InputError(f"{self._path} is from a newer arena. Upgrade arena to use it.")
        self._check(values, _KEYS, required=("game",))
        with self._about("game"):
            spec = values["game"].strip()
            is_file = spec.endswith(".py") or "/" in spec
            game = load_game(str(self._path.parent / spec) if is_file else spec)
        seats = values.get("seats", game.seats[0])
        with self._about("seats"):
            choose_settings(game, seats)
        values.setdefault("seed", 0)
        options = {key: values[key] for key in _SETTINGS if key in values}
        for key, value in options.items():
            with self._about(key):
                choose_settings(game, seats, **{key: value})
        with self._about("rounds"):
            rounds = check_rounds(values.get("rounds", 1))
        with self._about("sizes"):
            sizes = choose_sizes(game, values.get("sizes", ()))
        return Config(
            game=game,
            seats=seats,
            rounds=rounds,
            sizes=sizes,
            settings=choose_settings(game, seats, **options),
            sandbox=values.get("sandbox"),
            entries=values.get("entries") or None,
            withdrawn=tuple(map(clean_name, values.get("withdrawn", ()))),
            bots=self._bots(values.get("bots", [])),
        )

    def _parse(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self._text)
        except (RecursionError, ValueError) as error:
            found = re.search(r"line (\d+)", str(error))
            number = int(found[1]) if found else len(self._text.rstrip().split("\n"))
            line = self._lines[number - 1].strip()
            if str(error).startswith("Cannot overwrite"):
                fix = "It is given twice: delete one, or put [[bots]] before each bot."
            else:
                fix = next(fix for slip, fix in _SLIPS.items() if re.search(slip, line))
            raise InputError(
                f"{self._path}, line {number}: can't read `{line[:100]}`. {fix}"
            ) from None

    def _bots(self, sections: list[dict[str, str]]) -> tuple[Listed, ...]:
        bots: dict[str, Listed] = {}
        starts = [n for n, line in enumerate(self._lines) if re.match(r"\s*\[\[\s*bots", line)]
        for index, section in enumerate(sections):
            start = starts[index] if index < len(starts) else 0
            self._check(section, _BOT_KEYS, required=("program",), start=start)
            name = clean_name(section.get("name", Path(section["program"]).stem))
            with self._about("name" if "name" in section else "program", start):
                if not 0 < len(name) <= MAX_NAME:
                    raise InputError(f"a bot's name must have 1 to {MAX_NAME} characters.")
                if name in bots:
                    raise InputError(f"there are two bots called {name!r}. Give one another name.")
            bots[name] = Listed(name, section["program"], section.get("folder", ""))
        return tuple(bots.values())

    def _check(
        self,
        values: dict[str, Any],
        kinds: Mapping[str, _Kind],
        *,
        required: Iterable[str],
        start: int = 0,
    ) -> None:
        for key, value in values.items():
            with self._about(key, start):
                if key not in kinds:
                    raise InputError(_unknown(key, kinds))
                kind, item = kinds[key], dict if key == "bots" else str
                items = value if isinstance(value, list) else ()
                if type(value) not in kind.types or any(type(each) is not item for each in items):
                    raise InputError(
                        f"{key} must be {kind.described}, such as {key} = {kind.example}"
                    )
                if isinstance(value, str) and re.search("[\0-\x1f]", value):
                    raise InputError(f"{key} has a control character. Write paths with /, not \\.")
        for key in required:
            if key not in values:
                place = f"{self._path}, line {start + 1}" if start else self._path
                raise InputError(
                    f"{place}: a line is missing, such as {key} = {kinds[key].example}"
                )

    @contextmanager
    def _about(self, key: str, start: int = 0) -> Iterator[None]:
        """Say which line an InputError is about."""
        try:
            yield
        except InputError as error:
            pattern = re.compile(rf"""[\s\["']*{re.escape(key)}["']?\s*[=\].]""")
            found = (n + 1 for n, line in enumerate(self._lines) if pattern.match(line))
            line = next((f", line {number}" for number in found if number > start), "")
            raise InputError(f"{self._path}{line}: {error}") from error


def _unknown(key: str, kinds: Mapping[str, _Kind]) -> str:
    if key in _KEYS:
        return f"{key} is a setting of the league. Move it above the first [[bots]]."
    if key in _BOT_KEYS:
        return f"{key} belongs to a bot. Put a line [[bots]] above it."
    if close := difflib.get_close_matches(key.lower(), kinds, n=1):
        return f"there is no key {key!r}. Did you mean {close[0]}?"
    return f"there is no key {key!r}. The keys here are {', '.join(kinds)}."
