"""A world's buttons, menus and form."""

from dataclasses import replace

from cogs.shared.cards import Announce, Answer, Card, Private, Update
from cogs.shared.table import Table
from cogs.world import actions, browsing, embeds, finding
from cogs.world.unsaved import Unsaved, from_footer, step_of
from db.records.world import SavedWorld
from rules.errors import Refusal
from rules.worlds.generation import roll_tags
from rules.worlds.tables import WorldRules


async def _current(table: Table, world_id: str, owner: int, step: int) -> Unsaved | Update:
    """The world in the message, or for a press that came too late, the message as it should now be."""
    if table.user != owner and not table.is_gm:
        raise Refusal("That is someone else's world. Roll your own with /world roll.")
    if await table.records.get(SavedWorld, world_id):
        return Update(embeds.saved(table, await finding.by_key(table, world_id)))
    made = from_footer(table.book[WorldRules], table.caller.footer, owner, world_id)
    return made if step == step_of(table.caller.footer) else Update(embeds.unsaved(table, made))


@embeds.REROLL.handles
async def reroll(table: Table, world_id: str, owner: int, step: int, element: str) -> Answer:
    made = await _current(table, world_id, owner, step)
    if isinstance(made, Update):
        return made
    actions.reroll(table, made, element)
    return Update(embeds.unsaved(table, made))


@embeds.SAVE.handles
async def save(table: Table, world_id: str, owner: int, step: int) -> Answer:
    made = await _current(table, world_id, owner, step)
    if isinstance(made, Update):
        return made
    found = await actions.save(table, made)
    shown = Update(embeds.saved(table, found))
    return (
        [shown, Private(Card(body="Saved, and hidden from players until you press Reveal."))] if found.hidden else shown
    )


@embeds.OPEN.handles
async def open_world(table: Table) -> Answer:
    table.private, table.secret = True, False
    return embeds.saved(table, await finding.by_key(table, table.caller.picked[0]))


@embeds.PAGE.handles
async def turn_page(table: Table, number: int, hidden: bool) -> Answer:
    heads = (await browsing.shelves(table))[hidden]
    card = await browsing.page(table, heads, number, hidden=hidden)
    # Outside a campaign each member has a list of their own, which must not replace another's.
    return Update(card) if table.campaign or table.caller.pressed_in_private else Private(card)


@embeds.EDIT.handles
async def edit(table: Table, key: str) -> Answer:
    found = await finding.by_key(table, key)
    actions.require_control(table, found.record)
    return embeds.edit_form(found)


@embeds.EDITED.handles
async def edited(table: Table, key: str) -> Answer:
    found, boxes = await finding.by_key(table, key), table.caller.filled
    world = actions.edited(
        table, found.world, name=boxes["name"], code=boxes["uwp"], notes=boxes.get("description", "")
    )
    return Update(embeds.saved(table, actions.store(table, found, world)))


@embeds.ROLL_TAGS.handles
async def add_tags(table: Table, key: str) -> Answer:
    found = await finding.by_key(table, key)
    tags = found.world.tags or tuple(roll_tags(table.book[WorldRules], table.dice))
    return Update(embeds.saved(table, actions.store(table, found, replace(found.world, tags=tags))))


@embeds.REVEAL.handles
async def reveal(table: Table, key: str) -> Answer:
    found = await finding.by_key(table, key)
    if not found.hidden:
        return Update(embeds.saved(table, found))
    actions.reveal(table, found)
    card = embeds.saved(table, found)
    return [Update(card), Announce(card)]
