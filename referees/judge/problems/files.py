"""A problem's files. None may lie outside its folder, and documents are read within limits."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from arena import textfiles
from arena.errors import InputError
from arena.messages import AnyText, msg
from arena.referees.programs.finding.file_kinds import is_generated, is_junk, list_folder

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

MAX_FILES, MAX_DEPTH = 200_000, 40
MAX_YAML_BYTES, MAX_YAML_VALUES = 1 << 20, 100_000
MAX_XML_BYTES = 8 << 20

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
    """What a folder holds, without junk, and with 2 before 10. Links must stay in any `root`."""
    paths = sorted((path for path in list_folder(folder) if not is_junk(path.name)), key=_natural)
    paths = [path for path in paths if not is_generated(path)]
    return [inside(root, path) if root and path.is_symlink() else path for path in paths]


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
    except (yaml.YAMLError, ValueError) as error:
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


def unreadable(path: Path, reason: str) -> InputError:
    return InputError(msg("Can't read {name}: {reason}.", name=path, reason=reason[:300]))
