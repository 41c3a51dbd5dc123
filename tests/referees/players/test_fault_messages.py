import msgspec
import pytest

from arena.referees.players.fault_messages import make_fault
from arena.referees.records.faults import Cause, Fault

ARGUMENTS = {
    **dict.fromkeys(["word", "text", "move", "reason", "flush_line", "log_line"], "{oops}"),
    **dict.fromkeys(["lines", "code", "megabytes", "moves", "seconds", "startup"], 2),
    **dict.fromkeys(["run_ms", "loading_ms", "computing_ms", "sleeping_ms"], 2),
    "letter": "D",
    "meaning": "It is a file.",
    "letters": "LRUD",
    "signal": "SIGSEGV",
    "stream": "stdin",
}


@pytest.mark.parametrize("cause", Cause)
def test_every_cause_is_worded_and_can_be_worded_again_from_its_replay(cause):
    fault = make_fault(cause, **ARGUMENTS)
    assert fault.what.endswith(".") and fault.advice
    stored = msgspec.json.decode(msgspec.json.encode(fault), type=Fault)
    assert make_fault(Cause(stored.cause), **stored.arguments) == fault


@pytest.mark.parametrize("cause", ["", ', "cause": "from-a-later-version"'])
def test_a_fault_without_a_known_cause_shows_its_sentences(cause):
    text = f'{{"status": "crash", "what": "It failed.", "advice": "Mend it."{cause}}}'
    assert str(msgspec.json.decode(text, type=Fault).detail) == "It failed. Mend it."
