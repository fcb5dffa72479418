"""The process: settings, the client, the command line and the browser demo."""

from bot.client import create_bot

__all__ = ["create_bot"]
