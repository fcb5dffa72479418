"""A character that its owner has deleted, kept so that they can change their mind."""

from db.record import Record
from db.records.character import Character


class Deleted(Record):
    kind = "deleted character"

    character: Character

    @property
    def label(self) -> str:
        return self.character.label
