"""What the host does about people: cards, the class code, renaming and deleting."""

import re
from collections.abc import Iterable

from starlette.responses import Response

from arena.server.request import Route, RouteRequest, go_to
from arena.tournaments.contest import renaming
from arena.tournaments.contest.access import Audience, NotFound, Refusal, not_found
from arena.tournaments.contest.accounts import Accounts, Card
from arena.translation import tr

# A line of `league invite`: a name, then a code if it has one, then a link.
_PRINTED = re.compile(r"(?:(?P<code>\w{4}(?:-\w{4}){3})\s+)?\S+/enter#(?P<secret>\S+)")


def people_values(request: RouteRequest, others: Iterable[str] = ()) -> dict[str, object]:
    """For people_forms.html. `others` are entrants who may have no account."""
    accounts = request.people.accounts
    return {
        "names": sorted({*accounts.names(), *others}),
        "class_open": accounts.class_open,
        "class_code": accounts.class_code,
        "join_address": f"{request.address}/join",
        "addresses": request.server.addresses,
        "address": request.server.address,
        "has_cards": bool(request.server.invited),
    }


def invite(request: RouteRequest) -> Response:
    lines = list(filter(str.strip, request.text("names").splitlines()))
    if not lines:
        raise Refusal(tr("Type the names, one on each line."))
    accounts = request.people.accounts
    pasted = [_pasted_card(accounts, line) for line in lines if "/enter#" in line]
    made = request.people.invite([line for line in lines if "/enter#" not in line])
    return _show(request, {card.name: card for card in pasted} | made)


def renew(request: RouteRequest) -> Response:
    return _show(request, request.people.invite([_member(request)], renew=True))


def delete(request: RouteRequest) -> Response:
    request.people.delete(_member(request))
    return go_to("/host")


def rename(request: RouteRequest) -> Response:
    old, new, merge = request.text("name"), request.text("new"), bool(request.text("merge"))
    renaming.rename(request.people.folder, old, new, merge=merge)
    return go_to("/host")


def set_class(request: RouteRequest) -> Response:
    if request.text("open"):
        request.people.accounts.open_class()
    else:
        request.people.accounts.close_class()
    return go_to("/host")


def _member(request: RouteRequest) -> str:
    if (name := request.text("name")) not in request.people.accounts.names():
        raise not_found()
    return name


def cards_page(request: RouteRequest) -> Response:
    """One batch of cards, or else all that were made since the server's start."""
    batches, number = request.server.invited, request.number("batch")
    chosen = batches if number is None else batches[number : number + 1]
    if not chosen:
        raise NotFound(tr("These cards still work, but can't be shown again after a restart."))
    identify = request.people.accounts.identify
    made = [card for batch in chosen for card in batch.values() if card]
    return request.page(
        "cards.html",
        cards=list(dict.fromkeys(card for card in made if identify(card.token).name)),
        kept=[] if number is None else [name for name, card in chosen[0].items() if not card],
        address=request.address,
    )


def set_address(request: RouteRequest) -> Response:
    if (address := request.text("address")) not in request.server.addresses:
        raise Refusal(tr("The server can't be reached at this address."))
    request.server.address = address
    request.people.set_address(address)
    return go_to("/host")


def _pasted_card(accounts: Accounts, line: str) -> Card:
    if printed := _PRINTED.search(line[-1000:]):
        secret = printed["secret"]
        token = printed["code"] or secret
        who = accounts.identify(token)
        if who.name and (token == secret or accounts.link_owner(secret) == who):
            return Card(who.name, token, secret)
    start = line.partition("#")[0][:60]
    raise Refusal(tr("The line {line!r} lacks its code, or its card has been renewed.", line=start))


def _show(request: RouteRequest, batch: dict[str, Card | None]) -> Response:
    request.server.invited.append(batch)
    return go_to("/host/cards", batch=request.server.invited.index(batch))


ROUTES = [
    Route("POST", "/host/invite", Audience.HOST, invite),
    Route("POST", "/host/renew", Audience.HOST, renew),
    Route("GET", "/host/cards", Audience.HOST, cards_page),
    Route("POST", "/host/rename", Audience.HOST, rename),
    Route("POST", "/host/delete", Audience.HOST, delete),
    Route("POST", "/host/class", Audience.HOST, set_class),
    Route("POST", "/host/address", Audience.HOST, set_address),
]
