"""A program's files as compilers and shells want them, and the encoding that it then prints in."""

import codecs
import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from arena.referees.programs.building.toolchains import runtime_name, tool_name
from arena.referees.programs.languages.table import CSHARP, PYTHON, C, language_of
from arena.referees.programs.program import Files, Program
from arena.textfiles import encoding_of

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


def output_encoding(program: Program, argv: Sequence[str]) -> str:
    """That of the first prepared source or script that has any text outside ASCII.

    A program prints its strings as the bytes that its source has, unless a runtime decodes them.
    """
    if runtime_name(argv[0]) or tool_name(argv[0]) == CSHARP.run:
        return "utf-8"
    for name in sorted(program.file_names, key=lambda name: name != program.recipe.main):
        is_source = language_of(name) not in (None, PYTHON) or name.endswith((*HEADERS, ".sh"))
        if is_source or f"./{name}" in argv:
            data = prepared({name: program.read(name)})[name]
            if (is_source or data.startswith(b"#!")) and not data.isascii():
                return encoding_of(data, ("utf-8", "cp1251"))
    return "utf-8"
