"""What a comparison shows, in plain words."""

import math
from collections.abc import Mapping

from rich.cells import cell_len, set_cell_size

from arena.messages import translatable
from arena.tournaments.lab.comparison import Comparison, Score
from arena.tournaments.lab.sprt import Margins, MarginSprt, Sprt, SprtResult
from arena.tournaments.results.summary import Z95
from arena.translation import regrouped, tr, tr_plural
from arena.views.text import one_line, points_text

_SEAT_DECIDES = (
    translatable("The seat decides: whoever moved first won {wins:,} of {games:,} games."),
    translatable("The seat decides: whoever moved second won {wins:,} of {games:,} games."),
)


def standing(comparison: Comparison) -> str:
    """The score, the estimates, and until there is a verdict, how near one is."""
    c = comparison
    evidence = [_evidence(c)] if c.verdict is SprtResult.UNDECIDED and not c.repeating else []
    if c.matchup.apart:
        message = translatable(
            "{new} v {old}, by instance: {wins:,} better, {draws:,} equal, {losses:,} worse"
        )
    elif c.matchup.opponents:
        message = translatable(
            "{new} in place of {old}, by game: {wins:,} better, {draws:,} equal, {losses:,} worse"
        )
    else:
        message = translatable("{new} v {old}: {wins:,} won, {draws:,} drawn, {losses:,} lost")
    score = tr(message, **_names(c), wins=c.score.wins, draws=c.score.draws, losses=c.score.losses)
    if not c.matchup.head_to_head:
        return "\n".join([score, _estimates(c), *evidence])
    first, second = c.wins_by_seat
    seats = tr(
        "Wins by seat: {first:,} moving first, {second:,} moving second", first=first, second=second
    )
    return "\n".join([score, _estimates(c), seats, *evidence])


def conclusion(comparison: Comparison, limit: str = "--max-games") -> str:
    """`limit` is the option that allows more games."""
    c = comparison
    verdict = tr_plural(
        "After {n:,} game: {verdict}", "After {n:,} games: {verdict}", c.games, verdict=_verdict(c)
    )
    lines = [verdict, *_outlook(c, limit), standing(c)]
    if c.sprt is c.tie_break:
        lines.append(tr("They are about level on wins, so this goes by the margin in score."))
    if c.rounds > 1 and not (c.varied or c.repeating):
        lines.append(
            tr("Every pair of games was the same, so this rests on that one pair.")
            if c.matchup.games_a_round == 2
            else tr("Every round of games was the same, so this rests on that one round.")
        )
    lines += [
        tr_plural(
            "{name} faulted in {n:,} game.", "{name} faulted in {n:,} games.", games, name=name
        )
        for name, games in zip(_names(c).values(), c.faults, strict=True)
        if games
    ]
    for heading, parts in ((tr("Against"), c.by_opponent), (tr("Board"), c.by_board)):
        # Opponents who are in every game can't be told apart.
        if any(part.margins.count < c.taken for part in parts.values()):
            lines += ["", *_breakdown(heading, parts, head_to_head=c.matchup.head_to_head)]
    return "\n".join(lines)


def _breakdown(heading: str, parts: Mapping[str, Score], *, head_to_head: bool) -> list[str]:
    """Where the gain comes from: a row for each opponent, or for each board."""
    if head_to_head:
        outcomes = tr("Wins"), tr("Draws"), tr("Losses")
    else:
        outcomes = tr("Better"), tr("Equal"), tr("Worse")
    rows = [(heading, *outcomes, tr("Margin"))] + [
        (one_line(name), str(part.wins), str(part.draws), str(part.losses), _margin(part.margins))
        for name, part in parts.items()
    ]
    first, *widths = (max(map(cell_len, column)) for column in zip(*rows, strict=True))
    return [
        "  ".join([set_cell_size(name, first), *map(str.rjust, figures, widths)])
        for name, *figures in rows
    ]


def fallback_note(repeated: Comparison) -> str:
    """`repeated` is the comparison from the real start."""
    if not repeated.matchup.head_to_head or len(repeated.matchup.cases) > 1:
        return tr(
            "These games had random openings, because from the real start the games only repeat."
            " There {new} has a margin of {margin}.",
            new=one_line(repeated.new),
            margin=regrouped(f"{repeated.margins.mean:+z,.4g}"),
        )
    return tr(
        "These games had random openings, because from the real start one pair of games only"
        " repeats. In it {new} scores {points} of 2.",
        new=one_line(repeated.new),
        points=points_text((repeated.score.wins + repeated.score.draws / 2) / repeated.rounds),
    )


def seat_advice(comparison: Comparison, command: str) -> str:
    """Empty unless the seat hides the difference. `command` does the same by margin."""
    seat = comparison.deciding_seat
    if seat is None or comparison.tie_break or isinstance(comparison.sprt, MarginSprt):
        return ""
    fact = tr(_SEAT_DECIDES[seat], wins=comparison.wins_by_seat[seat], games=comparison.games)
    advice = tr("So wins can hardly tell these bots apart, but their scores may. Use:")
    return f"{fact}\n{advice}\n  {one_line(command)}"


def _names(comparison: Comparison) -> dict[str, str]:
    return {"new": one_line(comparison.new), "old": one_line(comparison.old)}


def _margin(margins: Margins) -> str:
    mean, error = margins.mean, margins.error
    # Enough decimals for two figures of the error, since a game's scores may have any scale.
    decimals = min(9, max(1, 1 - math.floor(math.log10(error or abs(mean) or 1))))
    spread = "" if error is None else f" ± {error:,.{decimals}f}"
    return regrouped(f"{mean:+z,.{decimals}f}{spread}")


def _estimates(comparison: Comparison) -> str:
    if not comparison.taken:
        return tr("No estimate yet")
    margin = _margin(comparison.margins)
    if not comparison.estimate or isinstance(comparison.sprt, MarginSprt):
        return tr("Margin {margin} points a game", margin=margin)
    elo = "{:+z.0f} ± {:.0f}".format(*comparison.estimate)
    return tr("Margin {margin} points a game; Elo {elo}", margin=margin, elo=elo)


def _evidence(comparison: Comparison) -> str:
    """How far the test has gone towards the verdict that it leans to."""
    share = min(1, max(comparison.llr / bound for bound in comparison.sprt.bounds))
    message = (
        translatable('Evidence: {share:.0%} of what "stronger" takes')
        if comparison.llr >= 0
        else translatable('Evidence: {share:.0%} of what "not stronger" takes')
    )
    return tr(message, share=math.floor(100 * share) / 100)


def _verdict(comparison: Comparison) -> str:
    sprt, names = comparison.sprt, _names(comparison)
    if isinstance(sprt, Sprt):
        none, noticed, gain = sprt.elo0, sprt.elo1, translatable("{gain:g} Elo")
    else:
        none, noticed = sprt.margin0, sprt.noticed(comparison.margins)
        noticed = noticed if sprt.margin1 is not None else float(f"{noticed:.2g}")
        gain = translatable("{gain:g} points a game")
    if comparison.verdict is SprtResult.STRONGER:
        names["gain"] = tr(gain, gain=abs(none))
        if none < 0:
            return tr("{new} is stronger than {old}, or within {gain} of it.", **names)
        if none > 0:
            return tr("{new} is stronger than {old} by more than {gain}.", **names)
        return tr("{new} is stronger than {old}.", **names)
    if comparison.verdict is SprtResult.NOT_STRONGER:
        names["gain"] = tr(gain, gain=noticed)
        if _lead(comparison) < 0:
            return tr("{new} is not stronger than {old}: it looks weaker.", **names)
        if noticed > 0:
            return tr("{new} is not stronger than {old}: any gain is under {gain}.", **names)
        return tr("{new} is not stronger than {old}.", **names)
    if comparison.repeating:
        return tr("undecided, because the same games keep coming round.")
    return tr("undecided, because the games ran out before the test was sure.")


def _lead(comparison: Comparison) -> int:
    """1 if NEW is ahead by more than chance explains, -1 if it is so far behind, and else 0."""
    if isinstance(comparison.sprt, Sprt):  # a sign test
        lead: float = comparison.score.wins - comparison.score.losses
        chance = 1 + Z95 * math.sqrt(comparison.score.wins + comparison.score.losses)
    else:
        lead, error = comparison.margins.mean, comparison.margins.error
        chance = math.inf if error is None else error
    return (lead > chance) - (lead < -chance)


def _outlook(comparison: Comparison, limit: str) -> list[str]:
    """What an undecided comparison means, and how to settle it."""
    if comparison.repeating:
        return [tr("Leave out --opening, or give a longer one.")]
    if comparison.verdict is not SprtResult.UNDECIDED:
        return []
    lines = []
    if lead := _lead(comparison):
        names = _names(comparison)
        lines.append(
            tr(
                "{leader} is well ahead, and is probably the stronger. The test is cautious: it"
                " needs a few dozen games even when one bot wins them all.",
                leader=names["new" if lead > 0 else "old"],
            )
        )
    if not (needed := comparison.games_needed()):
        return [*lines, tr("A higher {option} may settle it.", option=limit)]
    pace = tr_plural(
        "At this rate it would be sure after about {n:,} game. Try {option} {more}.",
        "At this rate it would be sure after about {n:,} games. Try {option} {more}.",
        needed,
        option=limit,
        more=100 * math.ceil(needed / 50),
    )
    return [*lines, pace]
