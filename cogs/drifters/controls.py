"""The buttons on a drifter's sheet."""

from cogs.drifters import embeds
from cogs.shared.cards import Answer, Private
from cogs.shared.table import Table
from db.records.character import Character


@embeds.TRAITS.handles
async def traits(table: Table, character_id: str) -> Answer:
    return Private(embeds.abilities_card(table.book, (await table.get(Character, character_id)).drifter))


@embeds.STORY.handles
async def story(table: Table, character_id: str) -> Answer:
    return Private(embeds.story_card(table.book, (await table.get(Character, character_id)).drifter))
