"""The one error path: a private answer with the cause, and what to do."""

import logging

import discord
from discord import app_commands

from cogs.shared import replies
from cogs.shared.cards import Card, Colour
from rules.errors import Refusal

log = logging.getLogger(__name__)


async def explain(interaction: discord.Interaction, error: BaseException, *, saved: bool = False) -> None:
    if isinstance(error, app_commands.AppCommandError) and error.__cause__:
        error = error.__cause__
    if isinstance(error, Refusal):
        text = str(error)
    elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        text = "That command has changed since your Discord app last looked. Restart the app and try again."
    elif isinstance(error, app_commands.TransformerError):
        text = "Discord sent a value that this command cannot use. Pick one from the list and try again."
    elif saved and (isinstance(error, OSError) or (isinstance(error, discord.HTTPException) and error.status != 400)):
        log.warning("Discord did not take an answer: %s", type(error).__name__)
        text = "Your change is saved, but Discord did not take my answer. There is no need to do it again."
    else:
        log.error("An interaction failed", exc_info=error)
        outcome = "Your change is saved, but I could not show it." if saved else "Nothing was changed. Try again."
        text = f"Something went wrong on my side. {outcome} The bot's host can find the cause in its log."
    try:
        await replies.send_privately(interaction, Card(body=text, colour=Colour.BAD))
    except discord.HTTPException as refused:
        log.warning("Discord refused an error message with code %s", refused.code)
