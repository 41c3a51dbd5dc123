"""Reading source text, without I/O: what it imports, and what it needs in order to compile.

These are patterns, not parsers. A wrong guess names a file that isn't there, which costs nothing.
"""

import codecs
import re
import sys
from collections.abc import Iterator

_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_JAVA_TYPE = r"\b(?:class|interface|enum|record)\s+([\w$]+)"
JAVA_MAIN = r"\bvoid\s+main\s*\("


def decode(data: bytes) -> str:
    """Text as editors save it: UTF-8, UTF-16 with its mark, or else Windows-1251."""
    if data.startswith(_UTF_16_MARKS):
        return data.decode("utf-16", errors="replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1251", errors="replace")


def mend_bytes(data: bytes, stem: str) -> bytes:
    """For compilers that take any bytes. Their strings must keep their length."""
    if data.startswith(_UTF_16_MARKS):
        return decode(data).encode()
    return data.removeprefix(codecs.BOM_UTF8)


def mend_text(data: bytes, stem: str) -> bytes:
    """For compilers that insist on UTF-8."""
    return decode(data).encode()


def mend_python(data: bytes, stem: str) -> bytes:
    """A source may declare its encoding. One that says UTF-8 may still be saved otherwise."""
    declaration = rb"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)([-\w.]+)"
    declared = re.match(declaration, data)
    if declared and b"utf" not in declared[2].lower() and not data.startswith(codecs.BOM_UTF8):
        return data
    return re.sub(declaration, rb"\1utf-8", mend_text(data, stem))


def mend_java(data: bytes, stem: str) -> bytes:
    """javac wants a public class in a file of its name. Any other class may be in any file."""
    text = decode(data)
    public = r"\b(public)\s+(?:(?:final|abstract|strictfp)\s+){0,3}" + _JAVA_TYPE
    for found in re.finditer(public, _outermost(bare_code(text))):
        if found[2] != stem:
            text = text[: found.start(1)] + " " * len("public") + text[found.end(1) :]
    return text.encode()


def bare_code(text: str) -> str:
    """Blank out the comments and strings of a language like C. All else stays in its place."""
    noise = r"""//.*|/\*[\s\S]*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])'"""
    return re.sub(noise, lambda found: " " * len(found[0]), text)


def java_class(text: str) -> str | None:
    """The full name of the class that has `main`."""
    code = bare_code(text)
    package = re.search(r"\bpackage\s+([\w.]+)", code)
    around: list[str] = []
    opening = ""
    for found in re.finditer(f"{_JAVA_TYPE}|{JAVA_MAIN}|[{{}}]", code):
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


def _outermost(code: str) -> str:
    """Blank out all that stands between braces."""
    depth, pieces = 0, []
    for piece in re.split(r"([{}])", code):
        depth += (piece == "{") - (piece == "}")
        pieces.append(" " * len(piece) if depth else piece)
    return "".join(pieces)


def quoted(text: str) -> set[str]:
    """All that stands between quotes and could be a file's name, as in f"{here}/book.txt"."""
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
    for name in set(re.findall(r"\b[A-Z]\w*", code)) - set(re.findall(_JAVA_TYPE, code)):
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
