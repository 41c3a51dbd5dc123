"""The words for every fault: for each cause, its status, what happened, and the advice.

`public_fault` words a fault for others than its bot's author, with nothing that the bot wrote.
"""

import re
from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Any, NamedTuple

from arena.messages import (
    AnyText,
    Message,
    joined,
    msg,
    msg_plural,
    translatable,
    without_full_stop,
)
from arena.referees.records.faults import (
    Argument,
    Cause,
    Fault,
    FaultText,
    Status,
    quoted,
)

Given = Mapping[str, Any]
"""A fault's arguments."""
Sentence = str | Callable[[Given], AnyText]
"""A template that the arguments fill, or a function that chooses one by them."""


class Wording(NamedTuple):
    status: Status
    what: tuple[Sentence, ...]
    advice: tuple[Sentence, ...]


OUT_OF_STEP = msg(
    "It is out of step: it printed a move before it was sent the position."
    " Read the whole position, then print one move."
)
_NOT_A_MOVE = translatable("It printed {quoted_word}, which is not a move.")
SIGNAL_ADVICE = {
    "SIGSEGV": msg(
        "Look for an index out of range, a bad pointer, or a stack overflow from endless"
        " recursion or a huge local array."
    ),
    "SIGBUS": msg("Look for a bad pointer."),
    "SIGFPE": msg("Look for a division by zero."),
    "SIGABRT": msg("Look for a failed assertion or an uncaught exception."),
    "SIGILL": msg("Look for a function that ends without returning its value."),
    "SIGKILL": msg("Something killed it, perhaps the system for want of memory."),
}


def make_fault(cause: Cause, **arguments: Argument | AnyText) -> Fault:
    status, what, advice = WORDING[cause]
    if "game_without_files" in arguments:
        advice = (_NO_FILES,)
    given = dict(arguments)
    for name in arguments.keys() & {"word", "text"}:
        given[f"quoted_{name}"] = quoted(str(arguments[name]))

    def filled(sentences: tuple[Sentence, ...]) -> AnyText:
        return joined(
            *(each(given) if callable(each) else msg(each, **given) for each in sentences)
        )

    plain = {name: str(v) if isinstance(v, Message) else v for name, v in arguments.items()}
    text = FaultText(filled(what), filled(advice))
    return Fault.of(status, text, cause=cause.value, arguments=plain)


def _no_move(given: Given) -> AnyText:
    moves, seconds, startup = given["moves"], given["seconds"], given["startup"]
    if moves == 1 and startup:
        return msg(
            "It gave no move within its {seconds:g} s and {startup:g} s to start.",
            seconds=seconds,
            startup=startup,
        )
    if moves == 1:
        return msg("It gave no move within its {seconds:g} s.", seconds=seconds)
    if startup:
        return msg_plural(
            "It gave no move within the {seconds:g} s that {n} move has"
            " and {startup:g} s to start.",
            "It gave no move within the {seconds:g} s that {n} moves share"
            " and {startup:g} s to start.",
            moves,
            seconds=seconds,
            startup=startup,
        )
    return msg_plural(
        "It gave no move within the {seconds:g} s that {n} move has.",
        "It gave no move within the {seconds:g} s that {n} moves share.",
        moves,
        seconds=seconds,
    )


def _time_used(given: Given) -> AnyText:
    if "sleeping_ms" in given:
        return msg(
            "In this move it spent {computing_ms} ms computing and {sleeping_ms} ms sleeping.",
            **given,
        )
    return msg(
        "In this move it spent about {computing_ms} ms computing, and {idle_ms} ms sleeping or"
        " waiting for the machine.",
        **given,
    )


def _signal_advice(given: Given) -> AnyText:
    return SIGNAL_ADVICE.get(given["signal"], "")


def _gave_no_move(given: Given) -> AnyText:
    if "file" in given:
        return msg("It wrote {quoted_word} to output.txt, which is not a move.", **given)
    return msg(_NOT_A_MOVE, **given)


def _not_a_move(given: Given) -> AnyText:
    move, reason = quoted(given["move"]), without_full_stop(given["reason"])
    if not given["reason"]:
        return msg(_NOT_A_MOVE, quoted_word=move)
    return msg("It printed {move}, which is not a move: {reason}.", move=move, reason=reason)


def _forbidden(given: Given) -> AnyText:
    move, reason = quoted(given["move"]), without_full_stop(given["reason"])
    if not given["reason"]:
        return msg("It played {move}, which the rules forbid.", move=move)
    return msg("It played {move}, which the rules forbid: {reason}.", move=move, reason=reason)


def _how_to_flush(given: Given) -> AnyText:
    if line := given["flush_line"]:
        return msg("Flush after each one: {line}", line=line)
    return msg("Flush after each one.")


def _slow_or_unflushed(given: Given) -> AnyText:
    if line := given["flush_line"]:
        return msg("It is too slow, or it didn't flush its move: {line}", line=line)
    return msg("It is too slow, or it didn't flush its move.")


def _how_to_log(given: Given) -> AnyText:
    if "file" in given:
        return msg("Write the move alone. Anything else can go to stdout or stderr.")
    if line := given["log_line"]:
        return msg(
            "stdout is for moves alone, so send debugging output to stderr: {line}", line=line
        )
    return msg("stdout is for moves alone, so send debugging output to stderr.")


def _moves_are(given: Given) -> AnyText:
    return msg("A move is one of the letters {letters}.", letters=", ".join(given["letters"]))


def _wording(status: Status, what: Sentence, advice: Sentence) -> Wording:
    return Wording(status, (what,), (advice,))


def _bad_word(*advice: Sentence) -> Wording:
    return Wording(Status.BAD_OUTPUT, (_gave_no_move,), advice)


def _timeout(advice: Sentence) -> Wording:
    return Wording(Status.TIMEOUT, (_no_move, _time_used), (advice,))


def _stall(*advice: Sentence) -> Wording:
    what = translatable("It waits for more input while it owes a move.")
    return Wording(Status.STALLED, (what,), advice)


WORDING: dict[Cause, Wording] = {
    Cause.REPLY_TOO_LONG: _wording(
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
        translatable("It isn't plain text: look for an unset variable, or the wrong encoding."),
        _moves_are,
    ),
    Cause.NOT_LATIN: _bad_word(
        translatable("That is not a Latin letter, however it looks: check the keyboard layout."),
        _moves_are,
    ),
    Cause.UNKNOWN_LETTER: _bad_word(_moves_are),
    Cause.PUNCTUATED: _bad_word(
        translatable("Print the letter alone, with no quotes, brackets or punctuation.")
    ),
    Cause.DEBUG_OUTPUT: _bad_word(_moves_are, _how_to_log),
    Cause.PROMPT: _bad_word(
        translatable(
            "That looks like a prompt or a label. Nobody reads it, and stdout is for moves alone:"
            " remove the prompt, read without printing anything, and then print the move."
        )
    ),
    Cause.EMPTY_FILE: _wording(
        Status.BAD_OUTPUT,
        translatable("It left output.txt empty."),
        translatable("Write the move, and close the file before exiting."),
    ),
    Cause.MORE_THAN_A_MOVE: _wording(
        Status.BAD_OUTPUT,
        translatable("It wrote {quoted_text} to output.txt, which is more than a move."),
        translatable("Write the move alone. Anything else can go to stdout or stderr."),
    ),
    Cause.UNREADABLE_MOVE: _wording(
        Status.BAD_OUTPUT,
        _not_a_move,
        translatable("Give the move alone: remove any prompt, and print anything else to stderr."),
    ),
    Cause.ILLEGAL_MOVE: _wording(
        Status.ILLEGAL_MOVE,
        _forbidden,
        translatable("Check the move against the position that it was sent."),
    ),
    Cause.SIGNAL: _wording(
        Status.CRASH, translatable("It was killed by signal {signal}."), _signal_advice
    ),
    Cause.STACK_OVERFLOW: _wording(
        Status.CRASH,
        translatable("It died of a stack overflow."),
        translatable(
            "Look for recursion that never ends or goes too deep, and for a huge local array,"
            " which can be made global."
        ),
    ),
    Cause.TOO_MANY_FILES: _wording(
        Status.CRASH,
        translatable("It wrote far more than its {megabytes} MB of files."),
        translatable("Look for a loop that writes to files without end."),
    ),
    Cause.SIGNAL_IN_SHELL: _wording(
        Status.CRASH,
        translatable("It failed with exit code {code}, which is how a shell reports {signal}."),
        _signal_advice,
    ),
    Cause.ERROR_EXIT: _wording(
        Status.CRASH,
        translatable("It failed with exit code {code}."),
        translatable("An uncaught error usually ends so, and says why on stderr."),
    ),
    Cause.PASCAL_ERROR: _wording(
        Status.CRASH, translatable("It failed with exit code {code}."), itemgetter("meaning")
    ),
    Cause.EXITED_SILENTLY: _wording(
        Status.CRASH,
        translatable("It exited without printing a move."),
        translatable("Read each position from stdin, and print a move to stdout."),
    ),
    Cause.EXITED_WITHOUT_ANSWER: _wording(
        Status.CRASH,
        translatable("It exited without printing a move."),
        translatable("Print a move to stdout, or write one to output.txt, in every case."),
    ),
    Cause.EXITED_WITHOUT_FILE: _wording(
        Status.CRASH,
        translatable("It exited without writing output.txt."),
        translatable("Write a move in every case."),
    ),
    Cause.EXITED_MID_GAME: _wording(
        Status.CRASH,
        translatable("It exited before the game was over."),
        translatable(
            "One process plays the whole game, so the program must loop: read a position,"
            " print a move, and go round again."
        ),
    ),
    Cause.CLOSED_STREAM: _wording(
        Status.CRASH,
        translatable("It closed its {stream}."),
        translatable(
            "Keep {stream} open for the whole game. Closing a reader or writer on it closes it."
        ),
    ),
    Cause.UNSTARTABLE: _wording(
        Status.CRASH,
        translatable("The system can't run it: {reason}."),
        translatable(
            "It may be built for another system, or be a script without a working #! line."
        ),
    ),
    Cause.TOO_MUCH_MEMORY: _wording(
        Status.MEMORY,
        translatable("It used more than its {megabytes} MB of memory."),
        translatable(
            "Look for a table or a cache that keeps growing, or endless recursion. Child"
            " processes count too."
        ),
    ),
    Cause.TOO_MANY_PROCESSES: _wording(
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
    Cause.SLOW_OR_UNFLUSHED: _timeout(_slow_or_unflushed),
    Cause.NEVER_READ: _timeout(
        translatable("It never read the position, so what it printed was not taken as a move.")
    ),
    Cause.NEVER_EXITED: _timeout(
        translatable("A bot that uses output.txt must exit after each move.")
    ),
    Cause.NO_NEWLINE: _timeout(
        translatable("It printed the start of a line: end each move with a newline.")
    ),
    Cause.OFTEN_LATE: _wording(
        Status.TIMEOUT,
        translatable("The referee put it out for being late too often."),
        translatable("CodinGame forgives a move that is up to 50 ms late only twice in a game."),
    ),
    Cause.UNFLUSHED: _stall(translatable("It printed a move but didn't flush it."), _how_to_flush),
    Cause.SILENT: _stall(translatable("It printed no move, or didn't flush it."), _how_to_flush),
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


# The recorded sentences for these faults may quote the bot.
_UNQUOTED = {
    Status.BAD_OUTPUT: (
        msg("It printed something that is not a move."),
        msg("Print the move alone, exactly as the rules spell it. Anything else goes to stderr."),
    ),
    Status.ILLEGAL_MOVE: (
        msg("It played a move that the rules forbid."),
        msg("Check the move against the position that it was sent."),
    ),
}
_WHAT_WITHOUT_QUOTE = {
    Cause.REPLY_TOO_LONG: msg("It printed a reply far longer than any move."),
    Cause.EMPTY_FILE: msg("It left output.txt empty."),
    Cause.MORE_THAN_A_MOVE: msg("It wrote more than a move to output.txt."),
}
_ADVICE_WITHOUT_QUOTE = {
    *_WHAT_WITHOUT_QUOTE,
    *(Cause.SEVERAL_LETTERS, Cause.LOWER_CASE, Cause.SPELT_OUT, Cause.NOT_TEXT, Cause.NOT_LATIN),
    *(Cause.UNKNOWN_LETTER, Cause.PUNCTUATED, Cause.DEBUG_OUTPUT, Cause.UNREADABLE_MOVE),
    Cause.PROMPT,
}


def public_fault(fault: Fault) -> Fault:
    # Built from the fields known to be safe, so that one added later stays private.
    return Fault.of(fault.status, _public_text(fault), turn=fault.turn)


def _public_text(fault: Fault) -> FaultText:
    text = fault.text
    if fault.status not in _UNQUOTED:
        return text
    what, advice = _UNQUOTED[fault.status]
    what = next((each for cause, each in _WHAT_WITHOUT_QUOTE.items() if cause == fault.cause), what)
    if reason := without_full_stop(_public_reason(fault)):
        what = msg("{what} The reason: {reason}.", what=what, reason=reason)
    return FaultText(
        what, text.advice if fault.cause in _ADVICE_WITHOUT_QUOTE else advice, text.exit
    )


def _public_reason(fault: Fault) -> AnyText:
    """Why the game refused a move, without the words that the game repeats from that move."""
    if fault.cause not in (Cause.ILLEGAL_MOVE, Cause.UNREADABLE_MOVE):
        return ""
    move, reason = (str(fault.arguments.get(key, "")) for key in ("move", "reason"))
    if len(move) <= 1:  # A lone letter is a move like any other, and moves are public.
        what = fault.text.what
        return what.arguments.get("reason", "") if isinstance(what, Message) else reason
    written = re.findall(r"\w+", move.casefold())

    def masked(found: re.Match[str]) -> str:
        word = found[0].casefold()
        # The game may have cut a word short, or joined it to something.
        pairs = (sorted((word, each), key=len) for each in written)
        quoted = any(short == long or (len(short) > 3 and short in long) for short, long in pairs)
        return "…" if quoted else found[0]

    return re.sub(r"\w+", masked, reason.replace(move, "…"))


def excused_timeouts(count: int) -> Message:
    return msg_plural(
        "It was late with {n} move, but in time when arena started it again to make sure.",
        "It was late with {n} moves, but in time when arena started it again to make sure.",
        count,
    )
