"""Taking in a character who was made elsewhere."""

from cogs.character import actions, joining
from cogs.character.embeds import with_portrait
from cogs.shared.cards import Answer, Field
from cogs.shared.table import Table
from db.records.character import Character


async def welcome(table: Table, character: Character, how: str, *remarks: Field) -> Answer:
    """It joins this channel's campaign, unless that takes a GM's approval."""
    card = await with_portrait(table, character)
    card.fields = [*card.fields, *remarks]
    if waiting := await joining.request(table, character):
        card.footer = f"{how}, and kept as {table.caller.name}'s."
        return [card, waiting]
    actions.bring_in(table, character)
    card.footer = f"{how}, and now {table.caller.name}'s active character."
    return card
