"""How a character sheet reads."""

from cogs.shared.cards import Card, Field
from cogs.shared.text import join, md, money
from db.records.character import Character
from rules.cepheus.checks import characteristic_dm
from rules.cepheus.sheet import Sheet
from rules.rulebook import Rulebook


def sheet_card(book: Rulebook, character: Character) -> Card:
    """The sheet of a character of either game."""
    sheet = character.sheet
    if not isinstance(sheet, Sheet):
        return Card(sheet.name, " · ".join(f"{name} {score}" for name, score in sheet.characteristics.items()))
    scores = [md("{} **{}** ({:+d})", name, n, characteristic_dm(book, n)) for name, n in sheet.scores.items()]
    skills = ", ".join(f"{name}-{level}" for name, level in sorted(sheet.skills.items()))
    return Card(sheet.name, join(scores, " · "), [Field("Skills", skills), Field("Credits", money(sheet.credits))])
