"""The journal's entries, and the before-images that undo them."""

import zlib
from collections.abc import Iterable
from typing import NamedTuple


class Entry(NamedTuple):
    """Plain text. `secret` is the fuller account, for the GMs or else for `reader` alone. `dice` is the GMs'."""

    campaign: str | None
    fight: str | None
    user: int
    stamp: int
    topic: str
    public: str
    secret: str
    reader: int | None
    dice: str


ENTRY_COLUMNS = ", ".join(Entry._fields)


END_OF_TIME = 2**62


class Reader(NamedTuple):
    """Who is reading, and the stamp from which they may read the GMs' accounts. The default is the whole table."""

    user: int | None = None
    secrets_since: int | None = None


class Search(NamedTuple):
    topic: str | None = None
    user: int | None = None
    text: str = ""
    before: int = END_OF_TIME


class Line(NamedTuple):
    """An entry as one reader may see it."""

    stamp: int
    user: int
    topic: str
    text: str
    dice: str


class Image(NamedTuple):
    """A record's body before a change, empty if it was new, and the fingerprint of what the change left."""

    id: str
    kind: str
    after: str
    before: str


class Undoable(NamedTuple):
    id: int
    entry: Entry
    images: list[Image]


def fingerprint(body: str) -> str:
    return f"{len(body)}.{zlib.crc32(body.encode())}"


def packed(images: Iterable[Image]) -> bytes:
    """A line to an image. JSON holds no raw tab or newline, so neither needs escaping."""
    return zlib.compress("\n".join(map("\t".join, images)).encode(), 1)


def unpacked(blob: bytes) -> list[Image]:
    return [Image(*line.split("\t")) for line in zlib.decompress(blob).decode().split("\n")]
