"""Advancement's buttons and menus."""

from typing import cast

from cogs.advance import actions, embeds
from cogs.shared import lookup
from cogs.shared.cards import Answer, Private, Update
from cogs.shared.table import Table
from rules.drifters.spending import Kind, listed_purchase


@embeds.OPEN.handles
async def open_own(table: Table) -> Answer:
    return Private(embeds.overview(table.book, await lookup.character(table, None)))


@embeds.ROLL.handles
async def roll(table: Table, character_id: str, rolls: int) -> Answer:
    character = await lookup.controlled(table, character_id)
    if rolls != character.cepheus.progress.rolls:
        return Update(embeds.overview(table.book, character))
    outcome = actions.roll(table, character, table.caller.picked[0])
    return [Update(embeds.overview(table.book, character)), embeds.roll_card(character.cepheus, outcome)]


@embeds.TRAIN.handles
async def train(table: Table, character_id: str) -> Answer:
    character = await lookup.controlled(table, character_id)
    course = actions.train(table, character, table.caller.picked[0])
    return [Update(embeds.overview(table.book, character)), embeds.course_card(character.cepheus, course)]


@embeds.BUY.handles
async def buy(table: Table, character_id: str, step: str, kind: str) -> Answer:
    character = await lookup.controlled(table, character_id)
    sheet = character.drifter
    if step != embeds.spending_step(sheet):
        return Update(embeds.overview(table.book, character))
    bought = actions.buy(table, character, listed_purchase(table.book, cast(Kind, kind), table.caller.picked[0]))
    return [Update(embeds.overview(table.book, character)), embeds.bought_card(sheet, bought)]
