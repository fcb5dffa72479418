"""What was lately read or written. A trip to the database's thread costs more than most queries, and this spares it."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import aiosqlite
from cachetools import LRUCache

from db.record import KINDS, Head
from db.records.campaign import Campaign

_BODY_CHARACTERS = 8_000_000
_ROW_OVERHEAD = 400
_LISTED = 30_000
_KINDS_AT_PLAY = 10_000


class Row(NamedTuple):
    """A row of the table `records`."""

    id: str
    server: int
    kind: str
    campaign: str | None
    owner: int | None
    channel: int | None
    label: str
    hidden: bool
    archived: bool
    stamp: int
    body: str


class Query(NamedTuple):
    """A query about one kind of record on one server. Only one about campaigns may depend on what is in a body."""

    server: int
    kind: str
    sql: str
    parameters: tuple[object, ...]


# The unary plus keeps the planner on the primary key.
_BY_ID = "SELECT * FROM records WHERE id IN (SELECT value FROM json_each(?)) AND +server = ? AND kind = ?"


class Recent:
    """Every answer is the one that the database would give, since this process makes every write and reports it here.

    A list is filed under its kind's edition, which ends when a record of that kind comes, goes or changes a column.
    """

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.connection = connection
        self._rows: LRUCache[str, Row] = LRUCache(_BODY_CHARACTERS, lambda row: len(row.body) + _ROW_OVERHEAD)
        self._lists: LRUCache[tuple[object, Query], list[Any]] = LRUCache(_LISTED, lambda found: len(found) + 2)
        self._editions: LRUCache[tuple[int, str], object] = LRUCache(_KINDS_AT_PLAY)
        self._commits = 0

    async def heads(self, query: Query) -> list[Head]:
        key = self._key(query)
        if (heads := self._lists.get(key)) is None:
            heads = list(map(Head._make, await self.connection.execute_fetchall(query.sql, query.parameters)))
            _keep(self._lists, key, heads)
        return heads.copy()

    async def rows(self, query: Query) -> list[Row]:
        key = self._key(query)
        if (ids := self._lists.get(key)) is not None and all(map(self._rows.__contains__, ids)):
            return [self._rows[record_id] for record_id in ids]
        rows = await self._read(query.sql, query.parameters)
        _keep(self._lists, key, [row.id for row in rows])
        return rows

    async def by_id(self, server: int, kind: str, ids: Sequence[str]) -> list[Row]:
        known = {record_id: row for record_id in ids if (row := self._rows.get(record_id))}
        rows = [row for row in known.values() if (row.server, row.kind) == (server, kind)]
        if others := [record_id for record_id in ids if record_id not in known]:
            rows += await self.rows(Query(server, kind, _BY_ID, (json.dumps(others), server, kind)))
        return rows

    def committed(self, server: int, written: Iterable[Row], deleted: Iterable[str]) -> None:
        self._commits += 1
        for record_id in deleted:
            gone = self._rows.pop(record_id, None)
            for kind in [gone.kind] if gone else KINDS:
                self._editions.pop((server, kind), None)
        for row in written:
            before = self._rows.pop(row.id, None)
            if before is None or before[:-1] != row[:-1] or row.kind == Campaign.kind:
                self._editions.pop((server, row.kind), None)
            _keep(self._rows, row.id, row)

    def forget(self) -> None:
        """After a write whose rows are not known."""
        self._commits += 1
        for cache in (self._rows, self._lists, self._editions):
            cache.clear()

    def _key(self, query: Query) -> tuple[object, Query]:
        """Taken before reading, so that a list which a commit overtakes is filed where nobody will look."""
        return self._editions.setdefault((query.server, query.kind), object()), query

    async def _read(self, sql: str, parameters: Sequence[object]) -> list[Row]:
        commits = self._commits
        rows = list(map(Row._make, await self.connection.execute_fetchall(sql, parameters)))
        if commits == self._commits:
            for row in rows:
                _keep(self._rows, row.id, row)
        return rows


def _keep(cache: LRUCache[Any, Any], key: object, value: object) -> None:
    if cache.getsizeof(value) <= cache.maxsize:
        cache[key] = value
