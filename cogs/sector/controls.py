"""A star map's buttons and menus."""

from cogs.sector import actions, embeds, route_embeds, voyages
from cogs.sector.finding import sight
from cogs.shared.cards import Announce, Answer, Card, Private, Update
from cogs.shared.table import Table
from cogs.world import embeds as world_embeds
from cogs.world import finding as worlds
from db.records.sector import Sector
from rules.errors import Refusal


@embeds.VIEW.handles
async def change_view(table: Table, sector_id: str, whole: bool) -> Answer:
    sector = await table.get(Sector, sector_id)
    seen = sight(table, sector, await worlds.position(table), whole=whole)
    card = embeds.star_map(table, seen, table.caller.picked[0])
    return Update(card) if table.caller.pressed_in_private or table.may_change(sector) else Private(card)


@world_embeds.NEARBY.handles
async def nearby(table: Table, key: str) -> Answer:
    found = await worlds.by_key(table, key)
    sector = await table.get(Sector, found.record.id)
    seen = sight(table, sector, await worlds.position(table), whole=found.world.hex in sector.unseen)
    return Private(embeds.star_map(table, seen, f"{found.world.hex}+{embeds.NEARBY}"))


@embeds.REVEAL.handles
async def reveal(table: Table, sector_id: str) -> Answer:
    sector = await table.get(Sector, sector_id)
    if was_hidden := sector.hidden:
        actions.reveal(table, sector, None)
    if table.pressed and table.pressed.channel:
        table.caller.channel = table.pressed.channel
    card = embeds.star_map(table, sight(table, sector, await worlds.position(table)))
    return [Update(card), Announce(card)] if was_hidden else Update(card)


@embeds.DELETE.handles
async def delete(table: Table, sector_id: str) -> Answer:
    sector = await table.get(Sector, sector_id)
    actions.delete(table, sector)
    return Update(Card(body=f"Deleted {sector.name}.{' /undo brings it back.' if table.campaign else ''}"))


@route_embeds.TRAVEL.handles
async def travel(
    table: Table, sector_id: str, start: str, end: str, jump: int, safe: bool, whole: bool, stop: str, jumps: int
) -> Answer:
    table.require_gm("move the party")
    sector, position = await table.get(Sector, sector_id), await worlds.position(table)
    if sector.campaign != table.campaign_id:
        raise Refusal(f"{sector.name} is not one of this campaign's maps. Export it and import it here.")
    here = position.hex if position and position.sector == sector_id else start
    if here != start and (world := worlds.known(table, sector).worlds.get(here)):
        raise Refusal(f"The party is at {world.label} now. Plot a route from there, or move it with /sector party.")
    course = voyages.plot(table, sight(table, sector, position, whole=whole), start, end, jump, safe=safe)
    if jumps > course.jumps or course.stops[jumps].world.hex != stop:
        # The map has changed since the route was plotted.
        return Update(route_embeds.plotted(table, course))
    return route_embeds.arrived(table, course, jumps, await voyages.travel(table, position, course, jumps))
