"""Where a rerun parted from its record: the position, both moves and both logs."""

from rich.text import Text

from arena.referees.match.rerun import Finding
from arena.referees.records.faults import Status
from arena.referees.records.record import Record, Turn
from arena.views.common.text import count, duration, one_line, printable

LOG_LINES = 20


def agreement(rerun: Record, seat: int) -> Text:
    name, moves = one_line(rerun.players[seat].name), count(len(rerun.asked(seat)), "move")
    return Text(f"No difference: {name} made the same {moves}, up to turn {rerun.turns}.", "bold")


def verdict(finding: Finding, name: str) -> Text:
    then, now = finding
    if now.fault and finding.reproduced:
        words = f"The fault is reproduced: {now.fault.status} at turn {now.number}."
    elif then.fault and not now.fault and _as_slow(then, now):
        words = (
            f"At turn {now.number} {name} now answers, but only with more time: it took"
            f" {duration(now.seconds)}."
        )
    elif then.fault and not now.fault:
        words = (
            f"The fault is gone: at turn {now.number} {name} now answers, where the game had"
            f" {then.fault.status}."
        )
    else:
        words = f"{name} first differs from the game at turn {now.number}."
    return Text(one_line(words), "bold")


def difference(finding: Finding, position: str) -> Text:
    """A new fault's position and log are left to its own report."""
    then, now = finding
    text = Text()
    if not now.fault:
        text.append("\nIt was sent:\n", "bold").append(_indented(position.splitlines()))
    text.append("\n")
    for label, turn in (("recorded", then), ("now", now)):
        move = turn.fault.status if turn.fault else one_line(turn.move)
        text.append(f"  {label:<10}").append(move, "bold red" if turn.fault else "bold")
        text.append(f"  {duration(turn.seconds)}\n", "dim")
    text.append(_log("Its log then", then))
    if not now.fault:
        text.append(_log("Its log now", now))
    text.rstrip()
    return text


def _as_slow(then: Turn, now: Turn) -> bool:
    return bool(then.fault and then.fault.status is Status.TIMEOUT and now.seconds > then.seconds)


def _log(heading: str, turn: Turn) -> Text:
    lines = turn.log.splitlines()
    if not lines:
        return Text()
    cut = f" (the last {LOG_LINES} of {count(len(lines), 'line')})" if lines[LOG_LINES:] else ""
    return Text.assemble((f"\n{heading}{cut}:\n", "bold"), _indented(lines[-LOG_LINES:]))


def _indented(lines: list[str]) -> str:
    return "".join(f"  {printable(line)}\n" for line in lines)
