"""The replay page: one file that needs no network, or one of a site's pages."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from arena.referees.records.record import Record
from arena.referees.records.timeline import Timeline
from arena.tournaments.results.outcomes import outcomes
from arena.translation import tr
from arena.web.faults import reports
from arena.web.render import LanguageLink, render, save_page
from arena.web.replay_data import replay_data


class Place(NamedTuple):
    """Where a page stands in a site, whose scripts and styles it then shares."""

    league: str
    game: str
    bots: list[str]
    """The address of each seat's page, from the site's root."""
    languages: Sequence[LanguageLink] = ()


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
    withheld: Collection[int] = (),
) -> str:
    """`withheld` are the seats whose logs the caller has taken out of the record."""
    return render(
        "replay.html",
        root="../" if place else None,
        place=place,
        record=record,
        outcome=outcome(record, timeline),
        forfeits=forfeits(record),
        reports=reports(record, replay, logs=logs, withheld=withheld),
        data=replay_data(record, timeline, logs=logs),
    )


def outcome(record: Record, timeline: Timeline) -> str:
    if timeline.frames[-1].to_move is not None:
        return tr("Unfinished")
    if len(record.players) == 1 and record.faults[0]:
        return tr("No score")
    seats = zip(record.players, outcomes(record.ranks), strict=True)
    first = [player.name for player, result in seats if result != "loss"]
    if len(first) == len(record.players):
        return tr("A draw") if len(first) > 1 else tr("Finished")
    if len(first) > 1:
        return tr(
            "{names} and {name} share first place", names=", ".join(first[:-1]), name=first[-1]
        )
    # Where the scores are added up, a fault doesn't decide the places.
    if record.turns and record.turn(record.turns).fault and not timeline.game.adds_scores:
        return tr("{name} wins by forfeit", name=first[0])
    return tr("{name} wins", name=first[0])


def forfeits(record: Record) -> list[str]:
    return [
        tr(
            "{name} forfeited on turn {turn}: {status}",
            name=bot.name,
            turn=fault.turn,
            status=fault.status,
        )
        for bot, fault in zip(record.players, record.faults, strict=True)
        if fault
    ]
