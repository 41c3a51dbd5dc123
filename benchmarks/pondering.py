"""Whether a bot gains by thinking out of turn, since a quick one isn't always paused."""

import os
import shlex
from itertools import product

from arena.referees.games.built_in.xonix import Xonix
from arena.referees.match.loop import Match
from arena.referees.match.play import play_game, referee
from arena.referees.players.bot import Bot
from arena.referees.process.backend import Backend, open_backend
from arena.referees.process.workers import own_core
from arena.referees.programs.building.build import build
from arena.referees.programs.finding.find import find_program
from arena.referees.records.settings import choose_settings
from benchmarks.fairness import hogs
from benchmarks.measuring import BOTS, report

GAMES = 5


def uncharged_ms(role: str, backend: Backend, *, sandbox: bool, late: bool) -> float:
    """The processor time that it had in a game, less all that it was charged."""
    specs = [shlex.join([str(BOTS / "ponderer.c"), word]) for word in (role, "opponent")]
    bots = [build(find_program(spec, "xonix"), backend, sandbox=sandbox) for spec in specs]
    settings = choose_settings(Xonix, 2, sandbox=sandbox)
    if late:
        record = referee(Xonix, settings, bots, backend)
    else:
        players = [Bot(built, Xonix, settings, seat, backend) for seat, built in enumerate(bots)]
        record = play_game(Match(Xonix, settings, players))
    assert record.faults[0] and record.turns == 399
    return (int(record.faults[0].printed.split()[0]) - sum(record.micros[::2])) / 1000


def main() -> None:
    for crowd in (0, 4 * (os.cpu_count() or 1)):
        cores = os.sched_getaffinity(0)
        with hogs(crowd), own_core() as core, open_backend(core) as backend:
            for sandbox, role in product((False, True), ("thread", "child")):
                late, at_once = (
                    max(
                        uncharged_ms(role, backend, sandbox=sandbox, late=late)
                        for _ in range(GAMES)
                    )
                    for late in (True, False)
                )
                name = f"In a {role}, {crowd} hogs, {'sandbox' if sandbox else 'no sandbox'}"
                report(
                    name, f"at most {late:.1f} ms a game uncharged; {at_once:.1f} if always paused"
                )
        os.sched_setaffinity(0, cores)


if __name__ == "__main__":
    main()
