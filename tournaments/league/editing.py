"""Writing league.toml, with a comment on each setting, and changing it without losing those."""

import dataclasses
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import tomlkit
from msgspec.structs import replace
from tomlkit.items import AoT

from arena import textfiles
from arena.errors import InputError, cant_make_folder, write_failure
from arena.messages import AnyText, joined, msg, translatable
from arena.referees.games.loading import game_file, game_source
from arena.referees.games.options import takes_a_file
from arena.referees.games.problem_task import ProblemFacts, ProblemTask, problem_of
from arena.tomlfiles import normalised
from arena.tournaments.league.entrants import Entrant
from arena.tournaments.league.fixed import Closing, Fixed, KeptGame, new_secret, write_fixed
from arena.tournaments.league.roster import portable_path
from arena.tournaments.league.settings import (
    AUTO,
    FILE,
    FORMAT,
    Config,
    Listed,
    clean_name,
    read_config,
    read_text,
    with_offset,
)
from arena.tournaments.league.store import STORE_FILE

_TEMPLATE = translatable("""\
# An arena league. Edit this file, then `arena league run` plays whatever is missing.
# Paths are from this folder.
format = {format}
game = {game}

# "round-robin", "gauntlet" (the first bot against each other) or "knockout" (seeded as listed).
system = {system}
# In a round, each group of bots meets once in every rotation of the seats. "auto" plays rounds
# until the places are settled, the games only repeat, or a few minutes are spent.
rounds = {rounds}
seats = {seats}
{sizes}
# Games count only under the seats, seed and limits that they were played with. Change one, and
# all are played again; change it back, and the old games count again.
seed = {seed}
# Each seat's first moves that are drawn at random, so that bots don't repeat one game.
opening = {opening}
# Give all the games of a round one opening, so that nobody draws an easier one.
same_opening = {same_opening}
# Seconds a move ("0.1"), moves/seconds ("10/10"), or "off".
time = {time}
# Extra seconds for a bot's first move.
startup = {startup}
# MB for a bot and all its children.
memory = {memory}
# Build with run-time checks, and lift the memory limit.
debug = {debug}
# Let bots that forget to flush play.
forgive_flush = {forgive_flush}
# Keep bots from other files and the network. Unless set, it is on where the machine supports it.
{sandbox}

{times}

# A folder that is read at each run: every source file or subfolder in it is a bot.
{entries}
# The names of entries in that folder that don't play.
withdrawn = []
{options}
# Other bots each have a section, below all the settings. One for an entry gives it another name.
#   [[bots]]
#   name = "Alice"
#   program = "../bots/alice.py"
""")


_PROBLEMS_TEMPLATE = translatable("""\
# An arena league for a problem. Edit this file, then `arena league run` judges whatever is new.
# Paths are from this folder.
format = {format}
problem = {problem}

# Seconds and MB for each test. Change one, and all solutions are judged again.
time = {time}
memory = {memory}
# Seconds that are not charged in each test. With 0, that is the runtime's own start.
startup = {startup}
# Keep solutions from other files and the network. Unless set, it is on where that is possible.
{sandbox}

{times}

# A folder that is read at each run: every source file or subfolder in it is a solution.
{entries}
# The names of those who are left out of the table.
withdrawn = []
""")

_TIMES = translatable("""\
# Before this, a server shows the task to its host alone.
{opens}
# From this until the close, the public table leaves out new versions.
{freeze}
# After this, no new versions are taken. Give a time's offset (+03:00), or it is local time.
{deadline}""")


def is_league(folder: Path) -> bool:
    return any(os.path.lexists(folder / name) for name in (FILE, STORE_FILE))


def refuse_to_overwrite(folder: Path) -> None:
    if is_league(folder):
        raise InputError(
            msg(
                "There is a league in {folder} already. Choose another folder, or go on with"
                " `arena league run`.",
                folder=folder,
            )
        )


def create_league(folder: Path, config: Config, word: Callable[[AnyText], str]) -> None:
    """`word` puts the comments into the language of the league's owner."""
    text = word(_render(folder, config))
    refuse_to_overwrite(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cant_make_folder(folder, error) from error
    for name, content in unnamed_files(config).items():
        if os.path.lexists(folder / name):
            raise InputError(
                msg("{file} is in the way. Choose another folder.", file=folder / name)
            )
        write_file(folder, content, name)
    if problem := problem_of(config.game):
        write_fixed(folder, Fixed(secret=new_secret(), problem=problem.facts))
    write_file(folder, text)


def _render(folder: Path, config: Config) -> AnyText:
    def toml(value: object) -> str:
        return str(tomlkit.item(value).as_string())

    def optional(key: str, value: object, example: object) -> str:
        return f"# {key} = {toml(example)}" if value is None else f"{key} = {toml(value)}"

    settings, file = config.settings, game_file(config.game)
    sizes = ["{}x{}".format(*size) for size in config.sizes if size]
    about_sizes = msg("A round is played on each board.")
    sizes_lines = joined("# ", about_sizes, f"\nsizes = {toml(sizes)}\n", by="")
    keys = ("seed", "opening", "time", "startup", "memory", "debug", "forgive_flush")
    problem, (opens, freeze) = (
        problem_of(config.game),
        (moment and with_offset(str(moment)) for moment in (config.opens, config.freeze)),
    )
    spec = problem.spec if problem else ""
    text = msg(
        _PROBLEMS_TEMPLATE if problem else _TEMPLATE,
        problem=toml(portable_path(Path(spec), folder) if os.path.isabs(spec) else spec),
        format=FORMAT,
        options=options_section(config, folder),
        game=toml(portable_path(file, folder) if file else config.game.name),
        system=toml(config.system.value),
        same_opening=toml(config.same_opening),
        rounds=toml(config.rounds or AUTO),
        seats=config.seats,
        sizes=sizes_lines if sizes else "",
        sandbox=optional("sandbox", config.sandbox, True),
        times=msg(
            _TIMES,
            opens=optional("opens", opens, "2027-01-01 09:00+03:00"),
            freeze=optional("freeze", freeze, "2027-01-30 18:00+03:00"),
            deadline=optional("deadline", config.deadline_text or None, "2027-01-31 18:00+03:00"),
        ),
        entries=optional("entries", config.entries, "../handed-in"),
        **{key: toml(getattr(settings, key)) for key in keys},
    )
    sections = (f"\n[[bots]]\n{tomlkit.dumps(bot_section(bot))}" for bot in config.bots)
    return joined(text, *sections, by="")


_HEADING = translatable("""
# The game's own options. Change one, or a file that one names, and all games are played again.
# The league's other settings go above this section.
[options]
""")


def options_section(config: Config, folder: Path) -> AnyText:
    """Empty for a game that has none."""
    lines = "".join(_lines(config, folder))
    return joined(msg(_HEADING), lines, by="") if lines else ""


def unnamed_files(config: Config) -> dict[str, str]:
    """The files to write beside league.toml, by name: texts whose own file isn't known."""
    return {
        f"{name}.txt": str(text)
        for name, text in config.settings.options.items()
        if takes_a_file(config.game, name)
        and name not in config.option_files
        and text != config.game.default_options[name]
    }


def _lines(config: Config, folder: Path) -> Iterator[str]:
    copies = unnamed_files(config)
    for name, value in config.settings.options.items():
        if name in config.option_files:
            yield tomlkit.dumps({name: portable_path(config.option_files[name], folder)})
        elif takes_a_file(config.game, name):
            comment = "" if f"{name}.txt" in copies else "# "
            yield comment + tomlkit.dumps({name: f"{name}.txt"})
        else:
            yield tomlkit.dumps({name: value})


def add_bots(folder: Path, bots: Sequence[Listed]) -> None:
    with edited(folder) as document:
        for bot in bots:
            document.setdefault("bots", tomlkit.aot())
            sections = document["bots"]
            section = tomlkit.table() if isinstance(sections, AoT) else tomlkit.inline_table()
            section.update(bot_section(bot))
            if isinstance(sections, AoT) and not document.as_string().endswith("\n\n"):
                section.trivia.indent = "\n"
            sections.append(section)


def set_withdrawn(folder: Path, name: str, withdrawn: bool) -> None:
    with edited(folder) as document:
        others = [each for each in document.get("withdrawn", []) if clean_name(str(each)) != name]
        document["withdrawn"] = [*others, name] if withdrawn else others


def set_lessons(folder: Path, offered: bool) -> None:
    with edited(folder) as document:
        document["lessons"] = offered


def set_time(folder: Path, key: str, time: str) -> None:
    """`key` is deadline, opens or freeze. An empty time means that there is none."""
    with edited(folder) as document:
        document[key] = time


def set_rounds(folder: Path, rounds: int) -> None:
    with edited(folder) as document:
        document["rounds"] = rounds


@contextmanager
def edited(folder: Path) -> Iterator[tomlkit.TOMLDocument]:
    """league.toml as a document, which is written back when the block ends."""
    document = tomlkit.parse(normalised(read_text(folder)).rstrip("\n") + "\n")
    yield document
    write_file(folder, document.as_string())


def bot_section(bot: Listed) -> dict[str, str]:
    return {key: value for key, value in bot._asdict().items() if value}


def write_file(folder: Path, text: str, name: str = FILE) -> None:
    try:
        textfiles.write_bytes(folder / name, text.encode())
    except UnicodeEncodeError as error:
        raise InputError(msg("A path in this league isn't valid UTF-8. Rename it.")) from error
    except OSError as error:
        raise write_failure(folder / name, error) from error


def fix_settings(folder: Path, *, new_rules: bool) -> Config:
    """Before games are played, keep what must not drift afterwards, and return the settings.

    That is the game's file, the secret for seeds, and the deadline's time zone. The caller holds
    the league's lock. `new_rules` is as for `read_config`.
    """
    config = read_config(folder, new_rules=new_rules)
    games = config.fixed.games
    if file := game_file(config.game):
        kept = KeptGame(config.rules_version, file.name, game_source(config.game))
        games = (*(each for each in games if each.version != kept.version), kept)
    fixed = replace(config.fixed, secret=config.fixed.secret or new_secret(), games=games)
    if (problem := problem_of(config.game)) and not config.closing:
        fixed = replace(fixed, problem=_present_facts(problem, config.sandbox))
    if fixed != config.fixed:
        write_fixed(folder, fixed)
    if not config.closing and (pinned := with_offset(config.deadline_text)) != config.deadline_text:
        set_time(folder, "deadline", pinned)
    return read_config(folder)


def _present_facts(problem: type[ProblemTask], sandbox: bool | None) -> ProblemFacts:
    from arena.referees.judge.contest_problem import problem_stamp, read_facts

    with suppress(OSError):
        if problem_stamp(problem.spec) == problem.facts.stamp:
            return problem.facts
    return read_facts(problem.spec, sandbox)


def fix_versions(folder: Path, config: Config, playing: Iterable[Entrant]) -> Config:
    """Close a league with these versions, and return its settings for the deciding table."""
    closing = Closing(
        config.deadline_text, new_secret(), frozenset(each.digest for each in playing)
    )
    write_fixed(folder, fixed := replace(config.fixed, closing=closing))
    return dataclasses.replace(config, fixed=fixed)
