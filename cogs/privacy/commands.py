"""`/privacy`."""

from discord import app_commands

from cogs.privacy import actions, embeds
from cogs.shared.answering import answers
from cogs.shared.cards import Answer, Private
from cogs.shared.table import Table

group = app_commands.Group(name="privacy", description="What the bot keeps about you, and how to copy or erase it.")


@group.command()
@answers
async def policy(table: Table) -> Answer:
    """Read what the bot keeps, why, and for how long."""
    return Private(embeds.policy())


@group.command()
@answers
async def export(table: Table) -> Answer:
    """Get a copy of your data from every server, as a file."""
    return Private(embeds.exported(await actions.export(table, 1)))


@group.command()
@answers
async def delete(table: Table) -> Answer:
    """Erase your data, on this server or everywhere. It asks first."""
    holdings = await actions.holdings(table)
    return Private(embeds.confirm(holdings, table.caller.server, table.user, int(table.app.clock())))
