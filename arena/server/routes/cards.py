"""The host's cards: making, renewing and printing them. Showing one again changes nothing."""

import re

from starlette.responses import Response

from arena.server.request import Route, RouteRequest, go_to
from arena.tournaments.contest.access import Audience, NotFound, Refusal
from arena.tournaments.contest.accounts import Accounts, Card
from arena.translation import tr

# A line of `league invite`: a name, then a code if it has one, then a link.
_PRINTED = re.compile(r"(?:(?P<code>\w{4}(?:-\w{4}){3})\s+)?\S+/enter#(?P<secret>\S+)")


def invite(request: RouteRequest) -> Response:
    lines = list(filter(str.strip, request.text("names").splitlines()))
    if not lines:
        raise Refusal(tr("Type the names, one on each line."))
    accounts = request.contest.accounts
    pasted = [_pasted_card(accounts, line) for line in lines if "/enter#" in line]
    made = request.contest.invite([line for line in lines if "/enter#" not in line])
    return _show(request, {card.name: card for card in pasted} | made)


def renew(request: RouteRequest) -> Response:
    account = request.contest.account(request.text("name"))
    return _show(request, request.contest.invite([account.name], renew=True))


def cards_page(request: RouteRequest) -> Response:
    """One batch of cards, or else all that were made since the server's start."""
    batches, number = request.server.invited, request.number("batch")
    chosen = batches if number is None else batches[number : number + 1]
    if not chosen:
        raise NotFound(tr("These cards still work, but can't be shown again after a restart."))
    identify = request.contest.accounts.identify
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
    request.contest.set_address(address)
    return go_to("/host")


def _pasted_card(accounts: Accounts, line: str) -> Card:
    if printed := _PRINTED.search(line[-1000:]):
        secret = printed["secret"]
        token = printed["code"] or secret
        who = accounts.identify(token)
        if who.name and (token == secret or accounts.link_owner(secret) == who):
            return Card(who.name, token, secret)
    raise Refusal(tr("One of these lines lacks its code, or its card has been renewed."))


def _show(request: RouteRequest, batch: dict[str, Card | None]) -> Response:
    request.server.invited.append(batch)
    return go_to("/host/cards", batch=request.server.invited.index(batch))


ROUTES = [
    Route("POST", "/host/invite", Audience.HOST, invite),
    Route("POST", "/host/renew", Audience.HOST, renew),
    Route("GET", "/host/cards", Audience.HOST, cards_page),
    Route("POST", "/host/address", Audience.HOST, set_address),
]
