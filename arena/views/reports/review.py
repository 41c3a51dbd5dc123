"""What `arena review` prints."""

from collections.abc import Iterator

from rich.table import Table
from rich.text import Text

from arena.messages import translatable
from arena.tournaments.lab.review import Review
from arena.tournaments.lab.takeovers import Ending, TurningPoint
from arena.translation import tr
from arena.views.text import one_line

_BAR = 20
_OUTCOMES = {
    "win": (translatable("won"), "green"),
    "draw": (translatable("drawn"), "yellow"),
    "loss": (translatable("lost"), "red"),
}
_OUTCOMES_ALONE = {
    "win": (translatable("finished"), "green"),
    "loss": (translatable("fault"), "red"),
}


def chart(review: Review, finding: TurningPoint | None) -> Table:
    """A row for each takeover, with its margin as a bar to the left or right of zero."""
    # Takeovers that first differ from the record at one turn share a row if they end alike.
    began: dict[tuple[int, Ending], int] = {}
    for each in sorted(review.search.takeovers, key=lambda each: (each.turn, each.began)):
        began.setdefault((each.turn, each.ending), each.began)
    shown = finding and (finding.takeover.turn, finding.takeover.ending)
    rows, last = [], 0
    for (turn, ending), first in began.items():
        first, last = min(turn, max(first, last + 1)), turn
        turns = str(turn) if first == turn else f"{first}–{turn}"
        rows.append((turns, ending, (turn, ending) == shown))
    rows.append((tr("as played"), review.search.real, False))
    widest = max(abs(ending.margin) for _, ending, _ in rows) or 1
    table = Table(box=None, pad_edge=False)
    measure = tr("Gain") if review.search.by_score else tr("Margin")
    for heading in (tr("From turn"), tr("Outcome"), measure):
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column(no_wrap=True)
    for turns, (outcome, margin), found in rows:
        word, colour = (_OUTCOMES_ALONE if review.faults_first else _OUTCOMES)[outcome]
        bar = "#" * round(_BAR * abs(margin) / widest)
        left, right = (bar, "") if margin < 0 else ("", bar)
        drawn = Text.assemble((f"{left:>{_BAR}}", colour), ("|", "dim"), (right, colour))
        drawn.append(" <" * found, "bold")
        table.add_row(turns, Text(tr(word), colour), f"{margin:+g}", drawn, style="bold" * found)
    return table


def conclusion(review: Review, finding: TurningPoint | None) -> Iterator[Text]:
    record, stronger = review.record, one_line(review.bots[review.seat].name)
    name = one_line(record.players[review.seat].name)
    if not finding:
        words = tr(
            "No turn was found from which {bot} does better than {name} did.",
            bot=stronger,
            name=name,
        )
        yield Text(words, "bold")
        return
    turn, better = record.turn(finding.takeover.turn), one_line(finding.takeover.move or "")
    if finding.saved and (finding.loss <= 0 or record.faults[review.seat]):
        words = tr(
            "Turn {turn} is the last from which {bot} saved the game.",
            turn=turn.number,
            bot=stronger,
        )
    elif review.search.by_score:
        words = tr(
            "Turn {turn} is where most points were lost: {loss:g}.",
            turn=turn.number,
            loss=finding.loss,
        )
    else:
        words = tr(
            "Turn {turn} is where most of the lead in score was lost: {loss:g}.",
            turn=turn.number,
            loss=finding.loss,
        )
    yield Text(words, "bold")
    played = turn.fault.status if turn.fault else one_line(turn.move)
    yield Text(
        tr(
            "{name} played {played}, and {bot} plays {better}.",
            name=name,
            played=played,
            bot=stronger,
            better=better,
        )
    )
    if any(turn.number < each < finding.next_turn for each in record.asked(review.seat)):
        yield Text(
            tr("The turns between it and {turn} were not all tried.", turn=finding.next_turn)
        )


def caveats(review: Review, pace_ms: int) -> Iterator[Text]:
    yield Text(
        tr(
            "This is evidence, not proof: each row is one game, and a stronger bot might have"
            " saved it later."
        )
    )
    if pace_ms:
        yield Text(
            tr("The bots were told to take {ms} ms a move. --time gives them more.", ms=pace_ms)
        )
    for name, games in review.faults():
        words = tr(
            "{name} faulted in {games} of these games, which may mislead.",
            games=games,
            name=one_line(name),
        )
        yield Text(words, "yellow")
