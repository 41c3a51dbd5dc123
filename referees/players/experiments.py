"""Finding the cause of a fault by trying things on a bot that has already lost its turn."""

import re
from collections.abc import Callable

from arena.referees.process.launch import Stdout
from arena.referees.process.process import Process
from arena.referees.process.runner import Runner
from arena.referees.process.tree import Activity

PROBE_SECONDS = 0.25
_MOST_LOADING = 2.0
_PROMPTS = rb"(?:[^\n]{0,80}?[:?>]\s*){1,40}+"


def collect(
    process: Process,
    seconds: float = PROBE_SECONDS,
    *,
    to_the_end: bool = False,
    enough: Callable[[bytes], object] = lambda output: False,
) -> bytes:
    """What it prints until it waits for input, exits, or has used `seconds` in this turn."""
    output = b""
    while not (process.ended or enough(output)):
        if process.spent() >= seconds or len(output) >= 4096:
            break
        output += process.wait()
        process.sample_if_due()
        idle = not to_the_end and process.asleep and process.activity() > Activity.LISTENING
        if idle or process.over_memory or process.waited > 10 * seconds:
            return output + process.read()
    return output


def time_to_start(first_turn: float) -> float:
    """How long to give a new start of a bot whose first turn took this long."""
    return PROBE_SECONDS + min(first_turn, _MOST_LOADING)


def reads_input_file(runner: Runner, position: bytes, seconds: float) -> bool:
    """Start it with the position in input.txt, and none on stdin."""
    scratch = runner.scratch
    process = runner.start_again(position)
    process.begin(b"")
    collect(process, seconds, enough=lambda _: scratch.input_was_read())
    return scratch.input_was_read() or scratch.output() is not None


def ends_like_a_prompt(printed: bytes, letters: str) -> bool:
    """Whether it is text such as `Size: `, with nothing after it on the line but a move."""
    move = rb"(?:[" + re.escape(letters.encode()) + rb"](?:\s|\Z)|\Z)"
    return bool(re.match(_PROMPTS + move, printed))


def prompts(runner: Runner, seconds: float) -> bool:
    """Start it with no input, and see whether it waits with a line left unfinished."""
    process = runner.start_again(None, Stdout.TERMINAL)
    process.begin(b"")
    printed = collect(process, seconds)
    waits = process.exit is None and process.activity() > Activity.LISTENING
    return waits and bool(printed.rpartition(b"\n")[2].strip())
