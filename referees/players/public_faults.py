"""A fault as others than its bot's author may read it: with nothing that the bot wrote."""

import re

from arena.messages import AnyText, Message, msg, without_full_stop
from arena.referees.records.faults import Cause, Fault, FaultText, Status

# The recorded sentences for these faults may quote the bot.
_UNQUOTED = {
    Status.BAD_OUTPUT: (
        msg("It printed something that is not a move."),
        msg("Print the move alone, exactly as the rules spell it. Anything else goes to stderr."),
    ),
    Status.ILLEGAL_MOVE: (
        msg("It played a move that the rules forbid."),
        msg("Check the move against the position that it was sent."),
    ),
}
_WHAT_WITHOUT_QUOTE = {
    Cause.REPLY_TOO_LONG: msg("It printed a reply far longer than any move."),
    Cause.EMPTY_FILE: msg("It left output.txt empty."),
    Cause.MORE_THAN_A_MOVE: msg("It wrote more than a move to output.txt."),
}
_ADVICE_WITHOUT_QUOTE = {
    *_WHAT_WITHOUT_QUOTE,
    *(Cause.SEVERAL_LETTERS, Cause.LOWER_CASE, Cause.SPELT_OUT, Cause.NOT_TEXT, Cause.NOT_LATIN),
    *(Cause.UNKNOWN_LETTER, Cause.PUNCTUATED, Cause.DEBUG_OUTPUT, Cause.UNREADABLE_MOVE),
    Cause.PROMPT,
}


def public_fault(fault: Fault) -> Fault:
    # Built from the fields known to be safe, so that one added later stays private.
    return Fault.of(fault.status, _public_text(fault), turn=fault.turn)


def _public_text(fault: Fault) -> FaultText:
    text = fault.text
    if fault.status not in _UNQUOTED:
        return text
    what, advice = _UNQUOTED[fault.status]
    what = next((each for cause, each in _WHAT_WITHOUT_QUOTE.items() if cause == fault.cause), what)
    if reason := without_full_stop(_public_reason(fault)):
        what = msg("{what} The reason: {reason}.", what=what, reason=reason)
    return FaultText(
        what, text.advice if fault.cause in _ADVICE_WITHOUT_QUOTE else advice, text.exit
    )


def _public_reason(fault: Fault) -> AnyText:
    """Why the game refused a move, without the words that the game repeats from that move."""
    if fault.cause not in (Cause.ILLEGAL_MOVE, Cause.UNREADABLE_MOVE):
        return ""
    move, reason = (str(fault.arguments.get(key, "")) for key in ("move", "reason"))
    if len(move) <= 1:  # A lone letter is a move like any other, and moves are public.
        what = fault.text.what
        return what.arguments.get("reason", "") if isinstance(what, Message) else reason
    written = re.findall(r"\w+", move.casefold())

    def masked(found: re.Match[str]) -> str:
        word = found[0].casefold()
        # The game may have cut a word short, or joined it to something.
        pairs = (sorted((word, each), key=len) for each in written)
        quoted = any(short == long or (len(short) > 3 and short in long) for short, long in pairs)
        return "…" if quoted else found[0]

    return re.sub(r"\w+", masked, reason.replace(move, "…"))
