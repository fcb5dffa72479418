"""What every stored thing has in common."""

from secrets import token_hex
from typing import Any, ClassVar, Literal, NamedTuple

from pydantic import Field

from rules.model import State

KINDS: dict[str, type["Record"]] = {}


def new_id() -> str:
    """Random, so that no id tells a player how many hidden things there are."""
    return token_hex(6)


class Record(State):
    """`hidden` is for the GMs' eyes only. `archived` is kept, but found only by asking for it.

    `stamp` orders records, newest first. It is the microsecond the record was added, unless its kind moves it.
    """

    kind: ClassVar[str]

    format: Literal[1] = 1
    id: str = Field(default_factory=new_id)
    campaign: str | None = None
    owner: int | None = None
    channel: int | None = None
    hidden: bool = False
    archived: bool = False
    stamp: int = 0

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        KINDS[cls.kind] = cls

    @property
    def label(self) -> str:
        """The name that lists and autocomplete show."""
        return ""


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


class Head(NamedTuple):
    """A record without its body."""

    id: str
    server: int
    kind: str
    campaign: str | None
    owner: int | None
    label: str
    hidden: bool
    stamp: int
