"""The replay page: one file that needs no network, or one of a site's pages."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from arena.referees.players.fault_messages import public_fault
from arena.referees.records.faults import Fault
from arena.referees.records.record import Record
from arena.referees.records.timeline import Timeline
from arena.views.notes import outcome
from arena.views.reports.game import rerun_command
from arena.web.render import LanguageLink, Links, render, save_page
from arena.web.replay_data import replay_data, seat_exits


class Place(NamedTuple):
    """Where a page stands in a site, whose scripts and styles it then shares."""

    league: str
    """Empty for a page that is shown within another."""
    game: str
    links: Links
    bots: list[str]
    """The address of each seat's page, or nothing if it has none."""
    languages: Sequence[LanguageLink] = ()


def write_page(
    record: Record, timeline: Timeline, path: Path, replay: str | None = None, *, logs: bool = True
) -> None:
    """Write the self-contained page. `replay` is what `arena rerun` would be given."""
    save_page(replay_page(record, timeline, replay, logs=logs), path, "replay")


def replay_page(
    record: Record,
    timeline: Timeline,
    replay: str | None,
    *,
    logs: bool,
    place: Place | None = None,
    withheld: Collection[int] = (),
) -> str:
    """`withheld` are the seats whose logs the caller has taken out of the record."""
    exits = seat_exits(record, timeline)
    return render(
        "replay.html",
        root=place.links.root if place else None,
        place=place,
        record=record,
        outcome=outcome(record, timeline),
        exits=exits,
        reports=reports(record, replay, logs=logs, withheld=withheld),
        data=replay_data(record, timeline, exits, logs=logs, withheld=withheld),
    )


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
    faults = [(seat, fault) for seat, fault in enumerate(record.faults) if fault]
    if not logs:
        return [Report(seat, public_fault(fault), "", withheld=True) for seat, fault in faults]
    return [
        Report(
            seat,
            replace(
                fault,
                stderr=_whole_lines(fault.stderr, record, seat),
            ),
            rerun_command(record, seat, replay) if replay else "",
            withheld=seat in withheld,
        )
        for seat, fault in faults
    ]


def _whole_lines(end: str, record: Record, seat: int) -> str:
    """The end of a log, less its first line if that was cut."""
    log = "".join(text for turn, text in record.logs.items() if record.seats[turn - 1] == seat)
    before = log.removesuffix(end.lstrip("\ufffd"))
    was_cut = before not in ("", log) and not before.endswith("\n")
    return (was_cut and end.partition("\n")[2]) or end
