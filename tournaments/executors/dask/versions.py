"""Whether the scheduler has another version of Dask, which may make anything fail."""

import asyncio
from typing import Any, cast

import distributed

from arena.messages import AnyText, msg


async def mismatch(address: str, seconds: float) -> AnyText:
    """What to tell the user, or nothing if the versions agree or the scheduler doesn't say.

    It asks without a client, since a client of another version may be unable to connect.
    """
    dask = cast(Any, distributed)
    try:
        arguments = dask.Security().get_connection_args("client")
        async with dask.rpc(address, connection_args=arguments) as scheduler:
            versions = await asyncio.wait_for(scheduler.versions(), seconds)
        theirs = versions["packages"]["distributed"]
    except Exception:
        return ""
    if theirs == dask.__version__:
        return ""
    return msg(
        "Dask's versions differ: the scheduler at {address} has {theirs}, and this machine has"
        " {ours}. Install one version everywhere: pip install distributed=={ours}",
        address=address,
        theirs=theirs,
        ours=dask.__version__,
    )
