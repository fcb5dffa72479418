"""A character's picture."""

from db.record import Record


class Portrait(Record):
    """A small JPEG in base64. Discord's links expire, so the bytes are kept, and apart from the sheet."""

    kind = "portrait"

    jpeg: str
