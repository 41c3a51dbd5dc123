"""Whether there is a terminal, and single key presses from it.

It is the one module outside `referees/process` that differs between systems.
"""

import codecs
import contextlib
import errno
import io
import os
import re
import sys
import time
from collections.abc import Iterator
from typing import Self, TextIO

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
        self._restore = contextlib.ExitStack()

    def __enter__(self) -> Self:
        if self.present:
            self._restore.enter_context(_single_keys())
        return self

    def __exit__(self, *error: object) -> None:
        self._restore.close()

    def read(self, seconds: float) -> list[str]:
        """Wait this long at most. A key is a character, or a name such as `up` or `enter`."""
        if not self.present:
            time.sleep(seconds)
            return []
        if not (data := _typed(seconds)):
            self._unfinished = ""  # it was the Esc key
            return []
        text = self._unfinished + self._decoder.decode(data)
        cut = found.start() if (found := _UNFINISHED.search(text)) else len(text)
        self._unfinished = text[cut:]
        return [_name(key) for key in _KEY.findall(text[:cut])]


def has_keyboard() -> bool:
    """Whether stdin is a terminal that is ours to read: a background job's is not."""
    return sys.stdin is not None and sys.stdin.isatty() and _is_ours(sys.stdin)


def has_screen(*, stderr: bool = False) -> bool:
    """Whether the output is a terminal that can be drawn on."""
    stream = sys.stderr if stderr else sys.stdout
    drawable = os.environ.get("TERM") not in ("dumb", "unknown")
    return drawable and stream is not None and stream.isatty() and _can_draw(stream)


def prepare_output() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
            if sys.platform == "win32":  # A pipe or a file would get the code page, and CRLF.
                stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def is_closed_pipe(error: OSError) -> bool:
    """Whether printing failed because its reader has gone."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None and error.winerror is None
    return isinstance(error, BrokenPipeError)


def can_run_viewer() -> bool:
    """textual draws on stderr."""
    return has_keyboard() and has_screen(stderr=True)


def read_line(question: str) -> str:
    """Ask on stderr. The answer is empty if stdin has ended."""
    print(question, end="" if has_keyboard() else "\n", file=sys.stderr, flush=True)
    return sys.stdin.buffer.readline(1000).decode(errors="replace").strip() if sys.stdin else ""


def _name(key: str) -> str:
    return _ARROWS.get(key[-1], "unknown") if len(key) > 1 else _NAMES.get(key, key)


if sys.platform == "win32":
    import ctypes
    import msvcrt

    _ESCAPE_CODES = 0x4
    _SCAN_CODES = {"H": "\x1b[A", "P": "\x1b[B", "M": "\x1b[C", "K": "\x1b[D"}

    @contextlib.contextmanager
    def _single_keys() -> Iterator[None]:
        yield
        _typed(0)  # Keys that are left over must not reach the shell.

    def _typed(seconds: float) -> bytes:
        """The keys, as a POSIX terminal would send them."""
        until, text = time.monotonic() + seconds, ""
        while not msvcrt.kbhit() and time.monotonic() < until:
            time.sleep(0.005)
        while msvcrt.kbhit():
            key = msvcrt.getwch()
            text += _SCAN_CODES.get(msvcrt.getwch(), "") if key in "\0\xe0" else key
        if "\x03" in text:
            raise KeyboardInterrupt
        return text.encode(errors="ignore")

    def _is_ours(stream: TextIO) -> bool:
        """`isatty` is true of NUL too."""
        return _console_mode(stream) is not None

    def _can_draw(stream: TextIO) -> bool:
        """A console obeys escape codes only once it is asked to, and only since Windows 10."""
        mode, set_mode = _console_mode(stream), ctypes.windll.kernel32.SetConsoleMode
        return mode is not None and bool(set_mode(_handle(stream), mode | _ESCAPE_CODES))

    def _console_mode(stream: TextIO) -> int | None:
        mode = ctypes.c_ulong()
        found = ctypes.windll.kernel32.GetConsoleMode(_handle(stream), ctypes.byref(mode))
        return mode.value if found else None

    def _handle(stream: TextIO) -> ctypes.c_void_p:
        return ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))

else:
    import select
    import termios
    import tty

    @contextlib.contextmanager
    def _single_keys() -> Iterator[None]:
        before = termios.tcgetattr(sys.stdin)
        try:
            tty.setcbreak(sys.stdin, termios.TCSANOW)
            # Ctrl-Z would leave the shell on our screen, and a thinking bot's clock running.
            mode = termios.tcgetattr(sys.stdin)
            mode[tty.CC][termios.VSUSP] = os.fpathconf(sys.stdin.fileno(), "PC_VDISABLE")
            termios.tcsetattr(sys.stdin, termios.TCSANOW, mode)
            yield
        finally:
            with contextlib.suppress(termios.error):  # the terminal may be gone
                termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)

    def _typed(seconds: float) -> bytes:
        if not select.select([sys.stdin], [], [], seconds)[0]:
            return b""
        with contextlib.suppress(OSError):
            if data := os.read(sys.stdin.fileno(), 4096):
                return data
        raise KeyboardInterrupt  # the terminal was closed

    def _is_ours(stream: TextIO) -> bool:
        try:
            return os.tcgetpgrp(stream.fileno()) == os.getpgrp()
        except OSError:  # not our controlling terminal, so there is no job control
            return True

    def _can_draw(stream: TextIO) -> bool:
        return True
