"""Reading what a host hands in for an entrant."""

import io
import zipfile
from pathlib import Path

from arena import textfiles
from arena.referees.programs.finding.gather import folder_files
from arena.tournaments.contest.limits import UNPACKED_BYTES


def read_entry(path: Path) -> tuple[str, bytes]:
    """A file's name and contents. A folder is packed as a zip."""
    if not path.is_dir():
        return path.name, textfiles.read_bytes(path, UNPACKED_BYTES)
    packed, path = io.BytesIO(), path.resolve()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in folder_files(path).items():
            archive.writestr(name.encode(errors="replace").decode(), data)
    return f"{path.name}.zip", packed.getvalue()
