"""The checklist of `arena check`, for a terminal."""

from collections.abc import Iterator, Sequence

import click

from arena.referees.match.checks.checklist import ORDER, Check
from arena.translation import tr, worded
from arena.views.common.text import printable


def checklist_lines(checks: Sequence[Check]) -> Iterator[str]:
    """Coloured for `click.echo`, which drops the colour off a terminal."""
    settled = {check.name: check for check in checks}
    width = max(len(tr(name)) for name in ORDER)
    for name in ORDER:
        if not (check := settled.get(name)):
            yield click.style(f"  --  {tr(name)}", dim=True)
            continue
        mark, colour = ("warn", "yellow") if check.warning else ("ok", "green")
        mark, colour = (mark, colour) if check.passed else ("FAIL", "red")
        summary = printable(worded(check.detail)).partition("\n")[0]
        yield f"{click.style(f'{mark:>4}', fg=colour)}  {tr(name):<{width}}  {summary}"
