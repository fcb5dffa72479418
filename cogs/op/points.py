"""Spending Planning Points."""

from cogs.combat.fights import stored_fight
from cogs.op import actions, hooks
from cogs.op.briefing import SPEND, USES, briefing
from cogs.reference.rule_button import why
from cogs.roll import embeds as roll_embeds
from cogs.shared import dice_text, lookup
from cogs.shared.cards import Answer, Card, Colour, Input, Update
from cogs.shared.controls import Control
from cogs.shared.table import Table
from cogs.shared.text import counted
from db.records.character import Character
from db.records.operation import Operation
from rules.cepheus.checks import Modifier, plain_check
from rules.errors import Refusal
from rules.military import planning
from rules.names import tidy

SPENT = Control("op.spent")


async def spend(table: Table, operation: Operation, use: str, detail: str | None, character: str | None = None) -> Card:
    await _require_use(table, use)
    deed = USES[use].label
    if use == "reroll":
        holder = await lookup.own_character(table, character)
        actions.require_member(operation, holder)
        planning.hold_reroll(holder.cepheus)
        deed = f"{holder.label} holds a reroll for their next failed check"
    what = f": {tidy(detail, 'detail', actions.DETAIL_LENGTH)}" if detail and detail.strip() else ""
    await actions.spend(table, operation, deed + what)
    return _spent(operation)


async def _require_use(table: Table, use: str) -> None:
    if use == "rescue" and await stored_fight(table):
        raise Refusal(
            "In a fight the point is spent on the rescue itself. Press Rescue with a Planning Point on your turn, "
            "or add planning_point to /medic drag or /medic evacuate."
        )


def _spent(operation: Operation) -> Card:
    last, controls = operation.planning.spent[-1], [why("Planning Points")]
    return Card("Planning Point spent", last, footer=_left(operation), colour=Colour.GOOD, controls=controls)


def _left(operation: Operation) -> str:
    return f"{counted(operation.planning.points, 'Planning Point')} left"


@SPEND.handles
async def choose_use(table: Table, operation_id: str, spent: int) -> Answer:
    operation, use = await actions.pressed(table, operation_id), table.caller.picked[0]
    if spent != len(operation.planning.spent):
        return Update(await briefing(table, operation))
    if use == "reroll":
        return await confirm_use(table, operation_id, spent, use)
    await _require_use(table, use)
    detail = Input("detail", "What happens?", required=False, length=actions.DETAIL_LENGTH)
    return SPENT.form(USES[use].label, [detail], operation_id, spent, use)


@SPENT.handles
async def confirm_use(table: Table, operation_id: str, spent: int, use: str) -> Answer:
    operation = await actions.pressed(table, operation_id)
    if spent != len(operation.planning.spent):
        return Update(await briefing(table, operation))
    receipt = await spend(table, operation, use, table.caller.filled.get("detail"))
    return [Update(await briefing(table, operation)), receipt]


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
    card.footer = f"Rerolled with a Planning Point · {_left(operation)}"
    return card
