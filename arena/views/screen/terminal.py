"""Whether there is a terminal, and single key presses from it."""

import codecs
import contextlib
import os
import re
import select
import sys
import termios
import time
import tty
from typing import Self

_NAMES = {"\r": "enter", "\n": "enter", "\x7f": "backspace", "\b": "backspace"}
_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}
_KEY = re.compile(r"\x1b[\[O][0-9;]*[@-~]|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(?:[\[O][0-9;]*)?\Z")


class Keyboard:
    """In its `with` block keys come at once and unechoed. Without a terminal none ever come."""

    def __init__(self) -> None:
        self.present = has_keyboard()
        self._decoder = codecs.getincrementaldecoder(sys.getfilesystemencoding())("ignore")
        self._unfinished = ""

    def __enter__(self) -> Self:
        if self.present:
            self._mode = termios.tcgetattr(sys.stdin)
            tty.setcbreak(sys.stdin, termios.TCSANOW)
            # Ctrl-Z would leave the shell on our screen, and a thinking bot's clock running.
            mode = termios.tcgetattr(sys.stdin)
            mode[tty.CC][termios.VSUSP] = os.fpathconf(sys.stdin.fileno(), "PC_VDISABLE")
            termios.tcsetattr(sys.stdin, termios.TCSANOW, mode)
        return self

    def __exit__(self, *error: object) -> None:
        if self.present:
            with contextlib.suppress(termios.error):  # the terminal may be gone
                termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, self._mode)

    def read(self, seconds: float) -> list[str]:
        """Wait this long at most. A key is a character, or a name such as `up` or `enter`."""
        if not self.present:
            time.sleep(seconds)
            return []
        if not select.select([sys.stdin], [], [], seconds)[0]:
            self._unfinished = ""  # it was the Esc key
            return []
        try:
            data = os.read(sys.stdin.fileno(), 4096)
        except OSError:
            data = b""
        if not data:  # the terminal was closed
            raise KeyboardInterrupt
        text = self._unfinished + self._decoder.decode(data)
        cut = found.start() if (found := _UNFINISHED.search(text)) else len(text)
        self._unfinished = text[cut:]
        return [_name(key) for key in _KEY.findall(text[:cut])]


def has_keyboard() -> bool:
    """Whether stdin is a terminal that is ours to read: a background job's is not."""
    if sys.stdin is None or not sys.stdin.isatty():
        return False
    try:
        return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    except OSError:  # not our controlling terminal, so there is no job control
        return True


def has_screen(*, stderr: bool = False) -> bool:
    """Whether the output is a terminal that can be drawn on."""
    stream = sys.stderr if stderr else sys.stdout
    drawable = os.environ.get("TERM") not in ("dumb", "unknown")
    return drawable and stream is not None and stream.isatty()


def can_run_viewer() -> bool:
    """textual draws on stderr."""
    return has_keyboard() and has_screen(stderr=True)


def read_line(question: str) -> str:
    """Ask on stderr. The answer is empty if stdin has ended."""
    print(question, end="" if has_keyboard() else "\n", file=sys.stderr, flush=True)
    return sys.stdin.buffer.readline(1000).decode(errors="replace").strip() if sys.stdin else ""


def _name(key: str) -> str:
    return _ARROWS.get(key[-1], "unknown") if len(key) > 1 else _NAMES.get(key, key)
