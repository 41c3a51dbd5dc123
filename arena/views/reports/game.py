"""How a game ended, in words: the result, and for each fault a report to act on.

Lines are built with their styles beside them, so that piped output needn't import rich.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from arena.messages import translatable
from arena.referees.games.base import Effect
from arena.referees.process.system import shell
from arena.referees.records.faults import quoted
from arena.referees.records.record import Record
from arena.referees.records.timeline import Timeline
from arena.translation import tr, tr_plural, worded
from arena.views.notes import who_won
from arena.views.text import one_line, printable, score_text, time_text

if TYPE_CHECKING:
    from rich.text import Text

Line = tuple[str, str]
"""Text, and a rich style."""

STDERR_LINES = 15


def rerun_command(record: Record, seat: int, replay: str) -> str:
    player = record.players[seat]
    # A leading dash would be read as an option.
    path = f"./{replay}" if replay.startswith("-") else replay
    words = ["arena", "rerun", path, player.spec or player.name, "--seat", str(seat)]
    needs_file = bool(record.game_file) and not record.transcript
    return shell_command(*words, *["--game", record.game_file] * needs_file)


def shell_command(*words: str) -> str:
    return " ".join(map(_quote, words))


def fault_report(record: Record, timeline: Timeline, seat: int, replay: str | None) -> "Text":
    return _styled(fault_lines(record, timeline, seat, replay))


def result_report(record: Record, timeline: Timeline, replay: str | None) -> "Text":
    return _styled(result_lines(record, timeline, replay))


def fault_lines(
    record: Record, timeline: Timeline, seat: int, replay: str | None
) -> Iterator[Line]:
    fault = record.faults[seat]
    if not fault:
        return
    name = one_line(record.players[seat].name)
    title = tr(
        "{name} (seat {seat}), turn {turn}: {status}",
        name=name,
        seat=seat,
        turn=fault.turn,
        status=fault.status,
    )
    yield title, "bold red"
    yield one_line(fault.text.what), ""
    if greeting := timeline.greeting(seat):
        yield from _section(tr("The greeting it was sent at its start:"), greeting)
    yield from _section(tr("The position it was sent:"), timeline.position(fault.turn))
    printed = quoted(fault.printed) if fault.printed else tr("nothing")
    yield tr("It printed: {text}", text=one_line(printed)), ""
    if fault.exit:
        yield tr("It ended with: {ending}", ending=one_line(fault.text.exit)), ""
    if fault.stderr.strip():
        end = fault.stderr.rstrip().split("\n")[-STDERR_LINES:]
        yield from _section(tr("The end of its stderr:"), "\n".join(end))
    if at := fault.error_line:
        yield from _section(one_line(worded(at.text)), at.code)
    if fault.advice:
        yield tr("Likely cause: {advice}", advice=one_line(fault.text.advice)), "yellow"
    if replay:
        yield from _section(tr("To see it again:"), rerun_command(record, seat, replay))


def result_lines(record: Record, timeline: Timeline, replay: str | None) -> Iterator[Line]:
    """The reports come first, so that the result is what stays on the screen."""
    names = [one_line(player.name) for player in record.players]
    for seat, fault in enumerate(record.faults):
        if fault:
            yield from fault_lines(record, timeline, seat, replay)
            yield "", ""
    for name, player in zip(names, record.players, strict=True):
        for warning in player.warning_texts:
            words = tr("Warning: {name}: {warning}", name=name, warning=one_line(worded(warning)))
            yield words, "yellow"
    yield _verdict(record, names, finished=timeline.frames[-1].to_move is None), "bold"
    width = max(map(len, names))
    for seat in sorted(range(len(names)), key=lambda seat: record.ranks[seat]):
        fault, player = record.faults[seat], record.players[seat]
        line = f"  {record.ranks[seat]}. {names[seat]:<{width}}  {_score(record, seat):>4}"
        line += "  " + tr("seat {seat}", seat=seat) + f"  {fault.status if fault else 'ok'}"
        ran = f"  {one_line(player.spec)}" if player.spec not in ("", player.name) else ""
        yield line + ran, "red" if fault else ""
    saved = "  " + tr("Replay: {path}", path=one_line(replay)) if replay else ""
    yield tr("Seed: {seed}", seed=record.settings.seed) + saved, "dim"


def _verdict(record: Record, names: list[str], *, finished: bool) -> str:
    turns = record.turns
    if not finished:
        return tr_plural("Stopped after {n:,} turn.", "Stopped after {n:,} turns.", turns)
    if len(names) == 1:
        if record.faults[0]:
            return tr("{name} has no score, because of its fault.", name=names[0])
        return tr("{name} scores {score}.", name=names[0], score=score_text(record.scores[0]))
    return tr_plural(
        "{result} after {n:,} turn.",
        "{result} after {n:,} turns.",
        turns,
        result=who_won(names, record.ranks),
    )


def _score(record: Record, seat: int) -> str:
    """A lone player that faulted has no score to compare."""
    unscored = len(record.players) == 1 and record.faults[seat]
    return "-" if unscored else score_text(record.scores[seat]).replace(",", "")


def _section(title: str, text: str) -> Iterator[Line]:
    yield title, ""
    for line in printable(text).removesuffix("\n").split("\n"):
        yield f"    {line}", "cyan"


def _quote(word: str) -> str:
    """Quote for a shell, without sending a control character to the terminal."""
    if one_line(word) == word:
        return shell.quote(word)
    data = word.encode(errors="surrogateescape")
    spelt = (chr(b) if 32 <= b < 127 and b not in b"\\'" else f"\\x{b:02x}" for b in data)
    return f"$'{''.join(spelt)}'"


def _styled(lines: Iterator[Line]) -> "Text":
    from rich.text import Text

    return Text("\n").join(Text(text, style) for text, style in lines)


_EFFECTS = {Effect.CAPTURE: translatable("capture"), Effect.IGNORED: translatable("ignored")}


def plain_turn(record: Record, timeline: Timeline, number: int, replay: str) -> str:
    """The board after a turn in the game's own characters, the scores, the move and its log.

    In a game of rounds, the earlier moves of the turn's round come with it.
    """
    frame = timeline.frames[number]
    names = [one_line(player.name) for player in record.players]
    lines = [
        tr(
            "{game}, seed {seed}, turn {turn} of {turns}",
            game=one_line(record.game),
            seed=record.settings.seed,
            turn=number,
            turns=record.turns,
        ),
        *map(one_line, frame.board),
        ", ".join(
            f"{name} {score_text(score).replace(',', '')}"
            for name, score in zip(names, frame.scores, strict=True)
        ),
    ]
    for turn in map(record.turn, range(timeline.round_of(number).start or 1, number + 1)):
        who = tr("{name} (seat {seat})", name=names[turn.seat], seat=turn.seat)
        time = time_text(turn.seconds)
        if turn.fault:
            ending = tr("{status} after {time}.", status=turn.fault.status, time=time)
            lines.append(f"{who}: {ending} {one_line(worded(turn.fault.detail))}")
        else:
            effect = frame.effect if turn.number == number else None
            move = one_line(turn.move.replace("\n", " / "))
            played = tr("{who} played {move} in {time}", who=who, move=move, time=time)
            lines.append(f"{played}: {tr(_EFFECTS[effect])}" if effect else played)
        lines += [f"  {line}" for line in printable(turn.log).splitlines()]
        if turn.fault:
            lines.append(tr("To see it again:") + " " + rerun_command(record, turn.seat, replay))
    return "\n".join(lines)
