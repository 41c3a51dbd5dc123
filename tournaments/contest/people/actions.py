"""Signing in, inviting, joining and withdrawing."""

import secrets
from collections.abc import Sequence

from arena.messages import msg
from arena.referees.programs.house_bots import bundled_bots
from arena.tournaments.contest.games.results import Results
from arena.tournaments.contest.people.accounts import Account, Invitation, new_token
from arena.tournaments.contest.people.who import HOST, STRANGER, Who
from arena.tournaments.contest.refusals import Forbidden, Refusal
from arena.tournaments.contest.state import State
from arena.tournaments.league.settings import editing


class People:
    def __init__(self, state: State, results: Results) -> None:
        self._state, self._results, self._accounts = state, results, state.accounts
        self.host_token = new_token()

    def identify(self, token: str | None) -> Who:
        if not token or not token.isascii():
            return STRANGER
        if secrets.compare_digest(token, self.host_token):
            return HOST
        return Who(self._accounts.name_for(token))

    def invite(self, who: Who, names: Sequence[str]) -> list[Invitation]:
        who.need_host()
        return self._accounts.invite(names, self.house_names())

    @property
    def class_open(self) -> bool:
        return self._accounts.class_open

    @property
    def class_code(self) -> str | None:
        return self._accounts.class_code

    def open_class(self, who: Who) -> str:
        who.need_host()
        return self._accounts.open_class()

    def close_class(self, who: Who) -> None:
        who.need_host()
        self._accounts.close_class()

    def join(self, code: str, name: str) -> Invitation:
        """Only the host may give someone the name of a bot that is in the league."""
        self._accounts.check_code(code)
        bots = [each.name for each in self._results.standings().league.entrants]
        return self._accounts.join(
            name, [*bots, *self._state.config.withdrawn, *self.house_names()]
        )

    def accounts(self, who: Who) -> list[Account]:
        who.need_host()
        return self._accounts.listed(self._state.config.withdrawn)

    def account(self, who: Who, name: str) -> Account:
        found = self._accounts.listed(self._state.config.withdrawn, name)
        who.need_owner(*(account.name for account in found))
        return found[0]

    def withdraw(self, who: Who, name: str, withdrawn: bool = True) -> None:
        who.need_host()
        account = self.account(who, name)
        if (
            withdrawn
            and not account.playing
            and name in [bot.name for bot in self._state.config.bots]
        ):
            raise Refusal(
                msg(
                    "{name} plays a bot that league.toml lists. Take it out with"
                    " `arena league remove`.",
                    name=name,
                )
            )
        with self._state.editing:
            editing.set_withdrawn(self._state.folder, account.name, withdrawn)

    def house_names(self) -> list[str]:
        """The bundled bots, and the names under which the league lists them."""
        config = self._state.config
        bundled = bundled_bots(config.game)
        return [*bundled, *(bot.name for bot in config.bots if bot.program in bundled)]

    def need_open(self, name: str, *, late: bool = False) -> None:
        if name in self._state.config.withdrawn:
            raise Forbidden(msg("The host has withdrawn {name} from the contest.", name=name))
        if self._state.closed and not late:
            raise Forbidden(
                msg(
                    "The deadline was {deadline}, and the table is closed to new versions.",
                    deadline=self._state.config.deadline_text,
                )
            )
