"""Where a rerun parted from its record: the position, both moves and both logs."""

from rich.text import Text

from arena.referees.match.rerun import Divergence
from arena.referees.records.faults import Status
from arena.referees.records.record import Record, Turn
from arena.translation import tr, tr_plural
from arena.views.text import one_line, printable, time_text

LOG_LINES = 20


def agreement(rerun: Record, seat: int) -> Text:
    words = tr_plural(
        "No difference: {name} made the same {n:,} move, up to turn {turn}.",
        "No difference: {name} made the same {n:,} moves, up to turn {turn}.",
        len(rerun.asked(seat)),
        name=one_line(rerun.players[seat].name),
        turn=rerun.turns,
    )
    return Text(words, "bold")


def verdict(finding: Divergence, name: str) -> Text:
    then, now = finding
    if now.fault and finding.reproduced:
        words = tr(
            "The fault is reproduced: {status} at turn {turn}.",
            status=now.fault.status,
            turn=now.number,
        )
    elif then.fault and not now.fault and _as_slow(then, now):
        words = tr(
            "At turn {turn} {name} now answers, but only with more time: it took {time}.",
            turn=now.number,
            name=name,
            time=time_text(now.seconds),
        )
    elif then.fault and not now.fault:
        words = tr(
            "The fault is gone: at turn {turn} {name} now answers, where the game had {status}.",
            turn=now.number,
            name=name,
            status=then.fault.status,
        )
    else:
        words = tr("{name} first differs from the game at turn {turn}.", name=name, turn=now.number)
    return Text(one_line(words), "bold")


def difference(finding: Divergence, position: str) -> Text:
    """A new fault's position and log are left to its own report."""
    then, now = finding
    text = Text()
    if not now.fault:
        title = tr("It was sent:")
        text.append(f"\n{title}\n", "bold").append(_indented(position.splitlines()))
    text.append("\n")
    for label, turn in ((tr("recorded"), then), (tr("now"), now)):
        move = turn.fault.status if turn.fault else one_line(turn.move)
        text.append(f"  {label:<10}").append(move, "bold red" if turn.fault else "bold")
        text.append(f"  {time_text(turn.seconds)}\n", "dim")
    text.append(_log(tr("Its log then"), then))
    if not now.fault:
        text.append(_log(tr("Its log now"), now))
    text.rstrip()
    return text


def _as_slow(then: Turn, now: Turn) -> bool:
    return bool(then.fault and then.fault.status is Status.TIMEOUT and now.seconds > then.seconds)


def _log(heading: str, turn: Turn) -> Text:
    lines = turn.log.splitlines()
    if not lines:
        return Text()
    if lines[LOG_LINES:]:
        heading = tr_plural(
            "{heading} (the last {shown} of {n:,} line)",
            "{heading} (the last {shown} of {n:,} lines)",
            len(lines),
            heading=heading,
            shown=LOG_LINES,
        )
    return Text.assemble((f"\n{heading}:\n", "bold"), _indented(lines[-LOG_LINES:]))


def _indented(lines: list[str]) -> str:
    return "".join(f"  {printable(line)}\n" for line in lines)
