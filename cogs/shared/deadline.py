"""Discord waits 3 seconds for an answer. One that is about to miss that, and only such a one, is deferred."""

import asyncio
from contextlib import suppress

import discord

PATIENCE_SECONDS = 2.0


def watch(interaction: discord.Interaction) -> None:
    def defer() -> None:
        interaction.extras["deferring"] = asyncio.create_task(_defer(interaction))

    if "timer" not in interaction.extras:
        interaction.extras["timer"] = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, defer)


async def stand_down(interaction: discord.Interaction) -> None:
    """Call this just before answering."""
    if timer := interaction.extras.get("timer"):
        timer.cancel()
    if deferring := interaction.extras.pop("deferring", None):
        with suppress(discord.HTTPException):
            await deferring


async def _defer(interaction: discord.Interaction) -> None:
    """Who may see the answer is not known yet, and a "thinking" placeholder would fix that, so the answer follows."""
    if interaction.message:
        await interaction.response.defer()
    else:
        await interaction.response.send_message("Working on it…", ephemeral=True)
