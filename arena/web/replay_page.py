"""The replay page: one file that needs no network, or one of a site's pages."""

from pathlib import Path
from typing import NamedTuple

from arena.referees.records.record import Record
from arena.referees.records.timeline import Timeline
from arena.tournaments.results.outcomes import outcomes
from arena.web.faults import reports
from arena.web.render import render, save_page
from arena.web.replay_data import replay_data


class Place(NamedTuple):
    """Where a page stands in a site, whose scripts and styles it then shares."""

    league: str
    game: str
    bots: list[str]
    """The address of each seat's page, from the site's root."""


def write_page(record: Record, timeline: Timeline, path: Path, replay: str | None = None) -> None:
    """Write the self-contained page. `replay` is what `arena rerun` would be given."""
    save_page(replay_page(record, timeline, replay, logs=True), path)


def replay_page(
    record: Record,
    timeline: Timeline,
    replay: str | None,
    *,
    logs: bool,
    place: Place | None = None,
) -> str:
    return render(
        "replay.html",
        root="../" if place else None,
        place=place,
        record=record,
        outcome=_outcome(record, timeline),
        reports=reports(record, replay, logs=logs),
        data=replay_data(record, timeline, logs=logs),
    )


def _outcome(record: Record, timeline: Timeline) -> str:
    if timeline.frames[-1].to_move is not None:
        return "Unfinished"
    seats = zip(record.players, outcomes(record.ranks), strict=True)
    first = [player.name for player, outcome in seats if outcome != "loss"]
    if len(first) == len(record.players):
        return "A draw" if len(first) > 1 else "Finished"
    return f"{first[0]} wins" if len(first) == 1 else f"{' and '.join(first)} share first place"
