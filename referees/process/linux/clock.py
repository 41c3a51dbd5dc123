"""The fair clock: a program pays for computing and sleeping, but never for waiting for a core.

A turn's charge is CPU time plus sleep. The kernel counts CPU time exactly, so a quick turn needs
only one reading of it.

The kernel doesn't count sleep, so it is sampled. Every few milliseconds of a slow turn, the
`Process` checks whether any thread wants a core, and tells `observe`. If none does, the time since
the last sample is charged as sleep, less what the program computed in it, and less the time that
the kernel says its threads waited for a core. That last count can't replace the samples, because
it misses threads that have ended.

| Last sample | This sample | Charged as sleep                                        |
|-------------|-------------|---------------------------------------------------------|
| Any         | Awake       | Nothing                                                 |
| Asleep      | Asleep      | The whole interval                                      |
| Awake       | Asleep      | At most the planned interval, since arena may be late   |
"""

from time import perf_counter

from arena.referees.process.clock import Clock, TimeSource

_LONGEST_SAMPLE = 0.001


class FairClock(Clock):
    """`cpu` gives the program's total CPU time, of which `used` is not to be charged.

    `queued` gives the time that it has waited for a core since the last call.
    """

    is_fair = True

    def __init__(
        self, cpu: TimeSource, queued: TimeSource, used: float = 0.0, now: TimeSource = perf_counter
    ) -> None:
        super().__init__(now, cpu)
        self._queued = queued
        self._charged_up_to = self._latest = used
        self._slept = 0.0
        self._sampled = (0.0, used)
        self._was_asleep = False

    def start(self, now: float) -> None:
        # Whatever was computed since the last reading is charged to this turn.
        self._charged_up_to = self._latest
        self._slept, self._sampled, self._was_asleep = 0.0, (now, self._latest), False

    def read(self) -> float:
        if (cpu := self._cpu()) > self._latest:
            self._latest = cpu
        return self._latest - self._charged_up_to + self._slept

    def slept(self) -> float:
        return self._slept

    def cpu(self) -> float:
        return self._latest

    def uncharged(self) -> float:
        return self._cpu() - self._latest

    def observe(self, now: float, asleep: bool, planned: float) -> None:
        self.read()
        then, cpu_then = self._sampled
        span = now - then - self._queued()
        if asleep:
            span = span if self._was_asleep else min(span, planned)
            self._slept += max(0.0, span - (self._latest - cpu_then))
        # If arena was held up while it took this sample, the state may date from the end of that.
        now = max(now, self._now() - _LONGEST_SAMPLE)
        self._sampled, self._was_asleep = (now, self._latest), asleep

    def excuse(self) -> None:
        self._was_asleep = False

    def correct(self, cpu: float) -> None:
        # After the first turn, this total includes time that earlier turns were not charged.
        if not self._charged_up_to:
            self._latest = max(self._latest, cpu)
