"""A handed-in file: its name, packing a folder into one, and keeping it through a power cut."""

import contextlib
import io
import os
import re
import shutil
import unicodedata
import zipfile
from pathlib import Path

from arena import textfiles
from arena.referees.programs.finding.gather import folder_files
from arena.referees.programs.program import is_executable
from arena.tournaments.contest.limits import UNPACKED_BYTES

_LONGEST_NAME = 200
_WINDOWS_DEVICE = r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)"


def safe_file_name(sent: str) -> str:
    """The last part of the name that a browser sent, made fit for any file system."""
    name = unicodedata.normalize("NFC", re.split(r"[/\\]", sent)[-1])
    name = "".join(sign if sign.isprintable() and sign not in '<>:"|?*' else "_" for sign in name)
    # A name that is too long loses its start, since its end says what language it is in.
    name = name.encode()[-_LONGEST_NAME:].decode(errors="ignore").strip(" .")
    return f"_{name}" if re.match(_WINDOWS_DEVICE, name) else name


def write_durably(path: Path, data: bytes) -> None:
    """Write the file alone in a new folder. Anything there is from an upload that was cut off."""
    shutil.rmtree(path.parent, ignore_errors=True)
    try:
        path.parent.mkdir(parents=True)
        with path.open("xb") as file:
            file.write(data)
            file.flush()
            if is_executable(data):
                path.chmod(0o755)
            os.fsync(file.fileno())
    except OSError:
        shutil.rmtree(path.parent, ignore_errors=True)
        raise
    for folder in path.parents[:3]:
        _sync_folder(folder)


def _sync_folder(folder: Path) -> None:
    # Windows and some file systems can't sync a folder.
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def read_entry(path: Path) -> tuple[str, bytes]:
    """A file's name and contents. A folder is packed as a zip."""
    if not path.is_dir():
        return path.name, textfiles.read_bytes(path, UNPACKED_BYTES)
    packed, path = io.BytesIO(), path.resolve()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in folder_files(path).items():
            archive.writestr(name.encode(errors="replace").decode(), data)
    return f"{path.name}.zip", packed.getvalue()
