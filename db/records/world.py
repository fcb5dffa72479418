"""A saved world that is on no star map."""

from db.record import Record
from rules.worlds.world import World


class SavedWorld(Record):
    kind = "world"

    world: World

    @property
    def label(self) -> str:
        return self.world.label
