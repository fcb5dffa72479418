"""The buttons on a drifter's sheet."""

from cogs.drifters import embeds
from cogs.drifters.actions import sheet_of
from cogs.shared.cards import Answer, Private
from cogs.shared.table import Table
from db.records.character import Character


@embeds.TRAITS.handles
async def traits(table: Table, character_id: str) -> Answer:
    return Private(embeds.abilities_card(table.book, sheet_of(await table.get(Character, character_id))))


@embeds.STORY.handles
async def story(table: Table, character_id: str) -> Answer:
    return Private(embeds.story_card(table.book, sheet_of(await table.get(Character, character_id))))
