"""Ready-made Void Drifters sheets."""

from rules.drifters.sheet import Drifter
from rules.drifters.skills import DrifterSkills
from tests.sheets import BOOK


def drifter(name="Davan", species="Human", skills=None, **values):
    """Every characteristic is 2 unless given. Any other keyword is a field of the sheet."""
    scores = {each: values.pop(each, 2) for each in BOOK[DrifterSkills].characteristics}
    return Drifter(name=name, species=species, characteristics=scores, skills=skills or {}, **values)


async def walk(game, seen, *steps):
    """Ann presses each step that is a button, and picks any other from a menu."""
    for step in steps:
        seen = await (game.press if step in seen.buttons else game.pick)(game.ann, seen, step)
    return seen
