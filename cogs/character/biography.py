"""The story of a lifepath, and the people who were met on it."""

from cogs.character.embeds import TIES
from cogs.shared.cards import Card, Field
from cogs.shared.text import bold, join
from db.records.character import Character
from rules.cepheus.sheet import Sheet


def card(character: Character) -> Card:
    told = chapters(character.cepheus)
    missing = "No lifepath was played for this character. Write their story with /character notes."
    people = [_people(character.cepheus, kind) for kind in TIES]
    return Card(f"The life of {character.label}", "" if told else missing, [*told, *people])


def chapters(sheet: Sheet) -> list[Field]:
    return [Field(chapter.title, " ".join(chapter.lines)) for chapter in sheet.background.history]


def _people(sheet: Sheet, kind: str) -> Field:
    people = (tie for tie in sheet.background.ties if tie.kind == kind)
    return Field(TIES[kind], join(join([bold(tie.name or "Unnamed"), tie.met or None], ", ") for tie in people))
