"""The buttons of `/privacy`."""

from cogs.privacy import actions, embeds
from cogs.shared.cards import Answer, Card, Private, Update
from cogs.shared.table import Table
from rules.errors import Refusal


@embeds.NEXT_PART.handles
async def next_part(table: Table, number: int) -> Answer:
    return Private(embeds.exported(await actions.export(table, number)))


@embeds.DELETE.handles
async def delete(table: Table, user: int, asked_at: int, everywhere: bool) -> Answer:
    if user != table.user:
        raise Refusal("That question was put to someone else. Run /privacy delete for your own data.")
    await actions.erase(table, asked_at, everywhere=everywhere)
    return Update(embeds.deleted(everywhere=everywhere))


@embeds.KEEP.handles
async def keep(table: Table) -> Answer:
    return Update(Card(body="Nothing was deleted."))
