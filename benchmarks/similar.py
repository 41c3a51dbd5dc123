"""How often `league similar` misses a copy, and how often it points at honest work.

    python -m benchmarks.similar FOLDER

FOLDER has a subfolder for each problem, with different people's solutions of it in Pascal, C++ or
Python.
"""

import re
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Name, Text

from arena.textfiles import decode
from arena.tournaments.copies.matching import alike

LEXERS = {".pas": "pascal", ".cpp": "c++", ".py": "python"}
COMMENT = {".pas": " {{ note {} }}", ".cpp": " // note {}", ".py": "  # note {}"}
IDLE = {".pas": "spare := spare + {};", ".cpp": "spare += {};", ".py": "spare = {}"}
FUNCTION = {
    ".pas": r"(?im)^(?=procedure|function|begin(?![\s\S]*^begin))",
    ".cpp": r"(?m)^(?=\w[\w:<>*& ]* \w+ ?\(.*\)\s*\{)",
    ".py": r"(?m)^(?=def |if __name__)",
}
MIN_LINES = 25
"""Shorter solutions are counted apart, since they are too short to tell by."""


def renamed(text: str, suffix: str, random: Random) -> str:
    """With the library's names too, so it need not build. Pascal's change case at each use."""
    names: dict[str, str] = {}
    words = []
    for kind, word in get_lexer_by_name(LEXERS[suffix]).get_tokens(text):
        if kind in Name and kind not in Name.Builtin and word.isidentifier() and word != "std":
            word = names.setdefault(word.lower() if suffix == ".pas" else word, f"v{len(names)}")
        words.append(word.upper() if suffix == ".pas" and random.random() < 0.5 else word)
    return "".join(words)


def reformatted(text: str, suffix: str, random: Random) -> str:
    """With new spaces, line breaks and comments in place of the old."""
    words = []
    for kind, word in get_lexer_by_name(LEXERS[suffix]).get_tokens(text):
        if kind in Comment and kind not in Comment.Preproc and kind not in Comment.PreprocFile:
            word = "\n" if word.endswith("\n") else " "
        elif word in (",", "(", "="):
            word += " " * random.randrange(3)
        elif word == ";" and suffix != ".py":
            word += "\n" * random.randrange(2)
        elif kind in Text and word == "\n" and random.random() < 0.3:
            word = COMMENT[suffix].format(random.random()) + "\n\n"
        words.append(word)
    return "".join(words)


def reordered(text: str, suffix: str, random: Random) -> str:
    head, *functions = re.split(FUNCTION[suffix], text)
    return head + "".join([*reversed(functions[:-1]), *functions[-1:]])


def with_idle_lines(text: str, suffix: str, random: Random) -> str:
    """A statement that does nothing, after one statement in five."""
    statement = r"(?m)^([ \t]*)\w.*[\w)\]]\n" if suffix == ".py" else r"(?m)^([ \t]*)\w.*;[ \t]*\n"

    def followed(line: re.Match[str]) -> str:
        idle = f"{line[1]}{IDLE[suffix].format(random.randrange(100))}\n"
        return line[0] + idle * (random.random() < 0.2)

    return re.sub(statement, followed, text)


def all_at_once(text: str, suffix: str, random: Random) -> str:
    for disguise in (reordered, with_idle_lines, renamed, reformatted):
        text = disguise(text, suffix, random)
    return text


DISGUISES: list[Callable[[str, str, Random], str]] = [
    renamed,
    reformatted,
    reordered,
    with_idle_lines,
    all_at_once,
]


def problems(folder: Path) -> list[dict[str, str]]:
    return [
        {
            file.name: decode(file.read_bytes()).replace("\r\n", "\n")
            for file in sorted(problem.iterdir())
            if file.suffix in LEXERS
        }
        for problem in sorted(folder.iterdir())
    ]


def is_long(text: str) -> bool:
    return sum(bool(line.strip()) for line in text.split("\n")) >= MIN_LINES


def main() -> None:
    random = Random(1)
    tried, wrong = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for texts in problems(Path(sys.argv[1])):
        original = random.choice(list(texts))
        suffix = Path(original).suffix
        copies = {each.__name__: each(texts[original], suffix, random) for each in DISGUISES}
        programs = {name: {f"a{suffix}": text} for name, text in (texts | copies).items()}
        found = {frozenset(pair.names) for pair in alike(programs)}
        tried["independent pairs pointed out", suffix] += len(texts) * (len(texts) - 1) // 2
        wrong["independent pairs pointed out", suffix] += sum(pair <= set(texts) for pair in found)
        for name in copies if is_long(texts[original]) else ["all_at_once"]:
            row = f"missed: {name}" + ("" if is_long(texts[original]) else ", short"), suffix
            tried[row] += 1
            wrong[row] += frozenset((original, name)) not in found
    for row in sorted(tried):
        print(f"{row[0]:32} {LEXERS[row[1]]:7} {wrong[row]:4} of {tried[row]}")


if __name__ == "__main__":
    main()
