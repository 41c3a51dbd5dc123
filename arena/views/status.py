"""How far a league has come, and whether its table decides anything, in words."""

from arena.messages import translatable
from arena.referees.records.faults import FAULT_WORDS
from arena.tournaments.league.rounds import BUDGET_SECONDS, StopReason
from arena.tournaments.league.snapshot import Snapshot
from arena.translation import tr, tr_plural

_STOPS = {
    StopReason.SETTLED: translatable("The rounds ended at {rounds}, with all places settled."),
    StopReason.REPEATS: translatable("The rounds ended at {rounds}, since the games only repeat."),
    StopReason.BUDGET: translatable(
        "The rounds ended at {rounds}, when their {minutes} minutes of play were spent. To play"
        " more, set rounds in league.toml."
    ),
}


def status_remarks(snapshot: Snapshot) -> list[str]:
    remarks = []
    if reason := snapshot.stop_reason:
        remarks.append(tr(_STOPS[reason], rounds=snapshot.rounds, minutes=BUDGET_SECONDS // 60))
    if snapshot.waiting:
        remarks.append(
            tr_plural(
                "{n:,} upload has yet to be checked.",
                "{n:,} uploads have yet to be checked.",
                snapshot.waiting,
            )
        )
    if snapshot.config.is_problem:
        return remarks
    if snapshot.is_practice:
        remarks.append(tr("This table is practice. The deciding one is played at the close."))
    elif snapshot.config.deciding_secret:
        remarks.append(tr("This is the deciding table, played on new seeds after the close."))
    if snapshot.config.rules_have_changed:
        remarks.append(tr("The game's file has changed. This table is by the rules as played."))
    return remarks


_VERDICTS = {
    "accepted": translatable("accepted"),
    "wrong-answer": translatable("wrong answer"),
    "partial": translatable("partly right"),
    **FAULT_WORDS,
}


def verdict_text(code: str) -> str:
    """A test's verdict or a fault's status, for a page."""
    return tr(_VERDICTS[code]) if code in _VERDICTS else code
