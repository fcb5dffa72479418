"""An explosion: who is in which ring, diving for cover, enclosed spaces and overpressure."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.cepheus.checks import Outcome
from rules.combat import effects, harm
from rules.combat.bodies import Machine, Vehicle
from rules.combat.events import Checked, Event
from rules.combat.hooks import ROUND_ENDS
from rules.combat.scene import Scene
from rules.combat.state import Combatant, Zone
from rules.dice import formula
from rules.dice.expression import Roll, largest
from rules.explosives.data import Explosive, Explosives

STUNNED = "Stunned"


@dataclass(slots=True)
class Caught(Event):
    """`damage` is after any dive and before armour."""

    who: Combatant
    by: str
    roll: Roll
    damage: int
    dive: Outcome | None = None


def in_the_way(
    scene: Scene, zone: Zone, first: Sequence[Combatant] = (), by: Combatant | None = None
) -> list[Combatant]:
    """Those in a zone, nearest the centre first: those aimed at, those at grips with them, then their side."""
    aimed = {who.id for who in first}

    def distance(who: Combatant) -> tuple[bool, ...]:
        grappling = who.near in aimed or any(target.near == who.id for target in first)
        friendly = who.side != first[0].side if first else bool(by and who.side == by.side)
        return who.hidden, not grappling, friendly, not scene.able(who)

    others = [who for who in scene.within(zone.name) if who.id not in aimed and not _beyond_harm(scene, who)]
    clear = by if by and not zone.enclosed and distance(by)[1] else None
    return [*first, *sorted((who for who in others if who is not clear), key=distance)]


def explode(
    scene: Scene, name: str, explosive: Explosive, zone: Zone, nearest: Sequence[Combatant], *, missed: bool = False
) -> None:
    """A miss moves everyone one ring out. The hidden come last, so that they change nothing for anyone else."""
    scene.note(None, f"The {name} goes off in {zone.name}", zone)
    if explosive.smoke_rounds:
        _smoke(scene, zone, formula.total(explosive.smoke_rounds, scene.dice))
    rolls: dict[int, Roll] = {}
    nearest = [who for who in nearest if not (who.ride and who.ride.enclosed)]
    for who, ring in _rings(scene, explosive, zone, nearest, missed):
        if ring is not None and explosive.damage:
            at = min(ring, len(explosive.damage) - 1)
            if at not in rolls:
                rolls[at] = formula.roll(explosive.damage[at], scene.dice)
            _strike(scene, who, explosive, zone, rolls[at], ring)
        if (
            zone.enclosed
            and _overpressures(scene, explosive)
            and scene.block(who).fears
            and not _beyond_harm(scene, who)
        ):
            roll = formula.roll(scene.book[Explosives].blast.overpressure, scene.dice)
            scene.tell(Caught(who, "the overpressure", roll, roll.total))
            harm.hurt(scene, who, roll.total, armour=0, stamina_only=True)
        grenade_first = zone.enclosed and explosive.use == "thrown" and explosive.damage and not explosive.emp
        if ring is not None and (explosive.stuns or grenade_first):
            stun(scene, who)
        if (explosive.stuns or explosive.damage) and not explosive.emp:
            harm.come_under_fire(scene, who)


def stun(scene: Scene, who: Combatant) -> None:
    """DEX, or a penalty on everything through their next turn."""
    if scene.able(who) and scene.block(who).fears:
        outcome = scene.check(who, "DEX", scene.book[Explosives].blast.stun).roll(scene.dice)
        scene.tell(Checked(who, outcome, "keeps their senses" if outcome.success else "is Stunned"))
        if not outcome.success:
            effects.afflict(scene, who, STUNNED, effects.coming_turn(who))


def _rings(
    scene: Scene, explosive: Explosive, zone: Zone, nearest: Sequence[Combatant], missed: bool
) -> list[tuple[Combatant, int | None]]:
    """Each with their ring from 0, or None outside the blast. A room puts all in the first."""
    rule = scene.book[Explosives].rings
    reach = sum(metres <= explosive.radius for metres in rule.metres)
    lone = nearest[0] if nearest else None
    placed: list[tuple[Combatant, int | None]] = []
    for place, who in enumerate(sorted(nearest, key=lambda who: who.hidden)):
        ring = missed + (0 if zone.enclosed or explosive.emp or who is lone else place // rule.targets)
        placed.append((who, ring if ring < reach or (who is lone and not missed) else None))
    return placed


def _strike(scene: Scene, who: Combatant, explosive: Explosive, zone: Zone, roll: Roll, ring: int) -> None:
    """A dive halves the damage before armour. There is nowhere to dive in a room."""
    body, damage = scene.body(who), roll.total
    if explosive.emp:
        if isinstance(body, Machine):
            scene.tell(Caught(who, "the pulse", roll, damage))
            harm.hurt(scene, who, damage, armour=0)
        return
    vehicle, dive = isinstance(body, Vehicle), None
    if not zone.enclosed and not vehicle and scene.able(who):
        dive = scene.check(who, "DEX", scene.book[Explosives].blast.dive).roll(scene.dice)
        damage //= 2 if dive.success else 1
    scene.tell(
        Caught(who, "the edge of the blast" if ring and len(explosive.damage) > 1 else "the blast", roll, damage, dive)
    )
    harm.hurt(scene, who, damage, armour=body.armour_at() // (2 if vehicle and explosive.anti_armour else 1))


def _overpressures(scene: Scene, explosive: Explosive) -> bool:
    most = largest(formula.node_of(explosive.damage[0])) if explosive.damage else 0
    return explosive.thermobaric or most >= scene.book[Explosives].rings.large_dice * 6


def _beyond_harm(scene: Scene, who: Combatant) -> bool:
    return scene.state(who) in ("Dead", "Destroyed")


def _smoke(scene: Scene, zone: Zone, rounds: int) -> None:
    last = scene.battle.round + rounds - 1
    if zone.haze_until is None:
        zone.haze_behind = zone.haze
    zone.haze, zone.haze_until = "thick smoke", max(last, zone.haze_until or last)
    scene.note(None, f"Thick smoke fills {zone.name} through round {zone.haze_until}", zone)


@ROUND_ENDS.add
def _weather_returns(scene: Scene) -> None:
    for zone in scene.battle.zones:
        if zone.haze_behind != "clear" and zone.haze_until is None:
            zone.haze, zone.haze_behind = zone.haze_behind if zone.haze == "clear" else zone.haze, "clear"
