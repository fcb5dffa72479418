"""Something for a campaign's GMs alone, stored before it is sent."""

from typing import Any

from pydantic import Field

from db.record import Record


class Secret(Record):
    """`embeds` and `rows` are the message as the GMs get it, and `channel` is where Reveal posts it.

    Reveal posts `public` instead where there is one, and stops hiding the record that it is `about`.
    """

    kind = "secret"

    hidden: bool = True
    summary: str
    embeds: list[dict[str, Any]]
    rows: list[dict[str, Any]] = Field(default_factory=list)
    public: list[dict[str, Any]] | None = None
    about: str | None = None
    revealable: bool = True
    revealed: bool = False

    @property
    def label(self) -> str:
        return f"Revealed: {self.summary}" if self.revealed else self.summary
