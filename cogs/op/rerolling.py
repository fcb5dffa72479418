"""Spending a Planning Point on a missed attack."""

from cogs.combat.fights import OpenFight
from cogs.combat.offers import offered
from cogs.shared.controls import Style
from rules.combat import attack
from rules.combat.state import Combatant
from rules.military.planning import spend_point


def _reroll_label(fight: OpenFight, who: Combatant) -> str | None:
    miss, operation = fight.battle.last_miss, fight.operation
    if not (miss and miss.attacker == who.id and operation and operation.planning.points and not operation.archived):
        return None
    return "Reroll with a Planning Point" if fight.able(who) and not fight.by_id[miss.target].hidden else None


@offered("reroll", _reroll_label, rank=0, style=Style.MAIN, standing=True)
def reroll(fight: OpenFight, who: Combatant, _: str) -> None:
    """It costs no action and no ammunition, and a second miss stands."""
    miss, operation = fight.battle.last_miss, fight.operation
    assert miss and operation, "the label has just found both"
    spend_point(operation.planning, f"{who.name} rerolled an attack")
    fight.note(who, f"rerolls with a Planning Point, leaving {operation.planning.points}")
    attack.resolve(fight, miss)
    fight.battle.last_miss = None
