"""The buttons on psionic cards."""

from cogs.combat.fights import open_fight
from cogs.combat.telling import conclude
from cogs.psi import actions, embeds
from cogs.shared.cards import Answer, Card, Update
from cogs.shared.table import Table
from db.records.character import Character
from rules.errors import Refusal
from rules.names import choose
from rules.psionics import findings, talents
from rules.psionics.data import Psionics


@embeds.ALLOW.handles
async def allow(table: Table, character_id: str) -> Answer:
    return Update(actions.run_test(table, await table.get(Character, character_id)))


@embeds.REFUSE.handles
async def refuse(table: Table, character_id: str) -> Answer:
    character = actions.require_own_gm(table, await table.get(Character, character_id), "refuse a PSI test")
    talents.require_untested(character.cepheus)
    return Update(Card(f"No PSI test for {character.label}", "The GM has not allowed one for now."))


@embeds.LEARN.handles
async def learn(table: Table, character_id: str, talent: str) -> Answer:
    character = await table.get(Character, character_id)
    return actions.learn(table, character, choose(talent, table.book[Psionics].learning.talents, "talent"))


@embeds.CALL_OUT.handles
async def call_out(table: Table, character_id: str) -> Answer:
    fight = await open_fight(table)
    who = next((who for who in fight.visible() if who.record == character_id), None)
    if who is None:
        raise Refusal("That psion is no longer in the fight.")
    findings.call_out(fight, fight.require_control(who))
    return conclude(fight, actions.TOPIC)


@embeds.ANSWER.handles
async def answer(table: Table, character_id: str, power: str) -> Answer:
    character = await table.get(Character, character_id)
    return embeds.answer_form(actions.require_own_gm(table, character, "say what a psion senses"), power)


@embeds.ANSWERED.handles
async def answered(table: Table, character_id: str, power: str) -> Answer:
    character, filled = await table.get(Character, character_id), table.caller.filled
    receipt, told = actions.tell(table, character, power, filled["text"], dark=filled.get("dark") == embeds.DARK)
    return [Update(receipt), *told]
