"""The list of saved worlds."""

from cogs.shared import lookup
from cogs.shared.cards import Card
from cogs.shared.table import Table
from cogs.world import embeds, finding
from cogs.world.embeds import PAGE_LENGTH
from db.record import Head
from db.records.world import SavedWorld
from rules.names import folded


async def shelves(table: Table) -> dict[bool, list[Head]]:
    """The worlds that the caller may see, in order of name, under whether they are hidden."""
    heads = sorted((await lookup.visible(table, SavedWorld)).values(), key=lambda head: folded(head.label))
    return {hidden: [head for head in heads if head.hidden == hidden] for hidden in (False, True)}


async def page(table: Table, heads: list[Head], number: int, *, hidden: bool) -> Card:
    number = max(0, min(number, (len(heads) - 1) // PAGE_LENGTH))
    ids = [head.id for head in heads[number * PAGE_LENGTH :][:PAGE_LENGTH]]
    worlds = [finding.Found(each.world, each) for each in (await table.records.many(SavedWorld, ids)).values()]
    maps = [] if hidden else [sector for sector in await finding.sectors(table) if not sector.hidden]
    return embeds.listing(worlds, number, len(heads), maps, hidden=hidden)
