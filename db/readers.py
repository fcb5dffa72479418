"""The connections that read."""

import sqlite3
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any, Self

import aiosqlite

_READ_ONLY = "PRAGMA query_only = ON"


class Readers:
    """A trip to another thread costs more than an indexed look-up, and in WAL mode no read waits for a write.

    So look-ups run on the event loop. Only what may take long goes to a thread, where it holds up no look-up.
    """

    def __init__(self, near: sqlite3.Connection, far: aiosqlite.Connection) -> None:
        self._near, self._far = near, far

    @classmethod
    @asynccontextmanager
    async def of(cls, path: Path) -> AsyncIterator[Self]:
        async with aiosqlite.connect(path) as far:
            await far.executescript(_READ_ONLY)
            with closing(sqlite3.connect(path)) as near:
                near.executescript(_READ_ONLY)
                yield cls(near, far)

    def look_up(self, sql: str, *parameters: object) -> list[Any]:
        """For a query that an index answers."""
        return self._near.execute(sql, parameters).fetchall()

    async def scan(self, sql: str, *parameters: object) -> Iterable[Any]:
        return await self._far.execute_fetchall(sql, parameters)
