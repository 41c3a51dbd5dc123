"""Results in words, for the terminal and the pages: who won, and remarks on a table."""

import math
from collections.abc import Sequence

from arena.messages import translatable
from arena.referees.games.built_in.flood import PLAYERS, Flood
from arena.referees.games.extended import Rules
from arena.referees.games.openspiel import is_openspiel
from arena.referees.match.checks.ladder import RUNG_SECONDS, RungResult
from arena.referees.records.record import Record
from arena.referees.records.timeline import Timeline
from arena.tournaments.league.entrants import Entrant
from arena.tournaments.league.season import Season
from arena.tournaments.league.snapshot import Bracket, Pairing
from arena.tournaments.results.standings import Standing, Table
from arena.tournaments.results.summary import winners
from arena.tournaments.systems.knockout import Decider
from arena.translation import regrouped, tr, tr_plural, worded
from arena.views.text import one_line, printable, score_text


def who_won(names: Sequence[str], ranks: Sequence[int], *, by_forfeit: bool = False) -> str:
    """For a finished game of two or more."""
    *others, last = [names[seat] for seat in winners(ranks)]
    if len(others) + 1 == len(names):
        return tr("A draw")
    if others:
        return tr("{names} and {name} share first place", names=", ".join(others), name=last)
    return tr("{name} wins by forfeit", name=last) if by_forfeit else tr("{name} wins", name=last)


def outcome(record: Record, timeline: Timeline) -> str:
    if timeline.frames[-1].to_move is not None:
        return tr("Unfinished")
    if len(record.players) == 1:
        return tr("No score") if record.faults[0] else tr("Finished")
    # Where the scores are added up, a fault doesn't decide the places, except in OpenSpiel.
    decides = not timeline.game.adds_scores or is_openspiel(timeline.game)
    faulted = decides and record.turns and record.turn(record.turns).fault
    return who_won([bot.name for bot in record.players], record.ranks, by_forfeit=bool(faulted))


def seat_name(game: Rules | None, seat: int) -> str:
    """As the game's rules call it."""
    return PLAYERS[seat] if game is Flood else str(seat)


def rung_text(result: RungResult) -> str:
    if not result.finished:
        return tr("Not decided: its games took over {seconds} s.", seconds=RUNG_SECONDS)
    games = tr(
        "Won {wins}, drew {draws}, lost {losses}; {score} : {rungs_score} in all.",
        wins=result.wins,
        draws=result.draws,
        losses=result.losses,
        score=score_text(round(result.score, 2)),
        rungs_score=score_text(round(result.rungs_score, 2)),
    )
    verdict = tr("Beaten.") if result.beaten else tr("Not beaten yet.")
    return f"{verdict} {games}"


LONG_SECONDS = 1800
"""A forecast past this suggests a shorter time control."""
_REASON_LINES = 6


def table_remarks(table: Table) -> list[str]:
    if table.of_problem:
        left = table.scheduled - table.games
        waiting = tr_plural(
            "{n:,} solution has yet to be judged.", "{n:,} solutions have yet to be judged.", left
        )
        best = (
            tr("Each entrant's lowest score counts, and one that passes every test comes first.")
            if table.lower_is_better
            else tr("Each entrant's best version counts.")
        )
        return [waiting, best] if left else [best]
    remarks = []
    if table.provisional:
        remarks.append(
            tr_plural(
                "This table is provisional: {games:,} of {n:,} game played.",
                "This table is provisional: {games:,} of {n:,} games played.",
                table.scheduled,
                games=table.games,
            )
        )
    if table.games and not table.points_add_up:
        remarks.append(ranking_rule(table))
    remarks += place_remarks(table)
    if table.repeats:
        remarks.append(
            tr_plural(
                "{n:,} game repeats another, move for move.",
                "{n:,} games repeat others, move for move.",
                table.repeats,
            )
        )
    return remarks


def place_remarks(table: Table) -> list[str]:
    remarks = []
    if table.by_rating:
        remarks.append(tr("Versions meet different rivals, so the order is by Elo, not by points."))
    if table.has_open_places:
        remarks.append(tr("“Could be” gives the places that chance still leaves open to a bot."))
    elif table.games and not table.settled:
        remarks.append(tr("More games could still change this order."))
    if not table.house_only and any(row.house for row in table.standings):
        remarks.append(tr("House bots are yardsticks, and take no place."))
    return remarks


def place_range(row: Standing) -> str:
    if row.best_place == row.worst_place:
        return str(row.best_place or "")
    return f"{row.best_place}–{row.worst_place}"


def ranking_rule(table: Table) -> str:
    """For a table whose points don't simply add up."""
    if table.lower_is_better:
        return tr("The fewest faults come first, and then the lowest mean score.")
    return tr("The fewest faults come first, and then the highest mean score.")


def mean_text(mean: float | None) -> str:
    """With two decimals, or more if the number is small."""
    if mean is None:
        return "-"
    return regrouped(f"{mean:,.2f}") if abs(mean) >= 10 else f"{mean:.4g}"


def seat_remarks(table: Table, game: Rules | None = None) -> list[str]:
    if not table.games or len(table.wins_by_seat) < 2:
        return []
    seats = [
        tr("seat {seat} won {wins:,}", seat=seat_name(game, seat), wins=wins)
        for seat, wins in enumerate(table.wins_by_seat)
    ]
    remarks = [tr("Wins by seat: {seats}.", seats=", ".join(seats))]
    if (seat := table.deciding_seat) is not None and not table.adds_scores:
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
        "This is a gauntlet: {name} is in every game, so its points don't compare with the"
        " others'. It stands below as many bots as beat it.",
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
    return remarks


def absence(entrant: Entrant) -> str:
    """Why a bot isn't playing, with the start of its compiler's words."""
    lines = printable(worded(entrant.problem)).strip().split("\n")
    shown = lines[:_REASON_LINES] + ["…"] * (len(lines) > _REASON_LINES)
    reason = "\n    ".join(shown)
    return tr("{name} is not playing: {reason}", name=one_line(entrant.name), reason=reason)


def forecast(games: int, core_seconds: float, cores: int) -> str:
    if not games:
        return tr("There are no games to play.")
    start = tr_plural("{n:,} game to play.", "{n:,} games to play.", games)
    if core_seconds == math.inf:
        warning = tr("There is no clock, so a bot that hangs will hold up its game for ever.")
        return f"{start} {warning}"
    seconds = core_seconds / min(cores, games)
    work = _rough_core_time(core_seconds)
    if cores > 1:
        cost = tr_plural(
            "At the full allowance that could take {work}: {time} on {n:,} core.",
            "At the full allowance that could take {work}: {time} on {n:,} cores.",
            cores,
            work=work,
            time=rough_time(seconds),
        )
    else:
        cost = tr("At the full allowance that could take {work}.", work=work)
    advice = [tr("For less, lower time (--time) in league.toml.")] if seconds > LONG_SECONDS else []
    return "\n".join([start, cost, *advice])


def rough_time(seconds: float) -> str:
    """A length of time, to two figures."""
    match _rough(seconds):
        case n, 1:
            return tr_plural("{n:,} second", "{n:,} seconds", round(n))
        case n, 60:
            return tr_plural("{n:,} minute", "{n:,} minutes", round(n))
        case n, _ if n % 1:
            return tr("{n} hours", n=n)
        case n, _:
            return tr_plural("{n:,} hour", "{n:,} hours", round(n))


def _rough_core_time(seconds: float) -> str:
    match _rough(seconds):
        case n, 1:
            return tr_plural("{n:,} core-second", "{n:,} core-seconds", round(n))
        case n, 60:
            return tr_plural("{n:,} core-minute", "{n:,} core-minutes", round(n))
        case n, _ if n % 1:
            return tr("{n} core-hours", n=n)
        case n, _:
            return tr_plural("{n:,} core-hour", "{n:,} core-hours", round(n))


def _rough(seconds: float) -> tuple[float, int]:
    """How many of the unit that suits, and the seconds in that unit."""
    unit = 1 if seconds < 90 else 60 if seconds < 5400 else 3600
    return max(1, float(f"{seconds / unit:.2g}")), unit


_LAST_STAGES = [translatable("Final"), translatable("Semi-finals"), translatable("Quarter-finals")]
_DECIDERS = {
    Decider.BYE: translatable("A bye"),
    Decider.WALKOVER: translatable("A walkover"),
    Decider.GAMES: translatable("Won on games"),
    Decider.FORFEITS: translatable("Won on fewer forfeits"),
    Decider.MARGIN: translatable("Won on score margin, by {margin:,.10g}"),
    Decider.EXTRA_GAMES: translatable("Won in extra games"),
    Decider.SEEDING: translatable("Won on seeding"),
}


def stage_title(bracket: Bracket, stage: int) -> str:
    later = len(bracket) - 1 - stage
    if later < len(_LAST_STAGES):
        return tr(_LAST_STAGES[later])
    return tr("Round of {bots}", bots=2 ** (later + 1))


def tie_title(bracket: Bracket, stage: int, tie: Pairing) -> str:
    return tr("Third place") if tie.third_place else stage_title(bracket, stage)


def decision(tie: Pairing) -> str:
    """What decided a tie, or nothing while it is open."""
    level = len({side.points for side in tie.sides if side}) == 1
    if tie.decided_by is Decider.EXTRA_GAMES and level:
        return tr("Won on margin in extra games")
    return tr(_DECIDERS[tie.decided_by], margin=tie.margin) if tie.decided_by else ""
