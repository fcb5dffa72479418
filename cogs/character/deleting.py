"""`/character delete` and `restore`. The latest few are kept whole, with their portraits and ledgers."""

from collections.abc import Iterable

from discord import app_commands

from cogs.character import actions
from cogs.character.commands import group, player_character_names
from cogs.combat.fights import fight_of
from cogs.portable.belongings import belongings
from cogs.shared import lookup
from cogs.shared.answering import answers, completes
from cogs.shared.cards import Answer, Card, Colour, Private, Update
from cogs.shared.controls import Control, Style
from cogs.shared.table import Table
from db.record import Head
from db.records.character import Character, leave_play
from db.records.deleted import Deleted
from rules.errors import Refusal
from rules.names import match

DELETE = Control("character.delete")
SPARE = Control("character.spare")
RESTORE = Control("character.restore")

MOST_DELETED = 25


async def deleted(table: Table) -> dict[str, Head]:
    """The caller's own, latest first."""
    return lookup.by_label(await table.records.heads(Deleted, owner=table.user))


@completes
async def deleted_names(table: Table) -> Iterable[str]:
    return await deleted(table)


@group.command()
@app_commands.autocomplete(character=player_character_names)
@answers
async def delete(table: Table, character: str | None = None) -> Answer:
    """Delete one of your characters. It asks first, and /character restore takes it back.

    Args:
        character: Which one. Your active character by default.
    """
    doomed = await _require_may_delete(table, await lookup.character(table, character))
    body = f"You can bring back your last {MOST_DELETED} deleted characters with /character restore."
    buttons = [DELETE.button("Delete", doomed.id, style=Style.DANGER), SPARE.button("Keep")]
    return Private(Card(f"Delete {doomed.label}?", body, colour=Colour.WARNING, controls=buttons))


@DELETE.handles
async def confirm(table: Table, character_id: str) -> Answer:
    character = await _require_may_delete(table, await table.get(Character, character_id))
    for old in (await table.records.find(Deleted, owner=table.user))[MOST_DELETED - 1 :]:
        for record in (old, *await belongings(table, old.character)):
            table.records.delete(record)
    leave_play(character.sheet)
    table.records.delete(character)
    kept = table.records.add(Deleted(owner=table.user, character=character))
    table.log("character", f"{table.caller.name} deleted {character.label}", about=character)
    body = "Changed your mind? Press Restore, or later run /character restore."
    return Update(Card(f"{kept.label} is deleted", body, controls=[RESTORE.button("Restore", kept.id)]))


@SPARE.handles
async def spare(table: Table) -> Answer:
    return Update(Card(body="Nothing was deleted."))


async def _require_may_delete(table: Table, character: Character) -> Character:
    actions.require_owner(table, character, "delete")
    if await fight_of(table, character):
        raise Refusal(f"{character.label} is in a fight. Have the GM run /combat remove or /combat end first.")
    return character


@group.command()
@app_commands.autocomplete(character=deleted_names)
@answers
async def restore(table: Table, character: str | None = None) -> Answer:
    """Bring back a character that you deleted.

    Args:
        character: Which one. The last that you deleted by default.
    """
    table.require_server()
    if not (kept := await deleted(table)):
        raise Refusal("You have no deleted character on this server. /character list shows the ones that you have.")
    head = match(character, kept, "deleted character") if character else next(iter(kept.values()))
    return await _restore(table, head.id)


@RESTORE.handles
async def change_of_mind(table: Table, deleted_id: str) -> Answer:
    return Update(await _restore(table, deleted_id))


async def _restore(table: Table, deleted_id: str) -> Card:
    kept = await table.get(Deleted, deleted_id)
    character = actions.require_owner(table, kept.character, "restore")
    await actions.require_room(table)
    if not await actions.live_campaign(table, character.campaign):
        character.campaign = None
    table.records.delete(kept)
    table.records.add(character)
    table.log("character", f"{table.caller.name} restored {character.label}", about=character)
    return Card(f"{character.label} is back", "Nothing was lost. Play them with /character use.", colour=Colour.GOOD)
