"""What follows from the factions' strengths."""

from rules.encounters.recipes import FACTIONS, Slot
from rules.encounters.spread import Part, Spread
from rules.encounters.tables import Encounters
from rules.rulebook import Rulebook


def strength(faction: Part) -> int:
    return sum(faction.scores.values())


def standing(book: Rulebook, faction: Part) -> str:
    """Dominant, desperate, or neither."""
    standings, total = book[Encounters].standings, strength(faction)
    return "dominant" if total >= standings.dominant else "desperate" if total <= standings.desperate else ""


def subsumed(spread: Spread, relationship: Slot) -> Part:
    """The weaker of the two is the one that is swallowed. Equals have rolled off."""
    pair = [spread.parts[key] for key in relationship.between]
    if strength(pair[0]) == strength(pair[1]):
        return pair[spread.parts[relationship.key].tiebreak]
    return min(pair, key=strength)


def by_strength(spread: Spread) -> list[str]:
    """The names of its own factions, strongest first, or else those of its world."""
    own = [spread.parts[key] for key in FACTIONS if key in spread.parts]
    if own or not spread.setting:
        return [faction.name for faction in sorted(own, key=strength, reverse=True)]
    return spread.setting.factions
