"""What a power reveals. Nothing public depends on it until the psion chooses to call it out."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.combat import roster, spending
from rules.combat.events import Event
from rules.combat.scene import Scene
from rules.combat.state import Combatant
from rules.errors import Refusal
from rules.psionics import talents


@dataclass(slots=True)
class Sensed(Event):
    who: Combatant
    power: str
    lines: list[str]

    @property
    def public(self) -> bool:
        return False


def hidden_enemies(scene: Scene, of: Combatant) -> list[Combatant]:
    """The null are not among them, since no power finds those."""
    hidden = (who for who in scene.battle.combatants if who.hidden and who.side != of.side and scene.able(who))
    return [who for who in hidden if not talents.is_null(scene.body(who).nerves)]


def _mark(psion: Combatant) -> str:
    return f"sensed by {psion.id}"


def knows_of(psion: Combatant, other: Combatant) -> bool:
    return _mark(psion) in other.marks


def find(scene: Scene, psion: Combatant, found: Iterable[Combatant]) -> list[str]:
    """Remember that the psion has found them, and say where they are."""
    lines = []
    for who in found:
        who.marks[_mark(psion)] = scene.battle.round
        lines.append(f"{who.name} is hidden in {who.zone}.")
    return lines


def found_by(scene: Scene, psion: Combatant) -> list[Combatant]:
    return [who for who in scene.battle.combatants if who.hidden and knows_of(psion, who)]


def call_out(scene: Scene, psion: Combatant) -> None:
    """Free, and at any time: everyone whom the psion has found stops being hidden."""
    spending.require_able(scene, psion)
    if not (found := found_by(scene, psion)):
        raise Refusal(f"{psion.name} knows of nobody hidden. Search with /psi sense, /psi scan or /psi view.")
    scene.note(psion, "calls out a warning")
    roster.reveal(scene, found)
