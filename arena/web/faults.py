"""A fault's report for a page, in full or fit for the public."""

from typing import NamedTuple

from arena.referees.records.faults import Fault, Status
from arena.referees.records.record import Record
from arena.views.reports.game import rerun_command

# The recorded sentences for these faults quote the bot.
_UNQUOTED = {
    Status.BAD_OUTPUT: (
        "It printed something that is not a move.",
        "Print the move alone, exactly as the rules spell it. Anything else goes to stderr.",
    ),
    Status.ILLEGAL_MOVE: (
        "It played a move that the rules forbid.",
        "Check the move against the position that it was sent.",
    ),
}


class Report(NamedTuple):
    seat: int
    fault: Fault
    rerun: str
    """The command that reproduces it, if that may be shown."""


def reports(record: Record, replay: str | None, *, logs: bool) -> list[Report]:
    """Without `logs`, the reports hold nothing that a bot wrote, and no path."""
    faults = [(seat, fault) for seat, fault in enumerate(record.faults) if fault]
    if not logs:
        return [Report(seat, _public(fault), "") for seat, fault in faults]
    return [
        Report(seat, fault, rerun_command(record, seat, replay) if replay else "")
        for seat, fault in faults
    ]


def _public(fault: Fault) -> Fault:
    # Built from the fields known to be safe, so that one added later stays private.
    what, advice = _UNQUOTED.get(fault.status, (fault.what, fault.advice))
    return Fault(status=fault.status, what=what, advice=advice, exit=fault.exit, turn=fault.turn)
