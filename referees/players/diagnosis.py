"""Finding the likely cause of a wrong reply, or of a crash."""

import re

from arena.referees.players.fault_messages import SIGNAL_ADVICE, make_fault
from arena.referees.players.replies import Reply
from arena.referees.process.exit import Exit
from arena.referees.records.faults import Cause, Fault, readable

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
    word = readable(reply.text)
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
    return make_fault(Cause.ERROR_EXIT, code=exit.code)
