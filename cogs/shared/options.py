"""Options that many commands take."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import discord
from discord import app_commands

from cogs.shared import deadline, lookup
from cogs.shared.answering import completes
from cogs.shared.callers import campaigns_of
from cogs.shared.table import Table
from rules.errors import Refusal

Dm = app_commands.Range[int, -99, 99]


@completes
async def character_names(table: Table) -> Iterable[str]:
    return await lookup.characters(table)


@completes
async def own_character_names(table: Table) -> Iterable[str]:
    return [name for name, head in (await lookup.characters(table)).items() if table.may_change(head)]


@completes
async def campaign_names(table: Table) -> Iterable[str]:
    return await campaigns_of(table.app, table.caller)


class Upload(NamedTuple):
    name: str
    data: bytes


class Uploaded(app_commands.Transformer):
    """`file: app_commands.Transform[Upload, Uploaded(most_bytes)]` is downloaded before the server's turn begins."""

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes = most_bytes

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.attachment

    async def transform(self, interaction: discord.Interaction, value: Any, /) -> Upload | Refusal:
        """`answers` raises a refusal that is returned. Raised here, discord.py would count it as a fault."""
        if value.size > self.most_bytes:
            return Refusal(f"That file has {value.size:,} bytes, and the limit is {self.most_bytes:,}.")
        deadline.watch(interaction)
        try:
            return Upload(value.filename, await value.read())
        except discord.HTTPException:
            return Refusal("Discord would not give me that file. Attach it again.")
