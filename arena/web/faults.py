"""A fault's report for a page, in full or fit for the public."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from arena.referees.players.fault_messages import public_fault
from arena.referees.records.faults import Fault
from arena.referees.records.record import Record
from arena.views.reports.games.result import rerun_command


class Report(NamedTuple):
    seat: int
    fault: Fault
    rerun: str
    """The command that reproduces it, if that may be shown."""
    withheld: bool = False
    """Whether the bot's log and output are kept from this reader."""


def reports(
    record: Record, replay: str | None, *, logs: bool, withheld: Collection[int] = ()
) -> list[Report]:
    """Without `logs`, the reports hold nothing that a bot wrote, and no path.

    `withheld` are the seats whose faults the caller has already made public.
    """
    faults = [(seat, _said_once(fault)) for seat, fault in enumerate(record.faults) if fault]
    if not logs:
        return [Report(seat, public_fault(fault), "", withheld=True) for seat, fault in faults]
    return [
        Report(
            seat,
            replace(fault, stderr=_whole_lines(fault.stderr, record, seat)),
            rerun_command(record, seat, replay) if replay else "",
            withheld=seat in withheld,
        )
        for seat, fault in faults
    ]


def _said_once(fault: Fault) -> Fault:
    """Without its exit, if its sentence has that."""
    return fault.with_exit("") if fault.exit in fault.what else fault


def _whole_lines(end: str, record: Record, seat: int) -> str:
    """The end of a log, less its first line if that was cut."""
    log = "".join(text for turn, text in record.logs.items() if record.seats[turn - 1] == seat)
    before = log.removesuffix(end.lstrip("\ufffd"))
    was_cut = before not in ("", log) and not before.endswith("\n")
    return (was_cut and end.partition("\n")[2]) or end
