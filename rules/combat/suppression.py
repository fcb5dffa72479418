"""Suppressive fire: ten rounds a round to keep a whole zone's heads down."""

from rules.combat import effects, ground, harm, spending, turns, weapons
from rules.combat.events import Checked
from rules.combat.hooks import ACTS, ENTERS, TURN_STARTS
from rules.combat.scene import Scene
from rules.combat.state import Combatant, Effect, Zone
from rules.errors import Refusal
from rules.gear import Weapon

SUPPRESSING, BRAVING, PINNED = "Suppressing", "Braving fire", "Pinned"


def can_suppress(scene: Scene, weapon: Weapon) -> bool:
    return "auto" in weapon.traits or weapon.magazine >= scene.rules.suppression.least_magazine


def suppress(scene: Scene, gunner: Combatant, zone: Zone, weapon: str | None = None) -> None:
    """A significant action, which ends their turn. Doing it again maintains it."""
    rules = scene.rules.suppression
    arm = weapons.suited(scene, scene.require_cepheus(gunner), weapon, lambda arm: can_suppress(scene, arm.weapon))
    if not can_suppress(scene, arm.weapon):
        raise Refusal(
            f"{gunner.name}'s weapon, {arm.weapon.name}, cannot suppress. That takes an automatic weapon, "
            f"or one that holds {rules.least_magazine} rounds or more. The GM can hand one over with /combat give."
        )
    ground.range_dm(scene, arm.weapon.name, arm.weapon.range_class, ground.band_to_zone(scene, gunner, zone.name))
    weapons.require_clear(scene, gunner, arm)
    weapons.require_rounds(gunner, arm, rules.rounds)
    spending.require(scene, gunner, "significant")
    maintained = (firing := gunner.effect(SUPPRESSING)) and firing.about == zone.name
    effects.lift(gunner, SUPPRESSING)
    if not weapons.draw(scene, gunner, arm) or not spending.spend(scene, gunner, "significant"):
        return
    weapons.fire(scene, gunner, arm, rules.rounds)
    gunner.aim, gunner.heading, gunner.moved = 0, None, 0
    effects.afflict(scene, gunner, SUPPRESSING, "next-turn", about=zone.name)
    verb, spent = "keeps up fire on" if maintained else "suppresses", f"{rules.rounds} rounds fired"
    scene.note(gunner, f"{verb} {zone.name}", zone, numbers=f"{spent}, {arm.loaded}/{arm.weapon.magazine} left")
    if gunner.hidden and any(not who.hidden for who in _targets(scene, gunner, zone.name)):
        scene.note(None, f"{zone.name} comes under suppressive fire", zone)
    for target in sorted(_targets(scene, gunner, zone.name), key=lambda who: who.hidden):
        _face_fire(scene, target, fresh=True)
    turns.end_turn(scene, gunner)


def maintain(scene: Scene, gunner: Combatant) -> None:
    suppress(scene, gunner, scene.battle.zone(_firing(gunner).about))


def stop(scene: Scene, gunner: Combatant) -> None:
    """Free, at any time. Results that stand run their course."""
    zone = scene.battle.zone(_firing(gunner).about)
    effects.lift(gunner, SUPPRESSING)
    scene.note(gunner, f"stops suppressing {zone.name}", zone)


def gunners_on(scene: Scene, zone: str) -> list[Combatant]:
    """Those whose fire on that zone is live. It lapses when the gunner's turn comes, unless they maintain it."""
    return [
        gunner
        for gunner in scene.battle.combatants
        if gunner.effects and (firing := gunner.effect(SUPPRESSING)) and firing.until == "next-turn"
        if firing.about == zone and scene.able(gunner)
    ]


def _firing(gunner: Combatant) -> Effect:
    if firing := gunner.effect(SUPPRESSING):
        return firing
    raise Refusal(f"{gunner.name} is not suppressing anything. Start with /suppress zone.")


def _is_target(gunner: Combatant, who: Combatant) -> bool:
    """Fire into another zone spares nobody there. In their own zone a gunner avoids friends."""
    return who.side != gunner.side or who.zone != gunner.zone


def _targets(scene: Scene, gunner: Combatant, zone: str) -> list[Combatant]:
    return [who for who in scene.within(zone) if _is_target(gunner, who) and not who.passive and scene.able(who)]


def _standing(scene: Scene, who: Combatant) -> Effect | None:
    results = scene.rules.suppression.results.failing_by
    return next((effect for effect in who.effects if effect.name in results or effect.name == BRAVING), None)


def _face_fire(scene: Scene, who: Combatant, *, fresh: bool = False) -> None:
    """END 8+, at most once a round. The result holds to the end of their next turn."""
    rules, body, standing = scene.rules.suppression, scene.body(who), _standing(scene, who)
    if not body.fears or body.inventory.with_trait("unsuppressible") or (who.ride and who.ride.enclosed):
        if fresh:
            scene.note(who, "is immune to suppression")
        return
    if standing and not fresh:
        return
    if not scene.first_this_round(who, "suppressed"):
        if fresh:
            scene.note(who, f"has already made this round's END check{f': {standing.name}' if standing else ''}")
        return
    outcome = scene.check(who, "END", rules.target, tags=("suppression",)).roll(scene.dice)
    failed = {name: by for name, by in rules.results.failing_by.items() if -outcome.effect >= by}
    result = max(failed, key=failed.__getitem__, default=BRAVING)
    effects.lift(who, BRAVING, *rules.results.failing_by)
    effects.afflict(scene, who, result, effects.coming_turn(who) if fresh or who.turn != "open" else "this-turn")
    scene.tell(Checked(who, outcome, "passes" if result == BRAVING else result))
    harm.come_under_fire(scene, who)
    if result == PINNED:
        harm.shake(scene, who, PINNED)
    if effects.forbidding(scene, who, "reaction") and who.effect("Overwatch"):
        effects.lift(who, "Overwatch")
        scene.note(who, "loses overwatch")


@ENTERS.add
@TURN_STARTS.add
def _in_the_beaten_zone(scene: Scene, who: Combatant) -> None:
    if scene.able(who) and any(_is_target(gunner, who) for gunner in gunners_on(scene, who.zone)):
        _face_fire(scene, who)


@ACTS.add
def _lapse(scene: Scene, who: Combatant, significant: bool) -> None:
    if significant and who.effect(SUPPRESSING):
        stop(scene, who)
