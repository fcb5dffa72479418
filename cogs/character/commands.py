"""`/character`."""

from collections.abc import Iterable

from discord import app_commands

from cogs.character import actions, biography, editing, embeds, joining
from cogs.shared import lookup
from cogs.shared.answering import answers, completes
from cogs.shared.cards import Answer, Card
from cogs.shared.options import character_names, own_character_names
from cogs.shared.table import Table
from rules.model import GAME_NAMES

group = app_commands.Group(name="character", description="Your characters and their sheets.")


@completes
async def player_character_names(table: Table) -> Iterable[str]:
    return await actions.played_by_caller(table)


@completes
async def field_names(table: Table) -> Iterable[str]:
    return editing.fields(table.book, await lookup.own_character(table, table.caller.filled.get("character")))


@group.command()
@app_commands.autocomplete(character=character_names)
@answers
async def sheet(table: Table, character: str | None = None) -> Answer:
    """Show a character sheet.

    Args:
        character: Whose sheet. Your active character by default.
    """
    return await embeds.with_portrait(table, await lookup.character(table, character))


@group.command()
@app_commands.autocomplete(character=character_names)
@answers
async def history(table: Table, character: str | None = None) -> Answer:
    """Tell the story of a character's lifepath.

    Args:
        character: Whose story. Your active character by default.
    """
    return biography.card(await lookup.character(table, character))


@group.command()
@app_commands.autocomplete(character=player_character_names)
@answers
async def use(table: Table, character: str) -> Answer:
    """Choose your active character. In a campaign's channel, they join that campaign.

    Args:
        character: One of your characters.
    """
    chosen = actions.require_owner(table, await lookup.character(table, character), "play")
    if waiting := await joining.request(table, chosen):
        return waiting
    active = await actions.use(table, chosen)
    where = f" in {table.campaign.name}" if table.campaign else ""
    copied = "" if active is chosen else " This is a copy: the original stays in its own campaign, unchanged."
    card = Card(active.label, f"{table.caller.name} is now playing {active.label}{where}.{copied}")
    if table.campaign and table.campaign.game != active.sheet.game:
        card.footer = f"{active.label} was made for {GAME_NAMES[active.sheet.game]}, and rolls by its rules."
    return card


@group.command()
@app_commands.autocomplete(field=field_names, character=own_character_names)
@answers
async def edit(table: Table, field: str, value: str, character: str | None = None) -> Answer:
    """Set any value on a sheet. It takes the character's player or their GM.

    Args:
        field: What to change: Name, a characteristic, a skill, Credits, Age, Ally and so on.
        value: The new value, or +1 or -1. None drops a skill. For an Ally, Name: how you met, or -Name.
        character: Whose sheet. Your active character by default.
    """
    return await editing.edit(table, await lookup.own_character(table, character), field, value)
