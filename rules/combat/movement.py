"""Minor actions that change where and how someone stands."""

from rules.combat import effects, ground, spending, weapons
from rules.combat.hooks import ENTERS
from rules.combat.scene import Scene
from rules.combat.state import Combatant, Stance, Zone
from rules.errors import Refusal


def metres_left(scene: Scene, who: Combatant, zone: Zone) -> int:
    return ground.metres_between(scene, who.zone, zone.name) - (who.moved if who.heading == zone.name else 0)


def require_may_go(scene: Scene, who: Combatant, zone: Zone) -> None:
    if zone.name == who.zone:
        raise Refusal(f"{who.name} is already in {zone.name}. Name another zone, or someone there to close on.")
    effects.require_free(scene, who, "move")
    if ground.is_advance(scene, who, zone.name):
        effects.require_free(scene, who, "advance")


def move(scene: Scene, who: Combatant, zone: Zone, actions: int = 1) -> None:
    """Up to that many minor actions. Metres add up, and they stay in the old zone until they arrive."""
    require_may_go(scene, who, zone)
    taken = 0
    while taken < actions and who.zone != zone.name and spending.spend(scene, who, "minor"):
        taken += 1
        last = taken == actions or (spending.on_turn(who) and not spending.minors_left(scene, who))
        stride(scene, who, zone, tell=last)
        if last:
            break


def stride(scene: Scene, who: Combatant, zone: Zone, moves: int = 1, *, tell: bool = True) -> None:
    """Cover the ground of moves that are already paid for. Whoever is prone gets up to do it."""
    who.moved = (who.moved if who.heading == zone.name else 0) + scene.rules.actions.move_metres * moves
    who.heading, who.stance = zone.name, "standing"
    _disengage(scene, who)
    left = metres_left(scene, who, zone)
    if left <= 0:
        enter(scene, who, zone)
    elif tell:
        scene.note(who, f"moves towards {zone.name}: {left} m to go", zone)


def enter(scene: Scene, who: Combatant, zone: Zone) -> None:
    place(scene, who, zone)
    scene.note(who, f"reaches {zone.name}", zone)
    ENTERS(scene, who)


def place(scene: Scene, who: Combatant, zone: Zone) -> None:
    """Put them there, setting nothing off. A vehicle takes everyone aboard, and anyone who goes alone gets out."""
    _disengage(scene, who)
    who.zone, who.heading, who.moved = zone.name, None, 0
    zone.hidden &= who.hidden
    if who.ride and scene.by_id[who.ride.vehicle].zone != zone.name:
        who.ride = who.acts_with = None
    for rider in scene.aboard(who) if who.passive else ():
        place(scene, rider, zone)


def close_on(scene: Scene, who: Combatant, other: Combatant, actions: int = 1) -> None:
    """Within a zone, one minor action closes to Close and another to Personal."""
    if other is who or other.zone != who.zone:
        raise Refusal(f"{who.name} can close only on someone else in {who.zone}. Move to their zone first.")
    band = ground.band_between(scene, who, other)
    if band == "Personal":
        raise Refusal(f"{who.name} is already at Personal range from {other.name}.")
    effects.require_free(scene, who, "move")
    if other.side != who.side:
        effects.require_free(scene, who, "advance")
    if spending.spend(scene, who, "minor"):
        who.near, who.gap = other.id, "Personal" if band == "Close" else "Close"
        who.aim, who.heading, who.moved, who.stance = 0, None, 0, "standing"
        scene.note(who, f"closes on {other.name}, to {who.gap} range", other)
        if actions > 1 and who.gap == "Close" and (not spending.on_turn(who) or spending.minors_left(scene, who)):
            close_on(scene, who, other)


def take_stance(scene: Scene, who: Combatant, stance: Stance) -> None:
    if who.stance == stance:
        raise Refusal(f"{who.name} is already {stance}.")
    if stance == "prone" and who.ride:
        raise Refusal(f"{who.name} is aboard a vehicle, with no room to go prone. Get out with /vehicle leave.")
    if spending.spend(scene, who, "minor"):
        who.stance = stance
        scene.note(who, "goes prone" if stance == "prone" else "stands up")


def aim(scene: Scene, who: Combatant, target: Combatant) -> None:
    """It adds up over turns, and is lost by moving, reloading or changing target."""
    rules = scene.rules.actions
    if target is who:
        raise Refusal(f"{who.name} cannot aim at themselves. Name another target.")
    if not weapons.in_hand(scene, who).weapon.magazine:
        raise Refusal(f"{who.name} has no gun in hand to aim. Ready one with /combat draw.")
    so_far = who.aim if who.target == target.id else 0
    if so_far * rules.aim_dm >= rules.most_aim:
        raise Refusal(f"{who.name}'s aim is already at its best, {rules.most_aim:+d}. Attack to use it.")
    if spending.spend(scene, who, "minor"):
        who.target, who.aim = target.id, so_far + 1
        scene.note(who, f"aims at {target.name}", target, numbers=f"{who.aim * rules.aim_dm:+d}")


def order_dodging(scene: Scene, who: Combatant, dodging: bool) -> None:
    """A standing order, which costs nothing and can be given at any time."""
    spending.require_able(scene, who)
    if who.dodging == dodging:
        raise Refusal(f"{who.name} is {'already' if dodging else 'not'} dodging.")
    who.dodging = dodging
    scene.note(who, "will dodge attacks" if dodging else "stops dodging")


def _disengage(scene: Scene, who: Combatant) -> None:
    who.near, who.aim, who.cover = None, 0, None
    effects.cease_fire(who)
    for other in scene.battle.combatants:
        if other.near == who.id:
            other.near = None
