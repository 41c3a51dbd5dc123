"""A Xonix bot that spends a share of its allowance on every move: thinker.py HOW SHARE."""

import os
import subprocess
import sys
import threading
import time


def compute(seconds: float) -> None:
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass


def in_a_new_thread(seconds: float) -> None:
    thread = threading.Thread(target=compute, args=[seconds])
    thread.start()
    thread.join()


def with_naps(seconds: float) -> None:
    for _ in range(10):
        compute(seconds / 20)
        time.sleep(seconds / 20)


def run_a_command(seconds: float) -> None:
    subprocess.run(["true"])


spend = {
    "compute": compute,
    "thread": in_a_new_thread,
    "naps": with_naps,
    "sleep": time.sleep,
    "subprocess": run_a_command,
}[sys.argv[1]]
while all(sys.stdin.readline() for _ in range(15)):
    spend(float(sys.argv[2]) * int(os.environ["ARENA_MOVE_MS"]) / 1000)
    print("D", flush=True)
