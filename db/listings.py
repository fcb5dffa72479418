"""Lists of records without their bodies. Each commit corrects them, since reading 1,000 again takes 3 ms."""

from collections.abc import Collection, Sequence
from operator import attrgetter

from cachetools import LRUCache

from db.record import Head, Row

Columns = tuple[tuple[str, object], ...]
_Lists = dict[Columns, list[Head]]

_MOST_HEADS = 30_000
_LIST_OVERHEAD = 3
_head_of = attrgetter(*Head._fields)


class Listings:
    """A list holds every record of one kind on one server that matches some columns, newest first.

    An imported copy has its original's stamp, so the id breaks a tie, here as in the query.
    """

    def __init__(self) -> None:
        self._kinds: LRUCache[tuple[int, str], _Lists] = LRUCache(_MOST_HEADS, _size)

    def get(self, server: int, kind: str, columns: Columns) -> list[Head] | None:
        return self._kinds.get((server, kind), {}).get(columns)

    def keep(self, server: int, kind: str, columns: Columns, heads: list[Head]) -> None:
        self._store(server, kind, {**self._kinds.get((server, kind), {}), columns: heads})

    def correct(self, server: int, kind: str, refiled: Sequence[Row], deleted: Collection[str]) -> None:
        """It does no harm to a list that has the changes already."""
        if lists := self._kinds.get((server, kind)):
            stale = {*deleted, *(row.id for row in refiled)}
            for columns, heads in lists.items():
                matching = [row for row in refiled if all(getattr(row, name) == value for name, value in columns)]
                heads[:] = [head for head in heads if head.id not in stale]
                if matching:
                    heads += map(Head._make, map(_head_of, matching))
                    heads.sort(key=attrgetter("stamp", "id"), reverse=True)
            self._store(server, kind, lists)

    def clear(self) -> None:
        self._kinds.clear()

    def _store(self, server: int, kind: str, lists: _Lists) -> None:
        self._kinds.pop((server, kind), None)
        if _size(lists) <= _MOST_HEADS:
            self._kinds[server, kind] = lists


def _size(lists: _Lists) -> int:
    return sum(map(len, lists.values())) + _LIST_OVERHEAD * len(lists)
