"""Preparing for a world, and finding what was prepared."""

from cogs.adventure import embeds
from cogs.encounter import actions, places
from cogs.shared import lookup
from cogs.shared.cards import Card
from cogs.shared.table import Table
from db.records.prep import Prep
from rules.encounters.factions import by_strength
from rules.encounters.recipes import FACTIONS, RECIPES
from rules.encounters.spread import Part, Spread


def behind_the_screen(table: Table) -> None:
    """Preparation is a GM's, and private. Outside a campaign it is private to whoever asks."""
    if table.campaign:
        table.require_gm("prepare its adventures")
    table.private = True


def _factions_among(saved: list[Prep]) -> Spread | None:
    return next((prep.spread for prep in saved if FACTIONS[0] in prep.spread.parts), None)


async def mission(table: Table, spread: Spread, chosen: dict[str, str | None]) -> Prep:
    if spread.setting and (known := _factions_among(await places.saved_for(table, spread))):
        spread.setting.factions = by_strength(known)
    return actions.roll(table, spread, chosen)


async def factions(table: Table, spread: Spread) -> Prep:
    """A world's factions are saved at once, so that its missions and briefs find them."""
    prep = actions.roll(table, spread)
    if spread.setting and table.campaign:
        await actions.save(table, prep)
    return prep


async def brief(table: Table, spread: Spread, *, afresh: bool = False) -> Prep:
    """The world's brief, rolled the first time it is asked for. A new one keeps the world's factions."""
    saved = await places.saved_for(table, spread)
    if not afresh and (kept := next((prep for prep in saved if prep.spread.kind == "brief"), None)):
        return kept
    if known := _factions_among(saved):
        spread.parts = {slot.key: Part(**known.parts[slot.key].model_dump()) for slot in RECIPES["factions"].slots}
    return await factions(table, spread)


async def listing(table: Table, number: int) -> Card:
    unsaved = [] if number else await actions.unsaved(table, embeds.RECENT)
    return embeds.listing(await lookup.visible(table, Prep), unsaved, number)
