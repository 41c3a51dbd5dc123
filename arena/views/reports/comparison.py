"""What a comparison shows, in plain words."""

import math

from arena.tournaments.compare.comparison import Comparison
from arena.tournaments.compare.sprt import Z95, Verdict
from arena.views.common.text import count, one_line


def standing(comparison: Comparison) -> str:
    """The score, the estimate, and how near the test is to either end."""
    c = comparison
    lower, upper = c.sprt.bounds
    score = f"{c.wins:,} won, {c.draws:,} drawn, {c.losses:,} lost"
    elo = "Elo {:+z.0f} ± {:.0f}".format(*c.estimate) if c.estimate else "No estimate yet"
    return (
        f"{one_line(c.new)} v {one_line(c.old)}: {score}\n"
        f"{elo}; LLR {c.llr:.2f} (not stronger at {lower:.2f}, stronger at {upper:.2f})"
    )


def conclusion(comparison: Comparison) -> str:
    lines = [_verdict(comparison), standing(comparison)]
    if comparison.repeats:
        lines.append(
            f"Exact repeats, which the test leaves out: {count(comparison.repeats, 'pair')} of"
            f" {comparison.rounds:,}. A longer --opening varies the games."
        )
    lines += [
        f"{one_line(name)} faulted in {count(games, 'game')}."
        for name, games in sorted(comparison.faults.items())
    ]
    return "\n".join(lines)


def _verdict(comparison: Comparison) -> str:
    new, old, sprt = one_line(comparison.new), one_line(comparison.old), comparison.sprt
    after = f"After {count(comparison.games, 'game')}:"
    if comparison.verdict is Verdict.STRONGER:
        if sprt.elo0 < 0:
            return f"{after} {new} is stronger than {old}, or within {-sprt.elo0:g} Elo of it."
        margin = f" by more than {sprt.elo0:g} Elo" if sprt.elo0 else ""
        return f"{after} {new} is stronger than {old}{margin}."
    if comparison.verdict is Verdict.NOT_STRONGER:
        wins, losses = comparison.wins, comparison.losses
        if losses - wins - 1 > Z95 * math.sqrt(wins + losses):  # a sign test
            return f"{after} {new} is not stronger than {old}: it looks weaker."
        margin = f": any gain is under {sprt.elo1:g} Elo" if sprt.elo1 > 0 else ""
        return f"{after} {new} is not stronger than {old}{margin}."
    if comparison.repeating:
        return f"{after} undecided, because the same games keep coming round."
    return f"{after} undecided. A higher --max-games may settle it."
