"""What a tuning shows: a plot of each parameter, the values at which the bot faults, the result."""

from collections import Counter

from arena.messages import translatable
from arena.referees.process.system import shell
from arena.referees.programs.parameters import (
    PREFIX,
    Values,
    filled,
    merged,
    spec_with,
    split_values,
)
from arena.referees.programs.program import Program
from arena.tournaments.lab.sprt import SprtResult
from arena.tournaments.lab.tuning import TRIAL_STEPS, Tuning
from arena.translation import tr, tr_plural
from arena.views.reports.comparison import conclusion, seat_advice
from arena.views.text import one_line

COLUMNS = 32
_LEVELS = "▁▂▃▄▅▆▇█"
_EXAMPLES = 3
_EDGE = 0.05
"""A result within this share of its range from an end may want to go past it."""
_IGNORED = translatable(
    "The values have made no difference to any game, so tuning stopped. Check that the bot reads"
    " them, from its arguments or from ARENA_PARAM_NAME. If it does, try wider ranges."
)


def plots(tuning: Tuning) -> list[str]:
    """A line for each parameter: its course so far, drawn over its whole range."""
    path, best = tuning.search.path, tuning.best
    samples = [path[round(x * (len(path) - 1) / (COLUMNS - 1))] for x in range(COLUMNS)]
    rows = [
        (
            each.name,
            f"{each.text(each.low)}..{each.text(each.high)}",
            "".join(_LEVELS[round(point[at] * (len(_LEVELS) - 1))] for point in samples),
            f"{tuning.start[each.name]} → {best[each.name]}",
        )
        for at, each in enumerate(tuning.parameters)
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def assignments(values: Values) -> str:
    return " ".join(f"{name}={value}" for name, value in values.items())


def search_advice(tuning: Tuning, by_margin: str) -> str:
    """It waits until the first steps have shown that the values matter."""
    return seat_advice(tuning.trials, by_margin) if tuning.search.steps > TRIAL_STEPS else ""


def result(tuning: Tuning, bot: Program, typed: str) -> str:
    """`typed` is BOT as the user gave it."""
    title = tr_plural("Tuned over {n:,} game:", "Tuned over {n:,} games:", tuning.games)
    parts = [[title, *plots(tuning), *_edges(tuning)], _faults(tuning)]
    if tuning.check.taken:
        checked = tr("The result against the starting values, in fresh games:")
        parts.append([checked, conclusion(tuning.check, "--check-games")])
    if tuning.ignores_values:
        parts.append([tr(_IGNORED)])
    else:
        parts.append([_claim(tuning), f"  {_command(tuning.best, bot, typed)}"])
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def _claim(tuning: Tuning) -> str:
    if tuning.hopeless:
        return tr("Every setting faulted, so tuning stopped. Mend the bot, or the ranges:")
    if tuning.unchanged:
        return tr("No gain: the search ended at the starting values:")
    if tuning.verdict is SprtResult.STRONGER:
        return tr("These values are stronger than the starting ones:")
    return tr("No gain was shown, so these values may be no better than the starting ones:")


def _command(values: Values, bot: Program, typed: str) -> str:
    """A BOT that has these values wherever it is used, and under any environment."""
    label = f"{bot.name}=" if typed.startswith(f"{bot.name}=") else ""
    rest = split_values(typed.removeprefix(label).lstrip())[1]
    variables = {
        # A name in capitals is set only in capitals, which a bot may not be asking for.
        name if bot.mentions(PREFIX + name) else name.upper(): value
        for name, value in values.items()
        if filled(rest, {name: value}) == rest
    }
    spec = spec_with(merged(dict(bot.parameters), variables), filled(rest, values))
    return one_line(shell.quote(label + spec))


def _edges(tuning: Tuning) -> list[str]:
    return [
        tr("{name} ended at an end of its range, so a wider one may do better.", name=each.name)
        for each, share in zip(tuning.parameters, tuning.search.best, strict=True)
        if abs(share - 0.5) > 0.5 - _EDGE and not tuning.unchanged
    ]


def _faults(tuning: Tuning) -> list[str]:
    if not tuning.faults:
        return []
    lines = [
        tr_plural(
            "The bot faulted {n:,} time, at values in these ranges:",
            "The bot faulted {n:,} times, at values in these ranges:",
            len(tuning.faults),
        )
    ]
    for each in tuning.parameters:
        tried = sorted({fault.values[each.name] for fault in tuning.faults}, key=float)
        lines.append(f"  {each.name}={tried[0]}..{tried[-1]}")
    lines.append(tr("For example:"))
    counts = Counter((fault.status, assignments(fault.values)) for fault in tuning.faults)
    return lines + [
        f"  {status}: {values}" for (status, values), _ in counts.most_common(_EXAMPLES)
    ]
