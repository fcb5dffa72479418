"""The buttons on sheets, and those that confirm and take back a deletion."""

from cogs.character import actions, editing, embeds
from cogs.shared import lookup
from cogs.shared.cards import Answer, Card, Input, Private, Update
from cogs.shared.table import Table
from db.records.character import Character
from db.records.deleted import Deleted
from rules.names import NAME_LENGTH


@embeds.HISTORY.handles
async def history(table: Table, character_id: str) -> Answer:
    return Private(embeds.history_card(await table.get(Character, character_id)))


@embeds.RENAME.handles
async def rename(table: Table, character_id: str) -> Answer:
    character = lookup.require_control(table, await table.get(Character, character_id))
    box = Input("name", "Name", character.label, length=NAME_LENGTH)
    return embeds.RENAMED.form("Name your character", [box], character.id)


@embeds.RENAMED.handles
async def renamed(table: Table, character_id: str) -> Answer:
    character = lookup.require_control(table, await table.get(Character, character_id))
    await editing.edit(table, character, "Name", table.caller.filled["name"])
    return Update(await embeds.with_portrait(table, character))


@embeds.DELETE.handles
async def delete(table: Table, character_id: str) -> Answer:
    return Update(embeds.deleted(await actions.delete(table, await table.get(Character, character_id))))


@embeds.SPARE.handles
async def spare(table: Table) -> Answer:
    return Update(Card(body="Nothing was deleted."))


@embeds.RESTORE.handles
async def restore(table: Table, deleted_id: str) -> Answer:
    return Update(embeds.restored(await actions.restore(table, await table.get(Deleted, deleted_id))))
