"""The conditions of a game, checked once, whether they come from options, a script or a file."""

import hashlib
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from msgspec import Struct, field
from msgspec.structs import asdict

from arena import textfiles
from arena.errors import InputError
from arena.messages import msg
from arena.referees.games.base import Option, Setup
from arena.referees.games.extended import ExtendedGame, Rules
from arena.referees.games.mistakes import game_code
from arena.referees.games.options import choose_options, default_options, parse_option, takes_a_file
from arena.referees.games.refereed import RefereedGame, referee_of
from arena.referees.games.time_control import BY_REFEREE, MAX_SECONDS, TimeControl, parse_time
from arena.referees.records.start import Start

DEFAULT_STARTUP = 2.0
MAX_MEMORY = 2**20
MAX_OPENING = 10_000
MAX_SEED = 2**63 - 1


class Settings(Struct, frozen=True, kw_only=True):
    """Everything but the players that decides how a game goes. Part of the replay format."""

    seed: int
    time: str
    startup: float = DEFAULT_STARTUP
    memory: int
    size: tuple[int, int] | None = None
    opening: int = 0
    debug: bool = False
    forgive_flush: bool = False
    sandbox: bool = False
    options: dict[str, Option] = field(default_factory=dict)
    """The game's own. For a file, this holds its text."""
    start: Start | None = None
    pace_ms: int = 0
    """If set, bots are told this allowance in place of the real one, so that they play faster."""

    @property
    def control(self) -> TimeControl:
        return parse_time(self.time)

    def setup(self, seats: int) -> Setup:
        seed = self.seed if not self.start or self.start.seed is None else self.start.seed
        seed, options = derive_seed(seed, "game"), dict(self.options)
        return Setup(seats=seats, size=self.size, seed=seed, options=options, sandbox=self.sandbox)

    def new_game(self, game: Rules, seats: int) -> ExtendedGame:
        """The game at its very beginning, whatever `start` says."""
        return game(self._full_setup(game, seats))

    def first_state(self, game: Rules, seats: int) -> ExtendedGame:
        """The game before its first turn."""
        setup = self._full_setup(game, seats)
        return self.start.state(game, setup) if self.start else game(setup)

    def earlier_turns(self, game: Rules, seat: int) -> Iterable[ExtendedGame]:
        """What a seat's bot is sent before its first turn, in a game that starts partway."""
        if not self.start or seat not in self.start.reminded:
            return ()
        return self.start.turns_of(game, self._full_setup(game, self.start.seats), seat)

    def move_ms(self, game: Rules) -> int:
        """The average allowance that bots are told."""
        control = parse_time(game.time) if self.control.off else self.control
        return self.pace_ms or max(1, round(control.average * 1000))

    def _full_setup(self, game: Rules, seats: int) -> Setup:
        """A replay lacks any option that its game has gained since."""
        return replace(self.setup(seats), options=default_options(game) | self.options)


def choose_settings(
    game: Rules,
    seats: int,
    *,
    seed: int | None = None,
    time: str | float | None = None,
    startup: float | None = None,
    memory: int | None = None,
    size: str | tuple[int, int] | None = None,
    opening: int | None = None,
    debug: bool = False,
    forgive_flush: bool = False,
    sandbox: bool = False,
    options: Mapping[str, object] | None = None,
    typed_options: Sequence[str] = (),
    start: Start | None = None,
    pace_ms: int = 0,
) -> Settings:
    """Check the options against the game, and fill in its defaults and a random seed.

    The game's own come as values in `options`, or as NAME=VALUE in `typed_options`. Only those
    that are typed may name a file.
    """
    if seats not in game.seats:
        *most, last = map(str, game.seats)
        allowed = msg("{some} or {last}", some=", ".join(most), last=last) if most else last
        raise InputError(
            msg(
                "{game} is for {allowed} players, not {seats}.",
                game=game.name,
                allowed=allowed,
                seats=seats,
            )
        )
    if seed is None:
        seed = random_seed()
    typed = read_options(game, split_options(typed_options))
    settings = Settings(
        seed=_whole("seed", seed, -MAX_SEED, MAX_SEED),
        time=str(parse_time(game.time if time is None else time)),
        startup=choose_startup(startup),
        memory=choose_memory(memory, game.memory),
        size=parse_size(game, size),
        opening=_whole("opening", 0 if opening is None else opening, 0, MAX_OPENING),
        debug=bool(debug),
        forgive_flush=bool(forgive_flush),
        sandbox=bool(sandbox),
        options=choose_options(game, {**(options or {}), **typed}),
        start=start,
        pace_ms=pace_ms,
    )
    referee = referee_of(game)
    if settings.control.by_referee and not (
        referee.sets_times if referee else game.time == BY_REFEREE
    ):
        raise InputError(msg("{game} has no referee that sets the times.", game=game.name))
    try_options(game, settings.setup(seats))
    return settings


def changed_settings(game: Rules, seats: int, saved: Settings, **given: Any) -> Settings:
    """Saved settings, changed by those options of `choose_settings` that were given."""
    # False is a flag that was left out, except for `sandbox`, which has --no-sandbox.
    changes = {
        name: value
        for name, value in given.items()
        if value is not None and (value is not False or name == "sandbox")
    }
    return choose_settings(game, seats, **asdict(saved) | changes)


def choose_startup(seconds: float | None) -> float:
    if seconds is None:
        return DEFAULT_STARTUP
    if not isinstance(seconds, int | float) or not 0 <= seconds <= MAX_SECONDS:
        raise InputError(
            msg(
                "startup must be from 0 to {limit:,} seconds, not {seconds!r}.",
                limit=MAX_SECONDS,
                seconds=seconds,
            )
        )
    return float(seconds)


def choose_memory(megabytes: int | None, default: int) -> int:
    return _whole("memory", default if megabytes is None else megabytes, 1, MAX_MEMORY)


def parse_size(game: Rules, spec: str | tuple[int, int] | None) -> tuple[int, int] | None:
    if spec is None:
        return game.size
    if game.size is None:
        raise InputError(
            msg("{game} has a fixed board, so its size can't be chosen.", game=game.name)
        )
    text = "x".join(map(str, spec)) if isinstance(spec, tuple | list) else str(spec)
    # People type the sign as a Latin x, a Cyrillic one, or a real ×.
    found = re.fullmatch(r"\s*(\d{1,9})\s*[xх×*]\s*(\d{1,9})\s*", text.lower())
    if not found:
        raise InputError(msg("size can't be {spec!r}. Give ROWSxCOLS, such as 10x20.", spec=spec))
    rows, columns = int(found[1]), int(found[2])
    if rows not in game.sides or columns not in game.sides:
        raise InputError(
            msg(
                "size can't be {rows}x{columns}: each side in {game} is from {least} to {most}.",
                rows=rows,
                columns=columns,
                game=game.name,
                least=game.sides[0],
                most=game.sides[-1],
            )
        )
    return rows, columns


def random_seed() -> int:
    return int.from_bytes(os.urandom(4)) % 1_000_000_000


def derive_seed(*parts: object) -> int:
    """A seed below 2³¹ that depends on the parts alone, on any machine."""
    return secret_seed(*parts) >> 22


def secret_seed(*parts: object) -> int:
    """As `derive_seed`, below 2⁵³. If a part is secret, nobody can find it by trying all seeds.

    A bot's ARENA_SEED and the game's own chance are derived from it, and so tell nothing of it or
    of each other.
    """
    digest = hashlib.sha256("\0".join(map(str, parts)).encode(errors="replace")).digest()
    return int.from_bytes(digest[:8]) >> 11


def _whole(name: str, value: object, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise InputError(
            msg(
                "{name} must be a whole number from {least:,} to {most:,}, not {value!r}.",
                name=name,
                least=least,
                most=most,
                value=value,
            )
        )
    return value


MAX_FILE_BYTES = 2**20


def split_options(typed: Iterable[str]) -> dict[str, str]:
    """From each NAME=VALUE on a command line."""
    given = {}
    for text in typed:
        name, equals, value = text.partition("=")
        if not equals:
            raise InputError(msg("Give an option as NAME=VALUE, not as {text!r}.", text=text))
        given[name.strip()] = value
    return given


def read_options(
    game: Rules, given: Mapping[str, object], folder: Path = Path()
) -> dict[str, Option]:
    """The values for what a user gave. A file's name, relative to `folder`, becomes its text."""
    files = option_files(game, given, folder)
    return {
        name: _file_text(files[name]) if name in files else parse_option(game, name, value)
        for name, value in given.items()
    }


def option_files(
    game: Rules, given: Mapping[str, object], folder: Path = Path()
) -> dict[str, Path]:
    """Of the options that a user gave, those that name a file."""
    files = (name for name in given if takes_a_file(game, name))
    return {name: folder / Path(str(given[name])).expanduser() for name in files}


def try_options(game: Rules, setup: Setup) -> None:
    """Let the game refuse a value before any bot is built. It does so with a ValueError."""
    if setup.options == default_options(game) or issubclass(game, RefereedGame):
        return
    with game_code(game.name):
        try:
            game(setup)
        except ValueError as refusal:
            message = msg("{game} refuses these options: {why}", game=game.name, why=refusal)
            raise InputError(message) from refusal


def _file_text(path: Path) -> str:
    """A game gets the same text whichever editor saved the file."""
    lines = textfiles.read_text(path, MAX_FILE_BYTES).rstrip("\r\n").splitlines()
    return "".join(f"{line}\n" for line in lines)
