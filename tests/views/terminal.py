"""A real pty with an emulated screen, for driving commands as a person would."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import termios
import time

import pyte

from tests.support import ARENA

LEFT, RIGHT, UP, DOWN, END = "\x1b[D", "\x1b[C", "\x1b[A", "\x1b[B", "\x1b[F"
CTRL_C = "\x03"
PATIENCE = 60


class Terminal:
    def __init__(self, *arguments, program=ARENA, size=(80, 24), env=None, **options):
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.raw = b""
        self._set_size(*size)
        self.mode = termios.tcgetattr(self.slave)
        dropped = ("NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES")
        variables = {name: value for name, value in os.environ.items() if name not in dropped}
        variables |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
        self.process = subprocess.Popen(
            [program, *map(str, arguments)],
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.slave) | options,
            env=variables | (env or {}),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(2, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        os.close(self.slave)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def restored(self):
        """Whether the mode, the cursor and the normal screen are back."""
        left = self.raw.rfind(b"\x1b[?1049l") >= self.raw.rfind(b"\x1b[?1049h")
        same_mode = termios.tcgetattr(self.slave) == self.mode
        return left and same_mode and not self.screen.cursor.hidden

    def type(self, keys):
        os.write(self.master, keys.encode())

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._set_size(columns, rows)
        self.process.send_signal(signal.SIGWINCH)

    def see(self, *texts):
        self.until(lambda: all(text in self.text for text in texts))

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            over = self.process.poll() is not None
            more = self._read(0.05)
            assert more or not over or condition(), self.text
            assert time.monotonic() < deadline, self.text

    def exit_code(self):
        self.until(lambda: self.process.poll() is not None)
        while self._read(0.05):
            pass
        return self.process.returncode

    def _read(self, seconds):
        if not select.select([self.master], [], [], seconds)[0]:
            return False
        data = os.read(self.master, 1 << 16)
        self.raw += data
        self.stream.feed(data)
        return True

    def _set_size(self, columns, rows):
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
