"""The `###` lines of cg-brutaltester's old mode, with arena's ###Board, ###Scores and ###Moves.

That protocol has no word for a bot that fails. So the referee gets `###Failed` in place of each of
its lines, which it will take for a bad move, and the seat comes last whatever the referee says.
Once a single seat is left, the referee isn't needed to name the winner.
"""

import re
from collections.abc import Sequence

from arena.errors import RefereeError
from arena.referees.external.channel import Channel
from arena.referees.external.conversation import Conversation, is_number, parse_score
from arena.referees.games.base import rank_seats
from arena.referees.games.refereed import BLANK, Step

FAILED = "###Failed\n"
MAX_LINES = 100_000
_LAST_LINE = re.compile(r"###(?<![^\n]###)(?:Output|End).*\n")
_HAS_BEGUN = re.compile(r"(?m)^###(?:Input|Output|End)")
# The referees made from CodinGame's own print this to stderr, also for a loss that is no fault.
_LOGGED_ERROR = re.compile(r"(?m)^###Error (\d) (.*)")


def takes_seed(channel: Channel) -> bool:
    """Try it on a referee that is then thrown away.

    cg-brutaltester sends ###Seed only on request, so some referees take the first line for
    ###Start. They would take the real one for the first move.
    """
    try:
        channel.send("###Seed 2\n")
        return channel.waits_before(_HAS_BEGUN)
    finally:
        channel.close()


class Brutaltester(Conversation):
    def __init__(self, channel: Channel, seats: int, seed: int | None) -> None:
        super().__init__(channel, seats)
        self._seed, self._lines = seed, 1
        self._scores: tuple[int | float, ...] | None = None
        self._shaken_until = -1
        """A referee that breaks in the round of a ###Failed must not undo that bot's loss."""

    def begin(self) -> Step:
        seed = "" if self._seed is None else f"###Seed {self._seed}\n"
        self._channel.send(f"{seed}###Start {self._seats}\n")
        return self._read_step("")

    def answer(self, move: str, milliseconds: int) -> Step:
        self._channel.begin_turn(move)
        if not move:
            self._failed.add(self._asked)
            self._shaken_until = self._steps + self._seats - 1
            if self._seats - len(self._failed) < 2:
                return self._stop(move)
        text = "\n" if move == BLANK else f"{move}\n" if move else FAILED * self._lines
        self._channel.send(text)
        try:
            return self._read_step(move)
        except RefereeError as failure:
            if self._steps > self._shaken_until:
                raise
            self._remarks += f"{failure}\n"
            return self._stop(move)

    def _stop(self, move: str) -> Step:
        """End the game as it stands."""
        return self._last_step(move, self._scores or [0] * self._seats, None)

    def _read_step(self, move: str) -> Step:
        board = scores = moves = None
        while True:
            stray, *commands = f"\n{self._channel.read_through(_LAST_LINE)}"[:-1].split("\n###")
            self._check_blank(stray)
            if self._channel.log.fresh:
                self._read_log()
            last = commands.pop()
            for command in commands:
                head, has_lines, lines = command.partition("\n")
                match head.split():
                    case ["Input", seat]:
                        self._unsent[self._seat(seat, f"###{head}")] += lines + has_lines
                    case ["Board"]:
                        board = lines
                    case ["Moves"]:
                        moves = lines + has_lines
                    case ["Scores", *words]:
                        scores = self._scores = self._parse_scores(words, head)
                        self._check_blank(lines)
                    case ["Error", seat, *words]:
                        self._complaints[self._seat(seat, f"###{head}")] = " ".join(words)
                        self._remarks += f"###{head}\n"
                        self._check_blank(lines)
                    case _:
                        self._channel.refuse(f"###{head}")
            match last.split():
                case ["Output", word, count] if is_number(count) and int(count) <= MAX_LINES:
                    asked, self._lines = self._seat(word, f"###{last}"), int(count)
                case ["End", *places]:
                    return self._last_step(move, self._merits(places, last), board)
                case _:
                    self._channel.refuse(f"###{last}")
            if asked in self._failed:
                self._channel.send(FAILED * self._lines)
            elif self._lines:
                position, remarks = self._ask(asked), self._take_remarks()
                return Step(move, asked, position, self._lines, board, scores, moves, remarks)

    def _last_step(self, move: str, merits: Sequence[float], board: str | None) -> Step:
        ranks = rank_seats(merits, self._failed)
        # With no scores of the referee's, a seat has a point for each that it has beaten.
        scores = self._scores or tuple(sum(other > rank for other in ranks) for rank in ranks)
        ending, remarks = self._end(ranks, self._complaints), self._take_remarks()
        return Step(move, None, board=board, scores=scores, remarks=remarks, ending=ending)

    def _merits(self, places: list[str], line: str) -> list[float]:
        """From the seats of ###End, or else from the scores. A seat that is left out comes last."""
        if not places and self._scores:
            return [-rank for rank in rank_seats(self._scores, self._complaints)]
        listed = [self._seat(digit, f"###{line}") for digit in "".join(places)]
        if not listed or len(set(listed)) < len(listed):
            self._channel.refuse(f"###{line}")
        found = {int(digit): at for at, tied in enumerate(places) for digit in tied}
        return [-found.get(seat, len(places)) for seat in range(self._seats)]

    def _parse_scores(self, words: list[str], line: str) -> tuple[int | float, ...]:
        scores = tuple([score for score in map(parse_score, words) if score is not None])
        if not len(scores) == len(words) == self._seats:
            self._channel.refuse(f"###{line}")
        return scores

    def _check_blank(self, text: str) -> None:
        if text and (stray := text.strip("\ufeff \t\n")):
            self._channel.refuse(stray.partition("\n")[0])

    def _read_log(self) -> None:
        for found in _LOGGED_ERROR.finditer(self._channel.log.take()):
            self._remarks += f"{found[0]}\n"
            if "invalid" in found[2].lower() and int(found[1]) < self._seats:
                self._complaints[int(found[1])] = found[2]
