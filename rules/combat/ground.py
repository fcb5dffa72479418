"""The map: range, cover and what can be seen."""

from typing import get_args

from rules.cepheus.checks import Modifier
from rules.combat.data import Band, Cover
from rules.combat.scene import Scene
from rules.combat.state import Combatant, Zone
from rules.errors import Refusal
from rules.gear import Weapon
from rules.names import either

BANDS: tuple[Band, ...] = get_args(Band)
COVERS: tuple[Cover, ...] = get_args(Cover)
HAND_TO_HAND: tuple[Band, ...] = ("Personal", "Close")


def metres_between(scene: Scene, one: str, other: str) -> int:
    return abs(scene.battle.zone(one).metres - scene.battle.zone(other).metres)


def band_to_zone(scene: Scene, who: Combatant, zone: str) -> Band:
    """Never nearer than Short: getting closer than that is closing on someone."""
    metres, edges = metres_between(scene, who.zone, zone), scene.rules.bands
    for band in BANDS[len(HAND_TO_HAND) : -1]:
        if metres <= edges[band]:
            return band
    return "Distant"


def band_between(scene: Scene, one: Combatant, other: Combatant) -> Band:
    if one.zone == other.zone and (gaps := [a.gap for a, b in ((one, other), (other, one)) if a.near == b.id]):
        return min(gaps, key=BANDS.index)
    return band_to_zone(scene, one, other.zone)


def range_dm(scene: Scene, name: str, range_class: str, band: Band) -> Modifier:
    """Refuses a band that the weapon called `name` cannot reach."""
    reach = scene.rules.ranges.get(range_class, {})
    if band not in reach:
        works = f"It works at {either(reach)} range. " if reach else ""
        raise Refusal(
            f"{name} cannot reach {band} range. {works}Get in range with /combat move, or use another weapon."
        )
    return Modifier(f"{band} range", reach[band])


def cover_of(scene: Scene, who: Combatant) -> Cover:
    if who.ride:
        return who.ride.cover
    if any(scene.rule_of(effect).exposed for effect in who.effects):
        return "none"
    return who.cover or scene.battle.zone(who.zone).cover


def require_line_of_fire(scene: Scene, target: Combatant, band: Band) -> None:
    if band not in HAND_TO_HAND and cover_of(scene, target) == "total":
        raise Refusal(f"{target.name} is behind total cover, which blocks direct fire. Close in, or use a grenade.")


def protection(scene: Scene, target: Combatant, band: Band) -> Modifier | None:
    """The better of their cover and their shield. Neither helps against someone who has closed on them."""
    if band in HAND_TO_HAND and not (target.ride and target.ride.enclosed):
        return None
    cover, shield = cover_of(scene, target), scene.rules.shield
    found = [Modifier(f"{cover.capitalize()} cover", row.dm)] if (row := scene.rules.cover.get(cover)) else []
    carried = scene.body(target).inventory
    if carried.worn("shield") and not (carried.arms and carried.arms[0].weapon.length > shield.longest_weapon):
        found.append(Modifier("Shield", shield.dm))
    return min(found, key=lambda modifier: modifier.dm, default=None)


def visibility(scene: Scene, who: Combatant, seen: Zone, weapon: Weapon | None = None) -> list[Modifier]:
    """The light where they look, and the worse haze of there and here, after the gear that defeats each."""
    hazes = (scene.gloom(who, zone.haze, weapon) for zone in (seen, scene.battle.zone(who.zone)))
    both = scene.gloom(who, seen.light, weapon), min(hazes, key=lambda modifier: modifier.dm)
    return [modifier for modifier in both if modifier.dm]


def is_advance(scene: Scene, who: Combatant, to: str) -> bool:
    """Whether that zone is nearer to the nearest enemy in sight, or holds one."""
    held = {enemy.zone for enemy in scene.enemies(who)}
    if not held:
        return False
    there, here = (min(metres_between(scene, place, zone) for zone in held) for place in (to, who.zone))
    start, end = scene.battle.zone(who.zone).metres, scene.battle.zone(to).metres
    passes = any(min(start, end) < scene.battle.zone(zone).metres < max(start, end) for zone in held)
    return to in held or there < here or passes
