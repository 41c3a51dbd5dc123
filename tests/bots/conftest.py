import importlib
import itertools
import random
import sys

import pytest

from tests.support import ROOT


@pytest.fixture
def modules_of(monkeypatch):
    """Import a game's bots and their helpers by plain name, as they do, and forget them after.

    Chance is seeded, and their clock ticks only when it is read, so that every run is the same.
    """
    loaded, ticks, chance = {}, itertools.count(), random.getstate()

    def load(game):
        folder = ROOT / "bots" / game
        monkeypatch.syspath_prepend(folder)
        for file in folder.glob("*.py"):
            loaded[file.stem] = module = importlib.import_module(file.stem)
            monkeypatch.setattr(module, "process_time", lambda: next(ticks) / 20_000, raising=False)
        return loaded.__getitem__

    random.seed(0)
    yield load
    random.setstate(chance)
    for name in loaded:
        del sys.modules[name]
