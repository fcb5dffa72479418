"""The journal's entries, and the before-images that undo them."""

import zlib
from collections.abc import Iterable
from typing import NamedTuple


class Entry(NamedTuple):
    """Plain text. `secret` is the fuller account, for the GMs or else for `reader` alone; it makes `dice` secret."""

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
