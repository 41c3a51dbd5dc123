"""Reading a source's text: preparing it for its compiler, and finding the files that it names.

Nothing here does I/O. The `prepare_` and `_imports` functions take a file's contents and its name
without the suffix. They use patterns, not parsers: a wrong guess at an import names a file that
isn't there, which costs nothing.
"""

import codecs
import re
import sys
from collections.abc import Iterator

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


def bare_code(text: str, comments_and_strings: str = C_NOISE) -> str:
    """Blank out the comments and strings. All else stays in its place."""
    return re.sub(comments_and_strings, lambda found: " " * len(found[0]), text)


def outside_braces(code: str) -> str:
    """Blank out everything between braces."""
    depth, pieces = 0, []
    for piece in re.split(r"([{}])", code):
        depth += (piece == "{") - (piece == "}")
        pieces.append(" " * len(piece) if depth else piece)
    return "".join(pieces)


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
            # A random.py beside the bot is another bot, and not what `import random` means.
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
