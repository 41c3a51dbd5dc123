"""Why a solution failed a test, in a sentence."""

import re

from arena.messages import AnyText, joined, msg, msg_plural
from arena.referees.judge.limits import Limits
from arena.referees.judge.problems.problem import Files
from arena.referees.process.runs import Outcome
from arena.referees.process.stalls import Stall
from arena.referees.records.faults import Status


def fault(outcome: Outcome, seconds: float, limits: Limits) -> AnyText:
    if outcome.status is Status.TIMEOUT:
        return msg("It ran past its {seconds:g} s.", seconds=seconds)
    if outcome.status is Status.MEMORY:
        if limits.memory is None:
            return msg("It started too many processes.")
        return msg("It used more than {mb} MB.", mb=limits.memory)
    if outcome.exit and outcome.exit.signal and not limits.debug:
        return msg("It crashed: {ending}. --debug may show the line.", ending=outcome.ending)
    return msg("It crashed: {ending}.", ending=outcome.ending)


def stall(cause: Stall, flush_line: str) -> AnyText:
    if cause is Stall.READS_TOO_MUCH:
        return msg(
            "It waits for more input than the interactor sent. Read only what the statement gives,"
            " and end no scanf format with whitespace."
        )
    if cause is Stall.UNFLUSHED:
        what = msg(
            "It waits for input, and its output came only when it was stopped. Either it doesn't"
            " flush, or it reads to the end of its input."
        )
    else:
        what = msg("It waits for input, while the interactor waits for a whole, flushed line.")
    cure = msg("Flush after each line: {line}", line=flush_line) if flush_line else ""
    return joined(what, cure)


def no_output(files: Files, *, left_empty: bool) -> AnyText:
    """For a solution that printed nothing, where it may or must write a file."""
    if left_empty:
        return msg(
            "It left {file} empty. If it writes there, it must close the file before it ends:"
            " close(output) in Pascal.",
            file=files.output,
        )
    if files.streams_too:
        return msg("It printed nothing, to stdout or to OUTPUT.TXT.")
    return msg("It wrote no {file}, where this problem wants the answer.", file=files.output)


def not_the_number(got: str, answer: str) -> AnyText:
    """For a puzzle, whose answer is one whole number."""
    words = got.split()
    if len(words) > 1:
        what = msg_plural(
            "It printed {n:,} word, and the answer is one number.",
            "It printed {n:,} words, and the answer is one number.",
            len(words),
        )
        cure = msg("Anything else belongs on stderr.") if answer in words else ""
        return joined(what, cure)
    if not re.fullmatch("0|-?[1-9][0-9]*", got):
        return msg("What it printed is not a plain whole number.")
    return msg("It printed the wrong number.")
