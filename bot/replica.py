"""Restoring from and replicating to a Litestream replica, for hosts that wipe their disk."""

import asyncio
import logging
import os
import shutil
from asyncio.subprocess import DEVNULL, PIPE, STDOUT, Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.settings import Settings
from rules.errors import Refusal

log = logging.getLogger("litestream")

# A host that sends SIGTERM follows it with SIGKILL in about 30 s.
_PATIENCE = 10
_QUIET = ("-log-level", "warn")


def program() -> str:
    if found := shutil.which("litestream"):
        return found
    raise Refusal("JUMPDECK_REPLICA_URL is set, but litestream is not on the PATH. Install Litestream 0.5 or later.")


async def _start(*arguments: object) -> Process:
    """In a session of its own, so that Ctrl+C stops the bot first."""
    return await asyncio.create_subprocess_exec(
        program(), *map(str, arguments), stdin=DEVNULL, stdout=PIPE, stderr=STDOUT, start_new_session=True
    )


async def _succeeds(process: Process) -> bool:
    """Pass on what it says, through our log's redaction. If the wait is cancelled, it is stopped."""
    assert process.stdout
    try:
        async for line in process.stdout:
            if b"level=INFO" not in line:
                log.warning("%s", line.decode(errors="replace").rstrip())
        return await process.wait() == 0
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        try:
            await asyncio.wait_for(process.wait(), _PATIENCE)
        except TimeoutError:
            process.kill()


async def restore_if_missing(settings: Settings) -> None:
    flags = ("-if-db-not-exists", "-if-replica-exists")
    if not await _succeeds(await _start("restore", *flags, "-o", settings.database, settings.replica)):
        raise Refusal("The replica could not be read, so nothing started. Check JUMPDECK_REPLICA_URL and its keys.")


async def push(settings: Settings) -> None:
    """Bring the replica up to date now."""
    if not await _succeeds(await _start("replicate", "-once", *_QUIET, settings.database, settings.replica)):
        raise Refusal("The replica could not be written. Check JUMPDECK_REPLICA_URL and its keys.")


async def _follow(settings: Settings) -> None:
    # Litestream ends when this command does, so a bot that is killed leaves none behind to fight the next one's.
    while_we_live = f"sh -c 'while kill -0 {os.getpid()} 2>/dev/null; do sleep 0.5; done'"
    while True:
        await _succeeds(await _start("replicate", "-exec", while_we_live, *_QUIET, settings.database, settings.replica))
        log.error("Litestream stopped, and will be started again")
        await asyncio.sleep(1)


@asynccontextmanager
async def replicating(settings: Settings) -> AsyncIterator[None]:
    """The first push proves the replica before anyone plays. The last takes what the bot wrote as it stopped."""
    await push(settings)
    following = asyncio.create_task(_follow(settings))
    try:
        yield
    finally:
        following.cancel()
        await asyncio.wait([following])
        await push(settings)
