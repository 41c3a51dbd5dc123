"""The folder that a site is written to, which may hold other people's files too.

Each of the site's files starts with a comment that gives its own address. That stamp, and no list
kept elsewhere, tells what may be replaced or deleted: it survives an interrupted run, and a page
that the user has replaced, or copied to another name, doesn't have it.
"""

import contextlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from arena.errors import InputError, os_reason
from arena.translation import tr

SUBFOLDERS = ("assets", "bots", "games")
TOP_PAGES = ("index.html", "rules.html", "show.html")
_PRIVATE = b"<!-- with logs -->"


class SiteFolder:
    def __init__(self, path: Path, *, logs: bool, subfolders: Iterable[str] = SUBFOLDERS) -> None:
        self.path, self.logs, self._subfolders = path, logs, subfolders

    def prepare(self, addresses: Iterable[str]) -> None:
        """Make room for these files, and delete the rest of an earlier site.

        Nothing is touched if a file that arena didn't write is in the way.
        """
        wanted = set(addresses)
        with self._writing():
            folders = [self.path / name for name in self._subfolders]
            for folder in folders:
                if folder.is_symlink() or (folder.exists() and not folder.is_dir()):
                    raise _in_the_way(folder)
            files = [self.path / page for page in TOP_PAGES]
            files += [file for folder in folders for file in folder.glob("*")]
            found = {file.relative_to(self.path).as_posix(): file for file in files}
            for address in sorted(wanted & found.keys()):
                if not (self._stamp_line(address) or _is_vacant(found[address])):
                    raise _in_the_way(found[address])
            for address, file in found.items():
                line = self._stamp_line(address)
                # Logs go first, so that none is left even if this run is cut short.
                if line and (address not in wanted or (_PRIVATE in line and not self.logs)):
                    file.unlink()
            for folder in folders:
                folder.mkdir(parents=True, exist_ok=True)

    def write(self, address: str, text: str) -> None:
        """A file that is up to date keeps its time, so that an upload can pass it over."""
        private = _PRIVATE if self.logs and address.endswith(".html") else b""
        file, content = self.path / address, _stamp(address) + private + b"\n" + text.encode()
        with self._writing():
            if not file.exists() or file.read_bytes() != content:
                file.write_bytes(content)

    def _stamp_line(self, address: str) -> bytes:
        """The first line of a file that arena wrote there, or nothing for any other."""
        file = self.path / address
        if file.is_symlink() or not file.is_file() or not os.access(file, os.R_OK):
            return b""
        with file.open("rb") as start:
            line = start.readline(400)
        return line if _stamp(address) in line else b""

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(
                tr(
                    "Can't write the site to {path}: {reason}.",
                    path=self.path,
                    reason=os_reason(error),
                )
            ) from error


def _stamp(address: str) -> bytes:
    # Sites that are already out there depend on these exact words.
    words = f"Written by arena league site: {address}"
    comment = f"<!-- {words} -->" if address.endswith(".html") else f"/* {words} */"
    return comment.encode(errors="replace")


def _is_vacant(file: Path) -> bool:
    """An empty file is what a full disk or a killed run leaves behind."""
    if file.is_symlink():
        return False
    return not file.exists() or (file.is_file() and file.stat().st_size == 0)


def _in_the_way(path: Path) -> InputError:
    return InputError(
        tr(
            "{path} is in the site's way, and arena didn't write it."
            " Move it, or choose another folder.",
            path=path,
        )
    )
