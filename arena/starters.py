"""Writing a starter bot, solution, game, referee or problem. arena's own are in `bots/starters/`.

Each line of their comments, and each docstring, is a message in the catalogues.
"""

import os
import re
from pathlib import Path

from arena.errors import InputError, cant_write
from arena.messages import msg, translatable
from arena.referees.games.extended import Rules
from arena.referees.games.loading import BUILT_IN, game_folder
from arena.referees.games.openspiel import PREFIX as OPENSPIEL
from arena.referees.games.problem_task import problem_of
from arena.referees.programs.house_bots import BUNDLED
from arena.referees.programs.languages.language import Language
from arena.referees.programs.languages.table import language_of
from arena.referees.puzzles.catalog import PUZZLES
from arena.textfiles import read_bytes
from arena.translation import catalogue, language, tr

_STARTERS = BUNDLED / "starters"
_PROBLEM = _STARTERS / "problem"
GAME_TOML = "game.toml"
_REFEREE = _STARTERS / "referee"
_REFEREES_RULES = translatable(
    "Win prizes with sealed bids.\n\n"
    "Each player has 30 coins for 10 rounds. In each round all bid for a prize of 1 to 9 points,\n"
    "and all pay their bids. The highest bid takes the prize, and in a tie nobody does. The most\n"
    "points win.\n\n"
    "Before each turn your bot reads one line: the prize, its coins, and the rounds left, this\n"
    "one included. It prints its bid, from 0 to its coins, and flushes.\n"
)
_MAX_BYTES = 2**20
# A comment with an equals sign is a setting to uncomment, and stays as it is.
_COMMENT = re.compile(r'(?<!\S)(?://|#) ([^=\n]+)$|"""([\s\S]+?)\s*"""', re.MULTILINE)
# Without a BOM, Visual Studio, Delphi and PascalABC.NET may take a file for Windows' code page.
# javac refuses one.
_NEED_A_BOM = (".c", ".cpp", ".cs", ".pas")


def starter_files(task: Rules | str) -> dict[Language, Path]:
    """The starter in each language that has one. `task` is a game, or a problem's name.

    A puzzle's starters read its input. Any other problem gets those that read words.
    """
    if not isinstance(task, str) and (problem := problem_of(task)):
        task = problem.spec
    if isinstance(task, str):
        paths = sorted(_STARTERS.glob(f"{task if task in PUZZLES else 'plain'}.*"))
    elif task in BUILT_IN.values() or task.name.startswith(OPENSPIEL):
        paths = sorted(_STARTERS.glob(f"{task.name.partition(':')[0]}.*"))
    else:
        paths = [game_folder(task) / path for path in task.starter_bots]
    return {language: path for path in paths if (language := language_of(path.name))}


def write_starter(task: Rules | str, language: Language, place: str | None) -> Path:
    """`place` is a file, or a folder to put it in. Nothing is ever overwritten."""
    name, stem = (task, "solution") if isinstance(task, str) else (task.name, "bot")
    if not (starters := starter_files(task)):
        raise InputError(
            msg("{game} has no starters. `arena rules` gives its protocol.", game=name)
        )
    if language not in starters:
        message = msg(
            "{game} has no starter in {language}, only in {languages}.",
            game=name,
            language=language.name,
            languages=", ".join(each.name for each in starters),
        )
        raise InputError(message)
    return _create(_destination(place, stem, language), starter_source(starters[language]))


def starter_source(file: Path) -> bytes:
    """arena's own starters have their comments in the reader's language."""
    if file.resolve().parent == _STARTERS.resolve():
        return with_translated_comments(file)
    return read_bytes(file, _MAX_BYTES)


def write_game(name: str, place: str | None) -> Path:
    """`name` may be the path of its file. `place` is a file, or a folder to put it in."""
    path = Path(name.removesuffix(".py") + ".py")
    if not re.fullmatch(r"\w[\w-]{0,39}", name := path.stem):
        raise InputError(msg("A game's name is up to 40 letters, digits, - and _."))
    if name.lower() in BUILT_IN:
        raise InputError(msg("{name} is a built-in game. Choose another name.", name=name))
    if place:
        path = Path(place) if place.endswith(".py") else Path(place) / path
    text = with_translated_comments(_STARTERS / "game" / "nim.py").decode()
    text = text.replace("GAME_NAME", name).replace("FILE_NAME", f"{name}.py")
    return _create(path, text.encode())


def write_referee(language: Language, folder: Path) -> Path:
    """A small game with its referee, rules and bot, all or none. Returns the bot's path."""
    suffix = language.suffixes[0]
    if not (_REFEREE / f"referee{suffix}").exists():
        known = filter(None, (language_of(path.name) for path in sorted(_REFEREE.glob("bot.*"))))
        message = msg(
            "There is no starter referee in {language}, only in {languages}. A referee may still be"
            " in any language.",
            language=language.name,
            languages=", ".join(each.name for each in known),
        )
        raise InputError(message)
    names = (GAME_TOML, f"referee{suffix}", f"bot{suffix}")
    files = {folder / name: with_translated_comments(_REFEREE / name) for name in names}
    files[folder / GAME_TOML] = files[folder / GAME_TOML].replace(b".SUFFIX", suffix.encode())
    files[folder / "rules.md"] = tr(_REFEREES_RULES).encode()
    # One that exists comes first, and so is refused before any is written.
    for path in sorted(files, key=os.path.lexists, reverse=True):
        _create(path, files[path])
    return folder / names[-1]


def write_problem(folder: Path) -> None:
    """A small problem that works, in a folder that is new or empty."""
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise InputError(msg("{path} exists already. Nothing was written.", path=folder))
        for path in sorted(_PROBLEM.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                copy = folder / path.relative_to(_PROBLEM)
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(with_translated_comments(path))
    except OSError as error:
        raise InputError(cant_write(folder, error)) from None


def comments(file: Path) -> list[str]:
    return [line or docstring for line, docstring in _COMMENT.findall(file.read_text("utf-8"))]


def with_translated_comments(file: Path) -> bytes:
    text = _COMMENT.sub(_translated, file.read_text("utf-8"))
    marked = file.suffix in _NEED_A_BOM and not text.isascii()
    return text.encode("utf-8-sig" if marked else "utf-8")


def _translated(found: re.Match[str]) -> str:
    comment = found[1] or found[2]
    return found[0].replace(comment, catalogue(language()).gettext(comment))


def _create(path: Path, text: bytes) -> Path:
    if os.path.lexists(path):
        raise InputError(
            msg("{path} already exists, and is left as it is. Give another PATH.", path=path)
        )
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(text)
    except OSError as error:
        raise InputError(cant_write(path, error)) from error
    return path


def _destination(place: str | None, stem: str, language: Language) -> Path:
    suffix = language.suffixes[0]
    if not place or not os.path.basename(place) or os.path.isdir(place):
        return Path(place or ".") / f"{stem}{suffix}"
    if language_of(place) is language or os.path.lexists(place):
        return Path(place)
    if language_of(place):
        raise InputError(
            msg(
                "{place} can't be a {language} file: its name must end in {suffix}.",
                place=place,
                language=language.name,
                suffix=suffix,
            )
        )
    return Path(place + suffix)
