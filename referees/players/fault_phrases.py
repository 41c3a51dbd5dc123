"""The sentences of a fault that depend on its arguments."""

from collections.abc import Callable, Mapping
from typing import Any

from arena.referees.records.faults import Argument, quoted, readable
from arena.translation import tr, tr_plural, translatable

NOT_A_MOVE = translatable("It printed {quoted_word}, which is not a move.")
_TIME_USED = translatable(
    "In this move it spent {computing_ms} ms computing and {sleeping_ms} ms sleeping."
)
_TIME_USED_BY_THE_WALL = translatable(
    "In this move it spent about {computing_ms} ms computing, and {idle_ms} ms sleeping or"
    " waiting for the machine."
)

_DEBUG = " " + translatable("For a C, C++ or Pascal bot, --debug shows the line.")
SIGNAL_ADVICE = {
    "SIGSEGV": translatable(
        "Look for an index out of range, a bad pointer, or a stack overflow from endless recursion"
        " or a huge local array."
    )
    + _DEBUG,
    "SIGBUS": translatable("Look for a bad pointer.") + _DEBUG,
    "SIGFPE": translatable("Look for a division by zero.") + _DEBUG,
    "SIGABRT": translatable("Look for a failed assertion or an uncaught exception."),
    "SIGILL": translatable("Look for a function that ends without returning its value.") + _DEBUG,
    "SIGKILL": translatable("Something killed it, perhaps the system for want of memory."),
}


def _no_move(given: Mapping[str, Any]) -> str:
    moves, seconds, startup = given["moves"], given["seconds"], given["startup"]
    if moves == 1 and startup:
        return tr(
            "It gave no move within its {seconds:g} s and {startup:g} s to start.",
            seconds=seconds,
            startup=startup,
        )
    if moves == 1:
        return tr("It gave no move within its {seconds:g} s.", seconds=seconds)
    if startup:
        return tr_plural(
            "It gave no move within the {seconds:g} s that {n} move has"
            " and {startup:g} s to start.",
            "It gave no move within the {seconds:g} s that {n} moves share"
            " and {startup:g} s to start.",
            moves,
            seconds=seconds,
            startup=startup,
        )
    return tr_plural(
        "It gave no move within the {seconds:g} s that {n} move has.",
        "It gave no move within the {seconds:g} s that {n} moves share.",
        moves,
        seconds=seconds,
    )


def _time_used(given: Mapping[str, Any]) -> str:
    """Faults in older replays don't have these figures."""
    if "computing_ms" not in given:
        return ""
    return " " + (_TIME_USED if "sleeping_ms" in given else _TIME_USED_BY_THE_WALL).format_map(
        given
    )


def _not_a_move(given: Mapping[str, Any]) -> str:
    move, reason = quoted(given["move"]), given["reason"].rstrip(".")
    if not given["reason"]:
        return tr(NOT_A_MOVE, quoted_word=move)
    return tr("It printed {move}, which is not a move: {reason}.", move=move, reason=reason)


def _forbidden(given: Mapping[str, Any]) -> str:
    move, reason = quoted(given["move"]), given["reason"].rstrip(".")
    if not given["reason"]:
        return tr("It played {move}, which the rules forbid.", move=move)
    return tr("It played {move}, which the rules forbid: {reason}.", move=move, reason=reason)


def _how_to_flush(given: Mapping[str, Any]) -> str:
    if line := given["flush_line"]:
        return tr("Flush after each one: {line}", line=line)
    return tr("Flush after each one.")


def _slow_or_unflushed(given: Mapping[str, Any]) -> str:
    if line := given["flush_line"]:
        return tr("It is too slow, or it didn't flush its move: {line}", line=line)
    return tr("It is too slow, or it didn't flush its move.")


def _how_to_log(given: Mapping[str, Any]) -> str:
    if line := given["log_line"]:
        return tr(
            "stdout is for moves alone, so send debugging output to stderr: {line}", line=line
        )
    return tr("stdout is for moves alone, so send debugging output to stderr.")


def _moves_are(given: Mapping[str, Any]) -> str:
    return tr("A move is one of the letters {letters}.", letters=", ".join(given["letters"]))


_PHRASES: dict[str, Callable[[Mapping[str, Any]], str]] = {
    "forbidden": _forbidden,
    "how_to_flush": _how_to_flush,
    "how_to_log": _how_to_log,
    "moves_are": _moves_are,
    "no_move": _no_move,
    "not_a_move": _not_a_move,
    "slow_or_unflushed": _slow_or_unflushed,
    "quoted_text": lambda given: quoted(readable(given["text"])),
    "quoted_word": lambda given: quoted(readable(given["word"])),
    "time_used": _time_used,
    "signal_advice": lambda given: SIGNAL_ADVICE.get(given["signal"], ""),
}


class Fields(dict[str, Argument]):
    """A fault's arguments, and the phrases that are computed from them."""

    def __missing__(self, name: str) -> str:
        return _PHRASES[name](self)
