"""Keeping the catalogues. Run as a script, it adds the source's new messages to each.

A build loads this file as its hook, and so compiles them. arena itself never imports it.
"""

import ast
import inspect
import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).parents[2]
FILES = sorted(ROOT.glob("arena/locales/*/LC_MESSAGES/arena.po"))

_STARTERS = ("bots/starters/*.*", "bots/starters/*/*.*", "bots/lessons/*/*.*")
_BOTS = ("bots/*/*_bot.py", "bots/any/*.py")
_METHODS = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
_KEYWORDS: dict[str, Any] = {
    "tr": None,
    "msg": None,
    "translatable": None,
    "tr_plural": (1, 2),
    "msg_plural": (1, 2),
}


def source_messages() -> Catalog:
    found = Catalog()
    for folder in ("arena", "referees", "tournaments"):
        for file, line, message, _, _ in extract_from_dir(
            ROOT / folder, _METHODS, {"**.html": {"silent": "false"}}, _KEYWORDS
        ):
            found.add(message, locations=[(f"{folder}/{file}", line)])
    for path, text in _unmarked_messages():
        found.add(text, locations=[(path.resolve().relative_to(ROOT).as_posix(), 0)])
    return found


def _unmarked_messages() -> Iterator[tuple[Path, str]]:
    """The games' rules, the starters' comments, the commands' help and the bots' summaries."""
    # arena can't be imported while it is being built.
    from arena.referees.games.loading import BUILT_IN
    from arena.starters import comments

    for game in BUILT_IN.values():
        yield Path(inspect.getfile(game)), inspect.getdoc(game) or ""
    for pattern in _STARTERS:
        for file in sorted(ROOT.glob(pattern)):
            yield from ((file, comment) for comment in comments(file))
    for file in sorted(ROOT.glob("arena/cli/**/*.py")):
        yield from ((file, text) for text in _help(ast.parse(file.read_bytes())))
    for pattern in _BOTS:
        for file in sorted(ROOT.glob(pattern)):
            yield file, (ast.get_docstring(ast.parse(file.read_bytes())) or "").partition("\n")[0]


def _help(module: ast.Module) -> Iterator[str]:
    """Options' help and the paragraphs of commands' docstrings, as `cli.common.help` reads them."""
    for node in ast.walk(module):
        match node:
            case ast.keyword(arg="help", value=ast.Constant(value=str(text))):
                yield text
            case ast.FunctionDef(name="command" | "arena"):
                for text in (ast.get_docstring(node) or "").split("\n\n"):
                    yield text.split("\n")[1] if text.startswith("\b") else " ".join(text.split())


def read(file: Path) -> Catalog:
    with file.open("rb") as stream:
        return read_po(stream, abort_invalid=True)


def write(file: Path, catalogue: Catalog) -> None:
    """Messages are in the order of their files, without line numbers that would keep changing."""
    with file.open("wb") as stream:
        write_po(
            stream,
            catalogue,
            width=100,
            sort_by_file=True,
            include_lineno=False,
            ignore_obsolete=True,
        )


def compile_all() -> None:
    """One that is current is not rewritten, since arena may be reading it during a build."""
    for file in FILES:
        compiled, fresh = file.with_suffix(".mo"), io.BytesIO()
        write_mo(fresh, read(file))
        compiled.touch()  # So that make sees it as current.
        if compiled.read_bytes() != fresh.getvalue():
            compiled.write_bytes(fresh.getvalue())


class Hook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_all()
        build_data["artifacts"].append("*.mo")


if __name__ == "__main__":
    for each in FILES:
        updated = read(each)
        updated.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
        write(each, updated)
    compile_all()
