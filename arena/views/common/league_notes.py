"""What a league's numbers don't say for themselves, in words, for the terminal and the site."""

import math
from collections.abc import Sequence

from arena.tournaments.league.renames import Entrant
from arena.tournaments.league.season import Season
from arena.tournaments.results.standings import Table
from arena.translation import tr
from arena.views.common.text import count, one_line, printable

LONG_SECONDS = 1800
"""A forecast past this suggests a shorter time control."""
_REASON_LINES = 6


def table_remarks(table: Table) -> list[str]:
    remarks = []
    if table.provisional:
        played = f"{table.games:,} of {count(table.scheduled, 'game')} played"
        remarks.append(f"This table is provisional: {played}.")
    if table.games and not table.points_add_up:
        remarks.append(ranking_rule(table))
    if not (table.same_instances or table.provisional):
        remarks.append(
            tr(
                "These games are from an older arena, which gave each bot its own instances. To"
                " compare the bots fairly, change seed in league.toml."
            )
        )
    if table.games and table.unseparated:
        remarks.append(unseparated(table))
    if table.repeats:
        verb = "is an exact repeat" if table.repeats == 1 else "are exact repeats"
        remarks.append(
            f"{count(table.repeats, 'game')} {verb} of another, and so left out of the ratings."
            " To vary the games, raise opening (--opening) in league.toml."
        )
    return remarks


def ranking_rule(table: Table) -> str:
    """For a table whose points don't simply add up."""
    if table.lower_is_better:
        return tr("The fewest faults come first, and then the lowest mean score.")
    return tr("The fewest faults come first, and then the highest mean score.")


def mean_text(mean: float | None) -> str:
    """With two decimals, or more if the number is small."""
    if mean is None:
        return "-"
    return f"{mean:,.2f}" if abs(mean) >= 10 else f"{mean:.4g}"


def seat_remarks(table: Table) -> list[str]:
    if not table.games or len(table.wins_by_seat) < 2:
        return []
    seats = [
        tr("seat {seat} won {wins:,}", seat=seat, wins=wins)
        for seat, wins in enumerate(table.wins_by_seat)
    ]
    remarks = [tr("Wins by seat: {seats}.", seats=", ".join(seats))]
    if (seat := table.deciding_seat) is not None:
        remarks.append(
            tr(
                "The seat decides most games here: seat {seat} won {share:.0%} of them, whoever"
                " sat there. Score margins say more about the bots than wins do.",
                seat=seat,
                share=table.wins_by_seat[seat] / table.games,
            )
        )
    return remarks


def gauntlet_remark(first: str) -> str:
    return tr(
        "This is a gauntlet: {name} is in every game, so it has played more than the others.",
        name=one_line(first),
    )


def season_remarks(season: Season) -> list[str]:
    remarks = []
    if season.absent_place:
        places = tr(
            "Places are added up, and the lowest total wins. A missed league counts as place {n}.",
            n=season.absent_place,
        )
        remarks.append(places)
    if season.provisional:
        leagues = ", ".join(map(one_line, season.provisional))
        remarks.append(tr("This table is provisional. Still playing: {leagues}.", leagues=leagues))
    spellings: dict[tuple[str, ...], str] = {}
    for name in (one_line(row.name) for row in season.standings):
        words = tuple(sorted(name.casefold().replace("ё", "е").replace("_", " ").split()))
        if (other := spellings.setdefault(words, name)) != name:
            twins = tr(
                "{other} and {name} are counted apart. If they are one, rename it in league.toml.",
                other=other,
                name=name,
            )
            remarks.append(twins)
    return remarks


def absence(entrant: Entrant) -> str:
    """Why a bot isn't playing, with the start of its compiler's words."""
    lines = printable(entrant.problem).strip().split("\n")
    shown = lines[:_REASON_LINES] + ["…"] * (len(lines) > _REASON_LINES)
    return f"{one_line(entrant.name)} is not playing: " + "\n    ".join(shown)


def forecast(games: int, core_seconds: float, cores: int) -> str:
    if not games:
        return "There are no games to play."
    start = f"{count(games, 'game')} to play."
    if core_seconds == math.inf:
        return f"{start} There is no clock, so a bot that hangs will hold up its game for ever."
    seconds = core_seconds / min(cores, games)
    text = f"{start}\nAt the full allowance that could take {span(core_seconds, 'core-')}"
    text += f": {span(seconds)} on {count(cores, 'core')}." if cores > 1 else "."
    if seconds > LONG_SECONDS:
        text += "\nFor less, lower time (--time) in league.toml."
    return text


def span(seconds: float, prefix: str = "") -> str:
    """A rough length of time, to two figures."""
    unit, length = "second", 1
    if seconds >= 90:
        unit, length = ("minute", 60) if seconds < 5400 else ("hour", 3600)
    rough = max(1, float(f"{seconds / length:.2g}"))
    if unit == "hour" and rough % 1:
        return f"{rough} {prefix}hours"
    return count(round(rough), prefix + unit)


def unseparated(table: Table) -> str:
    groups = [
        _listed([one_line(name) for name in run])
        if len(run) <= 3
        else f"the {len(run)} from {one_line(run[0])} down to {one_line(run[-1])}"
        for run in table.unseparated
    ]
    return f"These can't be separated from their neighbours yet: {'; '.join(groups)}."


def _listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}"
