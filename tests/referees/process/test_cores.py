import os
import socket
import sys
from contextlib import ExitStack

import pytest

from arena.referees.process.linux.cores import claim_core


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux pins processes")
def test_workers_spread_over_the_cores_and_a_core_is_freed_with_its_claim():
    first, second = cores = [10**7 + 2 * os.getpid() + n for n in (0, 1)]  # no real run has these
    with ExitStack() as stack:
        claims = [stack.enter_context(socket.socket(socket.AF_UNIX)) for _ in range(4)]
        assert [claim_core(claim, cores) for claim in claims[:3]] == [first, second, first]
        claims[1].close()
        assert claim_core(claims[3], cores) == second
