"""`arena replay`: a recorded game in the viewer, as text, or as a web page."""

from pathlib import Path

import click

from arena.cli.common import options
from arena.cli.common.recorded import Recorded, game_option, open_replay
from arena.referees.match.rerun import check_turn
from arena.translation import tr
from arena.views.reports.game import plain_turn, rerun_command
from arena.views.screen.terminal import can_run_viewer, has_screen
from arena.views.text import notice


@click.command("replay")
@click.argument("replay")
@click.option("--turn", type=int, metavar="N", help="Open at this turn; 0 is the start.")
@click.option("--plain", is_flag=True, help="Print that turn, or else the last, and exit.")
@click.option("--html", metavar="FILE", help="Write the game as one self-contained web page.")
@click.option("--with-logs", is_flag=True, help="Put bots' logs in the page of a league's game.")
@game_option
def command(
    replay: str, turn: int | None, plain: bool, html: str | None, with_logs: bool, game: str | None
) -> None:
    """Step through a recorded game, or export it.

    REPLAY is a file, `last` for the most recent `arena play`, or DIR:ID for a league's game.
    The viewer lists its keys on screen. Piped, the command acts as with --plain.

    \b
    Examples:
      arena replay last
      arena replay game.json --turn 40 --plain
      arena replay last --html game.html
    """
    if html is not None and (plain or turn is not None):
        raise click.UsageError(
            tr("--html writes the whole game, so it takes no --turn or --plain.")
        )
    recorded = open_replay(replay, game)
    record, timeline, name, _ = recorded
    check_turn(record, turn or 0)
    if html is not None:
        _export(recorded, html, logs=with_logs or not recorded.league)
    elif plain or not (has_screen() and can_run_viewer()):
        click.echo(plain_turn(record, timeline, record.turns if turn is None else turn, name))
    else:
        from arena.views.turn_index import TurnIndex
        from arena.views.viewer.app import Viewer

        index = TurnIndex(timeline, [player.name for player in record.players])
        reruns = [rerun_command(record, seat, name) for seat in range(len(record.players))]
        viewer = Viewer(index, turn or 0, reruns=reruns)
        viewer.show()
        if viewer.controls.taken_over:
            _take_over(recorded, viewer.controls.number)


def _take_over(recorded: Recorded, turn: int) -> None:
    """Play on from a turn, with the person in the seat to move."""
    from arena.cli import play
    from arena.cli.common.seating import find_opponents
    from arena.referees.games.loading import game_file
    from arena.referees.games.refereed import check_playable
    from arena.views.screen.human import HUMAN

    record, timeline, name, _ = recorded
    check_playable(timeline.game)
    seat = timeline.frames[turn].to_move or 0
    bots = {seat: HUMAN, **find_opponents(recorded, seat, HUMAN, ())}
    settings = record.settings
    click.get_current_context().invoke(
        play.command,
        game_spec=str(game_file(timeline.game) or record.game),
        bots=[bots[each] for each in sorted(bots)],
        place=f"{name}@{turn}",
        time=settings.time,
        memory=settings.memory,
        forgive_flush=settings.forgive_flush,
        sandbox=options.use_sandbox(None, default=settings.sandbox),
    )


def _export(recorded: Recorded, file: str, *, logs: bool) -> None:
    from arena.web.replay_page import write_page

    write_page(recorded.record, recorded.timeline, Path(file), recorded.name, logs=logs)
    notice(tr("Wrote {file}.", file=file))
