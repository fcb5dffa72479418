"""A Void Drifters character."""

from typing import Literal

from pydantic import Field

from rules.person import Person


class Drifter(Person):
    game: Literal["void-drifters"] = "void-drifters"
    characteristics: dict[str, int]
    skills: dict[str, int] = Field(default_factory=dict)
