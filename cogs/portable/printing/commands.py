"""`/character pdf`."""

from base64 import b64decode
from typing import Literal

from discord import app_commands

from cogs.character.commands import group
from cogs.portable import belongings
from cogs.portable.files import file_name
from cogs.portable.printing import layout
from cogs.portable.printing.contents import contents
from cogs.shared import lookup
from cogs.shared.answering import answers
from cogs.shared.cards import Answer, Card, File, Private
from cogs.shared.options import own_character_names
from cogs.shared.table import Table


@group.command()
@app_commands.autocomplete(character=own_character_names)
@answers
async def pdf(table: Table, character: str | None = None, paper: Literal["A4", "Letter"] = "A4") -> Answer:
    """Get a character sheet to print.

    Args:
        character: The default is your active character.
        paper: The default is A4.
    """
    found = await lookup.own_character(table, character)
    portrait, sheet = await belongings.portrait_of(table, found), contents(table.book, found)
    file = File(
        file_name(found.label, "pdf"), lambda: layout.pdf(sheet, b64decode(portrait.jpeg) if portrait else None, paper)
    )
    return Private(Card(found.label, f"Ready to print on {paper} paper.", files=[file]))
