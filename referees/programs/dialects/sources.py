"""A program's sources as text, and edits that touch neither strings, comments nor line numbers."""

import re
from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from arena.referees.programs.languages.source_text import bare_code

Edit = tuple[int, int, str]
"""The start and end of a stretch of text, and what takes its place."""


class Sources(Struct, frozen=True):
    texts: dict[str, str]
    """By file name. Bytes that aren't UTF-8 are kept as surrogates."""
    main: str
    comments_and_strings: str
    options: tuple[str, ...] = ()
    """What the compiler must be told besides."""
    only_for_windows: bool = False
    """Whether they can't have been meant for any other system."""

    @property
    def main_code(self) -> str:
        return self.code(self.texts[self.main])

    def code(self, text: str) -> str:
        return bare_code(text, self.comments_and_strings)

    def without_comments(self) -> str:
        """All the text of C or C++, strings included."""
        text = "\n".join(self.texts.values())
        return re.sub(
            self.comments_and_strings, lambda found: " " if found[0][0] == "/" else found[0], text
        )

    def rewritten(self, rewrite: Callable[[str], str]) -> "Sources":
        return replace(self, texts={name: rewrite(text) for name, text in self.texts.items()})

    def edited(self, name: str, edits: Iterable[Edit]) -> "Sources":
        return replace(self, texts=self.texts | {name: apply_edits(self.texts[name], edits)})

    def substituted(self, pattern: str, template: str) -> "Sources":
        """As `re.sub`, in the code of every source."""

        def rewrite(text: str) -> str:
            matches = re.finditer(pattern, self.code(text))
            return apply_edits(text, ((*found.span(), found.expand(template)) for found in matches))

        return self.rewritten(rewrite)

    def inserted_after(self, pattern: str, new: str) -> "Sources":
        def rewrite(text: str) -> str:
            matches = re.finditer(pattern, self.code(text))
            return apply_edits(text, ((found.end(), found.end(), new) for found in matches))

        return self.rewritten(rewrite)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Line breaks in a stretch that is replaced are put back after it."""
    pieces, done = [], 0
    for start, end, new in sorted(edits):
        pieces += [text[done:start], new, "\n" * text.count("\n", start, end)]
        done = end
    return "".join([*pieces, text[done:]])


def closing_brace(code: str, start: int) -> int:
    """Where the first block after `start` ends."""
    depth = 0
    for brace in re.compile("[{}]").finditer(code, start):
        depth += 1 if brace[0] == "{" else -1
        if depth <= 0:
            return brace.start()
    return len(code)


def without_stray_characters(sources: Sources, output: str) -> Sources:
    """Web pages give no-break and invisible spaces, and DOS editors end a file with Ctrl-Z."""
    spaced = sources.substituted("[\xa0\udca0\u2000-\u200a\u202f\u3000]", " ")
    return spaced.substituted("[\u200b\u2060\ufeff]|\x1a[\\s\\S]*", "")
