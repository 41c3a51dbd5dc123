"""Comparing an output with the answer word by word, in memory that doesn't grow with them."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

from arena.messages import AnyText, msg
from arena.textfiles import decode_output

_CHUNK = 1 << 16
_CONTINUED = b"\n+"
"""Ends each piece of a very long word but the last. No word or run of spaces ends like this."""
_NUMBER = re.compile(rb"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?")
_WORD_OR_SPACES = re.compile(rb"\s+|\S+")


@dataclass(frozen=True, kw_only=True)
class Comparison:
    ignore_case: bool = False
    exact_spaces: bool = False
    skip_bom: bool = False
    absolute: float | None = None
    relative: float | None = None
    """A number is right if it is within either tolerance."""

    def mistake(self, output: BinaryIO, answer: BinaryIO) -> AnyText:
        """The first difference in a sentence, or nothing if the output is right."""
        outputs, answers = self._batches(output), self._batches(answer)
        got: list[bytes] = []
        wanted: list[bytes] = []
        passed = 0
        while True:
            got, wanted = got or next(outputs, []), wanted or next(answers, [])
            if not (both := min(len(got), len(wanted))):
                return _unequal_length(got, wanted, passed)
            if got[:both] != wanted[:both]:
                for index, (word, right) in enumerate(zip(got, wanted, strict=False)):
                    if not self._same(word, right):
                        return _wrong_word(word, right, passed + self._count(wanted[:index]) + 1)
            passed += self._count(wanted[:both])
            del got[:both], wanted[:both]

    def _count(self, pieces: list[bytes]) -> int:
        """How many words end among these. Only the first piece of a batch can be continued."""
        if self.exact_spaces:
            return sum(not (p[:1].isspace() or p.endswith(_CONTINUED)) for p in pieces)
        return len(pieces) - bool(pieces and pieces[0].endswith(_CONTINUED))

    def _same(self, word: bytes, right: bytes) -> bool:
        if word == right or (self.ignore_case and word.lower() == right.lower()):
            return True
        if self.absolute is None and self.relative is None:
            return False
        if not (_NUMBER.fullmatch(word) and _NUMBER.fullmatch(right)):
            return False
        error, size = abs(float(word) - float(right)), abs(float(right))
        allowed = max(self.absolute or 0.0, (self.relative or 0.0) * size)
        return error <= allowed < float("inf")

    def _batches(self, file: BinaryIO) -> Iterator[list[bytes]]:
        """Lists of words, never empty. A word longer than a chunk comes in pieces."""
        if self.skip_bom and file.read(3) != codecs.BOM_UTF8:
            file.seek(0)
        unfinished = b""
        while chunk := file.read(_CHUNK):
            text = unfinished + chunk
            words = _WORD_OR_SPACES.findall(text) if self.exact_spaces else text.split()
            if words and len(words[0]) > _CHUNK:
                yield [words[0][:_CHUNK] + _CONTINUED]
                words[0] = words[0][_CHUNK:]
            unfinished = words.pop() if self.exact_spaces or not text[-1:].isspace() else b""
            if words:
                yield words
        if unfinished:
            yield [unfinished]


def _wrong_word(word: bytes, right: bytes, number: int) -> AnyText:
    fields = {"number": number, "got": _shown(word), "right": _shown(right)}
    if word[:1].isspace() or right[:1].isspace():
        return msg("Before word {number:,} it printed {got}, and not {right}.", **fields)
    if not word.isascii() and decode_output(word) == decode_output(right):
        return msg(
            "Word {number:,} is {got}, but in another encoding than the answer. Try UTF-8 in place"
            " of Windows-1251, or the reverse.",
            **fields,
        )
    return msg("Word {number:,} is {got}, and should be {right}.", **fields)


def _unequal_length(got: list[bytes], wanted: list[bytes], passed: int) -> AnyText:
    if got:
        return msg("It printed {got} after the whole answer.", got=_shown(got[0]))
    if wanted and passed:
        return msg(
            "Its output ends after word {number:,}, and {right} should follow.",
            number=passed,
            right=_shown(wanted[0]),
        )
    return msg("It printed nothing.") if wanted else ""


def _shown(word: bytes) -> str:
    return repr(decode_output(word[:40]) + "…" * (len(word) > 40))
