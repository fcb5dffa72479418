"""`/undo`."""

from discord import app_commands

from cogs.combat.fights import opened
from cogs.combat.narration import Line
from cogs.combat.tracker import tracker
from cogs.shared.answering import answers
from cogs.shared.cards import Answer, Card, Colour, Private
from cogs.shared.table import Table
from cogs.undo import actions


@app_commands.command()
@answers
async def undo(table: Table) -> Answer:
    """Take back the last change. A player can undo their own, if it rolled no dice."""
    undone = await actions.undo(table)
    card = Card("↩ Undone", undone.account, colour=Colour.SECRET if undone.hidden else Colour.PLAIN)
    if undone.fight:
        fight = await opened(table, undone.fight)
        lines = [Line("↩ Undone", strong=True), Line(undone.account)]
        card = tracker(fight, lines, gm=undone.hidden and fight.sees_hidden)
    return Private(card) if undone.hidden else card
