"""How long a league's site takes to write, and how large it and a single replay page are.

The league is the worst of its size: 30 bots play Xonix at random, so that their 870 games tend to
last the full 1,000 turns. The games are made in this process, since only their export is measured.
"""

import random
import tempfile
from pathlib import Path

from arena.referees.match.loop import Match
from arena.referees.records.record import Participant
from arena.tournaments.executors.base import Played
from arena.tournaments.league.entrants import Entrant
from arena.tournaments.league.league import League
from arena.tournaments.league.settings import FILE, read_config
from arena.tournaments.league.store import Store
from benchmarks.measuring import ARENA, report, run

NAMES = [f"student-{number:02}" for number in range(30)]


class Wanderer:
    """Moves at random, and claims to have used most of its time."""

    def __init__(self, name: str, chance: random.Random) -> None:
        self.name, self.chance = name, chance

    def ask(self, position: str) -> tuple[str, float, str]:
        return self.chance.choice("LRUD"), self.chance.uniform(0.1, 1), ""

    def describe(self) -> Participant:
        return Participant(name=self.name)

    def close(self) -> None:
        pass


def make_league(folder: Path) -> None:
    folder.mkdir()
    bots = "".join(f'[[bots]]\nname = "{name}"\nprogram = "random"\n' for name in NAMES)
    (folder / FILE).write_text(f'game = "xonix"\n{bots}')
    entrants = [Entrant(name, "random", listed=True, label=name, digest=name) for name in NAMES]
    chance = random.Random(0)
    with Store(folder, write=True) as store:
        store.enter(entrants)
        league = League(read_config(folder), entrants, store)
        for fixture in league.schedule:
            players = [Wanderer(name, chance) for name in fixture.players]
            record = Match(league.game, league.settings_for(fixture), players).run()
            league.add(fixture, Played.of(record))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        league, site, page = (Path(scratch, name) for name in ("league", "site", "page.html"))
        make_league(league)
        seconds = run(ARENA, "league", "site", league, site).seconds
        games = len(list(site.glob("games/*.html")))
        mb = sum(file.stat().st_size for file in site.rglob("*") if file.is_file()) / 1e6
        name = f"Site of {len(NAMES)} bots and {games} games"
        report(f"{name}, time", f"{seconds:.1f} s", "under 15 s", seconds < 15)
        report(f"{name}, size", f"{mb:.1f} MB", "under 30 MB", mb < 30)
        run(ARENA, "replay", f"{league}:1", "--html", page)
        kb = page.stat().st_size / 1e3
        report("Self-contained page of one game", f"{kb:.0f} KB", "under 300 KB", kb < 300)


if __name__ == "__main__":
    main()
