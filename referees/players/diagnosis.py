"""Finding the likely cause of a fault, from what the bot did or by trying things on it.

A bot that is experimented on has already lost its turn, and nothing that it then does is recorded.
"""

import re
from collections.abc import Callable

from arena.referees.players.fault_messages import SIGNAL_ADVICE, make_fault
from arena.referees.players.replies import Replies, Reply
from arena.referees.process.launch import Exit, Stdout
from arena.referees.process.process import Activity, Process
from arena.referees.process.runner import Runner
from arena.referees.process.stalls import PROBE_SECONDS, Stall, collect, find_stall
from arena.referees.programs.languages.error_lines import pascal_error
from arena.referees.records.faults import Cause, Fault

_DIRECTIONS = ("LEFT", "RIGHT", "UP", "DOWN", "STAY")
_NOT_TEXT = re.compile(r"\\x[89a-f][0-9a-f]|[\0\ufffd]")
# How Java, Rust, Node, Python, Go, C#, AddressSanitizer and Pascal report a stack overflow.
_STACK_OVERFLOW = re.compile(
    r"StackOverflow(Error|Exception)|has overflowed its stack|Maximum call stack size exceeded"
    r"|^RecursionError: |^fatal error: stack overflow|AddressSanitizer: stack-overflow"
    r"|Runtime error 202 |EStackOverflow",
    re.MULTILINE,
)


def bad_reply(reply: Reply, letters: str, log_line: str) -> Fault:
    """For a reply that is too long, or is none of a game's `letters`."""
    word = reply.text
    if reply.too_long:
        return make_fault(Cause.REPLY_TOO_LONG, word=word)
    if set(word) <= set(letters):
        return make_fault(Cause.SEVERAL_LETTERS, word=word)
    if word.upper() in tuple(letters):
        return make_fault(Cause.LOWER_CASE, word=word, letter=word.upper())
    if word.upper() in _DIRECTIONS and word[0].upper() in letters:
        return make_fault(Cause.SPELT_OUT, word=word, letter=word[0].upper())
    if _NOT_TEXT.search(word):
        return make_fault(Cause.NOT_TEXT, word=word, letters=letters)
    if len(word) == 1:
        cause = Cause.NOT_LATIN if word.isalpha() and not word.isascii() else Cause.UNKNOWN_LETTER
        return make_fault(cause, word=word, letters=letters)
    if word.removeprefix("b").strip("'\"[](),.;") in tuple(letters):
        return make_fault(Cause.PUNCTUATED, word=word)
    return make_fault(Cause.DEBUG_OUTPUT, word=word, letters=letters, log_line=log_line)


def crash(exit: Exit, log: str = "") -> Fault:
    """`log` is what it wrote to stderr in its last turn."""
    if _STACK_OVERFLOW.search(log):
        return make_fault(Cause.STACK_OVERFLOW)
    if exit.signal:
        return make_fault(Cause.SIGNAL, signal=exit.signal)
    if exit.shell_signal in SIGNAL_ADVICE:
        return make_fault(Cause.SIGNAL_IN_SHELL, code=exit.code, signal=exit.shell_signal)
    if meaning := pascal_error(exit.code, log):
        return make_fault(Cause.PASCAL_ERROR, code=exit.code, meaning=meaning)
    return make_fault(Cause.ERROR_EXIT, code=exit.code)


def stall(
    process: Process,
    runner: Runner,
    replies: Replies,
    first: bytes,
    position: bytes,
    flush_line: str,
) -> Fault:
    """`first` is the input that the bot's start began with."""
    lines, seconds = position.count(b"\n"), time_to_start(process.cpu())
    found, released = find_stall(process, position)
    if found is Stall.SILENT:
        return make_fault(Cause.SILENT, flush_line=flush_line)
    if found is not Stall.UNFLUSHED:
        return make_fault(Cause[found.name], lines=lines)
    # A bot that doesn't flush has by now answered two positions.
    several = replies.has_several(released)
    if several and not _flushes_at_the_end(runner, replies, first + position, seconds):
        return make_fault(Cause.UNFLUSHED, flush_line=flush_line)
    return make_fault(Cause.READS_TO_THE_END, lines=lines)


def _flushes_at_the_end(runner: Runner, replies: Replies, positions: bytes, seconds: float) -> bool:
    """Start it again, and see whether its moves come one by one, but only after its input ends."""
    process = runner.start_again(None, Stdout.PACKETS)
    process.begin(positions)
    if collect(process, seconds).strip():
        return False
    process.close_stdin()
    process.begin(b"")
    first_write = collect(process, to_the_end=True, enough=bytes.strip)
    return bool(first_write.strip()) and not replies.has_several(first_write)


_MOST_LOADING = 2.0
_PROMPTS = rb"(?:[^\n]{0,80}?[:?>]\s*){1,40}+"


def time_to_start(first_turn: float) -> float:
    """How long to give a new start of a bot whose first turn took this long."""
    return PROBE_SECONDS + min(first_turn, _MOST_LOADING)


def reads_input_file(runner: Runner, position: bytes, seconds: float) -> bool:
    """Start it with the position in input.txt, and none on stdin."""
    scratch = runner.scratch
    process = runner.start_again(position)
    process.begin(b"")
    collect(process, seconds, enough=lambda _: scratch.input_was_read())
    return scratch.input_was_read() or scratch.output() is not None


def ends_like_a_prompt(printed: bytes, letters: str) -> bool:
    """Whether it is text such as `Size: `, with nothing after it on the line but a move."""
    move = rb"(?:[" + re.escape(letters.encode()) + rb"](?:\s|\Z)|\Z)"
    return bool(re.match(_PROMPTS + move, printed))


def prompts(runner: Runner, seconds: float) -> bool:
    """Start it with no input, and see whether it waits with a line left unfinished."""
    process = runner.start_again(None, Stdout.TERMINAL)
    process.begin(b"")
    printed = collect(process, seconds)
    waits = process.exit is None and process.activity() > Activity.LISTENING
    return waits and bool(printed.rpartition(b"\n")[2].strip())


_WARMING_UP = 2
"""A runtime such as Java's stays slow after it has loaded, so a start costs this many loads."""
_LONGEST_WAIT = 2.0


class Restart:
    """A start that has no start-up allowance. `has_read` says whether it has read its input."""

    def __init__(self, process: Process, has_read: Callable[[], bool]) -> None:
        self._process, self._has_read = process, has_read
        self._loaded = False
        self.loading = 0.0
        """The time on its clock when it was last seen not to have read its input."""

    def watch(self) -> None:
        if not self._loaded:
            spent = self._process.spent()
            self._loaded = self._has_read()
            self.loading = self.loading if self._loaded else spent

    def costly_run(self, allowance: float) -> float | None:
        """Let a late bot finish. Returns its whole time, if starting is what made it late."""
        process = self._process
        self.watch()
        while not process.ended and process.spent() <= self._excusable(allowance):
            too_long = process.overran(allowance + _LONGEST_WAIT)
            if too_long or process.over_memory:
                return None
            process.wait()
            process.sample_if_due()
            self.watch()
        finished = process.exit is not None and not process.exit.failed
        in_time = process.spent() <= self._excusable(allowance)
        # A start of a millisecond or two is not worth a change of protocol.
        costly = self._loaded and self.loading >= allowance / 10
        return process.spent() if finished and in_time and costly else None

    def _excusable(self, allowance: float) -> float:
        return allowance + _WARMING_UP * self.loading
