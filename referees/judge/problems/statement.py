"""A problem's statement, from wherever its format keeps it."""

import re
from collections.abc import Iterable
from pathlib import Path

import msgspec

from arena import textfiles
from arena.pictures import KINDS, with_pictures

SUFFIXES = {".md", ".tex", ".pdf", ".html", ".css", ".svg", *KINDS}
"""No verdict depends on such a file, unless it lies among the tests."""
_MAX_BYTES = 20 << 20
_TEXTS = (
    "statement.*",
    "problem.md",
    "statement/problem*",
    "problem_statement/problem*",
    "statements/*/problem-properties.json",
)
_PDFS = ("*.pdf", "statement/*.pdf", "problem_statement/*.pdf", "statements/.pdf/*/*.pdf")
_SIGNS = {
    **dict.fromkeys(("le", "leq", "leqslant"), "≤"),
    **dict.fromkeys(("ge", "geq", "geqslant"), "≥"),
    **dict.fromkeys(("dots", "ldots", "cdots"), "…"),
    "ne": "≠",
    "neq": "≠",
    "cdot": "·",
    "times": "×",
    "in": "∈",
    "pm": "±",
    "item": "-",
}
_FROM_TEX = (
    (r"(?m)(?<!\\)%.*$", ""),
    (r"\\problemname\{(.*)\}", r"# \1"),
    (r"\\(?:sub)*section\*?\{(.*)\}", r"\n## \1\n"),
    (r"\\(?:includegraphics(?:\[.*?\])?|illustration\{.*?\})\{(.*?)\}", r"![](\1)"),
    (r"\\textbf\{([^{}]*)\}", r"**\1**"),
    (r"\\(?:emph|textit)\{([^{}]*)\}", r"*\1*"),
    (r"\\(?:texttt|t)\{([^{}]*)\}", r"`\1`"),
    (r"\\(?:begin|end)\{\w+\*?\}", ""),
    (r"(?<!\\)\$+|\\,", ""),
    (r"(?m)^[ \t]+", ""),
    ("~", " "),
    ("---", "—"),
)


class _PolygonStatement(msgspec.Struct):
    name: str | None = ""
    legend: str | None = ""
    input: str | None = ""
    output: str | None = ""
    interaction: str | None = ""
    scoring: str | None = ""
    notes: str | None = ""


def read_statement(root: Path) -> tuple[str, bytes]:
    """As Markdown, and as a PDF. Either may be missing."""
    pdf = _first(root, _PDFS, {".pdf"})
    text = _first(root, _TEXTS, {".md", ".txt", ".tex", ".json"})
    markdown = with_pictures(_markdown(text), text.parent) if text else ""
    return markdown, textfiles.read_bytes(pdf, _MAX_BYTES) if pdf else b""


def _first(root: Path, patterns: Iterable[str], suffixes: set[str]) -> Path | None:
    """A link may lead out of the package, to a file that must not be published."""
    for pattern in patterns:
        for path in sorted(root.glob(pattern)):
            inside = path.is_file() and path.resolve().is_relative_to(root.resolve())
            if inside and path.suffix.lower() in suffixes:
                return path
    return None


def _markdown(path: Path) -> str:
    text = textfiles.read_text(path, _MAX_BYTES).replace("\r\n", "\n")
    match path.suffix.lower():
        case ".tex":
            return from_tex(text)
        case ".txt":
            return re.sub(r"(?m)^", "    ", text)
        case ".json":
            try:
                name, *parts = msgspec.structs.astuple(
                    msgspec.json.decode(text, type=_PolygonStatement)
                )
            except msgspec.DecodeError:
                return ""
            return f"# {name}\n\n" + "\n\n---\n\n".join(map(from_tex, filter(None, parts)))
    return text


def from_tex(text: str) -> str:
    """The markup that statements commonly use. Anything else stays as it was written."""
    for pattern, replacement in _FROM_TEX:
        text = re.sub(pattern, replacement, text)
    return re.sub(r"\\([a-z]+)", lambda word: _SIGNS.get(word[1], word[0]), text).strip()
