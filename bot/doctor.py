"""`jumpdeck doctor`: each check says what it found, or refuses with how to mend it. No data is changed."""

import asyncio
import os
import shutil
import time
from collections.abc import Callable
from contextlib import suppress

import discord

from bot import logins, replica
from bot.hosting import invite_link
from bot.settings import Settings
from db import backups
from db.health import schema_version
from db.migrate import MIGRATIONS
from rules.errors import Refusal

_MB = 10**6
_SPARE = 100 * _MB


def _token(settings: Settings) -> str:
    settings.require_token()
    return "It is set. jumpdeck doctor --token asks Discord whether it works."


def _storage(settings: Settings) -> str:
    settings.require_lasting_storage()
    if settings.replica:
        return f"A replica is set, and {replica.program()} will keep it."
    return "The database is on this machine's disk, with no replica."


def _database(settings: Settings) -> str:
    version = schema_version(settings.database)
    if not version:
        return f"{settings.database} will be made at the first start."
    if not os.access(settings.database, os.W_OK):
        raise Refusal(f"{settings.database} is read-only. Give this user the right to write it.")
    upgrade = " The next start will back it up and upgrade it." if version < len(MIGRATIONS) else ""
    return f"{settings.database} is whole.{upgrade}"


def _disk(settings: Settings) -> str:
    folder = next(parent for parent in settings.database.resolve().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise Refusal(f"{folder} is not a folder that this user can write to. Set JUMPDECK_DATABASE to another place.")
    free, needed = shutil.disk_usage(folder).free, _SPARE
    with suppress(FileNotFoundError):
        needed += settings.database.stat().st_size
    if free < needed:
        raise Refusal(f"Only {free // _MB:,} MB is free. Make room for at least {needed // _MB:,} MB.")
    return f"{free // _MB:,} MB is free."


def _backups(settings: Settings) -> str:
    if found := backups.listed(settings.database):
        hours = (time.time() - found[-1].made) / 3600
        return f"{len(found)} in {backups.folder_of(settings.database)}, the newest {hours:.0f} h old."
    return "None yet. The bot makes one each day that it runs."


def _discord(settings: Settings) -> str:
    async def application() -> discord.AppInfo | None:
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(settings.require_token())
            return client.application

    with logins.failures_explained():
        found = asyncio.run(application())
    assert found
    if found.interactions_endpoint_url:
        raise Refusal("Commands go to a web address instead. Clear Interactions Endpoint URL in the developer portal.")
    if found.bot_require_code_grant:
        raise Refusal("The invite link cannot work. Turn off Requires OAuth2 Code Grant on the portal's Bot page.")
    return f"Discord accepts it, as {found.name}. Invite link: {invite_link(found.id)}"


def examine(settings: Settings, *, ask_discord: bool) -> bool:
    """Print every check, and say whether all passed."""
    checks: dict[str, Callable[[Settings], str]] = {
        "Token": _discord if ask_discord else _token,
        "Storage": _storage,
        "Database": _database,
        "Disk": _disk,
        "Backups": _backups,
    }
    well = True
    for name, check in checks.items():
        try:
            print(f"ok    {name}: {check(settings)}")
        except Refusal as refusal:
            print(f"MEND  {name}: {refusal}")
            well = False
    return well
