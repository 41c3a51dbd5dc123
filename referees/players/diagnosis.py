"""The words for each way in which a bot's process can fail: what happened, and the likely cause."""

import signal

from arena.referees.programs.building.built import Built
from arena.referees.records.faults import Fault, Status

OUT_OF_STEP = (
    "It is out of step: it printed a move before it was sent the position."
    " Read the whole position, then print one move."
)

_DEBUG = "For a C, C++ or Pascal bot, --debug shows the line."
_SIGNALS = {
    "SIGSEGV": f"Look for an index out of range, a bad pointer or endless recursion. {_DEBUG}",
    "SIGBUS": f"Look for a bad pointer. {_DEBUG}",
    "SIGFPE": f"Look for a division by zero. {_DEBUG}",
    "SIGABRT": "Look for a failed assertion or an uncaught exception.",
    "SIGILL": f"Look for a function that ends without returning its value. {_DEBUG}",
    "SIGKILL": "Something killed it, perhaps the system for want of memory.",
}


def bad_word(word: str, letters: str, built: Built) -> Fault:
    what = f"It printed {word!r}, which is not a move."
    if word.endswith("…"):
        what = f"It printed a reply far longer than any move, starting {word!r}."
    return Fault(status=Status.BAD_OUTPUT, what=what, advice=_cause(word, letters, built))


def _cause(word: str, letters: str, built: Built) -> str:
    moves = f"A move is one of the letters {', '.join(letters)}." if letters else ""
    if not letters or word.endswith("…"):
        return "Print one move each turn, with a newline after it."
    if set(word) <= set(letters):
        return "Print one letter each turn, with a newline after it."
    if word.upper() in tuple(letters):
        return f"Moves are capitals: print {word.upper()}."
    if word.upper() in ("LEFT", "RIGHT", "UP", "DOWN", "STAY") and word[0].upper() in letters:
        return f"Print the first letter alone, as a capital: {word[0].upper()}."
    if "\ufffd" in word or "\0" in word:
        return f"It isn't plain text: look for an unset variable, or the wrong encoding. {moves}"
    if len(word) == 1 and not word.isascii():
        return f"That is not a Latin letter, however it looks: check the keyboard layout. {moves}"
    if len(word) == 1:
        return moves
    if word.removeprefix("b").strip("'\"[](),.;") in tuple(letters):
        return "Print the letter alone, with no quotes, brackets or punctuation."
    how = f": {built.log_line}" if built.log_line else "."
    return f"{moves} stdout is for moves alone, so send debugging output to stderr{how}"


def bad_file(text: str) -> Fault:
    what = "It left output.txt empty."
    advice = "Write the move, and close the file before exiting."
    if text:
        what = f"It wrote {text[:64]!r} to output.txt, which is more than a move."
        advice = "Write the move alone. Anything else can go to stdout or stderr."
    return Fault(status=Status.BAD_OUTPUT, what=what, advice=advice)


def crashed(ending: str) -> Fault:
    if ending.startswith("signal"):
        advice = _SIGNALS.get(ending.removeprefix("signal "), "")
        return Fault(status=Status.CRASH, what=f"It was killed by {ending}.", advice=advice)
    for name, advice in _SIGNALS.items():
        if ending == f"exit code {128 + signal.Signals[name]}":
            what = f"It failed with {ending}, which is how a shell reports {name}."
            return Fault(status=Status.CRASH, what=what, advice=advice)
    advice = "An uncaught error usually ends so, and says why on stderr."
    return Fault(status=Status.CRASH, what=f"It failed with {ending}.", advice=advice)


def quit_early(*, answered: bool, one_shot: bool, uses_files: bool) -> Fault:
    what = "It exited without printing a move."
    advice = "Read each position from stdin, and print a move to stdout."
    if uses_files:
        what, advice = "It exited without writing output.txt.", "Write a move in every case."
    elif one_shot:
        advice = "Print a move to stdout, or write one to output.txt, in every case."
    elif answered:
        what = "It exited before the game was over."
        advice = (
            "One process plays the whole game, so the program must loop:"
            " read a position, print a move, and go round again."
        )
    return Fault(status=Status.CRASH, what=what, advice=advice)


def closed(stream: str) -> Fault:
    advice = f"Keep {stream} open for the whole game. Closing a reader or writer on it closes it."
    return Fault(status=Status.CRASH, what=f"It closed its {stream}.", advice=advice)


def unstartable(reason: str) -> Fault:
    return Fault(
        status=Status.CRASH,
        what=f"The system can't run it: {reason}.",
        advice="It may be built for another system, or be a script without a working #! line.",
    )


def too_big(peak_mb: float, limit: int | None) -> Fault:
    if limit is None or peak_mb <= limit:
        what, advice = "It started too many processes.", "Look for a fork in a loop."
    else:
        what = f"It used more than its {limit} MB of memory."
        advice = "Look for a table or a cache that keeps growing. Child processes count too."
    return Fault(status=Status.MEMORY, what=what, advice=advice)


def timed_out(limit: str, advice: str) -> Fault:
    return Fault(status=Status.TIMEOUT, what=f"It gave no move within {limit}.", advice=advice)


COMPUTING = "Look for an endless loop, or think less: ARENA_MOVE_MS holds the allowance."
SLOW = "It is too slow, or it waits for something: ARENA_MOVE_MS holds the allowance."
SLEEPING = "It was asleep or waiting for something, and that time counts too."
UNREAD = "It never read the position, so what it printed was not taken as a move."
NO_EXIT = "A bot that uses output.txt must exit after each move."
NO_NEWLINE = "It printed the start of a line: end each move with a newline."


def slow_or_unflushed(built: Built) -> str:
    return f"It is too slow, or it didn't flush its move{_flush(built)}"


def unflushed(built: Built) -> Fault:
    return _stalled(f"It printed a move but didn't flush it. Flush after each one{_flush(built)}")


def silent(built: Built) -> Fault:
    return _stalled(f"It printed no move, or didn't flush it. Flush after each one{_flush(built)}")


def reads_too_much(lines: int) -> Fault:
    return _stalled(f"It reads too many lines: a position has {lines}, and nothing follows them.")


def reads_to_the_end(lines: int) -> Fault:
    return _stalled(
        "It reads too many lines: it waits for the end of its input, but stdin stays open."
        f" Answer as soon as the position's {lines} lines have come."
    )


def _stalled(advice: str) -> Fault:
    what = "It waits for more input while it owes a move."
    return Fault(status=Status.STALLED, what=what, advice=advice)


def _flush(built: Built) -> str:
    return f": {built.flush_line}" if built.flush_line else "."
