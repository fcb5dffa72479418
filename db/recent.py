"""What was lately read or written. Each commit empties SQLite's own cache of pages, and this one outlasts it."""

import json
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from cachetools import LRUCache

from db.listings import Listings
from db.readers import Readers
from db.record import KINDS, Row
from db.records.campaign import Campaign

_BODY_CHARACTERS = 8_000_000
_ROW_OVERHEAD = 400
_LISTED = 15_000
_KINDS_AT_PLAY = 10_000


class Write(NamedTuple):
    """`refiled` is true of a row that is new, or in which more than the body has changed."""

    row: Row
    refiled: bool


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

    def __init__(self, readers: Readers) -> None:
        self.readers = readers
        self.listings = Listings()
        self._rows: LRUCache[str, Row] = LRUCache(_BODY_CHARACTERS, lambda row: len(row.body) + _ROW_OVERHEAD)
        self._lists: LRUCache[tuple[object, Query], list[str]] = LRUCache(_LISTED, lambda found: len(found) + 2)
        self._editions: LRUCache[tuple[int, str], object] = LRUCache(_KINDS_AT_PLAY)

    def rows(self, query: Query) -> list[Row]:
        key = self._key(query)
        if (ids := self._lists.get(key)) is not None and all(map(self._rows.__contains__, ids)):
            return [self._rows[record_id] for record_id in ids]
        rows = list(map(Row._make, self.readers.look_up(query.sql, *query.parameters)))
        for row in rows:
            _keep(self._rows, row.id, row)
        _keep(self._lists, key, [row.id for row in rows])
        return rows

    def by_id(self, server: int, kind: str, ids: Sequence[str]) -> list[Row]:
        known = {record_id: row for record_id in ids if (row := self._rows.get(record_id))}
        rows = [row for row in known.values() if (row.server, row.kind) == (server, kind)]
        if others := [record_id for record_id in ids if record_id not in known]:
            rows += self.rows(Query(server, kind, _BY_ID, (json.dumps(others), server, kind)))
        return rows

    def committed(self, server: int, written: Sequence[Write], deleted: Collection[str]) -> None:
        """A look-up may have seen the commit already, so the rows held here do not say what it changed."""
        refiled: dict[str, list[Row]] = {}
        for record_id in deleted:
            gone = self._rows.pop(record_id, None)
            refiled |= {kind: [] for kind in ([gone.kind] if gone else KINDS)}
        for row, is_refiled in written:
            if is_refiled or row.kind == Campaign.kind:
                refiled.setdefault(row.kind, []).append(row)
            self._rows.pop(row.id, None)
            _keep(self._rows, row.id, row)
        for kind, rows in refiled.items():
            self._editions.pop((server, kind), None)
            self.listings.correct(server, kind, rows, deleted)

    def forget(self) -> None:
        """After a write whose rows are not known."""
        for cache in (self._rows, self._lists, self._editions, self.listings):
            cache.clear()

    def _key(self, query: Query) -> tuple[object, Query]:
        return self._editions.setdefault((query.server, query.kind), object()), query


def _keep(cache: LRUCache[Any, Any], key: object, value: object) -> None:
    if cache.getsizeof(value) <= cache.maxsize:
        cache[key] = value
