"""Rewriting Delphi, and Java and C# that are newer than the compiler may be."""

import posixpath
import re

from msgspec.structs import replace

from arena.referees.programs.dialects.sources import Sources, apply_edits
from arena.referees.programs.languages.source_text import JAVA_MAIN, outside_braces

_JAVA_PACKAGES = (
    *("io", "math", "nio.file", "text", "time"),
    *("util", "util.concurrent", "util.function", "util.regex", "util.stream"),
)
_IN_MATH = "max|min|power|floor|ceil|sign|tan|arcsin|arccos|log2|log10"
_CSHARP_NAMESPACES = ("", ".Collections.Generic", ".IO", ".Linq", ".Threading", ".Threading.Tasks")


def from_delphi(sources: Sources) -> Sources:
    """Drop the project's resources, and the prefixes in names such as System.SysUtils."""
    sources = sources.substituted(r"(?i)\{\$R(?:ESOURCE)?[ \t]+[^}\n]{0,200}\.\w+'?\s*\}", "")
    units = "SysUtils|Math|Classes|StrUtils|Types|DateUtils|Generics|Windows|Variants"
    sources = sources.substituted(rf"(?i)\b(?:System|Winapi)\.(?=(?:{units})\b)", "")
    # fpc fails on `uses A in 'A.pas'` when it is told to load a unit first, so it gets the folders.
    sources = sources.substituted(r"(?i)\bin\s+(?=[,;])", "")
    folders = sorted({posixpath.dirname(name) for name in sources.texts} - {""})
    # fpc loads arena_delphi only for the main source, so the others must name it.
    sources = sources.inserted_after(r"(?i)\bimplementation\s+uses\b", " arena_delphi,")
    sources = sources.inserted_after(r"(?i)\bimplementation\b(?!\s*uses\b)", " uses arena_delphi;")
    return replace(sources, options=tuple(f"-Fu{folder}" for folder in folders))


def with_math_unit(sources: Sources, output: str) -> Sources:
    """PascalABC.NET has `max` and its like built in. Free Pascal keeps them in the unit Math."""
    missing = re.search(rf'(?i)Identifier not found "(?:{_IN_MATH})"', output)
    if not missing or re.search(r"(?i)\buses\b[^;]*\bmath\b", code := sources.main_code):
        return sources
    if uses := re.search(r"(?i)\buses\b", code):
        return sources.edited(sources.main, [(uses.end(), uses.end(), " math,")])
    heading = re.match(r"(?i)(?:\s|\{\$[^}]*\})*(?:program\b[^;]*;(?:\s|\{\$[^}]*\})*)?", code)
    at = heading.end() if heading else 0
    return sources.edited(sources.main, [(at, at, "uses math; ")])


def from_compact_java(sources: Sources) -> Sources:
    """Put a class around methods that stand outside any, with the imports that Java 25 implies."""
    sources = sources.substituted(r"\bimport\s+module\s+[\w.]+\s*;", "import java.util.*;")
    code = sources.main_code
    if not re.search(JAVA_MAIN, outside_braces(code)):
        return sources
    start = max(
        (found.end() for found in re.finditer(r"\bimport\s[\w\s.*]{1,300};", code)), default=0
    )
    imports = "".join(f"import java.{package}.*; " for package in _JAVA_PACKAGES)
    edits = [(start, start, f"{imports}class CompactSource {{"), (len(code), len(code), "\n}")]
    return sources.edited(sources.main, edits)


def from_new_csharp(sources: Sources) -> Sources:
    """Spell out what Visual Studio's template implies: usings, a namespace's braces, and Main."""
    code = sources.main_code
    if not re.search(r"\bMain\s*\(", code):
        usings = re.finditer(r"\busing\s+(?:static\s+)?[\w.]+\s*(?:=[^;(]{1,200})?;", code)
        start = max((found.end() for found in usings), default=0)
        declaration = r"\b(?:[a-z]+\s+){0,3}(?:class|struct|enum|interface|namespace)\s"
        first_type = re.compile(declaration).search(outside_braces(code), start)
        end = first_type.start() if first_type else len(code)
        opening = "class TopLevelStatements { static void Main(string[] args) {"
        closing = "}} " if first_type else "\n}}"
        sources = sources.edited(sources.main, [(start, start, opening), (end, end, closing)])
    implied = "".join(f"using System{name}; " for name in _CSHARP_NAMESPACES)

    def rewrite(text: str) -> str:
        if scoped := re.search(r"\bnamespace\s+[\w.]+\s*(;)", sources.code(text)):
            text = apply_edits(text, [(*scoped.span(1), " {")]) + "\n}"
        return implied + text

    # The marks of nullable references, as in `string? line = Console.ReadLine()!`.
    plain = sources.substituted(r"(?<=\bstring)\?|(?<=[)\]])!(?=[.;,)\[])", "")
    return plain.rewritten(rewrite)
