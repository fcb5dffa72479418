"""`/houserules`."""

from collections.abc import Iterable

from discord import app_commands

from cogs.houserules import actions, embeds
from cogs.shared.answering import answers, completes
from cogs.shared.cards import Announce, Answer, Card, Private, Update
from cogs.shared.options import Upload, Uploaded
from cogs.shared.table import Table
from cogs.shared.text import Md
from rules.errors import Refusal
from rules.names import choose
from rules.packs import exporting
from rules.packs.own_tables import OwnTables
from rules.packs.reading import MOST_BYTES

group = app_commands.Group(name="houserules", description="Change any table or number for this campaign.")


@completes
async def table_names(table: Table) -> Iterable[str]:
    return exporting.exportable(table.book)


@completes
async def pack_names(table: Table) -> Iterable[str]:
    return await actions.applied(table)


@completes
async def own_table_names(table: Table) -> Iterable[str]:
    return table.book[OwnTables].tables


@group.command()
@app_commands.rename(part="table")
@app_commands.autocomplete(part=table_names)
@answers
async def export(table: Table, part: str) -> Answer:
    """Get part of the rules as a TOML file to edit.

    Args:
        part: Such as weapons, Marine or suppression.
    """
    name, text = exporting.export(table.book, part)
    return Private(Card(name, Md("Edit it, then send it with `/houserules import`."), files=[embeds.file(text)]))


@group.command(name="import")
@answers
async def preview(table: Table, file: app_commands.Transform[Upload, Uploaded(MOST_BYTES)]) -> Answer:
    """See what a pack of house rules would change, then apply it. For the GM.

    Args:
        file: A TOML pack.
    """
    return Private(embeds.preview(*await actions.preview(table, file.name, file.data)))


@embeds.APPLY.handles
async def apply(table: Table, pack_id: str) -> Answer:
    pack, changes = await actions.apply(table, pack_id)
    return [Update(Card(body=f"{pack.name} is in force.")), Announce(embeds.applied(pack, changes))]


@group.command(name="list")
@answers
async def show(table: Table) -> Answer:
    """List this campaign's packs."""
    return embeds.listed((await actions.applied(table)).values())


@group.command()
@app_commands.autocomplete(name=pack_names)
@answers
async def share(table: Table, name: str) -> Answer:
    """Post one of this campaign's packs as a file.

    Args:
        name: The pack.
    """
    pack = await actions.named(table, name)
    return Card(pack.name, Md("Any GM can apply it with `/houserules import`."), files=[embeds.file(pack.text)])


@group.command()
@app_commands.autocomplete(name=pack_names)
@answers
async def remove(table: Table, name: str) -> Answer:
    """Take a pack out of this campaign. Sheets keep what they gained from it. For the GM.

    Args:
        name: The pack.
    """
    return embeds.removed(*await actions.remove(table, name))


@group.command()
@app_commands.rename(name="table")
@app_commands.autocomplete(name=own_table_names)
@answers
async def roll(table: Table, name: str, secret: bool = False) -> Answer:
    """Roll on one of this campaign's own random tables.

    Args:
        name: The table.
        secret: Only the GM sees the result.
    """
    own = table.book[OwnTables]
    if not own.tables:
        raise Refusal("This campaign has no tables of its own. A GM adds them in a pack, with /houserules import.")
    return actions.roll_own(table, choose(name, own.tables, "table"))
