"""`/character`."""

from discord import app_commands

from cogs.character import embeds
from cogs.shared import lookup
from cogs.shared.answering import answers
from cogs.shared.cards import Answer
from cogs.shared.options import character_names
from cogs.shared.table import Table

group = app_commands.Group(name="character", description="Your characters and their sheets.")


@group.command()
@app_commands.autocomplete(character=character_names)
@answers
async def sheet(table: Table, character: str | None = None) -> Answer:
    """Show a character sheet.

    Args:
        character: Whose sheet. Your active character by default.
    """
    return embeds.sheet_card(table.book, await lookup.character(table, character))
