import shutil

import pytest

from tests.support import arena
from tests.tournaments.leagues import QUICK, walkers


@pytest.fixture(scope="session")
def finished_league(tmp_path_factory, shared_build_cache):
    home = tmp_path_factory.mktemp("league")
    walkers(home / "in")
    arena("league", "new", home / "L", "flood", "--entries", home / "in", *QUICK, "--run")
    return home


@pytest.fixture
def played(finished_league, tmp_path):
    """A finished league L of the bots a, b and c, which are in the folder `in`."""
    shutil.copytree(finished_league, tmp_path, dirs_exist_ok=True)
