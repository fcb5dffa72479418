"""How a character's comings and goings read."""

from cogs.character.embeds import with_portrait
from cogs.shared.cards import Card, Colour, Field
from cogs.shared.controls import Control, Style
from cogs.shared.table import Table
from cogs.shared.text import md, mention
from db.records.character import Character

ACCEPT = Control("character.accept")
REFUSE = Control("character.refuse")


async def arrived(table: Table, character: Character, how: str, *remarks: Field) -> Card:
    """The sheet of a character who was made elsewhere, with any gear that a GM would have had to approve."""
    carried = character.sheet.inventory
    gear = [*(arm.weapon for arm in carried.arms), *(stack.gear for stack in carried.stacks)]
    restricted = dict.fromkeys(item.name for item in gear if table.campaign and "restricted" in item.traits)
    card = await with_portrait(table, character)
    card.fields = [*card.fields, Field("Restricted gear, for the GM to look over", ", ".join(restricted)), *remarks]
    card.footer = f"{how}, and now {table.caller.name}'s active character."
    return card


def offered(character: Character, by: int, to: int) -> Card:
    """When a GM makes the offer, the character's player is pinged too."""
    body = md("{} offers **{}** to {}.", mention(by), character.label, mention(to))
    buttons = [ACCEPT.button("Accept", character.id, style=Style.GOOD), REFUSE.button("Call it off", character.id)]
    told = [user for user in (to, character.owner) if user and user != by]
    return Card(
        "A character is on offer", body, footer="Nothing changes until they accept.", controls=buttons, ping=told
    )


def handed_over(character: Character, to: int) -> Card:
    return Card("Handed over", md("{} now plays **{}**.", mention(to), character.label), colour=Colour.GOOD)
