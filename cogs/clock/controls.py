"""The clock's buttons."""

from cogs.clock import actions, embeds
from cogs.shared.cards import Answer, Private
from cogs.shared.table import Table


@embeds.ADVANCE.handles
async def advance(table: Table, shown: int, seconds: int) -> Answer:
    clock = table.require_gm("move the clock").clock
    if clock != shown:
        note = "The clock has moved since that button was made, so it did nothing."
        return Private(embeds.now(table.book, clock, await actions.sheets(table), note))
    return embeds.advanced(await actions.advance(table, seconds))
