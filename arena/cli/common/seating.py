"""Seating bots and people, playing their match out, and telling the result: for `play` and `rerun`.

rich and textual are imported only once there is a terminal to draw on, to start quickly.
"""

import re
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing

import click
from msgspec.structs import replace

from arena.cli.common.recorded import Recorded
from arena.errors import InputError
from arena.referees.games.extended import Rules
from arena.referees.match.loop import Match
from arena.referees.players.bot import Bot
from arena.referees.process.backend import Backend
from arena.referees.programs.building.build import build_for
from arena.referees.programs.building.results import Built
from arena.referees.programs.finding.find import as_played, distinct_names
from arena.referees.programs.house_bots import GameOrName, bundled_bots
from arena.referees.programs.parameters import spec_with, split_values
from arena.referees.programs.program import Program, earlier_version
from arena.referees.records.record import Participant, Record
from arena.referees.records.settings import Settings
from arena.referees.records.timeline import Timeline
from arena.tournaments.league.stored_bots import find_bot, stored_version
from arena.translation import tr, worded
from arena.views.reports.game import result_lines, result_report
from arena.views.screen.human import HUMAN, Human
from arena.views.screen.terminal import has_keyboard, has_screen, read_line
from arena.views.text import console, notice, one_line


def find_entrant(spec: str, game: GameOrName) -> Program | Human:
    """`human` is a person, unless the user has a bot of that name."""
    try:
        return find_bot(spec, game)
    except InputError:
        person = re.fullmatch(rf"(?:([^\s/=]+)=)?{HUMAN}", spec)
        if not person:
            raise
    if not (has_keyboard() and (has_screen() or has_screen(stderr=True))):
        raise InputError(
            tr("{human} needs a terminal, to see the board and to press keys.", human=HUMAN)
        )
    return Human(person[1] or HUMAN)


def named(entrant: Program | Human, name: str) -> Program | Human:
    return Human(name) if isinstance(entrant, Human) else replace(entrant, name=name)


def find_entrants(bots: Sequence[str | Program | Human], game: GameOrName) -> list[Program | Human]:
    entrants = [find_entrant(bot, game) if isinstance(bot, str) else bot for bot in bots]
    return list(map(named, entrants, distinct_names([entrant.name for entrant in entrants])))


class Seats(ExitStack):
    """Builds and seats the bots of one game. Its `with` block closes them."""

    def __init__(self, game: Rules, settings: Settings, backend: Backend) -> None:
        super().__init__()
        self._game, self._settings, self._backend = game, settings, backend

    def build(self, program: Program) -> Built:
        built = build_for(self._settings, program, self._backend)
        if built.dialect:
            notice(
                tr("{name} is built as {dialect}.", name=built.name, dialect=worded(built.dialect))
            )
        return built

    def bot(self, built: Built, seat: int, move_ms: int | None = None) -> Bot:
        bot = Bot(built, self._game, self._settings, seat, self._backend, move_ms=move_ms)
        return self.enter_context(closing(bot))

    def players(
        self, entrants: Mapping[int, Program | Human], move_ms: int | None = None
    ) -> dict[int, Bot | Human]:
        return {
            seat: one if isinstance(one, Human) else self.bot(self.build(one), seat, move_ms)
            for seat, one in entrants.items()
        }


def people_among(entrants: Mapping[int, object]) -> dict[int, Human]:
    return {seat: one for seat, one in entrants.items() if isinstance(one, Human)}


def play_live(match: Match, people: dict[int, Human], delay: float | None) -> None:
    from arena.views.screen.live import watch
    from arena.views.screen.match_thread import MatchThread

    on_stderr = has_screen(stderr=True) and not has_screen()
    with MatchThread(match) as thread:
        watch(thread, people, console(stderr=on_stderr), delay)


def play_stepping(match: Match) -> None:
    from arena.views.screen.match_thread import MatchThread
    from arena.views.viewer.app import Viewer

    with MatchThread(match) as thread:
        Viewer(thread.index, thread=thread).show()


def tell_result(record: Record, timeline: Timeline, replay: str) -> None:
    """The final board and the report."""
    if has_screen():
        from arena.views.screen.panels import final_board

        screen = console()
        if timeline.has_board:
            screen.print(final_board(record, timeline, screen))
        screen.print(result_report(record, timeline, replay), soft_wrap=True)
        return
    board = [*map(one_line, timeline.frames[-1].board), ""] if timeline.has_board else []
    report = [text for text, _ in result_lines(record, timeline, replay)]
    click.echo("\n".join(board + report))


def find_opponents(
    recorded: Recorded, seat: int, name: str, against: Sequence[str]
) -> dict[int, Program | Human]:
    """Those that are named, or else the very versions that played."""
    record, game = recorded.record, recorded.timeline.game
    seats = [other for other in range(len(record.players)) if other != seat]
    if against and len(against) != len(seats):
        raise InputError(
            tr("Give --against once for each other seat: {seats} in this game.", seats=len(seats))
        )
    if against:
        found = [find_entrant(spec, game) for spec in against]
    else:
        bots, house = {at: record.players[at] for at in seats}, bundled_bots(game)
        stored = {at: stored_version(recorded.league, bot.digest) for at, bot in bots.items()}
        _ask_to_run({at: bot for at, bot in bots.items() if not (stored[at] or bot.spec in house)})
        found = [
            named(stored[at] or _as_it_played(bot, game), bot.name) for at, bot in bots.items()
        ]
    renamed = map(named, found, distinct_names([name, *(one.name for one in found)])[1:])
    return dict(zip(seats, renamed, strict=True))


def _as_it_played(bot: Participant, game: Rules) -> Program | Human:
    now = find_entrant(bot.spec, game)
    if isinstance(now, Human) or not bot.digest:
        return now
    now = as_played(now.with_parameters(bot.parameters), [bot.digest])
    if then := earlier_version(now, bot.digest):
        return then
    notice(
        tr(
            "{name} has changed since this game, and no copy is left, so it may play otherwise.",
            name=one_line(bot.name),
        )
    )
    return now


def _ask_to_run(bots: Mapping[int, Participant]) -> None:
    """A replay may come from anyone, so what it names runs only with the person's consent."""
    if not bots:
        return
    notice(tr("To play the game out, arena would run what the replay names:"))
    for seat, bot in bots.items():
        words = one_line(spec_with(bot.parameters, split_values(bot.spec)[1]))
        notice("  " + tr("seat {seat}: {bot}", seat=seat, bot=words))
    if read_line(tr("Run these? [y/N]") + " ").lower() not in ("y", "yes", tr("yes")):
        raise InputError(
            tr(
                "Nothing was run. To name the opponents yourself, give --against BOT,"
                " or use arena play --from."
            )
        )
