"""The judge's own ways to check an output against the answer, for a problem with no checker."""

import codecs
import decimal
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import BinaryIO, ClassVar

from arena import textfiles
from arena.messages import AnyText, joined, msg, msg_plural, translatable
from arena.referees.puzzles.input_lines import quoted

SHOWN_BYTES = 1 << 20
_CHUNK = 1 << 16
_CONTINUED = b"\n+"
"""Ends each piece of a very long word but the last. No word or run of spaces ends like this."""
_NUMBER = re.compile(rb"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?")
_EXACT = decimal.Context(prec=100, traps=[])
_WORD_OR_SPACES = re.compile(rb"\s+|\S+")


class Comparer(ABC):
    short_answers: ClassVar[bool] = False
    """Whether a one-line report has room for the whole answer and the whole output."""

    @abstractmethod
    def mistake(self, output: BinaryIO, answer: BinaryIO, encoding: str) -> AnyText:
        """What is wrong, or nothing. `encoding` is the output's, if it prints text."""


class NumberComparer(Comparer):
    """For an answer that is one whole number."""

    short_answers = True

    def mistake(self, output: BinaryIO, answer: BinaryIO, encoding: str) -> AnyText:
        got, right = shown(output.read(SHOWN_BYTES), encoding).split(), answer.read().decode()
        if got == right.split():
            return ""
        if len(got) > 1:
            what = msg_plural(
                "It printed {n:,} word, and the answer is one number.",
                "It printed {n:,} words, and the answer is one number.",
                len(got),
            )
            cure = msg("Anything else belongs on stderr.") if right.strip() in got else ""
            return joined(what, cure)
        if not re.fullmatch("0|-?[1-9][0-9]*", "".join(got)):
            return msg("What it printed is not a plain whole number.")
        return msg("It printed the wrong number.")


@dataclass(frozen=True, kw_only=True)
class WordComparer(Comparer):
    """Compares word by word, in memory that doesn't grow with the output."""

    ignore_case: bool = False
    exact_spaces: bool = False
    as_text: bool = False
    """Whether a BOM is skipped, and words are compared as text, whatever their encodings."""
    absolute: float | None = None
    relative: float | None = None
    """A number is right if it is within either tolerance."""

    def mistake(self, output: BinaryIO, answer: BinaryIO, encoding: str) -> AnyText:
        outputs, answers = self._batches(output), self._batches(answer)
        got: list[bytes] = []
        wanted: list[bytes] = []
        passed = 0
        while True:
            got, wanted = got or next(outputs, []), wanted or next(answers, [])
            if not (both := min(len(got), len(wanted))):
                return _unequal_length(got, wanted, passed, encoding)
            if got[:both] != wanted[:both]:
                for index, (word, right) in enumerate(zip(got, wanted, strict=False)):
                    if not self._same(word, right, encoding):
                        number = passed + self._count(wanted[:index]) + 1
                        return _wrong_word(word, right, number, encoding)
            passed += self._count(wanted[:both])
            del got[:both], wanted[:both]

    def _count(self, pieces: list[bytes]) -> int:
        """How many words end among these. Only the first piece of a batch can be continued."""
        if self.exact_spaces:
            return sum(not (p[:1].isspace() or p.endswith(_CONTINUED)) for p in pieces)
        return len(pieces) - bool(pieces and pieces[0].endswith(_CONTINUED))

    def _same(self, word: bytes, right: bytes, encoding: str) -> bool:
        if word == right or (self.ignore_case and word.lower() == right.lower()):
            return True
        if self.as_text and not right.isascii():
            got, wanted = word.decode(encoding, "backslashreplace"), _answer_text(right)
            return got == wanted or (self.ignore_case and got.lower() == wanted.lower())
        if self.absolute is None and self.relative is None:
            return False
        if not (_NUMBER.fullmatch(word) and _NUMBER.fullmatch(right)):
            return False
        return self._is_close(word.decode(), right.decode())

    def _is_close(self, got: str, right: str) -> bool:
        """In decimal, since in binary an error of exactly the tolerance may come out above it."""
        number, wanted = _EXACT.create_decimal, _EXACT.create_decimal(right)
        error = _EXACT.subtract(number(got), wanted).copy_abs()
        relative = _EXACT.multiply(number(repr(self.relative or 0)), wanted.copy_abs())
        allowed = _EXACT.max(number(repr(self.absolute or 0)), relative)
        return error.is_finite() and allowed.is_finite() and error <= allowed

    def _batches(self, file: BinaryIO) -> Iterator[list[bytes]]:
        """Lists of words, never empty. A word longer than a chunk comes in pieces."""
        if self.as_text and file.read(3) != codecs.BOM_UTF8:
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


def shown(output: bytes, encoding: str) -> str:
    """What a program printed, as text. A byte that its encoding lacks is written as an escape."""
    return output.removeprefix(codecs.BOM_UTF8).decode(encoding, "backslashreplace")


@lru_cache(1024)
def _answer_text(word: bytes) -> str:
    return textfiles.decode(word, ("utf-8", "cp1251"))


def _wrong_word(word: bytes, right: bytes, number: int, encoding: str) -> AnyText:
    wanted = textfiles.decode(right)
    got, should = quoted(word.decode(encoding, "backslashreplace")), quoted(wanted)
    if word[:1].isspace() or right[:1].isspace():
        template = translatable("Before word {number:,} it printed {got}, and not {right}.")
    elif not word.isascii() and word in (wanted.encode(), wanted.encode("cp1251", "replace")):
        got = should
        template = translatable(
            "Word {number:,} is {got}, but in another encoding than the answer. Try UTF-8 in place"
            " of Windows-1251, or the reverse."
        )
    else:
        template = translatable("Word {number:,} is {got}, and should be {right}.")
    return msg(template, number=number, got=got, right=should)


def _unequal_length(got: list[bytes], wanted: list[bytes], passed: int, encoding: str) -> AnyText:
    if got:
        extra = quoted(got[0].decode(encoding, "backslashreplace"))
        return msg("It printed {got} after the whole answer.", got=extra)
    if wanted and passed:
        return msg(
            "Its output ends after word {number:,}, and {right} should follow.",
            number=passed,
            right=quoted(textfiles.decode(wanted[0])),
        )
    return msg("It printed nothing.") if wanted else ""
