"""The database: one connection that writes, behind a lock, and one that reads."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from weakref import WeakValueDictionary

import aiosqlite

from db.change import Change, Parsed, Statement
from db.migrate import migrate
from db.reading import HEAD_COLUMNS
from db.record import Head

_PRAGMAS = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON"


class Store:
    _writer: aiosqlite.Connection
    _reader: aiosqlite.Connection

    def __init__(self, path: Path, clock: Callable[[], float]) -> None:
        self.path = path
        self._clock = clock
        self._last_stamp = 0
        self._open = AsyncExitStack()
        self._writing = asyncio.Lock()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._parsed: Parsed = OrderedDict()

    async def open(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._writer = await self._open.enter_async_context(aiosqlite.connect(self.path, isolation_level="IMMEDIATE"))
        await self._writer.executescript(_PRAGMAS)
        await migrate(self._writer)
        self._reader = await self._open.enter_async_context(aiosqlite.connect(self.path))
        await self._reader.executescript("PRAGMA query_only = ON")

    async def close(self) -> None:
        async with self._writing:
            await self._open.aclose()

    def stamp(self) -> int:
        """Now in microseconds, and always later than the stamp before."""
        self._last_stamp = max(self._last_stamp + 1, int(self._clock() * 1e6))
        return self._last_stamp

    def draft(self, server: int) -> Change:
        """For reading without waiting a turn. Nothing done to it is stored."""
        return Change(self._reader, server, self.stamp, OrderedDict())

    @asynccontextmanager
    async def change(self, server: int) -> AsyncIterator[Change]:
        """Changes to one server take turns. Leaving the block commits; an error in it stores nothing."""
        async with self._turns.setdefault(server, asyncio.Lock()):
            change = Change(self._reader, server, self.stamp, self._parsed)
            yield change
            if statements := change.statements():
                await self._commit(statements)

    async def _commit(self, statements: list[Statement]) -> None:
        async with self._writing:
            try:
                for sql, rows in statements:
                    await self._writer.executemany(sql, rows)
                await self._writer.commit()
            except BaseException:
                await self._writer.rollback()
                raise

    async def locate(self, record_id: str) -> Head | None:
        """Where a record lives, for a press in a DM. The caller must check that the user is its GM."""
        rows = await self._reader.execute_fetchall(f"SELECT {HEAD_COLUMNS} FROM records WHERE id = ?", [record_id])
        return next(map(Head._make, rows), None)

    async def campaigns_run_by(self, user: int) -> list[Head]:
        """The live campaigns of which `user` is a GM, on every server, oldest first."""
        seats = "SELECT campaign FROM seats WHERE role = 'gm' AND holder = ?"
        sql = f"SELECT {HEAD_COLUMNS} FROM records WHERE id IN ({seats}) ORDER BY stamp"
        return list(map(Head._make, await self._reader.execute_fetchall(sql, [user])))
