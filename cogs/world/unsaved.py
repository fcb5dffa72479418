"""A world that lives only in its message: the footer holds the rolls, and the buttons say whose it is."""

import re
import zlib
from dataclasses import dataclass, field

from db.record import new_id
from rules.errors import Refusal
from rules.worlds.generation import Draft
from rules.worlds.tables import WorldRules
from rules.worlds.uwp import TRAITS
from rules.worlds.world import World

_FOOTER = re.compile(r"(.+) · not saved · rolls ((?:\S+ ){7}\S+)(?: · tags ([-\d ]+))?( · cleaned up)?")


@dataclass(slots=True)
class Unsaved:
    """`id` is the one that it will be saved under, so that a second Save finds the first."""

    draft: Draft
    cleanup: bool
    owner: int
    id: str = field(default_factory=new_id)

    def world(self, rules: WorldRules) -> World:
        return self.draft.world(rules, self.cleanup)

    def footer(self, rules: WorldRules) -> str:
        draft = self.draft
        rolls = " ".join([f"={draft.chosen[t]}" if t in draft.chosen else str(draft.rolls[t]) for t in TRAITS])
        tags = " ".join([str(rules.tag_numbers[tag]) for tag in draft.tags])
        parts = draft.name, "not saved", f"rolls {rolls}", tags and f"tags {tags}", "cleaned up" if self.cleanup else ""
        return " · ".join(filter(None, parts))


def step_of(footer: str) -> int:
    """Tells a button of this state of the message from one of an earlier state."""
    return zlib.crc32(footer.encode())


def from_footer(rules: WorldRules, footer: str, owner: int, world_id: str) -> Unsaved:
    if not (found := _FOOTER.fullmatch(footer)):
        raise Refusal("That world is no longer in its message. Roll another with /world roll.")
    name, rolls, tags, cleanup = found.groups("")
    elements = list(zip(TRAITS, rolls.split(), strict=True))
    draft = Draft(
        name,
        rolls={trait: int(text) for trait, text in elements if text[0] != "="},
        chosen={trait: text[1:] for trait, text in elements if text[0] == "="},
        tags=[rules.tags.row(int(number)).name for number in tags.split()],
    )
    return Unsaved(draft, bool(cleanup), owner, world_id)
