"""A turn as plain text, for pipes and scripts."""

from arena.referees.records.record import Record
from arena.referees.records.timeline import Timeline
from arena.views.common.text import duration, one_line, printable, score_text
from arena.views.reports.game import rerun_command


def plain_turn(record: Record, timeline: Timeline, number: int, replay: str) -> str:
    """The board after a turn in the game's own characters, the scores, the move and its log.

    In a game of rounds, the earlier moves of the turn's round come with it.
    """
    frame = timeline.frames[number]
    names = [one_line(player.name) for player in record.players]
    lines = [
        f"{one_line(record.game)}, seed {record.settings.seed}, turn {number} of {record.turns}",
        *map(one_line, frame.board),
        ", ".join(
            f"{name} {score_text(score).replace(',', '')}"
            for name, score in zip(names, frame.scores, strict=True)
        ),
    ]
    for turn in map(record.turn, range(timeline.round_of(number).start or 1, number + 1)):
        who, time = f"{names[turn.seat]} (seat {turn.seat})", duration(turn.seconds)
        if turn.fault:
            lines.append(f"{who}: {turn.fault.status} after {time}. {one_line(turn.fault.detail)}")
        else:
            effect = f": {frame.effect.value}" if frame.effect and turn.number == number else ""
            move = one_line(turn.move.replace("\n", " / "))
            lines.append(f"{who} played {move} in {time}{effect}")
        lines += [f"  {line}" for line in printable(turn.log).splitlines()]
        if turn.fault:
            lines.append(f"To see it again: {rerun_command(record, turn.seat, replay)}")
    return "\n".join(lines)
