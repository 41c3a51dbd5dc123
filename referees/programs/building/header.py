"""Precompiling `<bits/stdc++.h>`, which otherwise takes most of a C++ program's build.

gcc takes `bits/stdc++.h.gch` in place of the header if it finds one first. That changes no
program's meaning, since it is offered only to a lone source that begins with the header, under
the options that it was made with. It is made from the compiler's own files alone, and a sandboxed
build can only read it.
"""

import os
import re

from arena.referees.process.system import shell, tools
from arena.referees.programs.languages.language import Language
from arena.referees.programs.languages.table import CPP, C, language_of
from arena.referees.programs.program import Program

HEADER = "bits/stdc++.h"
FILES = {HEADER: f"#include_next <{HEADER}>\n".encode()}
"""This is what gets compiled. It also serves a source that includes the header a second time."""
_FIRST = rf"(?:\s|//[^\n\\]*\n|/\*(?s:.*?)\*/)*+#[ \t]*include[ \t]*<{re.escape(HEADER)}>"


def begins_with_header(program: Program, language: Language) -> bool:
    if not tools.PRECOMPILES_HEADERS or language.compile != CPP.compile:
        return False
    if os.environ.keys() & {"CPATH", "CPLUS_INCLUDE_PATH"}:  # They may lead to another such header.
        return False
    sources = [name for name in program.file_names if language_of(name) in (C, CPP)]
    text = language.prepare(program.read(program.recipe.main), "").decode("latin-1")
    return len(sources) == 1 and bool(re.match(_FIRST, text))


def header_arguments(options: str) -> list[str]:
    """The compiler's, for making it from FILES."""
    command = CPP.compile.replace("-x c++", "-c -x c++-header").replace("{sources}", HEADER)
    return shell.split(command.replace("{options}", options))[1:]
