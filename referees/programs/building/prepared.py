"""A program's files as compilers and shells want them, however an editor saved them."""

import codecs
import re
from pathlib import PurePosixPath

from arena.referees.programs.languages.table import C, language_of
from arena.referees.programs.program import Files

HEADERS = (".h", ".hpp")


def prepared(files: Files, *, scripts_only: bool = False) -> Files:
    result = dict(files)
    for name, data in files.items():
        language = C if name.lower().endswith(HEADERS) else language_of(name)
        if language and not scripts_only:
            result[name] = language.prepare(data, PurePosixPath(name).stem)
        elif is_script_from_windows(name, data):
            result[name] = data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
    return result


def is_script_from_windows(name: str, start: bytes) -> bool:
    """Whether a shell would trip on this file's BOM or CRLF."""
    is_script = name.endswith(".sh") or re.match(rb"(\xef\xbb\xbf)?#!", start)
    return bool(is_script and re.match(rb"\xef\xbb\xbf|[^\n]*\r\n", start))
