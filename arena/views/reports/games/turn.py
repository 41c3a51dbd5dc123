"""A turn as plain text, for pipes and scripts."""

from arena.messages import translatable
from arena.referees.games.base import Effect
from arena.referees.records.record import Record
from arena.referees.records.timeline import Timeline
from arena.translation import tr, worded
from arena.views.common.text import one_line, printable, score_text, time_text
from arena.views.reports.games.result import rerun_command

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
