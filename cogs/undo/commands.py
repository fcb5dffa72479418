"""`/undo`."""

from discord import app_commands

from cogs.combat.fights import opened
from cogs.combat.narration import Line
from cogs.combat.tracker import tracker
from cogs.shared.answering import answers
from cogs.shared.cards import Answer, Card, Colour, Private
from cogs.shared.table import Table
from cogs.undo import actions

_MOST_LINES = 6


@app_commands.command()
@answers
async def undo(table: Table) -> Answer:
    """Take back the last change. A player can undo their own, if it rolled no dice."""
    undone = await actions.undo(table)
    told = _in_brief(undone.account)
    card = Card("↩ Undone", "\n".join(told), colour=Colour.SECRET if undone.hidden else Colour.PLAIN)
    if undone.fight:
        fight = await opened(table, undone.fight)
        lines = [Line("↩ Undone", strong=True), *map(Line, told)]
        card = tracker(fight, lines, gm=undone.hidden and fight.sees_hidden)
    return Private(card) if undone.hidden else card


def _in_brief(account: str) -> list[str]:
    """A grenade's account runs to pages, and its start is enough to tell which change it was."""
    lines = account.split("; ")
    if len(lines) <= _MOST_LINES:
        return lines
    return [*lines[: _MOST_LINES - 1], "…and all that followed from it."]
