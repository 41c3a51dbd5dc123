"""A league's settings, from options or from league.toml. An error in the file names its line."""

import math
import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec

from arena import textfiles
from arena.archives import is_archive
from arena.errors import ArenaError, InputError, from_newer_arena
from arena.messages import msg, translatable
from arena.referees.games.base import Option
from arena.referees.games.extended import Rules
from arena.referees.games.loading import game_file, game_names, game_version, load_file, load_game
from arena.referees.games.problem_task import problem_of, problem_task
from arena.referees.match.opening import suits_openings
from arena.referees.puzzles.catalog import PUZZLES, find_puzzle
from arena.referees.records.settings import (
    Settings,
    choose_settings,
    derive_seed,
    option_files,
    parse_size,
    read_options,
)
from arena.tomlfiles import Hint, TomlFile
from arena.tournaments.league.fixed import Closing, Fixed, read_fixed
from arena.tournaments.systems.base import MAX_GAMES, Fixture, Size, System, SystemName
from arena.tournaments.systems.gauntlet import Gauntlet
from arena.tournaments.systems.knockout import EXTRA_OPENING, Knockout
from arena.tournaments.systems.round_robin import RoundRobin
from arena.tournaments.systems.succession import Succession

FILE = "league.toml"
FORMAT = 1
MAX_NAME = 100
AUTO = "auto"


class Listed(NamedTuple):
    """A bot that league.toml names."""

    name: str
    program: str
    """What one would type as BOT in `folder`."""
    folder: str = ""
    """Relative to the league's folder, which is the default."""
    note: str = ""

    @property
    def kept_digest(self) -> str:
        """The hash of its stored files, if it is a version that `league snapshot` kept."""
        found = re.fullmatch(r"\.:([0-9a-f]{32}(?:-[0-9a-f]+)?)", self.program)
        return found[1] if found else ""


@dataclass(frozen=True, kw_only=True)
class Config:
    game: Rules
    seats: int
    rounds: int | None
    """None stands for auto."""
    sizes: tuple[Size, ...]
    settings: Settings
    """The league's seed and limits. Each game has a seed and a size of its own."""
    sandbox: bool | None
    """None means wherever the machine supports it."""
    system: SystemName = SystemName.ROUND_ROBIN
    same_opening: bool = False
    """Whether all the games of a round share a seed. Otherwise each group has its own."""
    entries: str | None = None
    withdrawn: tuple[str, ...] = ()
    bots: tuple[Listed, ...] = ()
    option_files: Mapping[str, Path] = field(default_factory=dict)
    """The files that the game's options name. Their texts are in `settings`."""
    deadline_text: str = ""
    """As the host wrote it, or empty if there is no deadline."""
    opens: datetime | None = None
    """Before this, a server shows the task to its host alone."""
    freeze: datetime | None = None
    """From this until the close, the public table leaves out new versions."""
    lessons: bool = True
    """Whether entrants are offered the lessons that beat the bundled bots."""
    fixed: Fixed = field(default_factory=Fixed)
    rules_have_changed: bool = False
    """Whether `game` is the kept one, because its file now has other rules."""

    @property
    def is_problem(self) -> bool:
        return bool(problem_of(self.game))

    @property
    def has_opened(self) -> bool:
        return not self.opens or datetime.now(UTC) >= self.opens

    @property
    def frozen_at(self) -> datetime | None:
        """Set only while the public table is frozen."""
        begun = self.freeze and datetime.now(UTC) >= self.freeze
        return self.freeze if begun and not self.closing else None

    @property
    def closing(self) -> Closing | None:
        """None while the league is open. Moving the deadline reopens it."""
        closing = self.fixed.closing
        return closing if closing and closing.deadline == self.deadline_text else None

    @property
    def deciding_secret(self) -> str:
        """Empty unless the table is a deciding one, between fixed versions."""
        return self.closing.secret if self.closing else ""

    @property
    def deadline_has_passed(self) -> bool:
        return self.deadline is not None and datetime.now(UTC) >= self.deadline

    @cached_property
    def rules_version(self) -> str:
        """As `game_version`, but the same after a rewording."""
        kept = self.fixed.same_rules(self.game) if game_file(self.game) else None
        return kept.version if kept else game_version(self.game)

    @property
    def deadline(self) -> datetime | None:
        return parse_deadline(self.deadline_text) if self.deadline_text else None

    @property
    def largest_size(self) -> Size:
        """The board on which a bot is slowest."""
        return max(filter(None, self.sizes), key=math.prod, default=None)

    @property
    def terms(self) -> dict[str, object]:
        """What must be equal for two games to stand in one table. Part of the store's format."""
        # A problem has no luck, so its close judges nothing again.
        settings, deciding = self.settings, "" if self.is_problem else self.deciding_secret
        return {
            "game": self.game.name,
            "game_version": self.rules_version,
            "seats": self.seats,
            "seed": settings.seed,
            "time": settings.time,
            "startup": settings.startup,
            "memory": settings.memory,
            "opening": settings.opening,
            "debug": settings.debug,
            "forgive_flush": settings.forgive_flush,
            # What was asked for, so that the table is the same on a machine that has no sandbox.
            "sandbox": self.sandbox is not False,
            "options": sorted(settings.options.items()),
            "same_opening": self.same_opening,
            # In a knockout, any later round is an extra pair.
            "knockout_rounds": self.rounds if self.system is SystemName.KNOCKOUT else None,
            "deciding": deciding and derive_seed(deciding),
        }

    def sandboxed(self, on: bool) -> "Config":
        """A copy whose settings say whether this machine will use the sandbox."""
        return replace(self, settings=msgspec.structs.replace(self.settings, sandbox=on))

    @property
    def kept_versions(self) -> list[str]:
        """Their names, oldest first."""
        return [bot.name for bot in self.bots if bot.kept_digest]

    @property
    def is_succession(self) -> bool:
        return bool(self.kept_versions) and self.system is SystemName.ROUND_ROBIN and self.seats > 1

    def schedule(self, bots: Iterable[str], rounds: int | None = None) -> System:
        """`bots` are in the order of entry, which a gauntlet and a knockout go by.

        Raises InputError if that is too many games.
        """
        rounds = rounds or self.rounds or 1
        if self.is_succession:
            return self.succession(bots, self.kept_versions, defaultdict(lambda: rounds))
        if self.system is SystemName.KNOCKOUT:
            lower = self.game.lower_is_better
            return Knockout(bots, rounds=rounds, sizes=self.sizes, lower_is_better=lower)
        system = Gauntlet if self.system is SystemName.GAUNTLET else RoundRobin
        seed = self.settings.seed
        return system(bots, seats=self.seats, rounds=rounds, sizes=self.sizes, seed=seed)

    def succession(
        self, bots: Iterable[str], kept: Container[str], rounds: Mapping[str, int]
    ) -> Succession:
        """Of the `bots`, those in `kept` are versions."""
        bots = list(bots)
        return Succession(
            [bot for bot in bots if bot not in kept],
            [bot for bot in bots if bot in kept],
            seats=self.seats,
            rounds=rounds,
            sizes=self.sizes,
            seed=self.settings.seed,
        )

    def settings_for(self, fixture: Fixture, seed: int) -> Settings:
        settings = self.settings
        extra = self.system is SystemName.KNOCKOUT and fixture.round > (self.rounds or 1)
        varied = extra and suits_openings(self.game, settings)
        opening = max(settings.opening, EXTRA_OPENING) if varied else settings.opening
        return msgspec.structs.replace(settings, seed=seed, size=fixture.size, opening=opening)


def clean_name(name: str) -> str:
    """One spelling for a name, however the keyboard or the file system composed it."""
    name = name.encode(errors="backslashreplace").decode()
    return unicodedata.normalize("NFC", name.strip())


def choose_rounds(given: int | str, system: SystemName) -> int | None:
    """None stands for auto, which in a knockout is one pair of games and any extra ones."""
    text = str(given).strip().lower()
    if text == AUTO:
        return 1 if system is SystemName.KNOCKOUT else None
    if not (re.fullmatch("[0-9]{1,9}", text) and 1 <= int(text) <= MAX_GAMES):
        message = msg(
            "rounds must be auto, or from 1 to {most:,}, not {given}.",
            most=MAX_GAMES,
            given=text[:40],
        )
        raise InputError(message)
    return int(text)


def choose_system(name: str, seats: int) -> SystemName:
    try:
        system = SystemName(name.strip().lower())
    except ValueError:
        message = msg("system must be round-robin, gauntlet or knockout, not {name!r}.", name=name)
        raise InputError(message) from None
    if system is SystemName.KNOCKOUT and seats != 2:
        raise InputError(msg("A knockout is for games of two seats, not {seats}.", seats=seats))
    if system is SystemName.GAUNTLET and seats < 2:
        raise InputError(msg("A gauntlet is for games of two seats or more."))
    return system


def choose_sizes(game: Rules, specs: Iterable[str]) -> tuple[Size, ...]:
    sizes = tuple(parse_size(game, spec) for spec in specs)
    if len(set(sizes)) < len(sizes):
        raise InputError(msg("A size is listed twice. To play more games, raise rounds."))
    return sizes or (game.size,)


def parse_deadline(text: str, key: str = "deadline") -> datetime:
    """A date and a time, which are local unless an offset follows."""
    # With dots, as Russians write it, the day always comes first.
    year_first = re.sub(
        r"^(\d\d?)\.(\d\d?)\.(\d{4})",
        lambda date: f"{date[3]}-{date[2]:0>2}-{date[1]:0>2}",
        text.strip().upper(),
    )
    found = re.fullmatch(
        r"(\d{4}-\d\d-\d\d)(?:T|\s+)(\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?)\s*(Z|[+-]\d\d(?::?\d\d)?)?",
        year_first,
    )
    try:
        if found:
            day, hour, rest, offset = found.groups("")
            moment = datetime.fromisoformat(f"{day} {hour:0>2}{rest}{offset}")
            return moment.astimezone().astimezone(moment.tzinfo)
    except (ValueError, OverflowError, OSError):
        pass
    raise InputError(
        msg(
            '{key} can\'t be {text!r}. Give a date and a time, such as "2027-01-31 18:00"'
            ' or "2027-01-31 18:00+03:00".',
            key=key,
            text=text[:100],
        )
    )


MAX_BYTES = 2**20


def with_offset(deadline: str, key: str = "deadline") -> str:
    """A deadline as it is stored, so that it means the same under any time zone."""
    if not deadline.strip():
        return ""
    moment = parse_deadline(deadline, key)
    return moment.isoformat(" ", "seconds" if moment.second else "minutes")


class _BotSection(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    name: Annotated[str | None, Hint(translatable("text in quotes"), '"Alice"')] = None
    program: Annotated[str, Hint(translatable("text in quotes"), '"../bots/alice.py"')]
    folder: Annotated[str, Hint(translatable("a folder in quotes"), '"../bots"')] = ""
    note: Annotated[str, Hint(translatable("text in quotes"), '"looks two moves ahead"')] = ""


class _LeagueFile(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """The keys of league.toml. A setting that is None takes the game's default."""

    format: Annotated[int, Hint(translatable("a whole number"), "1")] = FORMAT
    game: Annotated[str, Hint(translatable("text in quotes"), '"xonix"')] = ""
    problem: Annotated[str, Hint(translatable("text in quotes"), '"fatalism"')] = ""
    system: Annotated[str, Hint(translatable("text in quotes"), '"knockout"')] = (
        SystemName.ROUND_ROBIN
    )
    rounds: Annotated[int | str, Hint(translatable('a whole number or "auto"'), "2")] = 1
    seats: Annotated[int | None, Hint(translatable("a whole number"), "2")] = None
    sizes: Annotated[
        tuple[str, ...], Hint(translatable("a list of sizes in quotes"), '["15x15", "10x20"]')
    ] = ()
    seed: Annotated[int, Hint(translatable("a whole number"), "7")] = 0
    opening: Annotated[int | None, Hint(translatable("a whole number"), "4")] = None
    same_opening: Annotated[bool, Hint(translatable("true or false"), "true")] = False
    time: Annotated[str | int | float | None, Hint(translatable("a time control"), '"0.1"')] = None
    startup: Annotated[int | float | None, Hint(translatable("a number of seconds"), "2")] = None
    memory: Annotated[int | None, Hint(translatable("a whole number of MB"), "256")] = None
    debug: Annotated[bool | None, Hint(translatable("true or false"), "false")] = None
    forgive_flush: Annotated[bool | None, Hint(translatable("true or false"), "false")] = None
    sandbox: Annotated[bool | None, Hint(translatable("true or false"), "true")] = None
    # Without quotes, TOML gives a date and not text.
    deadline: Annotated[Any, Hint(translatable("a time in quotes"), '"2027-01-31 18:00"')] = ""
    opens: Annotated[Any, Hint(translatable("a time in quotes"), '"2027-01-01 09:00"')] = ""
    freeze: Annotated[Any, Hint(translatable("a time in quotes"), '"2027-01-30 18:00"')] = ""
    lessons: Annotated[bool, Hint(translatable("true or false"), "false")] = True
    entries: Annotated[str, Hint(translatable("a folder in quotes"), '"../handed-in"')] = ""
    withdrawn: Annotated[
        tuple[str, ...], Hint(translatable("a list of names in quotes"), '["alice"]')
    ] = ()
    options: Annotated[dict[str, Any], Hint(translatable("a table"), "{ rounds = 5 }")] = {}
    bots: Annotated[
        tuple[_BotSection, ...],
        Hint(translatable("[[bots]] sections"), '[{ name = "Alice", program = "alice.py" }]'),
    ] = ()


_SETTINGS = ("seed", "time", "startup", "memory", "opening", "debug", "forgive_flush")


def read_config(folder: Path, *, new_rules: bool = False) -> Config:
    """A game in a file has the rules that were played, or with `new_rules` the file's own."""
    file = TomlFile(read_text(folder), folder / FILE)
    if file.is_newer("format", FORMAT):
        raise from_newer_arena(folder / FILE)
    given = file.convert(_LeagueFile)
    _refuse_control_characters(file, given)
    fixed = read_fixed(folder)
    with file.about("problem" if given.problem else "game"):
        if bool(given.problem) == bool(given.game):
            raise InputError(msg('give one of game and problem, such as game = "xonix".'))
        if given.problem:
            game, changed = _problem(given, folder, fixed or Fixed()), False
            given = _for_a_problem(given)
        else:
            game, changed = _game(given.game.strip(), folder, fixed or Fixed(), new_rules)
    seats = game.seats[0] if given.seats is None else given.seats
    with file.about("seats"):
        choose_settings(game, seats)
    options = {key: value for key in _SETTINGS if (value := getattr(given, key)) is not None}
    for key, value in options.items():
        with file.about(key):
            choose_settings(game, seats, **{key: value})
    options["options"] = _game_options(file, game, seats, given.options, folder)
    with file.about("system"):
        system = choose_system(given.system, seats)
    with file.about("rounds"):
        rounds = choose_rounds(given.rounds, system)
    with file.about("sizes"):
        sizes = choose_sizes(game, given.sizes)
    if deadline := str(given.deadline).strip():
        with file.about("deadline"):
            passed = parse_deadline(deadline) <= datetime.now(UTC)
        if passed and not fixed and (folder / "league.db").exists():
            # A release that had no closing played it, and its table stands.
            fixed = Fixed(closing=Closing(deadline))
    return Config(
        fixed=fixed or Fixed(),
        rules_have_changed=changed,
        game=game,
        seats=seats,
        rounds=rounds,
        sizes=sizes,
        settings=choose_settings(game, seats, **options),
        sandbox=given.sandbox,
        system=system,
        same_opening=given.same_opening,
        option_files=option_files(game, given.options, folder),
        deadline_text=deadline,
        opens=_moment(file, "opens", given.opens),
        freeze=_moment(file, "freeze", given.freeze),
        lessons=given.lessons,
        entries=given.entries or None,
        withdrawn=tuple(map(clean_name, given.withdrawn)),
        bots=_listed_bots(file, given.bots),
    )


def read_text(folder: Path) -> str:
    if os.path.isfile(folder):
        raise InputError(
            msg(
                "{folder} is not a folder. Give the one that has {file} in it.",
                folder=folder,
                file=FILE,
            )
        )
    try:
        return textfiles.read_text(folder / FILE, MAX_BYTES)
    except InputError as error:
        if not isinstance(error.__cause__, FileNotFoundError):
            raise
        raise InputError(
            msg(
                "{folder} is not a league's folder: there is no {file} in it. Start one with"
                " `arena league new`.",
                folder=folder,
                file=FILE,
            )
        ) from None


def _game(spec: str, folder: Path, fixed: Fixed, new_rules: bool) -> tuple[Rules, bool]:
    """The game, and whether its file has other rules than that."""
    if not (spec.endswith((".py", ".toml")) or os.path.dirname(spec)):
        return load_game(spec), False
    path, kept = folder / spec, fixed.games[-1] if fixed.games else None
    if kept and kept.file_name == path.resolve().name:
        if not path.is_file():
            return load_file(path, kept.source), False
        if not new_rules:
            with suppress(ArenaError):
                if fixed.same_rules(game := load_file(path)) is kept:
                    return game, False
            return load_file(path, kept.source), True
    return load_file(path), False


def _moment(file: TomlFile, key: str, given: object) -> datetime | None:
    with file.about(key):
        return parse_deadline(text, key) if (text := str(given).strip()) else None


def _problem(given: _LeagueFile, folder: Path, fixed: Fixed) -> Rules:
    spec = given.problem.strip()
    spec = spec if spec in PUZZLES else os.path.normpath(folder.resolve() / spec)
    if fixed.problem:
        return problem_task(spec, fixed.problem, fixed.secret)
    from arena.referees.judge.contest_problem import read_facts

    return problem_task(spec, read_facts(spec, given.sandbox), fixed.secret)


def _for_a_problem(given: _LeagueFile) -> _LeagueFile:
    """Each solution is judged once. A startup of 0 allows the runtime's own start."""
    return msgspec.structs.replace(
        given, rounds=1, system=SystemName.ROUND_ROBIN, startup=given.startup or 0
    )


def problem_spec(task: str) -> str | None:
    """For TASK as it is typed: a puzzle's name, a problem's whole path, or None for a game."""
    with suppress(InputError):
        return find_puzzle(task).name
    is_folder = os.path.isdir(task) and not os.path.isfile(os.path.join(task, FILE))
    is_package = is_folder or is_archive(task) or task.lower().endswith(".kpp")
    # A game's name means the game, even beside a folder of that name.
    return os.path.abspath(task) if is_package and task.lower() not in game_names() else None


def load_task(task: str, sandbox: bool | None) -> Rules:
    if (spec := problem_spec(task)) is None:
        return load_game(task)
    from arena.referees.judge.contest_problem import read_facts

    return problem_task(spec, read_facts(spec, sandbox))


def _game_options(
    file: TomlFile, game: Rules, seats: int, given: Mapping[str, Any], folder: Path
) -> dict[str, Option]:
    values: dict[str, Option] = {}
    for name, value in given.items():
        with file.about(name, file.line_of("options")):
            values |= read_options(game, {name: value}, folder)
    with file.about("options"):
        choose_settings(game, seats, options=values)
    return values


def _listed_bots(file: TomlFile, sections: Iterable[_BotSection]) -> tuple[Listed, ...]:
    bots: dict[str, Listed] = {}
    for index, section in enumerate(sections):
        start = file.section_line("bots", index)
        _refuse_control_characters(file, section, start)
        name = clean_name(Path(section.program).stem if section.name is None else section.name)
        with file.about("program" if section.name is None else "name", start):
            if not 0 < len(name) <= MAX_NAME:
                raise InputError(
                    msg("a bot's name must have 1 to {max_name} characters.", max_name=MAX_NAME)
                )
            if name in bots:
                raise InputError(
                    msg("there are two bots called {name!r}. Give one another name.", name=name)
                )
        bots[name] = Listed(name, section.program, section.folder, section.note)
    return tuple(bots.values())


def _refuse_control_characters(file: TomlFile, values: msgspec.Struct, start: int = 0) -> None:
    """They usually come from a Windows path, where TOML reads a backslash as an escape."""
    for key, value in msgspec.structs.asdict(values).items():
        if isinstance(value, str) and re.search("[\0-\x1f]", value):
            with file.about(key, start):
                raise InputError(
                    msg("{key} has a control character. Write paths with /, not \\.", key=key)
                )
