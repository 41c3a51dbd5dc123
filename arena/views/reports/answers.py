"""What `arena ask` prints."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from arena.referees.match.positions import Answer
from arena.referees.records.timeline import Timeline
from arena.translation import tr, tr_plural, worded
from arena.views.annotations import Mark, read_log
from arena.views.screen.board import Painter, Scene
from arena.views.screen.lines import has_shades, renderable
from arena.views.text import one_line, printable, time_text


def print_position(
    screen: Console, text: str, timeline: Timeline | None, turn: int = 0, marks: Sequence[Mark] = ()
) -> None:
    """On a terminal, the board after a turn. Otherwise the text that the bot is sent."""
    if not (timeline and screen.is_terminal):
        screen.print(printable(text), soft_wrap=True)
        return
    painter, board = (
        Painter(timeline.game.legend, shades=has_shades(screen)),
        timeline.frames[turn].board,
    )
    height = min(max(16, screen.height - 8), 2 * len(board) + 1 if marks else len(board) + 1)
    screen.print(
        renderable([*painter.draw(Scene(board, marks=marks), screen.width, height), []], screen)
    )


def print_answer(screen: Console, name: str, answer: Answer, timeline: Timeline | None) -> None:
    board = timeline.frames[0].board if timeline else ("",)
    log = read_log(answer.log, len(board), len(board[0]))
    print_position(screen, answer.position.text, timeline, marks=log.marks)
    lines = [Text(f"  {line}") for line in printable(log.text).splitlines()]
    lines += [Text(one_line(f"  {plot} = {value:.10g}")) for plot, value in log.plots.items()]
    for mark in log.marks:
        label = one_line(f" ({mark.row}, {mark.column}) {mark.label}").rstrip()
        lines.append(Text.assemble(("  ◆", mark.colour), label))
    if lines:
        screen.print(Text(tr("Its log:"), "bold"), *lines, "", sep="\n", soft_wrap=True)
    screen.print(answer_line(name, answer), soft_wrap=True)


def answer_line(title: str, answer: Answer) -> Text:
    time, allowed = time_text(answer.seconds), ", ".join(answer.position.allowed)
    if answer.fault:
        words = tr("{status} after {time}.", status=answer.status, time=time)
        words += f" {worded(answer.fault.detail)}"
    elif answer.passed:
        words = tr("{move} in {time}", move=answer.move, time=time)
    else:
        words = tr("{move} is a miss. Allowed: {moves}", move=answer.move, moves=allowed)
    style = "bold green" if answer.passed else "bold red"
    return Text.assemble(f"{one_line(title)}: ", (one_line(words), style))


def score_line(answers: Sequence[Answer]) -> Text:
    right = sum(answer.passed for answer in answers)
    words = tr_plural(
        "Right in {right:,} of {n:,} position.",
        "Right in {right:,} of {n:,} positions.",
        len(answers),
        right=right,
    )
    return Text(words, "bold")
