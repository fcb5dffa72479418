"""Values in a rulebook, each with where it is and where it came from."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import BaseModel

from rules.model import Source
from rules.packs.paths import Path, of_file
from rules.rulebook import Rulebook, sections
from rules.tables import Table

SOURCE_NAMES: dict[Source, str] = {
    "printed": "printed",
    "derived": "derived from the book",
    "SRD": "Cepheus Engine SRD",
    "Deluxe": "Cepheus Deluxe",
    "stand-in": "stand-in",
    "house": "house rule",
}


class Place(NamedTuple):
    """`source` is the nearest one named on the way here. A value of None means that nothing is there."""

    value: Any
    path: Path = ()
    source: Source | None = None

    @property
    def key(self) -> str:
        return self.path[-1]

    def at(self, key: str) -> "Place":
        if isinstance(self.value, dict):
            return self._inner(key, self.value.get(key))
        found = getattr(self.value, key, None)
        return self._inner(key, found() if callable(found) else found)

    def parts(self) -> list["Place"]:
        """A list's items are keyed by themselves."""
        if isinstance(self.value, BaseModel):
            return [self.at(key) for key in type(self.value).model_fields]
        if isinstance(self.value, dict):
            return [self._inner(str(key), value) for key, value in self.value.items()]
        return [self._inner(item if isinstance(item, str) else "", item) for item in self.value or ()]

    def tables(self) -> Iterator["Place"]:
        if isinstance(self.value, Table):
            yield self
        elif isinstance(self.value, BaseModel | dict):
            for part in self.parts():
                yield from part.tables()

    def _inner(self, key: str, value: Any) -> "Place":
        source = getattr(value, "source", None) or getattr(self.value, "sources", {}).get(key) or self.source
        return Place(value, (*self.path, key), source)


def section(book: Rulebook, file: str) -> Place:
    value = book[sections()[file]]
    return Place(value, of_file(file), getattr(value, "source", None))
