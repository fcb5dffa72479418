"""`/gm`. The `campaign` option makes each of these a GM's command, usable from any channel or a DM."""

from discord import app_commands

from cogs.roll import actions as rolling
from cogs.roll import embeds as roll_embeds
from cogs.shared.answering import answers
from cogs.shared.cards import Answer
from cogs.shared.options import campaign_names
from cogs.shared.table import Table

group = app_commands.Group(name="gm", description="Secret rolls and notes, for the GM.")


@group.command()
@app_commands.autocomplete(campaign=campaign_names)
@answers
async def roll(table: Table, dice: str, campaign: str | None = None) -> Answer:
    """Roll dice in secret. The result goes to your DMs.

    Args:
        dice: Such as 2d6+1 8+, or 1d6 # patrol arrives.
        campaign: The campaign, if it is not this channel's.
    """
    table.secret = True
    return roll_embeds.rolls(table.book, rolling.roll(table, dice))
