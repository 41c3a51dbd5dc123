"""Reading a zip or a tar.gz within limits, into memory or into a folder.

Its whole list of contents is checked before any file is unpacked. A link is followed only within
the archive, and becomes a copy of the file or folder that it leads to.
"""

import io
import posixpath
import re
import shutil
import stat
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

from arena.errors import InputError
from arena.messages import msg
from arena.textfiles import NAME_ENCODINGS, as_text, encoding_of

SUFFIXES = (".zip", ".tar.gz", ".tgz", ".tar")
MAX_ITEMS = 50_000
"""Files and folders in all, with those that are skipped."""
MAX_SKIPPED_MB = 512
"""How much more than the limit a tar may hold, since skipping its files takes time too."""

_LARGEST_READ = 8 << 20
_CHUNK = 1 << 20
_MOST_HOPS = 8
"""Links on the way to one file."""
_LONGEST_LINK = 1024
_ENCRYPTED, _UTF_8_NAME = 0x1, 0x800


class ArchiveLimits(NamedTuple):
    files: int
    megabytes: int
    """Of all the files, once unpacked."""
    path: int = 400
    """Characters in a file's path."""


class TooLarge(InputError):
    """The contents pass a limit."""


class _Member(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes] | None] | None
    """None for a link or a device."""
    target: str | None = None
    """Where a link leads, from its own folder."""


class _Contents(NamedTuple):
    files: dict[_Member, list[str]]
    """In the archive's order, each with its paths, of which links may give it several."""
    lost_links: list[str]
    """Those that lead out of the archive or to nothing, and devices."""


def is_archive(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def archive_stem(name: str) -> str:
    """`ann` for `ann.tar.gz`."""
    suffix = next((suffix for suffix in SUFFIXES if name.lower().endswith(suffix)), "")
    return name[: len(name) - len(suffix)]


def read_archive(
    source: Path | bytes,
    limits: ArchiveLimits,
    *,
    name: str = "",
    skip: Callable[[str], bool] = lambda path: False,
) -> dict[str, bytes]:
    """The files by their paths, which are relative and have `/` between folders.

    Paths for which `skip` is true are not read, and don't count toward the limits. Errors call
    the archive `name`, or else by its path.
    """
    name = name or (str(source) if isinstance(source, Path) else "archive")
    files: dict[str, bytes] = {}
    with _opened(source, name) as file:
        contents = _contents(file, name, limits, skip)
        if contents.lost_links:
            raise _lost_link(name, contents.lost_links[0])
        for member, paths in contents.files.items():
            files |= dict.fromkeys(paths, b"".join(_chunks(member, name)))
    return files


def unpack_archive(source: Path, limits: ArchiveLimits, folder: Path) -> None:
    """Write the files into a new folder, a piece at a time. Raises OSError if that fails.

    A link that can't be followed is left as one that leads out of the folder to nothing, so that
    only a reader who needs it has to refuse it.
    """
    folder.mkdir()
    name = str(source)
    with _opened(source, name) as file:
        contents = _contents(file, name, limits, lambda path: False)
        for path in chain(*contents.files.values(), contents.lost_links):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
        for member, (first, *others) in contents.files.items():
            with (folder / first).open("wb") as written:
                written.writelines(_chunks(member, name))
            for path in others:
                shutil.copyfile(folder / first, folder / path)
    for path in contents.lost_links:
        try:
            (folder / path).symlink_to(f"{folder.absolute()}.outside")
        except OSError:  # Windows lets few users make links.
            raise _lost_link(name, path) from None


def _opened(source: Path | bytes, name: str) -> IO[bytes]:
    with _reading(name):
        return source.open("rb") if isinstance(source, Path) else io.BytesIO(source)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    import tarfile
    import zipfile
    import zlib

    damage = (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, ValueError)
    try:
        yield
    except (*damage, OSError, NotImplementedError, RecursionError, OverflowError) as error:
        if reason := getattr(error, "strerror", None):
            raise InputError(
                msg("Can't read {name}: {reason}.", name=name, reason=reason)
            ) from None
        message = msg("{name} is damaged, or is not a zip or a tar.gz. Pack it again.", name=name)
        raise InputError(message) from error


def _members(file: IO[bytes], name: str, limits: ArchiveLimits) -> Iterator[_Member]:
    """The format is told by the first bytes, since people rename archives."""
    import gzip

    start = file.read(2)
    file.seek(0)
    if start == b"PK":
        return _zip_members(_ShortReads.of(file, name), name)
    stream = gzip.GzipFile(fileobj=file) if start == b"\x1f\x8b" else file
    return _tar_members(_ShortReads.of(stream, name), name, limits)


def _zip_members(file: IO[bytes], name: str) -> Iterator[_Member]:
    import zipfile

    archive = zipfile.ZipFile(file)
    # zipfile reads a name that isn't marked as UTF-8 as CP437, which gives back its bytes.
    unmarked = {
        info: info.orig_filename.encode("cp437")
        for info in archive.infolist()
        if not info.flag_bits & _UTF_8_NAME
    }
    encoding = encoding_of(b"\n".join(unmarked.values()), NAME_ENCODINGS)
    for info in archive.infolist():
        path = (
            unmarked[info].decode(encoding, "replace") if info in unmarked else info.orig_filename
        )
        if info.flag_bits & _ENCRYPTED:
            raise InputError(msg("{name} has a password. Pack it again without one.", name=name))
        # The other methods can't be told to stop at the size that was declared.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(
                msg("{name} has an unusual compression. Pack it again with Deflate.", name=name)
            )
        if stat.S_IFMT(info.external_attr >> 16) != stat.S_IFLNK:
            yield _Member(path, info.file_size, partial(archive.open, info))
            continue
        with archive.open(info) as link:
            target = link.read(_LONGEST_LINK)
        yield _Member(
            path, 0, None, target.decode(encoding if info in unmarked else "utf-8", "replace")
        )


def _tar_members(file: IO[bytes], name: str, limits: ArchiveLimits) -> Iterator[_Member]:
    import tarfile

    archive = tarfile.TarFile(fileobj=file, encoding="utf-8")
    for info in archive:
        if info.size < 0:
            raise tarfile.ReadError
        path = as_text(info.name) + "/" * info.isdir()
        if info.isfile() or info.isdir():
            yield _Member(path, info.size, partial(archive.extractfile, info))
        elif info.issym() or info.islnk():
            # A hard link names its target from the archive's top.
            up = "../" * posixpath.normpath(path).count("/") * info.islnk()
            yield _Member(path, 0, None, up + as_text(info.linkname[:_LONGEST_LINK]))
        else:
            yield _Member(path, 0, None)
        if archive.offset > (limits.megabytes + MAX_SKIPPED_MB) << 20:
            raise _too_large(name, limits)


def _contents(
    file: IO[bytes], name: str, limits: ArchiveLimits, skip: Callable[[str], bool]
) -> _Contents:
    members: dict[str, _Member] = {}
    kept: dict[str, _Member] = {}
    size, items = 0, count(1)

    def keep(path: str, member: _Member) -> None:
        nonlocal size
        kept[path] = member
        size += member.size
        if len(kept) > limits.files:
            raise _too_many(name, limits.files)
        if size > limits.megabytes << 20:
            raise _too_large(name, limits)

    def counted(written: str) -> str:
        if next(items) > MAX_ITEMS:
            raise _too_many(name, MAX_ITEMS)
        return _relative_path(written, name, limits)

    with _reading(name):
        for member in _members(file, name, limits):
            if (path := counted(member.name)) and not member.name.endswith(("/", "\\")):
                members[path] = member
                if not skip(path):
                    keep(path, member)
    _refuse_file_as_folder(kept, name)
    listed = sorted(members)
    # Each link, by the path that it gets and its own path in the archive.
    links = [(path, path) for path, member in kept.items() if member.target is not None]
    while links:
        path, link = links.pop()
        if not (real := _followed(link, members)) or link.startswith(f"{real}/"):
            continue
        # "0" is the character after "/".
        inner = listed[bisect_left(listed, f"{real}/") : bisect_left(listed, f"{real}0")]
        for source in [real] if real in members else inner:
            kept.pop(path, None)
            if not skip(copy := counted(path + source.removeprefix(real))):
                keep(copy, members[source])
                links += [(copy, source)] * (members[source].target is not None)
    _refuse_file_as_folder(kept, name)
    files: dict[_Member, list[str]] = {member: [] for member in members.values() if member.open}
    for path, member in kept.items():
        if member.open:
            files[member].append(path)
    return _Contents(
        {member: paths for member, paths in files.items() if paths},
        [path for path, member in kept.items() if not member.open],
    )


def _followed(path: str, members: dict[str, _Member]) -> str | None:
    """The path with no links on the way, or None if it leaves the archive or never ends."""
    reached, ahead, hops = list[str](), path.split("/")[::-1], 0
    while ahead:
        part = ahead.pop()
        if part == "..":
            if not reached:
                return None
            reached.pop()
        elif part not in ("", "."):
            member = members.get("/".join([*reached, part]))
            if not member or member.target is None:
                reached.append(part)
            elif (hops := hops + 1) > _MOST_HOPS or member.target.startswith("/"):
                return None
            else:
                ahead += unicodedata.normalize("NFC", member.target).split("/")[::-1]
    return "/".join(reached)


def _refuse_file_as_folder(files: dict[str, _Member], name: str) -> None:
    folders = {path[: slash.start()] for path in files for slash in re.finditer("/", path)}
    if both := min(folders & set(files), default=None):
        raise InputError(msg("{name} has {path} as both file and folder.", name=name, path=both))


def _relative_path(written: str, name: str, limits: ArchiveLimits) -> str:
    # Some Windows programs write backslashes, and a Mac writes й as two characters.
    path = unicodedata.normalize("NFC", written.replace("\\", "/"))
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if path.startswith("/") or "\0" in path or any(re.match(r"\.\.\Z|\w:", p) for p in parts):
        raise InputError(
            msg("{name} has a path that leaves it: {path!r}.", name=name, path=written[:100])
        )
    if len(path) > limits.path or any(len(part.encode()) > 255 for part in parts):
        raise InputError(
            msg("{name} has a path that is too long: {path!r}.", name=name, path=written[:100])
        )
    return "/".join(parts)


def _chunks(member: _Member, name: str) -> Iterator[bytes]:
    with _reading(name):
        if file := member.open() if member.open else None:
            yield from iter(partial(file.read, _CHUNK), b"")


def _lost_link(name: str, path: str) -> InputError:
    message = msg(
        "{name} holds a link to no file of its own, {path}. Pack the file itself.",
        name=name,
        path=path,
    )
    return InputError(message)


def _too_many(name: str, files: int) -> TooLarge:
    return TooLarge(msg("{name} holds over {files:,} files, the limit.", name=name, files=files))


def _too_large(name: str, limits: ArchiveLimits) -> TooLarge:
    return TooLarge(
        msg("{name} unpacks to over {size:,} MB, the limit.", name=name, size=limits.megabytes)
    )


class _ShortReads:
    """A file that refuses long reads.

    The libraries read a list of contents or a header in one piece, whatever size it claims.
    """

    def __init__(self, file: Any, name: str) -> None:
        self._file, self._name = file, name

    @classmethod
    def of(cls, file: Any, name: str) -> IO[bytes]:
        return cast(IO[bytes], cls(file, name))

    def read(self, size: int = -1) -> Any:
        if size > _LARGEST_READ:
            raise _too_many(self._name, MAX_ITEMS)
        return self._file.read(size if size >= 0 else _LARGEST_READ)

    def __getattr__(self, attribute: str) -> Any:
        return getattr(self._file, attribute)
