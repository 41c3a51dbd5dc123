"""The words for every fault: for each cause, its status, what happened, and the advice.

A fault's arguments fill the fields in braces. `_PHRASES` computes the other fields from them.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from arena.referees.records.faults import Argument, Cause, Fault, Status, quoted
from arena.retelling import retold
from arena.translation import translatable

OUT_OF_STEP = (
    "It is out of step: it printed a move before it was sent the position."
    " Read the whole position, then print one move."
)


class Message(NamedTuple):
    status: Status
    what: str
    advice: str


def _bad_word(advice: str) -> Message:
    return Message(Status.BAD_OUTPUT, "It printed {quoted_word}, which is not a move.", advice)


def _timeout(advice: str) -> Message:
    return Message(Status.TIMEOUT, "It gave no move within {allowance}.{time_used}", advice)


def _stall(advice: str) -> Message:
    return Message(Status.STALLED, "It waits for more input while it owes a move.", advice)


MESSAGES: dict[Cause, Message] = {
    Cause.REPLY_TOO_LONG: Message(
        Status.BAD_OUTPUT,
        "It printed a reply far longer than any move, starting {quoted_word}.",
        "Print one move each turn, with a newline after it.",
    ),
    Cause.SEVERAL_LETTERS: _bad_word("Print one letter each turn, with a newline after it."),
    Cause.LOWER_CASE: _bad_word("Moves are capitals: print {letter}."),
    Cause.SPELT_OUT: _bad_word("Print the first letter alone, as a capital: {letter}."),
    Cause.NOT_TEXT: _bad_word(
        "It isn't plain text: look for an unset variable, or the wrong encoding. {moves_are}"
    ),
    Cause.NOT_LATIN: _bad_word(
        "That is not a Latin letter, however it looks: check the keyboard layout. {moves_are}"
    ),
    Cause.UNKNOWN_LETTER: _bad_word("{moves_are}"),
    Cause.PUNCTUATED: _bad_word("Print the letter alone, with no quotes, brackets or punctuation."),
    Cause.DEBUG_OUTPUT: _bad_word(
        "{moves_are} stdout is for moves alone, so send debugging output to stderr{how_to_log}"
    ),
    Cause.PROMPT: _bad_word(
        translatable(
            "That looks like a prompt or a label. Nobody reads it, and stdout is for moves alone:"
            " remove the prompt, read without printing anything, and then print the move."
        )
    ),
    Cause.EMPTY_FILE: Message(
        Status.BAD_OUTPUT,
        "It left output.txt empty.",
        "Write the move, and close the file before exiting.",
    ),
    Cause.MORE_THAN_A_MOVE: Message(
        Status.BAD_OUTPUT,
        "It wrote {quoted_text} to output.txt, which is more than a move.",
        "Write the move alone. Anything else can go to stdout or stderr.",
    ),
    Cause.UNREADABLE_MOVE: Message(
        Status.BAD_OUTPUT,
        "It printed {quoted_move}, which is not a move{because}",
        "stdout is for moves alone: remove any prompt, and print anything else to stderr.",
    ),
    Cause.ILLEGAL_MOVE: Message(
        Status.ILLEGAL_MOVE,
        "It played {quoted_move}, which the rules forbid{because}",
        "Check the move against the position that it was sent.",
    ),
    Cause.SIGNAL: Message(Status.CRASH, "It was killed by signal {signal}.", "{signal_advice}"),
    Cause.STACK_OVERFLOW: Message(
        Status.CRASH,
        translatable("It died of a stack overflow."),
        translatable(
            "Look for recursion that never ends or goes too deep, and for a huge local array,"
            " which can be made global."
        ),
    ),
    Cause.TOO_MANY_FILES: Message(
        Status.CRASH,
        translatable("It wrote far more than its {megabytes} MB of files."),
        translatable("Look for a loop that writes to files without end."),
    ),
    Cause.SIGNAL_IN_SHELL: Message(
        Status.CRASH,
        "It failed with exit code {code}, which is how a shell reports {signal}.",
        "{signal_advice}",
    ),
    Cause.ERROR_EXIT: Message(
        Status.CRASH,
        "It failed with exit code {code}.",
        "An uncaught error usually ends so, and says why on stderr.",
    ),
    Cause.EXITED_SILENTLY: Message(
        Status.CRASH,
        "It exited without printing a move.",
        "Read each position from stdin, and print a move to stdout.",
    ),
    Cause.EXITED_WITHOUT_ANSWER: Message(
        Status.CRASH,
        "It exited without printing a move.",
        "Print a move to stdout, or write one to output.txt, in every case.",
    ),
    Cause.EXITED_WITHOUT_FILE: Message(
        Status.CRASH, "It exited without writing output.txt.", "Write a move in every case."
    ),
    Cause.EXITED_MID_GAME: Message(
        Status.CRASH,
        "It exited before the game was over.",
        "One process plays the whole game, so the program must loop:"
        " read a position, print a move, and go round again.",
    ),
    Cause.CLOSED_STREAM: Message(
        Status.CRASH,
        "It closed its {stream}.",
        "Keep {stream} open for the whole game. Closing a reader or writer on it closes it.",
    ),
    Cause.UNSTARTABLE: Message(
        Status.CRASH,
        "The system can't run it: {reason}.",
        "It may be built for another system, or be a script without a working #! line.",
    ),
    Cause.TOO_MUCH_MEMORY: Message(
        Status.MEMORY,
        "It used more than its {megabytes} MB of memory.",
        "Look for a table or a cache that keeps growing, or endless recursion."
        " Child processes count too.",
    ),
    Cause.TOO_MANY_PROCESSES: Message(
        Status.MEMORY,
        "It started too many processes.",
        "Look for a fork or a new thread in a loop.",
    ),
    Cause.COMPUTING: _timeout(
        "Look for an endless loop, or think less: ARENA_MOVE_MS holds the allowance."
    ),
    Cause.SLEEPING: _timeout("It was asleep or waiting for something, and that time counts too."),
    Cause.RECURSING: _timeout(
        translatable(
            "Its stack had grown to {megabytes} MB, on the way to a stack overflow: look for"
            " recursion that never ends."
        )
    ),
    Cause.SLOW_START: _timeout(
        translatable(
            "It is started afresh for every move, and each start costs it {run_ms} ms, of which"
            " {loading_ms} ms pass before it reads the position. Use the stream protocol, which"
            " starts it once: in a loop, read a position from stdin and print a move to stdout."
        )
    ),
    Cause.SLOW: _timeout(
        "It is too slow, or it waits for something: ARENA_MOVE_MS holds the allowance."
    ),
    Cause.SLOW_OR_UNFLUSHED: _timeout("It is too slow, or it didn't flush its move{how_to_flush}"),
    Cause.NEVER_READ: _timeout(
        "It never read the position, so what it printed was not taken as a move."
    ),
    Cause.NEVER_EXITED: _timeout("A bot that uses output.txt must exit after each move."),
    Cause.NO_NEWLINE: _timeout("It printed the start of a line: end each move with a newline."),
    Cause.UNFLUSHED: _stall(
        "It printed a move but didn't flush it. Flush after each one{how_to_flush}"
    ),
    Cause.SILENT: _stall(
        "It printed no move, or didn't flush it. Flush after each one{how_to_flush}"
    ),
    Cause.READS_TOO_MUCH: _stall(
        "It reads too many lines: a position has {lines}, and nothing follows them."
    ),
    Cause.READS_AHEAD: _stall(
        translatable(
            "It reads too many lines: a position has {lines}, and it waits to see what follows"
            ' them. Whitespace at the end of a scanf format, as in "%s\\n", waits for more input:'
            ' write "%s". So does skipping spaces or testing for the end of input too early.'
        )
    ),
    Cause.READS_TO_THE_END: _stall(
        translatable(
            "It reads too many lines: it waits for the end of its input, but stdin stays open."
            " Read one position at a time, and answer as soon as its {lines} lines have come."
        )
    ),
}

# These arguments, where a fault has them, add to its cause's words or replace the advice.
_TIME_USED = translatable(
    "In this move it spent {computing_ms} ms computing and {sleeping_ms} ms sleeping."
)
_TIME_USED_BY_THE_WALL = translatable(
    "In this move it spent about {computing_ms} ms computing, and {idle_ms} ms sleeping or"
    " waiting for the machine."
)
_NO_FILES = translatable(
    "It uses input.txt or output.txt, but {game_without_files} has no files and uses stdin:"
    " in a loop, read a position from stdin and print a move to stdout."
)

_DEBUG = "For a C, C++ or Pascal bot, --debug shows the line."
SIGNAL_ADVICE = {
    "SIGSEGV": f"Look for an index out of range, a bad pointer, or a stack overflow from"
    f" endless recursion or a huge local array. {_DEBUG}",
    "SIGBUS": f"Look for a bad pointer. {_DEBUG}",
    "SIGFPE": f"Look for a division by zero. {_DEBUG}",
    "SIGABRT": "Look for a failed assertion or an uncaught exception.",
    "SIGILL": f"Look for a function that ends without returning its value. {_DEBUG}",
    "SIGKILL": "Something killed it, perhaps the system for want of memory.",
}


def make_fault(cause: Cause, **arguments: Argument) -> Fault:
    status, what, advice = MESSAGES[cause]
    fields = _Fields(arguments)
    if "game_without_files" in arguments:
        advice = _NO_FILES
    return Fault(
        status=status,
        what=what.format_map(fields),
        advice=advice.format_map(fields),
        cause=cause.value,
        arguments=arguments,
    )


def worded(fault: Fault) -> Fault:
    """The fault in the language in use: to be shown, and never stored."""
    what, advice, exit = map(retold, (fault.what, fault.advice, fault.exit))
    return replace(fault, what=what, advice=advice, exit=exit)


def _allowance(given: Mapping[str, Any]) -> str:
    moves, seconds, startup = given["moves"], given["seconds"], given["startup"]
    limit = f"its {seconds:g} s" if moves == 1 else f"the {seconds:g} s that {moves} moves share"
    return f"{limit} and {startup:g} s to start" if startup else limit


def _time_used(given: Mapping[str, Any]) -> str:
    """Faults in older replays don't have these figures."""
    if "computing_ms" not in given:
        return ""
    return " " + (_TIME_USED if "sleeping_ms" in given else _TIME_USED_BY_THE_WALL).format_map(
        given
    )


def _ending(line: str) -> str:
    """The end of a sentence: a line of code that shows how, if there is one."""
    return f": {line}" if line else "."


_PHRASES: dict[str, Callable[[Mapping[str, Any]], str]] = {
    "allowance": _allowance,
    "because": lambda given: f": {given['reason'].rstrip('.')}." if given["reason"] else ".",
    "how_to_flush": lambda given: _ending(given["flush_line"]),
    "how_to_log": lambda given: _ending(given["log_line"]),
    "moves_are": lambda given: f"A move is one of the letters {', '.join(given['letters'])}.",
    "quoted_move": lambda given: quoted(given["move"]),
    "quoted_text": lambda given: quoted(given["text"]),
    "quoted_word": lambda given: quoted(given["word"]),
    "time_used": _time_used,
    "signal_advice": lambda given: SIGNAL_ADVICE.get(given["signal"], ""),
}


class _Fields(dict[str, Argument]):
    def __missing__(self, name: str) -> str:
        return _PHRASES[name](self)
