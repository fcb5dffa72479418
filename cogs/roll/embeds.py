"""How rolls read."""

from cogs.shared import dice_text
from cogs.shared.cards import Card, Colour, Field
from cogs.shared.text import Md, join, md
from rules.cepheus.checks import CheckRules, verdict
from rules.dice.expression import Roll
from rules.rulebook import Rulebook


def rolls(book: Rulebook, results: list[list[Roll]]) -> Card:
    if len(results) == 1 and len(results[0]) == 1:
        return _single(book, results[0][0])
    fields = [
        Field(
            join([str(group[0].request), group[0].request.comment or None], " · "),
            join(join([md("**{}**", roll.total), _verdict(book, roll), _faces(roll)], " · ") for roll in group),
        )
        for group in results
    ]
    return Card(f"🎲 {sum(map(len, results))} rolls", fields=fields)


def _single(book: Rulebook, roll: Roll) -> Card:
    working = join([str(roll.request), _faces(roll)], " · ")
    colour = Colour.PLAIN if roll.effect is None else dice_text.colour(roll.effect >= 0)
    return Card(f"🎲 {roll.total}", join([_verdict(book, roll), roll.request.comment or None, working]), colour=colour)


def _verdict(book: Rulebook, roll: Roll) -> Md | None:
    if roll.effect is None:
        return None
    return md("**{}** · Effect {:+d}", verdict(roll.effect, book[CheckRules].exceptional), roll.effect)


def _faces(roll: Roll) -> Md | None:
    return join(map(dice_text.faces, roll.throws), " ") or None
