"""An operation's cards, with the plan that they are drawn from."""

from cogs.op import actions, embeds
from cogs.shared.cards import Card
from cogs.shared.table import Table
from db.records.character import Character
from db.records.operation import Operation


async def briefing(table: Table, operation: Operation) -> Card:
    return embeds.briefing(table.book, operation, (await actions.plan_of(table, operation)).spread)


async def desk(table: Table, operation: Operation) -> Card:
    return embeds.desk(table.book, operation, (await actions.plan_of(table, operation)).spread)


async def prepare(table: Table, operation: Operation, character: Character, action: str) -> tuple[Card, list[Card]]:
    """The briefing afterwards, and word to the GMs if that was the last preparation."""
    was_ready = operation.ready
    await actions.prepare(table, operation, character, action)
    last = operation.ready and not was_ready
    return await briefing(table, operation), [embeds.ready(operation, other_gms(table))] if last else []


def other_gms(table: Table) -> list[int]:
    return [gm for gm in table.require_campaign().gms if gm != table.user]
