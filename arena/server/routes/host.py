"""The host's page, and what its buttons do."""

import re
from collections.abc import Sequence

from starlette.responses import Response

from arena.server.routes.student import private_results
from arena.server.visit import Audience, Route, Visit, go_to, whole_number
from arena.tournaments.contest.refusals import Refusal
from arena.translation import tr


def host_page(visit: Visit) -> Response:
    contest, who = visit.contest, visit.who
    league = contest.standings().league
    return visit.page(
        "host.html",
        accounts=contest.people.accounts(who),
        submissions=contest.uploads.submissions(who)[:10],
        challenges=contest.practice.challenges(who)[:5],
        queue=contest.queue(),
        failures=contest.failures(who)[:20],
        absent=league.absent,
        bots=league.names,
        class_open=contest.people.class_open,
        class_code=contest.people.class_code,
        join_address=f"{visit.address}/join",
        redone=visit.number("redone"),
    )


def entrant_page(visit: Visit) -> Response:
    return visit.page("entrant.html", **private_results(visit, visit.text("name")))


def invite(visit: Visit) -> Response:
    """Only a token's hash is kept, so a card is made from a new link, or from a pasted one."""
    contest, names, tokens = visit.contest, [], []
    for line in filter(str.strip, visit.text("names").splitlines()):
        if pasted := re.search(r"/enter#(\S+)", line):
            tokens.append(pasted[1])
        else:
            names.append(line.strip())
    if not names and not tokens:
        raise Refusal(tr("Type the names, one on each line."))
    cards = [(contest.people.identify(token).name or "", token) for token in tokens]
    if not all(name for name, _ in cards):
        raise Refusal(tr("One of these links is not an entrant's, or has been renewed."))
    return _cards(visit, [*cards, *(contest.people.invite(visit.who, names) if names else ())])


def renew(visit: Visit) -> Response:
    account = visit.contest.people.account(visit.who, visit.text("name"))
    return _cards(visit, visit.contest.people.invite(visit.who, [account.name]))


def set_class(visit: Visit) -> Response:
    if visit.text("open"):
        visit.contest.people.open_class(visit.who)
    else:
        visit.contest.people.close_class(visit.who)
    return go_to("/host")


def pause(visit: Visit) -> Response:
    visit.contest.pause(visit.who, bool(visit.text("paused")))
    return go_to("/host")


def set_deadline(visit: Visit) -> Response:
    visit.contest.set_deadline(visit.who, visit.text("deadline").strip() or None)
    return go_to("/host")


def withdraw(visit: Visit) -> Response:
    visit.contest.people.withdraw(visit.who, visit.text("name"), bool(visit.text("withdrawn")))
    return go_to("/host/entrant", name=visit.text("name"))


def redo(visit: Visit) -> Response:
    ids = [whole_number(word) for word in re.findall(r"[^\s,#]+", visit.text("ids"))]
    bot, faults = visit.text("name") or None, bool(visit.text("faults"))
    if not (ids or bot or faults):
        raise Refusal(tr("Say which games: their numbers, a bot, or those with a fault."))
    return go_to("/host", redone=visit.contest.redo(visit.who, ids=ids, bot=bot, faults=faults))


def _cards(visit: Visit, invitations: Sequence[tuple[str, str]]) -> Response:
    return visit.page(
        "cards.html", cards=[(name, visit.link(token)) for name, token in invitations]
    )


ROUTES = [
    Route("GET", "/host", Audience.HOST, host_page),
    Route("GET", "/host/entrant", Audience.HOST, entrant_page),
    Route("POST", "/host/invite", Audience.HOST, invite),
    Route("POST", "/host/renew", Audience.HOST, renew),
    Route("POST", "/host/class", Audience.HOST, set_class),
    Route("POST", "/host/pause", Audience.HOST, pause),
    Route("POST", "/host/deadline", Audience.HOST, set_deadline),
    Route("POST", "/host/withdraw", Audience.HOST, withdraw),
    Route("POST", "/host/redo", Audience.HOST, redo),
]
