import time

from arena.tournaments.contest import cached
from arena.tournaments.contest.cached import Cached


def test_only_a_slow_value_lags_and_a_patient_caller_renews_it(monkeypatch):
    monkeypatch.setattr(cached, "REST", 0)
    source = [1]
    quick, slow = (Cached(source.copy, source.copy, answer.__bool__) for answer in (False, True))
    assert quick.get(patient=False) == slow.get(patient=False) == [1]
    source.append(2)
    assert (quick.get(patient=False), slow.get(patient=False)) == ([1, 2], [1])
    assert slow.get() == [1, 2]


def test_work_during_which_the_laptop_slept_is_soon_done_again():
    assert cached.rest_after(time.monotonic() - 3600) < time.monotonic() + 60
