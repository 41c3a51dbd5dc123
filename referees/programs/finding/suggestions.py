"""Saying that a BOT can't be found, with the names that the user may have meant."""

import os
from pathlib import Path

from arena.errors import InputError
from arena.messages import AnyText, joined, msg
from arena.referees.process.system import tools
from arena.referees.programs.finding.commands import locate
from arena.referees.programs.finding.file_kinds import is_junk
from arena.referees.programs.house_bots import GameOrName, bundled_bots
from arena.referees.programs.languages.table import language_of


def not_found(spec: str, game: GameOrName | None, base: Path, remark: AnyText = "") -> InputError:
    name = os.path.basename(spec)
    folder = spec.removesuffix(name)
    bundled = [] if folder else list(bundled_bots(game))
    places = [locate(folder, base)] if folder else [base, base / "bots"]
    near = [
        folder + entry
        for place in places
        for entry in names_in(place)
        if language_of(entry) or os.path.isdir(place / entry) or tools.which(str(place / entry))
    ]
    if folder:
        missing = msg("Can't find {spec!r}.", spec=spec)
    else:
        missing = msg("Can't find {spec!r} here or in bots/.", spec=spec)
    message = joined(joined(missing, remark), suggestion(name, near + bundled), by="\n")
    if bundled:
        listed = msg("The bundled bots are {names}.", names=", ".join(bundled))
        message = joined(message, listed, by="\n")
    return InputError(message)


def suggestion(name: str, choices: list[str]) -> AnyText:
    import difflib

    def stem(file: str) -> str:
        return Path(file).stem.casefold()

    close = difflib.get_close_matches(stem(name)[:200], set(map(stem, choices)))
    near = [choice for match in close for choice in choices if stem(choice) == match]
    match list(dict.fromkeys(near)):
        case [a]:
            return msg("Did you mean {a}?", a=a)
        case [a, b]:
            return msg("Did you mean {a} or {b}?", a=a, b=b)
        case [a, b, c, *_]:
            return msg("Did you mean {a} or {b} or {c}?", a=a, b=b, c=c)
    return ""


def names_in(folder: Path) -> list[str]:
    try:
        return sorted(name for name in os.listdir(folder) if not is_junk(name))
    except OSError:
        return []
