"""Tying a result to a world, and to what has been prepared for that world."""

from cogs.shared.table import Table
from cogs.world import finding
from db import prepared
from db.records.prep import Prep
from rules.encounters.recipes import Kind
from rules.encounters.spread import Setting, Spread


async def meant(table: Table, typed: str | None) -> finding.Found | None:
    """The world that was named, or else the one where the party is."""
    return await finding.named(table, typed) if typed else await finding.party_world(table)


def spread_on(found: finding.Found | None, kind: Kind) -> Spread:
    if not found:
        return Spread(kind=kind)
    world = found.world
    return Spread(kind=kind, setting=Setting(key=found.key, name=world.label, tags=world.tags, law=world.profile.law))


async def saved_for(table: Table, spread: Spread) -> list[Prep]:
    """What is saved for the same world, newest first."""
    if not spread.setting or not table.campaign:
        return []
    return list(filter(table.may_see, await prepared.for_world(table.records, table.campaign.id, spread.setting.key)))
