"""Rerolling, choosing, editing, saving and revealing."""

from collections.abc import Awaitable, Callable

from cogs.encounter import actions, embeds, panel
from cogs.shared import paging
from cogs.shared.cards import Announce, Answer, Input, Update
from cogs.shared.controls import Control
from cogs.shared.table import Table
from db.records.prep import Prep
from rules.names import NAME_LENGTH

Step = Callable[[Table, Prep, str], Awaitable[Answer | None]]


def on_result(control: Control) -> Callable[[Step], Step]:
    """Run a handler only for someone who controls the result, and only from its current card.

    A stale press, like a handler that returns None, redraws the card.
    """

    def register(handler: Step) -> Step:
        @control.handles
        async def pressed(table: Table, prep_id: str, step: str, key: str = "") -> Answer:
            prep = await actions.controlled(table, prep_id)
            answer = await handler(table, prep, key) if step == prep.step else None
            return answer or Update(panel.panel(table, prep, key))

        return handler

    return register


@on_result(panel.FOCUS)
async def focus(table: Table, prep: Prep, key: str) -> Answer:
    return Update(panel.panel(table, prep, key or table.caller.picked[0], focus=True))


@on_result(panel.PAGE)
async def turn_page(table: Table, prep: Prep, key: str) -> None:
    return None


@on_result(panel.REROLL)
async def reroll(table: Table, prep: Prep, key: str) -> None:
    actions.replace(table, prep, key)


@on_result(panel.CHOOSE)
async def choose(table: Table, prep: Prep, key: str) -> None:
    actions.replace(table, prep, key, table.caller.picked[0])


@on_result(panel.EDIT)
async def edit(table: Table, prep: Prep, key: str) -> Answer:
    return panel.edit_form(prep, key)


@on_result(panel.EDITED)
async def edited(table: Table, prep: Prep, key: str) -> None:
    actions.edit(table, prep, key)


@on_result(panel.SAVE)
async def save(table: Table, prep: Prep, key: str) -> None:
    await actions.save(table, prep)
    actions.changed(table, prep, f"saved {prep.label}")


@on_result(panel.NAME)
async def name(table: Table, prep: Prep, key: str) -> Answer:
    boxes = [Input("name", "Name", prep.name, prep.spread.title, required=False, length=NAME_LENGTH)]
    if table.sees_secrets(prep.stamp):
        boxes.append(Input("notes", "Notes, for GMs only", prep.notes, required=False, length=actions.NOTES_LENGTH))
    return panel.NAMED.form("Name and save it", boxes, prep.id, prep.step)


@on_result(panel.NAMED)
async def named(table: Table, prep: Prep, key: str) -> None:
    await actions.describe(table, prep)


@on_result(panel.DONE)
async def done(table: Table, prep: Prep, key: str) -> None:
    part = prep.spread.parts[key]
    part.done = not part.done
    await actions.save(table, prep)
    actions.changed(table, prep, f"marked a node of {prep.label} {'done' if part.done else 'not done'}")


@on_result(panel.REVEAL_PART)
async def reveal_part(table: Table, prep: Prep, key: str) -> Answer:
    prep.spread.parts[key].revealed = True
    await actions.save(table, prep)
    card = embeds.one_part(prep.spread, key)
    actions.tell_table(table, prep, paging.as_text(paging.pages(card)))
    return [Update(panel.panel(table, prep, key)), Announce(card)]


@on_result(panel.REVEAL)
async def reveal(table: Table, prep: Prep, key: str) -> Answer:
    prep.hidden = False
    for part in prep.spread.parts.values():
        part.revealed = True
    actions.tell_table(table, prep, paging.as_text(paging.pages(embeds.whole(table.book, prep, for_gm=False))))
    return [Update(panel.panel(table, prep)), Announce(panel.for_the_table(table, prep))]
