"""The words for every fault: for each cause, its status, what happened, and the advice.

A fault's arguments fill the fields in braces. `fault_phrases.py` computes the other fields.
A fault is made in English, and `worded` for each reader.
"""

from typing import NamedTuple

from msgspec.structs import replace

from arena.referees.players.fault_phrases import NOT_A_MOVE, Fields
from arena.referees.records.faults import Argument, Cause, Fault, Status, readable
from arena.retelling import retold
from arena.translation import ENGLISH, speaking, translatable

OUT_OF_STEP = translatable(
    "It is out of step: it printed a move before it was sent the position."
    " Read the whole position, then print one move."
)


class Message(NamedTuple):
    status: Status
    what: str
    advice: str


def _bad_word(advice: str) -> Message:
    return Message(Status.BAD_OUTPUT, NOT_A_MOVE, advice)


def _timeout(advice: str) -> Message:
    return Message(Status.TIMEOUT, "{no_move}{time_used}", advice)


def _stall(advice: str) -> Message:
    return Message(
        Status.STALLED, translatable("It waits for more input while it owes a move."), advice
    )


MESSAGES: dict[Cause, Message] = {
    Cause.REPLY_TOO_LONG: Message(
        Status.BAD_OUTPUT,
        translatable("It printed a reply far longer than any move, starting {quoted_word}."),
        translatable("Print one move each turn, with a newline after it."),
    ),
    Cause.SEVERAL_LETTERS: _bad_word(
        translatable("Print one letter each turn, with a newline after it.")
    ),
    Cause.LOWER_CASE: _bad_word(translatable("Moves are capitals: print {letter}.")),
    Cause.SPELT_OUT: _bad_word(
        translatable("Print the first letter alone, as a capital: {letter}.")
    ),
    Cause.NOT_TEXT: _bad_word(
        translatable("It isn't plain text: look for an unset variable, or the wrong encoding.")
        + " {moves_are}"
    ),
    Cause.NOT_LATIN: _bad_word(
        translatable("That is not a Latin letter, however it looks: check the keyboard layout.")
        + " {moves_are}"
    ),
    Cause.UNKNOWN_LETTER: _bad_word("{moves_are}"),
    Cause.PUNCTUATED: _bad_word(
        translatable("Print the letter alone, with no quotes, brackets or punctuation.")
    ),
    Cause.DEBUG_OUTPUT: _bad_word("{moves_are} {how_to_log}"),
    Cause.PROMPT: _bad_word(
        translatable(
            "That looks like a prompt or a label. Nobody reads it, and stdout is for moves alone:"
            " remove the prompt, read without printing anything, and then print the move."
        )
    ),
    Cause.EMPTY_FILE: Message(
        Status.BAD_OUTPUT,
        translatable("It left output.txt empty."),
        translatable("Write the move, and close the file before exiting."),
    ),
    Cause.MORE_THAN_A_MOVE: Message(
        Status.BAD_OUTPUT,
        translatable("It wrote {quoted_text} to output.txt, which is more than a move."),
        translatable("Write the move alone. Anything else can go to stdout or stderr."),
    ),
    Cause.UNREADABLE_MOVE: Message(
        Status.BAD_OUTPUT,
        "{not_a_move}",
        translatable(
            "stdout is for moves alone: remove any prompt, and print anything else to stderr."
        ),
    ),
    Cause.ILLEGAL_MOVE: Message(
        Status.ILLEGAL_MOVE,
        "{forbidden}",
        translatable("Check the move against the position that it was sent."),
    ),
    Cause.SIGNAL: Message(
        Status.CRASH, translatable("It was killed by signal {signal}."), "{signal_advice}"
    ),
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
        translatable("It failed with exit code {code}, which is how a shell reports {signal}."),
        "{signal_advice}",
    ),
    Cause.ERROR_EXIT: Message(
        Status.CRASH,
        translatable("It failed with exit code {code}."),
        translatable("An uncaught error usually ends so, and says why on stderr."),
    ),
    Cause.EXITED_SILENTLY: Message(
        Status.CRASH,
        translatable("It exited without printing a move."),
        translatable("Read each position from stdin, and print a move to stdout."),
    ),
    Cause.EXITED_WITHOUT_ANSWER: Message(
        Status.CRASH,
        translatable("It exited without printing a move."),
        translatable("Print a move to stdout, or write one to output.txt, in every case."),
    ),
    Cause.EXITED_WITHOUT_FILE: Message(
        Status.CRASH,
        translatable("It exited without writing output.txt."),
        translatable("Write a move in every case."),
    ),
    Cause.EXITED_MID_GAME: Message(
        Status.CRASH,
        translatable("It exited before the game was over."),
        translatable(
            "One process plays the whole game, so the program must loop: read a position,"
            " print a move, and go round again."
        ),
    ),
    Cause.CLOSED_STREAM: Message(
        Status.CRASH,
        translatable("It closed its {stream}."),
        translatable(
            "Keep {stream} open for the whole game. Closing a reader or writer on it closes it."
        ),
    ),
    Cause.UNSTARTABLE: Message(
        Status.CRASH,
        translatable("The system can't run it: {reason}."),
        translatable(
            "It may be built for another system, or be a script without a working #! line."
        ),
    ),
    Cause.TOO_MUCH_MEMORY: Message(
        Status.MEMORY,
        translatable("It used more than its {megabytes} MB of memory."),
        translatable(
            "Look for a table or a cache that keeps growing, or endless recursion. Child"
            " processes count too."
        ),
    ),
    Cause.TOO_MANY_PROCESSES: Message(
        Status.MEMORY,
        translatable("It started too many processes."),
        translatable("Look for a fork or a new thread in a loop."),
    ),
    Cause.COMPUTING: _timeout(
        translatable("Look for an endless loop, or think less: ARENA_MOVE_MS holds the allowance.")
    ),
    Cause.SLEEPING: _timeout(
        translatable("It was asleep or waiting for something, and that time counts too.")
    ),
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
        translatable(
            "It is too slow, or it waits for something: ARENA_MOVE_MS holds the allowance."
        )
    ),
    Cause.SLOW_OR_UNFLUSHED: _timeout("{slow_or_unflushed}"),
    Cause.NEVER_READ: _timeout(
        translatable("It never read the position, so what it printed was not taken as a move.")
    ),
    Cause.NEVER_EXITED: _timeout(
        translatable("A bot that uses output.txt must exit after each move.")
    ),
    Cause.NO_NEWLINE: _timeout(
        translatable("It printed the start of a line: end each move with a newline.")
    ),
    Cause.UNFLUSHED: _stall(
        translatable("It printed a move but didn't flush it.") + " {how_to_flush}"
    ),
    Cause.SILENT: _stall(
        translatable("It printed no move, or didn't flush it.") + " {how_to_flush}"
    ),
    Cause.READS_TOO_MUCH: _stall(
        translatable("It reads too many lines: a position has {lines}, and nothing follows them.")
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

# This replaces the advice of any fault that has its argument.
_NO_FILES = translatable(
    "It uses input.txt or output.txt, but {game_without_files} has no files and uses stdin:"
    " in a loop, read a position from stdin and print a move to stdout."
)


@speaking(ENGLISH)
def make_fault(cause: Cause, **arguments: Argument) -> Fault:
    status, what, advice = MESSAGES[cause]
    fields = Fields(arguments)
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
    return replace(fault, what=what, advice=advice, exit=exit, printed=readable(fault.printed))
