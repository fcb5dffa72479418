"""A roll's buttons."""

from cogs.roll import actions, embeds
from cogs.shared.cards import Answer
from cogs.shared.table import Table


@embeds.AGAIN.handles
async def roll_again(table: Table, text: str, macro: str = "") -> Answer:
    return await actions.roll(table, text, macro)
