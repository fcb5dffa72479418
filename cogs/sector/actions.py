"""Making, hiding and deleting star maps."""

import asyncio
from collections.abc import Collection
from dataclasses import replace

from cogs.shared import lookup
from cogs.shared.table import Table
from cogs.world import actions as world_actions
from cogs.world.finding import Found, known
from db.records.sector import Sector
from rules.dice.roller import Dice
from rules.errors import Refusal
from rules.names import NAME_LENGTH, tidy, unused
from rules.naming import place_name
from rules.worlds import hexes
from rules.worlds.chart import packed, repacked
from rules.worlds.importing import Survey, read_sector
from rules.worlds.systems import Density, roll_system, roll_systems
from rules.worlds.world import World

MOST_MAPS = 20
ZONE_LETTERS = {"green": "", "amber": "A", "red": "R"}


async def _name_for_new(table: Table, name: str) -> str:
    table.require_server()
    maps = await lookup.visible(table, Sector)
    if len(maps) >= MOST_MAPS:
        raise Refusal(f"{MOST_MAPS} star maps is the limit. Make room with /sector export and /sector delete.")
    # Numbering a public map after a hidden one would give that away.
    return unused(tidy(name), [head.label for head in maps.values() if not head.hidden])


def _keep(table: Table, name: str, worlds: Collection[World], deed: str, *, final: bool) -> Sector:
    sector = table.keep(Sector(name=name, worlds=packed(worlds)))
    table.log("sector", f"{table.caller.name} {deed} the star map {name}", final=final)
    return sector


async def roll(table: Table, name: str | None, area: hexes.Area, density: Density, *, amber: bool) -> Sector:
    # Dice of its own keep tens of thousands of faces out of the journal.
    dice = Dice(table.app.rng)
    called = await _name_for_new(table, name or place_name(table.book, dice))
    cleanup = table.settings.world_cleanup
    worlds = await asyncio.to_thread(roll_systems, table.book, dice, area.hexes, density, cleanup=cleanup, amber=amber)
    return _keep(table, called, worlds, "rolled", final=False)


async def import_file(table: Table, file_name: str, data: bytes, name: str | None) -> tuple[Sector, Survey]:
    stem = file_name.rsplit(".", 1)[0].replace("_", " ").strip()[:NAME_LENGTH]
    called = await _name_for_new(table, name or stem or "Imported")
    survey = await asyncio.to_thread(read_sector, data)
    if not survey.worlds:
        faults = [f"Line {number}: {cause}" for number, cause in list(survey.faults.items())[:10]]
        needs = "Each world needs a line with its hex and UWP, such as: Tern 0101 A788899-8"
        raise Refusal("\n".join(["That file has no worlds that I can read, so nothing was imported.", *faults, needs]))
    return _keep(table, called, survey.worlds.values(), "imported", final=True), survey


def add_world(table: Table, sector: Sector, typed_hex: str, name: str | None, *, hidden: bool) -> Found:
    world_actions.require_control(table, sector)
    if table.campaign:
        # Anyone else would learn of a hidden world by finding its hex taken.
        table.require_gm("add a world to a map")
    if (place := typed_hex.strip().zfill(4)) not in hexes.PLACES:
        raise Refusal(f"“{typed_hex[:20]}” is not a hex. Type one from 0101 to 3240.")
    if place in sector.chart(whole=True).worlds:
        there = known(table, sector).worlds.get(place)
        raise Refusal(f"{there.label if there else 'A world'} is at {place}. Choose an empty hex.")
    called = tidy(name or place_name(table.book, table.dice))
    world = roll_system(table.book, table.dice, place, called, cleanup=table.settings.world_cleanup)
    sector.worlds = repacked(sector.worlds, place, world)
    found = Found(world, sector)
    if hidden:
        world_actions.hide(table, found)
    world_actions.log(table, found, f"added the world {world.label}, {world.uwp}, to {sector.name}")
    return found


def set_zone(table: Table, found: Found, zone: str) -> Found:
    if table.campaign:
        table.require_gm("set a travel zone")
    world = replace(found.world, zone=ZONE_LETTERS[zone])
    return world_actions.store(table, found, world, f"set the zone of {world.label} to {zone}")


def rename(table: Table, sector: Sector, name: str) -> None:
    world_actions.require_control(table, sector)
    old, sector.name = sector.name, tidy(name)
    table.log("sector", f"{table.caller.name} renamed the star map {old} to {sector.name}", about=sector)


def delete(table: Table, sector: Sector) -> None:
    world_actions.require_control(table, sector)
    table.records.delete(sector)
    table.log("sector", f"{table.caller.name} deleted the star map {sector.name}", about=sector)


def _worlds_in(sector: Sector, letter: str) -> set[str]:
    return {place for place in sector.chart(whole=True).worlds if hexes.subsector_of(place) == letter}


def hide(table: Table, sector: Sector, letter: str | None) -> None:
    """The whole map, or every world of one subsector."""
    world_actions.prepare_to_hide(table, sector)
    if letter:
        sector.unseen = sorted({*sector.unseen, *_worlds_in(sector, letter)})
    else:
        sector.hidden = True
    table.log("sector", secret=f"{table.caller.name} hid {part_of(sector, letter)}")


def reveal(table: Table, sector: Sector, letter: str | None) -> None:
    """Revealing a map leaves hidden the worlds that were hidden by themselves. Revealing a subsector does not."""
    table.require_gm("reveal a star map")
    concealed = set(sector.chart(whole=True).worlds if sector.hidden else sector.unseen)
    if not table.sees_secrets(sector.stamp) or not (
        concealed & _worlds_in(sector, letter) if letter else sector.hidden
    ):
        hint = "" if letter else " To reveal its hidden worlds, name a subsector, or use /world reveal."
        raise Refusal(f"The players can already see {part_of(sector, letter)}.{hint}")
    if letter:
        sector.unseen = sorted(concealed - _worlds_in(sector, letter))
    sector.hidden = table.secret = False
    table.log("sector", f"{table.caller.name} revealed {part_of(sector, letter)}", final=True)


def part_of(sector: Sector, letter: str | None) -> str:
    return f"subsector {letter} of {sector.name}" if letter else sector.name
