"""Ready-made sheets."""

from rules.cepheus.catalogue import Catalogue
from rules.cepheus.sheet import ROLLED, Sheet
from rules.rulebook import Rulebook

BOOK = Rulebook()


def sheet(name="Kade", skills=None, gear=(), **scores):
    """Every score is 7 unless given. The first weapon in `gear` is in hand, and each has three spare magazines."""
    made = Sheet(name=name, scores={**dict.fromkeys(ROLLED, 7), **scores})
    for skill, level in (skills or {}).items():
        made.learn(BOOK, skill, level)
    for item in gear:
        made.inventory.add(BOOK[Catalogue].named(item), spares=3)
    return made
