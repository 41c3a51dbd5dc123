"""A fault as others than its bot's author may read it: with nothing that the bot wrote."""

import re

from arena.referees.players.fault_messages import worded
from arena.referees.records.faults import Cause, Fault, Status
from arena.retelling import retold
from arena.translation import tr, translatable

# The recorded sentences for these faults may quote the bot.
_UNQUOTED = {
    Status.BAD_OUTPUT: (
        translatable("It printed something that is not a move."),
        translatable(
            "Print the move alone, exactly as the rules spell it. Anything else goes to stderr."
        ),
    ),
    Status.ILLEGAL_MOVE: (
        translatable("It played a move that the rules forbid."),
        translatable("Check the move against the position that it was sent."),
    ),
}
_WHAT_WITHOUT_QUOTE = {
    Cause.REPLY_TOO_LONG: translatable("It printed a reply far longer than any move."),
    Cause.EMPTY_FILE: translatable("It left output.txt empty."),
    Cause.MORE_THAN_A_MOVE: translatable("It wrote more than a move to output.txt."),
}
_ADVICE_WITHOUT_QUOTE = {
    *_WHAT_WITHOUT_QUOTE,
    *(Cause.SEVERAL_LETTERS, Cause.LOWER_CASE, Cause.SPELT_OUT, Cause.NOT_TEXT, Cause.NOT_LATIN),
    *(Cause.UNKNOWN_LETTER, Cause.PUNCTUATED, Cause.DEBUG_OUTPUT, Cause.UNREADABLE_MOVE),
    Cause.PROMPT,
}


def public_fault(fault: Fault) -> Fault:
    # Built from the fields known to be safe, so that one added later stays private.
    what, advice = _public_words(fault)
    return worded(
        Fault(status=fault.status, what=what, advice=advice, exit=fault.exit, turn=fault.turn)
    )


def _public_words(fault: Fault) -> tuple[str, str]:
    if fault.status not in _UNQUOTED:
        return fault.what, fault.advice
    what, advice = _UNQUOTED[fault.status]
    what = tr(next((w for cause, w in _WHAT_WITHOUT_QUOTE.items() if cause == fault.cause), what))
    if reason := _public_reason(fault):
        what = tr("{what} The reason: {reason}.", what=what, reason=retold(reason).rstrip("."))
    return what, fault.advice if fault.cause in _ADVICE_WITHOUT_QUOTE else tr(advice)


def _public_reason(fault: Fault) -> str:
    """Why the game refused a move, without the words that the game repeats from that move."""
    if fault.cause not in (Cause.ILLEGAL_MOVE, Cause.UNREADABLE_MOVE):
        return ""
    move, reason = (str(fault.arguments.get(key, "")) for key in ("move", "reason"))
    if len(move) <= 1:
        return reason  # a lone letter is a move like any other, and moves are public
    written = re.findall(r"\w+", move.casefold())

    def masked(found: re.Match[str]) -> str:
        word = found[0].casefold()
        # The game may have cut a word short, or joined it to something.
        pairs = (sorted((word, each), key=len) for each in written)
        quoted = any(short == long or (len(short) > 3 and short in long) for short, long in pairs)
        return "…" if quoted else found[0]

    return re.sub(r"\w+", masked, reason.replace(move, "…"))
