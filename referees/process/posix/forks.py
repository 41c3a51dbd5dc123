"""Mapping a function over many tasks, in forked processes."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Any, TypeVar

Task = TypeVar("Task")
Product = TypeVar("Product")

MOST_WORKERS = 8
"""More would only wait for the process that feeds them."""

_work: Callable[[Any], Any]


def forked_map(
    work: Callable[[Task], Product], tasks: Iterable[Task], cores: int
) -> Iterator[Product]:
    """As `map`, with few tasks held at a time.

    Forked workers inherit `work`, so it may use a game from a file, which pickle couldn't find.
    """
    workers = min(cores, MOST_WORKERS)
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start, (work,)) as pool:
        waiting: deque[Future[Product]] = deque()
        for task in tasks:
            waiting.append(pool.submit(_do, task))
            if len(waiting) > 3 * workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def _start(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _do(task: object) -> Any:
    return _work(task)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
