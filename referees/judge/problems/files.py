"""A problem's files and tests. None may lie outside its folder, and documents have size limits."""

import codecs
import filecmp
import os
import re
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import msgspec

from arena import textfiles
from arena.errors import InputError, cant_write
from arena.messages import AnyText, msg, replaced
from arena.referees.programs.finding.file_kinds import is_generated, is_junk, list_folder

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

MAX_FILES, MAX_DEPTH = 200_000, 40
MAX_YAML_BYTES, MAX_YAML_VALUES = 1 << 20, 100_000
MAX_XML_BYTES = 8 << 20
_PEEK = 1 << 16
_INPUT = ".in"
_ANSWERS = (".ans", ".a", ".out")  # Where there are several, .out is often some solution's output.

Schema = TypeVar("Schema")


def unsupported(path: Path, feature: AnyText) -> InputError:
    """`feature` is its name in the format."""
    return InputError(msg("{path}: arena doesn't support {feature}.", path=path, feature=feature))


def inside(root: Path, path: Path) -> Path:
    """The path, once it is known not to lead out of `root` by a link or otherwise."""
    if "\0" in str(path) or not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(root)):
        raise InputError(
            msg("{path} leads out of the problem's folder. Copy the file in.", path=path)
        )
    return path


def entries(root: Path | None, folder: Path) -> list[Path]:
    """What a folder in any `root` holds, without junk, and with 2 before 10.

    A link among them may lead anywhere, so whoever reads one checks it with `inside`.
    """
    folder = inside(root, folder) if root else folder
    paths = sorted((path for path in list_folder(folder) if not is_junk(path.name)), key=_natural)
    return [path for path in paths if not is_generated(path)]


def walk(root: Path | None, top: Path) -> Iterator[Path]:
    """All that is under `top`, each folder before its contents."""
    pending, found = entries(root, top)[::-1], 0
    while pending:
        path, found = pending.pop(), found + 1
        if found > MAX_FILES or len(path.parts) > len(top.parts) + MAX_DEPTH:
            raise InputError(
                msg(
                    "{folder} holds over {files:,} files or {depth} levels of folders, the limits.",
                    folder=top,
                    files=MAX_FILES,
                    depth=MAX_DEPTH,
                )
            )
        if (
            path.is_symlink()
            and path.is_dir()
            and path.parent.resolve().is_relative_to(path.resolve())
        ):
            raise InputError(msg("{path} is a link to a folder that holds it.", path=path))
        # A link that leads out to nothing may stand for a folder of tests.
        if root and not path.suffix and not path.exists():
            inside(root, path)
        yield path
        if path.is_dir():
            pending += entries(root, path)[::-1]


def ordinary(path: Path) -> Path:
    if not path.is_file():
        raise InputError(msg("{path} is missing, or is not an ordinary file.", path=path))
    if not os.access(path, os.R_OK):
        raise InputError(msg("You have no permission to read {path}.", path=path))
    return path


def _natural(path: Path) -> list[str]:
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path.name)]


def read_yaml(root: Path, path: Path, edit: Callable[[str], str] = str) -> dict[Any, Any]:
    """A map, which is empty if there is no such file."""
    import yaml

    if not os.path.lexists(path):
        return {}
    text = edit(textfiles.read_text(ordinary(inside(root, path)), MAX_YAML_BYTES))
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    try:
        _check_size(yaml.parse(text, loader), path)
        document = yaml.load(text, loader)
    # PyYAML lets the last three out for a value that doesn't fit its tag, such as `!!bool x`.
    except (yaml.YAMLError, ValueError, LookupError, AttributeError) as error:
        raise unreadable(
            path, " ".join(str(error).replace('"<unicode string>",', "").split())
        ) from None
    return convert(document or {}, dict[Any, Any], path)


def _check_size(events: Iterator[Any], path: Path) -> None:
    """Count the values as if each alias were written out, since a few lines can make billions."""
    import yaml

    total, sizes, opened = 0, dict[str, int](), list[tuple[str, int]]()
    for event in events:
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor or "", total))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = total - before
        total += sizes.get(event.anchor or "", 1) if isinstance(event, yaml.AliasEvent) else 1
        if total > MAX_YAML_VALUES or len(opened) > MAX_DEPTH:
            raise InputError(
                msg(
                    "{path} holds over {values:,} values or {depth} levels, the limits.",
                    path=path,
                    values=MAX_YAML_VALUES,
                    depth=MAX_DEPTH,
                )
            )


def convert(values: object, schema: type[Schema], path: Path) -> Schema:
    try:
        return msgspec.convert(values, schema, strict=False)
    except msgspec.ValidationError as error:
        if unknown := re.match(r"Object contains unknown field (`.*?`)", str(error)):
            raise unsupported(path, unknown[1]) from None
        raise unreadable(path, str(error)) from None


def read_xml(root: Path, path: Path) -> "Element":
    from xml.etree import ElementTree

    text = textfiles.read_text(ordinary(inside(root, path)), MAX_XML_BYTES)
    # Entities, whether from outside or multiplying, can be declared only there.
    if "<!DOCTYPE" in text:
        raise unsupported(path, "<!DOCTYPE>")
    try:
        return ElementTree.fromstring(text.lstrip())
    except (ElementTree.ParseError, ValueError) as error:
        raise unreadable(path, str(error)) from None


def unreadable(path: Path, reason: AnyText) -> InputError:
    reason = replaced(reason, lambda text: text[:300])
    return InputError(msg("Can't read {name}: {reason}.", name=path, reason=reason))


class ListedTest(NamedTuple):
    name: str
    input: Path
    answers: list[Path]
    """The one that counts comes first."""


def list_tests(root: Path | None, folder: Path, notes: list[AnyText]) -> list[ListedTest]:
    """NAME.in with .ans or .out, or 01 with 01.a, at any depth. Links must stay in any `root`."""
    tests = []
    for name, files in _by_test(root, folder).items():
        answers = [files[suffix] for suffix in _ANSWERS if suffix in files]
        if _INPUT in files:
            tests.append(ListedTest(name, files[_INPUT], answers))
        elif answers[0].name != "a.out":  # That is what a compiler leaves.
            notes.append(lone_answer(answers[0], name))
    return tests


def lone_answer(file: Path, name: str) -> AnyText:
    return msg("Note: {answer} is passed over, as there is no {name}.in.", answer=file, name=name)


def no_tests(folder: Path) -> InputError:
    return InputError(
        msg(
            "{folder} has no tests. A test is NAME.in with NAME.out or NAME.ans, or 01 with 01.a.",
            folder=folder,
        )
    )


def _by_test(root: Path | None, folder: Path) -> dict[str, dict[str, Path]]:
    found: dict[str, dict[str, Path]] = defaultdict(dict)
    for path in walk(root, folder):
        # Notepad adds .txt.
        plain = re.sub(r"(?i)\.txt$", "", path.relative_to(folder).as_posix())
        name, suffix = os.path.splitext(plain)
        suffix = suffix.lower()
        if suffix not in (_INPUT, *_ANSWERS):
            if path.is_dir() or not (path.name.isdigit() or os.path.exists(f"{folder / plain}.a")):
                continue
            name, suffix = plain, _INPUT
        if not (inside(root, path) if root else path).is_file():
            raise InputError(msg("{path} is named like a test, but is not a file.", path=path))
        if (twin := found[name].setdefault(suffix, ordinary(path))) != path:
            raise InputError(
                msg(
                    "{twin} and {path} are for the same test. Remove or rename one.",
                    twin=twin,
                    path=path,
                )
            )
    return found


def without_bom_and_cr(path: Path, copy: Path) -> Path:
    """The file, or a copy if it has a BOM or CRLF. Only UTF-16 is decoded.

    Any other test keeps its bytes, since solutions count and compare bytes.
    """
    with path.open("rb") as file:
        start = file.read(_PEEK)
        file.seek(max(0, path.stat().st_size - _PEEK))
        sample = start + file.read()
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        copy.write_bytes(re.sub("\r\n?", "\n", textfiles.decode(path.read_bytes())).encode())
        return copy
    has_bom = start.startswith(codecs.BOM_UTF8)
    if not has_bom and (b"\r\n" not in sample or b"\0" in sample):
        return path
    # Latin-1 passes every byte through, while text mode changes the line endings.
    with (
        path.open(encoding="latin-1") as reader,
        copy.open("w", encoding="latin-1", newline="\n") as writer,
    ):
        reader.read(len(codecs.BOM_UTF8) if has_bom else 0)
        shutil.copyfileobj(reader, writer)
    return copy


def copy_new(sources: dict[Path, Path]) -> None:
    """Copy each value to its key. Nothing is written if any would replace a different file."""
    try:
        for path, source in sources.items():
            if os.path.lexists(path) and not (
                path.is_file() and filecmp.cmp(path, source, shallow=False)
            ):
                raise InputError(
                    msg("{path} exists, and holds something else. Nothing was written.", path=path)
                )
        for path, source in sources.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_name(f".arena-{os.urandom(6).hex()}.tmp")
            try:
                Path(shutil.copyfile(source, draft)).replace(path)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(cant_write(path, error)) from None
