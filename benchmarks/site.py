"""How long a league's site takes to write, and how large it and a single replay page are.

The league is the worst of its size: 30 bots whose 870 Xonix games all but a few last the full
1,000 turns. Its games are made in this process, since only their export is measured.
"""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from arena.referees.match import Match
from arena.referees.record import Participant
from arena.referees.replay import encode
from arena.tournaments.config import FILE, read_config
from arena.tournaments.entrants import Entrant
from arena.tournaments.executor import Played
from arena.tournaments.league import League
from arena.tournaments.running import writable_store
from arena.tournaments.summary import summarise

ARENA = Path(sys.executable).with_name("arena")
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
    with writable_store(folder) as store:
        store.enter(entrants)
        league = League(read_config(folder), entrants, store)
        for job in league.missing():
            players = [Wanderer(name, chance) for name in job.bots]
            record = Match(league.game, job.settings, players).run()
            league.add(job, Played(summarise(record), encode(record)))


def timed(*arguments: str | Path) -> float:
    start = time.perf_counter()
    subprocess.run([ARENA, *arguments], check=True, capture_output=True)
    return time.perf_counter() - start


def show(what: str, figure: float, target: float, unit: str) -> None:
    verdict = "met" if figure < target else "missed"
    print(f"{what}: {figure:.1f} {unit} (target: under {target} {unit}, {verdict})")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        league, site, page = (Path(scratch, name) for name in ("league", "site", "page.html"))
        make_league(league)
        seconds = timed("league", "site", league, site)
        games = len(list(site.glob("games/*.html")))
        size = sum(file.stat().st_size for file in site.rglob("*") if file.is_file())
        show(f"Site of {len(NAMES)} bots and {games} games, time", seconds, 15, "s")
        show("Its size", size / 1e6, 30, "MB")
        timed("replay", f"{league}:1", "--html", page)
        show("Self-contained page of one game", page.stat().st_size / 1e3, 300, "KB")


if __name__ == "__main__":
    main()
