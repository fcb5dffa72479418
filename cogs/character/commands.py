"""`/character`."""

from collections.abc import Iterable

from discord import app_commands

from cogs.character import actions, editing, embeds, joining
from cogs.chargen import drafts
from cogs.shared import lookup
from cogs.shared.answering import answers, completes
from cogs.shared.cards import Answer, Card, Field, Private
from cogs.shared.options import character_names, own_character_names
from cogs.shared.table import Table
from db.records.campaign import Campaign
from db.records.character import Character
from db.records.deleted import Deleted
from rules.errors import Refusal
from rules.model import GAME_NAMES
from rules.names import match

group = app_commands.Group(name="character", description="Your characters and their sheets.")

_DESCRIBED = 8


@completes
async def player_character_names(table: Table) -> Iterable[str]:
    return [name for name, head in (await lookup.characters(table)).items() if head.owner == table.user]


@completes
async def field_names(table: Table) -> Iterable[str]:
    return editing.fields(table.book, await lookup.own_character(table, table.caller.filled.get("character")))


@completes
async def deleted_names(table: Table) -> Iterable[str]:
    return await actions.deleted(table)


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
    return embeds.history_card(await lookup.character(table, character))


@group.command(name="list")
@answers
async def list_(table: Table) -> Answer:
    """List your characters on this server."""
    table.require_server()
    heads = {label: head for label, head in (await lookup.characters(table)).items() if head.owner == table.user}
    labels = sorted(heads, key=lambda label: (heads[label].campaign != table.campaign_id, -heads[label].stamp))
    own = await table.records.many(Character, [heads[label].id for label in labels[:_DESCRIBED]])
    campaigns = await table.records.many(Campaign, [each.campaign for each in own.values() if each.campaign])
    retired = await table.records.heads(Character, owner=table.user, archived=True)
    others = [
        Field("Played less lately", ", ".join(labels[_DESCRIBED:])),
        Field("Unfinished: /chargen resume", ", ".join(await drafts.listed(table))),
        Field("Retired: /character return", ", ".join(head.label for head in retired)),
        Field("Deleted: /character restore", ", ".join(await actions.deleted(table))),
    ]
    latest = {label: own[heads[label].id] for label in labels[:_DESCRIBED]}
    names = {campaign.id: campaign.name for campaign in campaigns.values()}
    return Private(embeds.listing(latest, await lookup.active_character(table), names, others))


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


@group.command()
@app_commands.autocomplete(character=player_character_names)
@answers
async def delete(table: Table, character: str | None = None) -> Answer:
    """Delete one of your characters. It asks first, and /character restore takes it back.

    Args:
        character: Which one. Your active character by default.
    """
    doomed = await actions.require_may_delete(table, await lookup.character(table, character))
    return Private(embeds.confirm_delete(doomed, actions.MOST_DELETED))


@group.command()
@app_commands.autocomplete(character=deleted_names)
@answers
async def restore(table: Table, character: str | None = None) -> Answer:
    """Bring back a character that you deleted.

    Args:
        character: Which one. The last that you deleted by default.
    """
    table.require_server()
    kept = await actions.deleted(table)
    if not kept:
        raise Refusal("You have no deleted character on this server. /character list shows the ones that you have.")
    head = match(character, kept, "deleted character") if character else next(iter(kept.values()))
    return embeds.restored(await actions.restore(table, await table.get(Deleted, head.id)))
