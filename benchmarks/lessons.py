"""How often a bot that follows the lessons beats each rung, and how often one lesson less does."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from arena.lessons import LANGUAGES, lesson_code, lessons_of
from arena.referees.games.extended import Rules
from arena.referees.games.loading import BUILT_IN
from arena.referees.match.checks.ladder import Ladder
from arena.referees.process.backend import open_backend
from arena.referees.programs.building.build import build
from arena.referees.programs.finding.find import find_program
from arena.referees.programs.languages.language import Language
from arena.referees.records.settings import choose_settings
from arena.starters import starter_files, starter_source
from benchmarks.measuring import report

SEEDS = 10
_FUNCTION = {
    "Python": r"(?m)^def (\w+)\(.*\n(?:(?:[ )].*)?\n)*",
    "Pascal": r"(?ms)^function (\w+)\b.*?^end;\n",
}


def with_lesson(source: str, code: str, language: str) -> str:
    """Do as the lessons say: the code goes above `choose`, and older namesakes are deleted."""
    names = re.findall(_FUNCTION[language], code)

    def replaced(function: re.Match[str]) -> str:
        above = f"{code}\n" if function[1] == "choose" else ""
        return above + ("" if function[1] in names else function[0])

    return re.sub(_FUNCTION[language], replaced, source)


def following(game: Rules, language: Language, lessons: int) -> str:
    """The starter after that many lessons."""
    source = starter_source(starter_files(game)[language]).decode("utf-8-sig")
    for rung in list(lessons_of(game))[:lessons]:
        source = with_lesson(source, lesson_code(game, rung, language), language.name)
    return source


def beats(game: Rules, file: Path, rung: str, seed: int) -> bool:
    with open_backend() as backend:
        bot = build(find_program(str(file), game), backend)
        ladder = Ladder(game, choose_settings(game, 2, seed=seed), 2, bot, backend)
        return next(ladder.climb([rung])).beaten


def main() -> None:
    with TemporaryDirectory() as folder:
        for game in BUILT_IN.values():
            for number, rung in enumerate(lessons_of(game), 1):
                counts = []
                for language, done in [
                    *((each, number) for each in LANGUAGES),
                    (LANGUAGES[1], number - 1),
                ]:
                    file = Path(folder, f"bot{language.suffixes[0]}")
                    file.write_text(following(game, language, done), "utf-8")
                    counts.append(sum(beats(game, file, rung, seed) for seed in range(SEEDS)))
                figure = "Python {}, Pascal {}; without its lesson {}".format(*counts)
                report(f"{game.name}: {rung} is beaten, of {SEEDS}", figure)


if __name__ == "__main__":
    main()
