"""The protocol between the CodinGame SDK's runner and its referee.

A message is a line `[[NAME] COUNT]` and that many lines. The referee sets each turn's time, is told
of a bot that fails, and ranks the seats by its scores. It has no message for a bad move: by custom
it gives the seat a tooltip with the reason, asks it no more, and scores it below zero.
"""

import re

from arena.messages import msg
from arena.referees.external.channel import Channel
from arena.referees.external.conversation import Conversation, is_number, parse_score
from arena.referees.games.base import rank_seats
from arena.referees.games.refereed import BLANK, Step

_HEADER = re.compile(r"\[\[(\w+)\] ?([0-9]{1,9})\]")
_COLOUR = re.compile(r"¤[A-Z]+¤|§[A-Z]+§")
_GO_ON = "[[GET_GAME_INFO] 0]\n"
_TIMEOUT = "[[SET_PLAYER_TIMEOUT] 0]\n"
_TRACE_LINES = 15


class CodinGame(Conversation):
    def __init__(self, channel: Channel, seats: int, seed: int) -> None:
        super().__init__(channel, seats)
        self._seed = seed
        self._wants_times = False

    def begin(self) -> Step:
        self._channel.send(f"[[INIT] 2]\n{self._seats}\nseed={self._seed}\n{_GO_ON}")
        return self._read_step("", 0)

    def answer(self, move: str, milliseconds: int) -> Step:
        self._channel.begin_turn(move)
        if move:
            self._send_output([""] if move == BLANK else move.split("\n"), milliseconds)
        else:
            self._failed.add(self._asked)
            self._channel.send(_TIMEOUT + _GO_ON)
        return self._read_step(move, milliseconds)

    def _send_output(self, lines: list[str], milliseconds: int) -> None:
        lines = [str(milliseconds)] * self._wants_times + lines
        self._channel.send("\n".join([f"[[SET_PLAYER_OUTPUT] {len(lines)}]", *lines, _GO_ON]))

    def _read_step(self, move: str, milliseconds: int) -> Step:
        text = ""
        while True:
            match self._read_message():
                case "MONITORING", _:
                    self._wants_times = True
                case "NEXT_PLAYER_INPUT", lines:
                    text = "".join(f"{line}\n" for line in lines)
                case "SUMMARY", lines:
                    self._remarks += "".join(f"{_COLOUR.sub('', line)}\n" for line in lines)
                case "TOOLTIP", lines:
                    self._read_tooltips(lines)
                case "FAIL", lines:
                    what = (
                        msg("it reported an error")
                        if self._steps
                        else msg("it reported an error at once, as some do for a wrong level")
                    )
                    self._channel.fail(what, "\n".join(lines[:_TRACE_LINES]))
                case "SCORES", lines:
                    return self._last_step(move, milliseconds, lines)
                case "NEXT_PLAYER_INFO", lines:
                    if len(lines) != 3 or not all(map(is_number, lines)):
                        self._channel.refuse(" ".join(["NEXT_PLAYER_INFO", *lines]))
                    seat = self._seat(lines[0], f"NEXT_PLAYER_INFO {lines[0]}")
                    self._unsent[seat] += text
                    text, count, limit = "", int(lines[1]), int(lines[2])
                    if not count:  # a frame for the viewer
                        self._send_output([], 0)
                    elif seat in self._failed:
                        self._channel.send(_TIMEOUT + _GO_ON)
                    else:
                        return Step(
                            move,
                            seat,
                            self._ask(seat),
                            count,
                            remarks=self._take_remarks(),
                            limit_ms=max(1, limit),
                            answer_ms=milliseconds,
                        )

    def _read_message(self) -> tuple[str, list[str]]:
        line = self._channel.read_line()
        if not (header := _HEADER.fullmatch(line.strip())):
            self._channel.refuse(line)
        return header[1], [self._channel.read_line() for _ in range(int(header[2]))]

    def _read_tooltips(self, lines: list[str]) -> None:
        """Each is its text, and then a line with its seat."""
        text: list[str] = []
        for line in lines:
            if text and is_number(line) and int(line) < self._seats:
                self._complaints[int(line)], text = " ".join(text), []
            else:
                text.append(line)

    def _last_step(self, move: str, milliseconds: int, lines: list[str]) -> Step:
        found: dict[int, int | float] = {}
        for line in lines:
            seat, _, word = line.partition(" ")
            if (score := parse_score(word)) is None:
                self._channel.refuse(line)
            found[self._seat(seat, line)] = score
        if len(found) < self._seats:
            self._channel.refuse(" ".join(["SCORES", *lines]))
        scores = tuple(found[seat] for seat in range(self._seats))
        put_out = [seat for seat in self._complaints if scores[seat] < 0]
        return Step(
            move,
            None,
            scores=scores,
            remarks=self._take_remarks(),
            answer_ms=milliseconds,
            ending=self._end(rank_seats(scores, ()), put_out),
        )
