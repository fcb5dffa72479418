"""Ending a fight, and its after-action report."""

from collections import Counter
from collections.abc import Iterator

from cogs.clock import actions as clock
from cogs.clock import embeds as clock_embeds
from cogs.combat import actions, narration
from cogs.combat.fights import OpenFight
from cogs.op.hooks import after_fight
from cogs.shared.cards import Card, Field
from cogs.shared.text import counted
from cogs.stress.embeds import DEBRIEF
from rules.cepheus import states
from rules.combat.state import Combatant, Tally


async def end(fight: OpenFight) -> Card:
    table, rounds = fight.table, fight.battle.round
    named = [who for who in fight.visible() if who.pc]
    fields = [Field(who.name, "\n".join(_account(fight, who))) for who in named]
    fields += [Field(side, text) for side, text in _losses(fight).items()]
    fields.append(Field("Needs attention", "\n".join(line for who in named for line in _needs(fight, who))))
    actions.disband(fight)
    elapsed = await clock.advance(table, rounds * fight.rules.actions.round_seconds, resting=False)
    fields += clock_embeds.changes(elapsed)
    table.log("combat", f"The fight ended after {counted(rounds, 'round')}", fight=fight.record.id)
    body = f"The fight is over after {counted(rounds, 'round')}. Wounds, Stress and ammunition stay on the sheets."
    operation = fight.operation
    controls = after_fight(operation.id) if operation and not operation.archived else []
    if any(fight.body(who).nerves for who in named):
        controls.append(DEBRIEF.button("Debrief"))
    return Card("After-action report", body, fields, controls=controls)


def _account(fight: OpenFight, who: Combatant) -> Iterator[str]:
    body, tally = fight.body(who), fight.battle.tallies.get(who.id, Tally())
    yield f"{body.state} · {narration.pools(body.pools)}"
    if sheet := body.nerves:
        points, state = sheet.stress.points, states.stress_state(fight.book, sheet)
        yield f"Stress {points}/{states.stress_threshold(sheet)} {state} ({points - tally.stress:+d} in this fight)"
    guns = [arm for arm in body.inventory.arms if arm.weapon.magazine]
    left = map(narration.armed, guns)
    if guns or tally.rounds_fired:
        yield " · ".join([f"Fired {counted(tally.rounds_fired, 'round')}", *left])


def _losses(fight: OpenFight) -> dict[str, str]:
    sides: dict[str, Counter[str]] = {}
    for who in fight.visible():
        if not who.pc:
            sides.setdefault(who.side, Counter())[fight.state(who).lower()] += 1
    return {side: ", ".join(f"{number} {state}" for state, number in found.items()) for side, found in sides.items()}


def _needs(fight: OpenFight, who: Combatant) -> Iterator[str]:
    body = fight.body(who)
    if body.state == "Dead":
        return
    if sheet := body.nerves:
        if body.state == "Down":
            need = "needs surgery" if sheet.health.stabilised else "is bleeding out, and must be stabilised"
            yield f"{who.name} {need}: /medic"
        elif sheet.health.lifeblood_lost or sheet.health.unconscious:
            yield f"{who.name} needs first aid, which does most if given at once: /medic"
        if sheet.stress.points and (state := states.stress_state(fight.book, sheet)) != "Steady":
            yield f"{who.name} is {state}: /stress debrief, or /stress rest"
    for arm in body.inventory.arms:
        if arm.weapon.magazine and not any(arm.spares.values()):
            yield f"{who.name} has no spare magazine for the {arm.weapon.name}: /gear"
