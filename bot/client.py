"""The Discord client."""

import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.features import load_features
from cogs.shared import failures
from cogs.shared.answering import press
from cogs.shared.app import App
from db.store import Store

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class _Tree(app_commands.CommandTree[Any]):
    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        await failures.explain(interaction, error)


class Jumpdeck(commands.Bot):
    def __init__(self, app: App) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
        )
        self.app = app
        self.features = load_features()

    async def setup_hook(self) -> None:
        await self.app.store.open()
        for command in self.features.commands:
            self.tree.add_command(command)
        await self.tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _PRESSES:
            await press(interaction, self.features.controls)

    async def close(self) -> None:
        try:
            await super().close()
        finally:
            await self.app.store.close()


class ShardedJumpdeck(Jumpdeck, discord.AutoShardedClient):
    """The same bot on as many shards as Discord asks for."""


def create_bot(
    database: Path, rng: Random | None = None, *, clock: Callable[[], float] = time.time, sharded: bool = False
) -> Jumpdeck:
    """The unconnected client. It opens the database when it logs in, and every die comes from `rng`."""
    app = App(Store(Path(database), clock), rng or Random(), clock)
    return ShardedJumpdeck(app) if sharded else Jumpdeck(app)
