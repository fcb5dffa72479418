"""`/roll`."""

from discord import app_commands

from cogs.roll import actions, embeds
from cogs.shared.answering import answers
from cogs.shared.cards import Answer
from cogs.shared.table import Table


@app_commands.command()
@answers
async def roll(table: Table, dice: str = "2d6", secret: bool = False) -> Answer:
    """Roll dice.

    Args:
        dice: Such as 2d6+1 8+, boon-1, d66 or 6#2d6. The default is 2D6.
        secret: Only the GM sees the result.
    """
    return embeds.rolls(table.book, actions.roll(table, dice))
