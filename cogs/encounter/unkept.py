"""A result outside a campaign. Nothing is stored, so its buttons can only roll something new."""

from cogs.encounter import embeds
from cogs.encounter.offers import REACT
from cogs.shared.cards import Card
from cogs.shared.controls import Control, Style
from cogs.shared.table import Table
from db.records.prep import Prep

AGAIN = Control("prep.again")
CHECK = Control("prep.check")

_HINT = "With /campaign start you can also edit it, save it and fight it."


def card(table: Table, prep: Prep) -> Card:
    spread, shown = prep.spread, embeds.whole(table.book, prep, for_gm=table.private)
    shown.footer = f"{shown.footer}\n{_HINT}".lstrip()
    buttons = [
        CHECK.button(f"Roll {leads.check}", leads.check, leads.target, style=Style.MAIN)
        for part in spread.parts.values()
        if (leads := part.leads) and leads.check and leads.target and CHECK.fits(leads.check, leads.target)
    ]
    if spread.kind == "social":
        buttons.append(REACT.button("Roll reaction", False))
    # The next reaction is that of whoever presses, so it cannot take this one's SOC DM.
    if spread.kind != "reaction":
        terrain = spread.modifiers[0][0] if spread.modifiers else ""
        again = spread.kind, table.private, spread.setting.key if spread.setting else "", terrain
        buttons += [AGAIN.button("Roll another", *again)] if AGAIN.fits(*again) else []
    shown.controls = buttons
    return shown
