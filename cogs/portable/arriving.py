"""Taking in a character who was made elsewhere."""

from cogs.character import joining
from cogs.character.embeds import with_portrait
from cogs.shared.cards import Answer, Field
from cogs.shared.table import Table
from db.beats import Beat
from db.records.character import AnySheet, Character


def keep(table: Table, sheet: AnySheet, notes: str = "") -> Character:
    """As the caller's, in no campaign yet."""
    table.require_server()
    return table.records.add(Character(sheet=sheet, notes=notes, owner=table.user))


async def welcome(table: Table, character: Character, how: str, *remarks: Field) -> Answer:
    """It joins this channel's campaign, unless that takes a GM's approval."""
    card = await with_portrait(table, character)
    card.fields = [*card.fields, *remarks]
    if waiting := await joining.request(table, character):
        card.footer = f"{how}, and kept as {table.caller.name}'s."
        return [card, waiting]
    character.campaign = table.campaign_id
    table.log(
        "character",
        f"{table.caller.name} brought in {character.label}",
        about=character,
        final=True,
        beats=[Beat("joined crew", character.label)],
    )
    card.footer = f"{how}, and now {table.caller.name}'s active character."
    return card
