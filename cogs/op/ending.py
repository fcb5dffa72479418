"""The end of an operation, and what follows from it: the debrief, a contract's payday, the tracks."""

from cogs.company import actions as companies
from cogs.company import contracts
from cogs.company import embeds as company_embeds
from cogs.company.struggle import undertake
from cogs.op import actions
from cogs.reference.rule_button import why
from cogs.shared import dice_text
from cogs.shared.cards import Announce, Card, Field, Private, Reply, ToGms
from cogs.shared.table import Table
from cogs.shared.text import counted
from cogs.stress.embeds import DEBRIEF
from db.beats import Beat
from db.records.character import Character
from db.records.company import Contract
from db.records.operation import Operation
from rules.cepheus.sheet import Sheet
from rules.military.planning import lapse_reroll


async def end(table: Table, operation: Operation, success: bool) -> list[Reply]:
    table.require_gm("end its operation")
    operation.archived = True
    if operation.hidden:
        table.log("op", f"{operation.name} was called off", about=operation)
        return [Private(Card(body=f"{operation.name} is called off. The players never heard of it."))]
    await actions.announce(table, operation)
    title = f"{operation.name} {'succeeded' if success else 'failed'}"
    table.log("op", title, beats=[Beat("operation succeeded" if success else "operation failed", operation.name)])
    sheets = [character.sheet for character in await table.records.find(Character, campaign=operation.campaign)]
    unspent = operation.planning.points + sum(lapse_reroll(sheet) for sheet in sheets if isinstance(sheet, Sheet))
    body = f"{counted(unspent, 'Planning Point')} went unspent." if unspent else ""
    card = Card(title, body, colour=dice_text.colour(success), controls=[DEBRIEF.button("Debrief")])
    secrets: list[ToGms] = []
    company = await companies.founded(table)
    if company and operation.contract and (contract := await table.records.get(Contract, operation.contract)):
        factions = contracts.settle(table, company, contract, success)
        card.fields = [Field("Reputation", company_embeds.reputations(table.book, company, factions))]
        card.controls = [company_embeds.payday_button(contract), *card.controls, why("Reputation")]
    elif company and operation.purpose and operation.purpose in companies.undertakings(table, company):
        moved, secrets = undertake(table, company, operation.purpose, success)
        card.fields, card.controls = [Field(moved.title, moved.body)], [*card.controls, *moved.controls]
    return [Announce(card) if table.caller.pressed_in_private else card, *secrets]
