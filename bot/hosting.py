"""`jumpdeck run`: the bot on Discord, with everything that keeps it safe over the years."""

import asyncio
import gc
import time
from contextlib import AsyncExitStack

import discord

from bot import chores, logins, replica
from bot.client import create_bot
from bot.settings import Settings
from bot.throttle import Throttle

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS, scopes=("bot", "applications.commands"))


async def serve(settings: Settings) -> None:
    """Run until cancelled. Whatever can be wrong on this machine is found before Discord is contacted."""
    async with AsyncExitStack() as running:
        if settings.replica:
            await replica.restore_if_missing(settings)
        bot = create_bot(settings.database, sharded=True, throttle=Throttle(time.monotonic))
        bot.read_the_rules()
        # Code and rules live for ever, and walking them would stall every table at each full collection.
        gc.freeze()
        running.push_async_callback(bot.app.store.close)
        await bot.app.store.open()
        if settings.replica:
            await running.enter_async_context(replica.replicating(settings))
        running.enter_context(logins.failures_explained())
        await running.enter_async_context(bot)
        await bot.login(settings.token)
        assert bot.application_id
        print(f"Add the bot to your server: {invite_link(bot.application_id)}", flush=True)
        running.callback(asyncio.create_task(chores.keep_doing(bot)).cancel)
        await logins.wait_for_turn(bot)
        running.push_async_callback(bot.finish_answering)
        await bot.connect()
