"""A world that lives only in its message: the title holds its name and UWP, and its controls' ids the rest."""

from dataclasses import dataclass, field

from cogs.shared.table import Table
from cogs.shared.text import unescaped
from db.record import new_id
from rules.errors import Refusal
from rules.worlds.generation import Draft
from rules.worlds.tables import WorldRules
from rules.worlds.uwp import RATED, Trait
from rules.worlds.world import World

BEFORE_UWP = " · "


@dataclass(slots=True)
class Unsaved:
    """`id` is the one that it will be saved under, so that a second Save finds the first."""

    world: World
    rolls: dict[Trait, int]
    owner: int
    id: str = field(default_factory=new_id)

    def arguments(self, rules: WorldRules) -> tuple[str, int, str, str]:
        tags = ".".join([str(rules.tag_numbers[tag]) for tag in self.world.tags])
        return self.id, self.owner, tags, ".".join([str(self.rolls.get(trait, "")) for trait in RATED])

    def draft(self, rules: WorldRules, cleanup: bool) -> Draft:
        """Rolls that no longer give this world, because the rules have changed since, are forgotten."""
        rolled = Draft.of(self.world, self.rolls)
        return rolled if rolled.world(rules, cleanup) == self.world else Draft.of(self.world, {})


def in_message(table: Table, world_id: str, owner: int, tags: str, rolls: str) -> Unsaved:
    if not table.caller.embeds:
        raise Refusal("That world is no longer in its message. Roll another with /world roll.")
    name, _, uwp = unescaped(table.caller.embeds[0].title).rpartition(BEFORE_UWP)
    named = tuple(table.book[WorldRules].tags.row(int(number)).name for number in tags.split(".") if number)
    rolled: dict[Trait, int] = {trait: int(roll) for trait, roll in zip(RATED, rolls.split("."), strict=False) if roll}
    return Unsaved(World(name, uwp, named), rolled, owner, world_id)
