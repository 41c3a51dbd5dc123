"""Who plays the other seats when a recorded game goes on."""

from collections.abc import Sequence

from arena.cli.common import seating
from arena.errors import InputError
from arena.referees.games.extended import Rules
from arena.referees.programs.finding.find import distinct_names
from arena.referees.programs.program import Program
from arena.referees.records.record import Record
from arena.translation import tr
from arena.views.common.text import notice, one_line
from arena.views.screen.human import Human
from arena.views.screen.terminal import read_line


def find_opponents(
    game: Rules, record: Record, seat: int, name: str, against: Sequence[str]
) -> dict[int, Program | Human]:
    seats = [other for other in range(len(record.players)) if other != seat]
    if against and len(against) != len(seats):
        raise InputError(
            tr("Give --against once for each other seat: {seats} in this game.", seats=len(seats))
        )
    specs = against or approved_specs(record, seats)
    found = [seating.find_entrant(spec, game) for spec in specs]
    names = [one.name for one in found] if against else [record.players[at].name for at in seats]
    renamed = map(seating.named, found, distinct_names([name, *names])[1:])
    return dict(zip(seats, renamed, strict=True))


def approved_specs(record: Record, seats: list[int]) -> list[str]:
    """A replay may come from anyone, so what it names runs only with the person's consent."""
    if not seats:
        return []
    notice(tr("To play the game out, arena would run what the replay names:"))
    for seat in seats:
        notice("  " + tr("seat {seat}: {bot}", seat=seat, bot=one_line(record.players[seat].spec)))
    if read_line(tr("Run these? [y/N]") + " ").lower() not in ("y", "yes", tr("yes")):
        raise InputError(
            tr(
                "Nothing was run. To name the opponents yourself, give --against BOT,"
                " or use arena play --from."
            )
        )
    return [record.players[seat].spec for seat in seats]
