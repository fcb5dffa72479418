"""The one path to Discord."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from typing import Any

import discord

from cogs.shared import deadline, paging
from cogs.shared.callers import is_member
from cogs.shared.cards import Card, Colour, File, Json
from cogs.shared.outbox import Message, Outbox, Route, message
from cogs.shared.text import join, md, mention
from rules.names import either

log = logging.getLogger(__name__)

MOST_PAGES = 5
_TO_A_USER = (Route.DM, Route.WHISPER)


class _Rows(discord.ui.View):
    """Ready-made controls. It is stopped, so discord.py keeps nothing in memory: presses are routed by id."""

    def __init__(self, rows: list[Json]) -> None:
        super().__init__(timeout=None)
        self.rows = rows
        self.stop()

    def to_components(self) -> list[Json]:
        return self.rows


class _Form(discord.ui.Modal):
    def __init__(self, payload: Json) -> None:
        super().__init__(title=payload["title"])
        self.payload = payload
        self.stop()

    def to_dict(self) -> Json:
        return self.payload


async def send(interaction: discord.Interaction, outbox: Outbox) -> None:
    if outbox.form:
        await deadline.stand_down(interaction)
        await interaction.response.send_modal(_Form(outbox.form))
    try:
        for reply in outbox.replies:
            await _reply(interaction, reply)
    finally:
        # The change is stored, so the table and the GMs hear of it even if the caller's own answer was lost.
        failed = [each for each in outbox.posts if not await _deliver(interaction, outbox.server, each)]
    if failed:
        await _report(interaction, outbox, failed)


async def send_privately(interaction: discord.Interaction, card: Card) -> None:
    await _reply(interaction, message(Route.PRIVATE, card))


async def _reply(interaction: discord.Interaction, reply: Message) -> None:
    response = interaction.response
    pressed = interaction.message
    private = reply.route is Route.PRIVATE or (
        reply.route is Route.UPDATE and bool(pressed and pressed.flags.ephemeral)
    )
    # A DM is private already, and an ephemeral message there would vanish.
    ephemeral = private and interaction.guild_id is not None
    pages = await _pages(reply)
    await deadline.stand_down(interaction)
    for number, page in enumerate(pages):
        if reply.route is Route.UPDATE and not number:
            page = {"content": None, "view": None, "attachments": page.pop("files", []), **page}
            await (interaction.edit_original_response if response.is_done() else response.edit_message)(**page)
        elif response.is_done():
            await interaction.followup.send(**page, ephemeral=ephemeral)
        else:
            await response.send_message(**page, ephemeral=ephemeral)


async def _deliver(interaction: discord.Interaction, server: int, made: Message) -> bool:
    """Someone who has left the server, or was thrown out, may still be listed in its campaign and open to DMs."""
    to_another = made.route in _TO_A_USER and made.to != interaction.user.id
    with suppress(discord.HTTPException):
        if not to_another or await is_member(interaction.client, server, made.to):
            return await post(interaction.client, made)
    return False


async def post(client: discord.Client, made: Message) -> bool:
    """Send to a channel or a DM, and say whether Discord took it."""
    try:
        channel: discord.abc.Messageable = (
            await client.create_dm(discord.Object(made.to))
            if made.route in _TO_A_USER
            else client.get_partial_messageable(made.to)
        )
        for page in await _pages(made):
            await channel.send(**page)
    except discord.HTTPException as error:
        log.info("A %s message was refused by Discord with code %s", made.route.name, error.code)
        return False
    return True


async def _report(interaction: discord.Interaction, outbox: Outbox, failed: list[Message]) -> None:
    """Say what did not arrive, without its content, and without telling a player that the GMs have a secret."""
    closed = list(dict.fromkeys(post.to for post in failed if post.route is Route.DM))
    is_gm = any(post.route is Route.DM and post.to == interaction.user.id for post in outbox.posts)
    if closed and (outbox.blind or is_gm):
        names = join(map(mention, closed), ", ")
        cause = "Their DMs may be closed, or they may have left the server."
        body = md("I could not DM {}. {} The secret is safe, and waits in `/gm secrets`.", names, cause)
        notice = Card("Not delivered", body, colour=Colour.WARNING, ping=closed if outbox.blind else ())
        await _reply(interaction, message(Route.PUBLIC if outbox.blind else Route.PRIVATE, notice))
    for channel in {post.to for post in failed if post.route is Route.CHANNEL}:
        needs = either(_lacking(interaction, channel), "and")
        body = md("The change is saved, but I could not post it in <#{}>. There I need {}.", channel, needs)
        await send_privately(interaction, Card("Not posted", body, colour=Colour.WARNING))


def _lacking(interaction: discord.Interaction, channel: int) -> list[str]:
    """The permissions that posting takes: those missing here, or all of them where the interaction does not say."""
    sending = "send_messages_in_threads" if isinstance(interaction.channel, discord.Thread) else "send_messages"
    needed = ["view_channel", sending, "embed_links", "attach_files"]
    here = channel == interaction.channel_id
    missing = [name for name in needed if here and not getattr(interaction.app_permissions, name)]
    return [name.replace("_", " ").title() for name in missing or needed]


async def _pages(made: Message) -> list[dict[str, Any]]:
    """The arguments for each message. Controls, files and pings go with the first; a very long answer is a file."""
    embeds, files = made.embeds, list(made.files)
    if len(embeds) > MOST_PAGES:
        whole = paging.as_text(embeds).encode()
        files.append(File("answer.txt", lambda: whole))
        embeds = [{**embeds[0], "footer": {"text": "The whole answer is in the attached file."}}]
    pages: list[dict[str, Any]] = [{"embed": discord.Embed.from_dict(embed)} for embed in embeds]
    first = pages[0]
    if picture := next((file for file in files if file.name.endswith(".png")), None):
        first["embed"].set_image(url=f"attachment://{picture.name}")
    if made.thumbnail:
        first["embed"].set_thumbnail(url=f"attachment://{made.thumbnail.name}")
        files.append(made.thumbnail)
    if files:
        first["files"] = await asyncio.to_thread(_made, files)
    if made.rows:
        first["view"] = _Rows(made.rows)
    if made.ping:
        first["content"] = " ".join(map(mention, made.ping))
        first["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(user) for user in made.ping])
    return pages


def _made(files: Sequence[File]) -> list[discord.File]:
    return [discord.File(BytesIO(file.make()), file.name) for file in files]
