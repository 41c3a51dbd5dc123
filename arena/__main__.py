"""The start of the `arena` command, before its imports."""

import os
import signal
import sys


def main() -> None:
    # Nothing needs cleaning up yet, and an import may turn a KeyboardInterrupt into any error.
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda number, _: os._exit(128 + number))
    _restart_in_utf8_if_needed()
    from arena import cli

    signal.signal(signal.SIGINT, usual)
    cli.main()


def _restart_in_utf8_if_needed() -> None:
    """Under an ASCII locale Python can't even open a file whose name is in Cyrillic."""
    try:
        os.fsencode("я")
    except UnicodeEncodeError:
        os.environ["PYTHONUTF8"] = "1"  # Workers and bots inherit it.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


if __name__ == "__main__":
    main()
