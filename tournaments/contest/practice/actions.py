"""Finding an opponent, challenging it, and watching the game."""

from arena.messages import msg
from arena.referees.programs.program import Program
from arena.referees.records.files import unpack_record
from arena.tournaments.contest.games.results import Results, Shown
from arena.tournaments.contest.people.actions import People
from arena.tournaments.contest.people.who import Who, not_found
from arena.tournaments.contest.practice.challenges import Challenge
from arena.tournaments.contest.queue.builds import bundled_programs
from arena.tournaments.contest.refusals import Refusal
from arena.tournaments.contest.state import State
from arena.tournaments.league.entrants.roster import own_bots


class Practice:
    def __init__(self, state: State, results: Results, people: People) -> None:
        self._state, self._results, self._people = state, results, people
        self._challenges = state.challenges

    def opponents(self) -> list[str]:
        config, playing = self._state.lineup
        authors = [each.name for each in playing if each.name not in config.withdrawn]
        return sorted(
            {*self._results.standings().league.names, *authors, *self._people.house_names()}
        )

    def house_bots(self) -> dict[str, Program]:
        """The bots that are nobody's entry: those bundled with the game, and the listed ones."""
        config, playing = self._state.lineup
        listed = {bot.name for bot in config.bots} - {each.name for each in playing}
        own = own_bots(self._state.folder, config).programs
        return bundled_programs(config) | {bot.name: bot for bot in own if bot.name in listed}

    def challenge(self, who: Who, opponent: str) -> Challenge:
        name = who.need_entrant()
        self._people.need_open(name, late=True)
        if not self._people.account(who, name).playing:
            raise Refusal(msg("You need an accepted version before you can challenge anyone."))
        if opponent not in self.opponents():
            raise Refusal(msg("There is no such opponent."))
        return self.get_challenge(who, self._challenges.add(name, opponent))

    def challenges(self, who: Who) -> list[Challenge]:
        return self._challenges.latest(None if who.host else who.need_entrant())

    def challenges_left(self, who: Who) -> int:
        return self._challenges.left(who.need_entrant())

    def get_challenge(self, who: Who, id: int) -> Challenge:
        found = self._challenges.get(id)
        who.need_owner(*([found.name, found.opponent] if found else []))
        assert found
        return found

    def challenge_replay(self, who: Who, id: int) -> Shown:
        seats = self.get_challenge(who, id).seats
        if not (data := self._challenges.replay(id)) or not seats:
            raise not_found()
        names, versions = [seat.name for seat in seats], tuple(seat.version for seat in seats)
        return self._results.shown(who, unpack_record(data, f"#{id}"), names, versions)
