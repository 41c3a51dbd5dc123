"""Finding the files that a source imports or names. Nothing here does I/O.

These are patterns, not parsers. A wrong guess names a file that isn't there, which costs nothing.
"""

import re
import sys
from collections.abc import Iterator

from arena.referees.programs.languages.source_text import JAVA_TYPE, bare_code


def quoted(text: str) -> set[str]:
    """The quoted strings that could be a file's name, as in f"{here}/book.txt"."""
    pieces = re.findall(r"""["'`}]([^"'`{}\n\0]{1,200})(?=["'`])""", text)
    return {piece.replace("\\", "/").lstrip("/") for piece in pieces}


# Each of these yields the relative names under which a source's modules might be found.


def python_imports(text: str, stem: str) -> Iterator[str]:
    statement = r"(?:\bfrom[ \t]+([\w.]+)[ \t]+)?\bimport\b[ \t]*(\([^()]*\)|(?:\\\r?\n|[^\n;#])*)"
    for package, names in re.findall(statement, text):
        up = "../" * (len(package) - len(package.lstrip(".")) - 1)
        for name in ["", *re.findall(r"[\w.]+", re.sub(r"\bas\s+\w+|#.*", "", names))]:
            parts = [part for part in f"{package}.{name}".split(".") if part][:20]
            # A random.py beside the bot is somebody's bot, and not what `import random` means.
            if package.startswith(".") or (parts and parts[0] not in sys.stdlib_module_names):
                for length in range(1, len(parts) + 1):
                    module = up + "/".join(parts[:length])
                    yield from (f"{module}.py", f"{module}/__init__.py")


def c_includes(text: str) -> list[str]:
    names = re.findall(r'#[ \t]*include[ \t]*"([^"\n]{1,200})"', text)
    return [name.replace("\\", "/") for name in names]


def c_imports(text: str, stem: str) -> Iterator[str]:
    for name in c_includes(text):
        yield name
        yield from (name.rpartition(".")[0] + suffix for suffix in (".c", ".cpp", ".cc", ".cxx"))


def java_imports(text: str, stem: str) -> Iterator[str]:
    code = bare_code(text)
    for name in set(re.findall(r"\b[A-Z]\w*", code)) - set(re.findall(JAVA_TYPE, code)):
        yield f"{name}.java"
    for name in re.findall(r"\bimport\s+([\w.]+)\s*;", code):
        yield name.replace(".", "/") + ".java"


def pascal_imports(text: str, stem: str) -> Iterator[str]:
    for units in re.findall(r"(?i)\buses\b([^;]{1,2000});", text):
        for unit in re.findall(r"\w+", units):
            for name in (unit, unit.lower(), unit.upper()):
                yield from (f"{name}.pas", f"{name}.pp", f"{name}.PAS")
    for name in re.findall(r"(?i)\{\$I(?:NCLUDE)?[ \t]+'?([^'}\n]{1,200})", text):
        yield from (name.strip(), f"{name.strip()}.inc")


def rust_imports(text: str, stem: str) -> Iterator[str]:
    for name in re.findall(r"\bmod\s+(\w+)\s*;", text):
        for module in (name, f"{stem}/{name}"):
            yield from (f"{module}.rs", f"{module}/mod.rs")
    yield from re.findall(r'(?:\binclude!\s*\(|#\[path\s*=)\s*"([^"\n]{1,200})"', text)


def javascript_imports(text: str, stem: str) -> Iterator[str]:
    statement = r"""\b(?:require|import|from)[\s(]*["'`](\.[^"'`\n]{1,200})["'`]"""
    for name in re.findall(statement, text):
        yield from (name + ending for ending in ("", ".js", ".json", "/index.js"))
