import pytest

from arena.referees.players.fault_messages import WORDING, make_fault, public_fault
from arena.referees.records.faults import Cause, Fault, Status


def test_an_illegal_move_keeps_the_rules_reason():
    fault = make_fault(Cause.ILLEGAL_MOVE, move="L", reason="L steps off the board")
    assert "L steps off the board" in public_fault(fault).what


@pytest.mark.parametrize("quote", ["my secret", "MY SECRET", "secret", "my secr", "'secret'!"])
def test_a_reason_loses_whatever_it_repeats_of_the_move(quote):
    fault = make_fault(Cause.ILLEGAL_MOVE, move="my secret", reason=f"{quote} is no free cell")
    public = public_fault(fault)
    assert "is no free cell" in public.what
    assert "secr" not in repr(public).lower()


@pytest.mark.parametrize("cause", [c for c in WORDING if WORDING[c].status is Status.BAD_OUTPUT])
def test_bad_output_keeps_arenas_advice_and_nothing_of_the_bots(cause):
    quotes = dict.fromkeys(("word", "text", "move"), "secret")
    fault = make_fault(cause, **quotes, reason="", letter="D", letters="LRUD", log_line="")
    assert public_fault(fault).advice == fault.advice
    assert "secret" not in repr(public_fault(fault))


def test_a_fault_with_no_known_cause_is_not_quoted():
    old = Fault(status=Status.BAD_OUTPUT, what="It printed 'secret'.", advice="Not secret.")
    assert "secret" not in repr(public_fault(old))
