"""Overwatch on the tracker."""

from cogs.combat.buttons import may_shoot, zones
from cogs.combat.fights import OpenFight
from cogs.combat.offers import offered
from cogs.shared.controls import Option
from rules.combat import effects, overwatch
from rules.combat.state import Combatant


def _label(fight: OpenFight, who: Combatant) -> str | None:
    return "Overwatch…" if may_shoot(fight, who) and not effects.forbidding(fight, who, "reaction") else None


def _anywhere(fight: OpenFight, who: Combatant) -> list[Option]:
    return [*zones(fight, who), Option(who.zone, description="Where they stand")]


@offered("overwatch", _label, options=_anywhere, rank=28)
def watch(fight: OpenFight, who: Combatant, zone: str) -> None:
    overwatch.set_overwatch(fight, who, fight.zone_named(zone))
