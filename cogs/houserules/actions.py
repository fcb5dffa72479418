"""Previewing, applying and removing packs, and rolling on their own tables."""

import asyncio
from collections.abc import Sequence
from pathlib import PurePath

from pydantic import ValidationError

from cogs.shared import bad_files
from cogs.shared.cards import Card
from cogs.shared.table import Table
from cogs.shared.text import join, md
from db.records.campaign import Revision
from db.records.pack import StoredPack
from rules.decoding import decoded
from rules.errors import Refusal
from rules.names import folded, match
from rules.packs import paths, vetting
from rules.packs.overlay import Difference, differences, overlay_of, with_ranges_of
from rules.packs.own_tables import OwnTables
from rules.packs.reading import read
from rules.rulebook import Rulebook, sections

MOST_PACKS = 20


async def applied(table: Table) -> dict[str, StoredPack]:
    """In the order in which they apply."""
    packs = await table.records.find(StoredPack, campaign=table.require_campaign().id)
    return {pack.name: pack for pack in reversed(packs) if pack.applied}


async def named(table: Table, name: str) -> StoredPack:
    return match(name, await applied(table), "pack", "/houserules list shows those in force.")


async def preview(table: Table, file_name: str, data: bytes) -> tuple[StoredPack, list[Difference]]:
    campaign = table.require_gm("change its house rules")
    text = decoded(data)
    name = (await asyncio.to_thread(read, text, PurePath(file_name).stem[:60] or "House rules")).name
    pack = StoredPack(name=name, text=text)
    changes = differences(table.book, await _book(await _with(table, pack)))
    if not changes:
        raise Refusal("That pack changes nothing. Edit a value in it, save it, and send it again.")
    for waiting in await table.records.find(StoredPack, campaign=campaign.id, owner=table.user):
        if not waiting.applied:
            table.records.delete(waiting)
    return table.keep(pack), changes


async def apply(table: Table, pack_id: str) -> tuple[StoredPack, list[Difference]]:
    table.require_gm("change its house rules")
    pack = await table.get_in_play(StoredPack, pack_id)
    if pack.applied:
        raise Refusal(f"{pack.name} is already in force.")
    packs = await _with(table, pack)
    for replaced in (await applied(table)).values():
        if replaced not in packs:
            table.records.delete(replaced)
    pack.applied = True
    changes = await _put_in_force(table, packs)
    table.log("houserules", f"{table.caller.name} applied the house rules {pack.name}")
    return pack, changes


async def remove(table: Table, name: str) -> tuple[StoredPack, list[Difference]]:
    table.require_gm("change its house rules")
    packs, pack = await applied(table), await named(table, name)
    try:
        changes = await _put_in_force(table, [other for other in packs.values() if other is not pack])
    except Refusal as refusal:
        raise Refusal(f"Another pack builds on {pack.name}, so remove that one first. {refusal}") from None
    table.records.delete(pack)
    table.log("houserules", f"{table.caller.name} removed the house rules {pack.name}")
    return pack, changes


async def _with(table: Table, pack: StoredPack) -> list[StoredPack]:
    """The campaign's packs, with this one last. It replaces any of the same name."""
    others = [other for other in (await applied(table)).values() if folded(other.name) != folded(pack.name)]
    if len(others) >= MOST_PACKS:
        raise Refusal(f"A campaign can have {MOST_PACKS} packs. Merge some into one file, or remove one.")
    return [*others, pack]


async def _put_in_force(table: Table, packs: Sequence[StoredPack]) -> list[Difference]:
    """Earlier revisions stay, since a draft may have pinned one."""
    campaign, book = table.require_campaign(), with_ranges_of(table.book, await _book(packs))
    revision = Revision(overlay=dict(book.overlay), campaign=campaign.id)
    campaign.revision = table.records.add(revision).id if book.overlay else None
    table.app.adopt(revision, book)
    return differences(table.book, book)


async def _book(packs: Sequence[StoredPack]) -> Rulebook:
    return await asyncio.to_thread(lambda: playable(Rulebook(overlay_of(read(one.text, one.name) for one in packs))))


def playable(book: Rulebook) -> Rulebook:
    """The same book, once its house rules are known to be safe to play with."""
    known = sections()
    if unknown := book.overlay.keys() - known.keys():
        raise Refusal(f"The rules have no part called {min(unknown)[:60]}.")
    vetting.nothing_removed(book)
    vetting.within_bounds(book)
    for file in book.overlay:
        try:
            book[known[file]]
        except ValidationError as error:
            raise bad_files.refusal(error, "That pack", paths.of_file(file)) from None
    vetting.names_exist(book)
    return book


def roll_own(table: Table, name: str) -> Card:
    results = [
        (title, result.number, ": ".join(filter(None, [result.row.name, result.row.text])))
        for title, result in table.book[OwnTables].roll(name, table.dice)
    ]
    table.log("roll", "; ".join(f"{title} {number}: {text}" for title, number, text in results), final=True)
    return Card(name, join(md("**{}** · {} {}", text or "Nothing", title, number) for title, number, text in results))
