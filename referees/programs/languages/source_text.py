"""Preparing a source for its compiler, however an editor saved it. Nothing here does I/O.

Each `prepare_` function takes a file's bytes and its name without the suffix.
"""

import codecs
import re

from arena.referees.programs.dialects.sources import outside_braces
from arena.textfiles import decode

_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Each of these matches a language's comments and strings.
C_NOISE = r"""//.*|/\*[\s\S]*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])'"""
CPP_NOISE = rf'\bR"(\w{{0,16}})\([\s\S]*?(?:\)\1"|\Z)|{C_NOISE}'
CSHARP_NOISE = rf'@\$?"(?:""|[^"])*"?|{C_NOISE}'
GO_NOISE = rf"`[^`]*`?|{C_NOISE}"
JVM_NOISE = rf'"""[\s\S]*?(?:"""|\Z)|{C_NOISE}'
RUST_NOISE = rf'\br(#*)"[\s\S]*?(?:"\1|\Z)|"(?:\\[\s\S]|[^"\\])*"?|{C_NOISE}'
PASCAL_NOISE = r"//.*|\{(?!\$)[^}]*\}?|\(\*[\s\S]*?(?:\*\)|\Z)|'[^'\n]*'?"
PYTHON_NOISE = (
    r"""#.*|("{3}|'{3})(?:\\[\s\S]|[^\\])*?(?:\1|\Z)"""
    r"""|"(?:\\[\s\S]|[^"\\\n])*"?|'(?:\\[\s\S]|[^'\\\n])*'?"""
)
JAVA_TYPE = r"\b(?:class|interface|enum|record)\s+([\w$]+)"
JAVA_MAIN = r"\bvoid\s+main\s*\("


def prepare_bytes(data: bytes, stem: str) -> bytes:
    """For compilers that take any bytes. 8-bit text stays, so that strings keep their length."""
    if data.startswith(_UTF_16_MARKS):
        return decode(data).encode()
    return data.removeprefix(codecs.BOM_UTF8)


def prepare_text(data: bytes, stem: str) -> bytes:
    """For compilers that insist on UTF-8."""
    return decode(data).encode()


def prepare_python(data: bytes, stem: str) -> bytes:
    """Convert to UTF-8, unless the source declares another encoding, which Python obeys."""
    declaration = rb"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)([-\w.]+)"
    declared = re.match(declaration, data)
    if declared and b"utf" not in declared[2].lower() and not data.startswith(codecs.BOM_UTF8):
        return data
    return re.sub(declaration, rb"\1utf-8", prepare_text(data, stem))


def prepare_java(data: bytes, stem: str) -> bytes:
    """Drop `public` from a class that isn't named after its file, which javac would refuse."""
    text = decode(data)
    public = r"\b(public)\s+(?:(?:final|abstract|strictfp)\s+){0,3}" + JAVA_TYPE
    for found in re.finditer(public, outside_braces(bare_code(text))):
        if found[2] != stem:
            text = text[: found.start(1)] + " " * len("public") + text[found.end(1) :]
    return text.encode()


def bare_code(text: str) -> str:
    """Blank out the comments and strings of a language like C. All else stays in its place."""
    return re.sub(C_NOISE, lambda found: " " * len(found[0]), text)


def java_class(text: str) -> str | None:
    """The full name of the class that has `main`."""
    code = bare_code(text)
    package = re.search(r"\bpackage\s+([\w.]+)", code)
    around: list[str] = []
    opening = ""
    for found in re.finditer(f"{JAVA_TYPE}|{JAVA_MAIN}|[{{}}]", code):
        if found[1]:
            opening = found[1]
        elif found[0] == "{":
            around.append(opening)
            opening = ""
        elif found[0] == "}":
            del around[-1:]
        elif around:
            return (f"{package[1]}." if package else "") + "$".join(around)
    return None
