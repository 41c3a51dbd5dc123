"""Which programs share much of their code. Nothing here does I/O.

A run is RUN tokens in a row. A token is matched if it lies in a run that the other program has
too, anywhere, so moving code about costs only the seams. Tokens in a run of the common code are
nobody's own, and count for nothing.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.tournaments.copies.tokens import source_language, tokens

RUN = 16
MIN_SHARE = 0.7
MIN_TOKENS = 80
"""Shorter solutions are often alike by chance."""

Texts = Mapping[str, str]
"""A program's sources by their files' names. Lines end in LF."""

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_ROWS_AT_ONCE = 10_000


class Source(NamedTuple):
    file: str
    text: str
    matching: list[tuple[int, int]]
    """The first and last line of each stretch that the other program has too, counted from 1."""

    def stretches(self) -> list[tuple[str, bool]]:
        """The whole text in parts, each with whether the other program has it too."""
        lines = re.findall(r".*\n|.+", self.text)
        edges = [0, *(edge for first, last in self.matching for edge in (first - 1, last)), None]
        return [("".join(lines[a:b]), at % 2 == 1) for at, (a, b) in enumerate(pairwise(edges))]


class _File:
    def __init__(self, name: str, text: str, common: NDArray[np.uint64] | None = None) -> None:
        self.name, self.text = name, text
        language = source_language(name)
        found = np.array(tokens(text, language) if language else [], np.uint64).reshape(-1, 3)
        self.offsets = found[:, 2].astype(np.int32)
        self.runs = _runs(found[:, 0], found[:, 1])
        self.own = ~self.within(np.zeros(0, np.uint64) if common is None else common)

    def within(self, runs: NDArray[np.uint64]) -> NDArray[np.bool_]:
        """For each token, whether it lies in one of these runs, which are sorted."""
        places = np.searchsorted(runs, self.runs)
        known = np.searchsorted(runs, self.runs, side="right") > places
        return _spread(known.view(np.uint8), len(self.offsets)).view(np.bool_)

    def against(self, runs: NDArray[np.uint64]) -> Source:
        breaks = [at for at, letter in enumerate(self.text) if letter == "\n"]
        lines = np.searchsorted(breaks, self.offsets) + 1
        edges = np.flatnonzero(np.diff(self.within(runs) & self.own, prepend=False, append=False))
        stretches: list[tuple[int, int]] = []
        for first, last in zip(lines[edges[::2]], lines[edges[1::2] - 1], strict=True):
            if stretches and first <= stretches[-1][1] + 1:
                first = stretches.pop()[0]
            stretches.append((int(first), int(last)))
        return Source(self.name, self.text, stretches)


@dataclass(frozen=True, slots=True)
class Pair:
    names: tuple[str, str]
    share: float
    """How much of the smaller program's own code the other has too, from 0 to 1."""
    _files: tuple[list[_File], list[_File]] = field(repr=False)

    def sources(self) -> tuple[list[Source], list[Source]]:
        """Each one's files with their matching lines, in the order of `names`."""
        left, right = self._files
        left_runs, right_runs = _all_runs(left), _all_runs(right)
        return [f.against(right_runs) for f in left], [f.against(left_runs) for f in right]


def alike(programs: Mapping[str, Texts], common: Iterable[tuple[str, str]] = ()) -> list[Pair]:
    """The pairs worth a look, most alike first. `common` has files that anyone may copy from."""
    shared = _all_runs(_File(name, text) for name, text in common)
    names = sorted(programs)
    files = [[_File(*each, shared) for each in programs[name].items()] for name in names]
    sizes = np.array([sum(int(file.own.sum()) for file in each) for each in files])
    matched = _matched(files)
    # The lesser count, or one idiom would match all the repetitions of it in the other program.
    matched = np.minimum(matched, matched.T)
    shares = matched / np.maximum(np.minimum.outer(sizes, sizes), 1)
    found = np.argwhere(np.triu((shares >= MIN_SHARE) & (matched >= MIN_TOKENS), 1)).tolist()
    pairs = [
        Pair((names[a], names[b]), round(float(shares[a, b]), 2), (files[a], files[b]))
        for a, b in found
    ]
    return sorted(pairs, key=lambda pair: -pair.share)


def _matched(programs: list[list[_File]]) -> NDArray[np.int64]:
    """How many of each row's own tokens are matched in each column's program."""
    count = len(programs)
    runs = [_all_runs(files) for files in programs]
    every, holders = np.unique(_joined(runs), return_counts=True)
    repeated = every[holders > 1]
    # A row for each run that several programs have, with a bit for each program. The last row
    # stands for all other runs.
    owners = np.zeros((len(repeated) + 1, (count + 7) // 8), np.uint8)

    def rows(of: NDArray[np.uint64]) -> NDArray[np.intp]:
        places = np.searchsorted(repeated, of)
        return np.where(np.searchsorted(repeated, of, side="right") > places, places, -1)

    for number, each in enumerate(runs):
        owners[rows(each), number // 8] |= 128 >> number % 8
    owners[-1] = 0
    matched = np.zeros((count, count), np.int64)
    for number, files in enumerate(programs):
        for file in files:
            bits = _spread(owners[rows(file.runs)], len(file.own))[file.own]
            for start in range(0, len(bits), _ROWS_AT_ONCE):
                part = np.unpackbits(bits[start : start + _ROWS_AT_ONCE], axis=1, count=count)
                matched[number] += part.sum(axis=0, dtype=np.uint16)
    return matched


def _runs(kinds: NDArray[np.uint64], distances: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """A hash of the run that starts at each token. A name's uses before the run don't count."""
    count = max(len(kinds) - RUN + 1, 0)
    hashes = np.zeros(count, np.uint64)
    for place in range(RUN):
        kind, distance = kinds[place : place + count], distances[place : place + count]
        hashes = (hashes + kind + distance * (distance <= place)) * _MULTIPLIER
    return hashes


def _spread(by_run: NDArray[np.uint8], length: int) -> NDArray[np.uint8]:
    """For each of `length` tokens, the bits of all the runs in which it lies."""
    by_token = np.zeros((length, *by_run.shape[1:]), np.uint8)
    for place in range(RUN):
        by_token[place : place + len(by_run)] |= by_run
    return by_token


def _all_runs(files: Iterable[_File]) -> NDArray[np.uint64]:
    return np.unique(_joined(file.runs for file in files))


def _joined(runs: Iterable[NDArray[np.uint64]]) -> NDArray[np.uint64]:
    return np.concatenate([np.zeros(0, np.uint64), *runs])
