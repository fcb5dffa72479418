"""Spending Planning Points."""

from cogs.op import actions, embeds, hooks
from cogs.op.views import briefing
from cogs.roll import embeds as roll_embeds
from cogs.shared import dice_text, lookup
from cogs.shared.cards import Answer, Input, Update
from cogs.shared.controls import Control
from cogs.shared.table import Table
from db.records.character import Character
from db.records.operation import Operation
from rules.cepheus.checks import Modifier, plain_check
from rules.errors import Refusal
from rules.names import tidy

SPENT = Control("op.spent")


async def spend(table: Table, operation: Operation, use: str, detail: str | None) -> None:
    what = f": {tidy(detail, 'detail', actions.DETAIL_LENGTH)}" if detail and detail.strip() else ""
    await actions.spend(table, operation, embeds.USES[use] + what)


@embeds.SPEND.handles
async def choose_use(table: Table, operation_id: str, spent: int) -> Answer:
    operation, use = await actions.pressed(table, operation_id), table.caller.picked[0]
    if spent != len(operation.planning.spent):
        return Update(await briefing(table, operation))
    detail = Input("detail", "What happens?", required=False, length=actions.DETAIL_LENGTH)
    return SPENT.form(embeds.USES[use], [detail], operation_id, spent, use)


@SPENT.handles
async def confirm_use(table: Table, operation_id: str, spent: int, use: str) -> Answer:
    operation = await actions.pressed(table, operation_id)
    if spent != len(operation.planning.spent):
        return Update(await briefing(table, operation))
    await spend(table, operation, use, table.caller.filled.get("detail"))
    return [Update(await briefing(table, operation)), embeds.spent(operation)]


@hooks.REROLL.handles
async def reroll(
    table: Table, operation_id: str, character_id: str, mark: str, dm: int, target: int, edge: int, name: str
) -> Answer:
    operation = await actions.pressed(table, operation_id)
    character = lookup.require_control(table, await table.get(Character, character_id))
    if mark in operation.rerolled:
        raise Refusal("That check has had its reroll.")
    await actions.spend(table, operation, f"{character.label} rerolled {name}")
    operation.rerolled.append(mark)
    check = plain_check(table.book, name, [Modifier("The same modifiers", dm)], target)
    check.boon, check.bane = edge > 0, edge < 0
    outcome = check.roll(table.dice)
    await actions.log_in_action(table, operation, f"{character.label} rerolled: {dice_text.summary(outcome)}")
    card = roll_embeds.check(character.label, outcome)
    card.footer = f"Rerolled with a Planning Point · {embeds.spent(operation).footer}"
    return card
