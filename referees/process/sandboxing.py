"""Whether programs are confined. Only Linux has a sandbox."""

from collections.abc import Iterable
from itertools import pairwise

from arena.errors import InputError
from arena.messages import AnyText, joined, msg
from arena.referees.process.backend import has_fair_clock
from arena.referees.process.linux.sandbox import mounts, sandbox_gap, sandbox_problem
from arena.referees.process.system import machine

__all__ = ["choose_sandbox", "sandbox_gap", "sandbox_problem", "shown_in_sandbox"]


def choose_sandbox(
    asked: bool | None, *, default: bool = True, handed_in: bool = False
) -> tuple[bool, list[AnyText]]:
    """Whether to use the sandbox, and what to tell the user that this machine can't enforce.

    Work that others `handed_in` runs outside it only if `asked` is False, whatever the `default`.
    """
    remarks = [] if has_fair_clock() else [machine.portable_notice()]
    wanted = (default or handed_in) if asked is None else asked
    if not wanted:
        return False, remarks
    if not (problem := sandbox_problem()):
        return True, [gap] if (gap := sandbox_gap()) else []
    if asked:
        raise InputError(msg("The sandbox was asked for, but {problem}.", problem=problem))
    if handed_in:
        raise InputError(
            msg(
                "Handed-in work is not run unconfined, and there is no sandbox: {problem}. If you"
                " trust these programs with all your files, add --no-sandbox.",
                problem=problem,
            )
        )
    warning = msg(
        "There is no sandbox, so programs can do all that you can: {problem}.", problem=problem
    )
    return False, [
        joined(remarks[0], warning) if remarks else msg("Note: {warning}", warning=warning)
    ]


def shown_in_sandbox(reads: Iterable[str]) -> list[str]:
    """All the folders and files that a program can read if it is given `reads`."""
    return [path for option, path in pairwise(mounts(tuple(reads))) if option == "--ro-bind"]
