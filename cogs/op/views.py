"""An operation's cards, with the plan that they are drawn from."""

from cogs.op import actions, embeds
from cogs.shared.cards import Card
from cogs.shared.table import Table
from db.records.operation import Operation


async def briefing(table: Table, operation: Operation) -> Card:
    return embeds.briefing(table.book, operation, (await actions.plan_of(table, operation)).spread)


async def desk(table: Table, operation: Operation) -> Card:
    return embeds.desk(table.book, operation, (await actions.plan_of(table, operation)).spread)
