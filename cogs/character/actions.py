"""Keeping, choosing, deleting and restoring characters."""

from cogs.combat.fights import fight_of
from cogs.portable import belongings
from cogs.shared.lookup import by_label
from cogs.shared.table import Table
from db.beats import Beat
from db.record import Head
from db.records.campaign import Campaign
from db.records.character import Character, out_of_the_fight
from db.records.deleted import Deleted
from rules.cepheus.sheet import Sheet
from rules.drifters.sheet import Drifter
from rules.errors import Refusal

MOST_CHARACTERS = 100
MOST_DELETED = 25


def create(table: Table, sheet: Sheet | Drifter, *, campaign: Campaign | None = None) -> Character:
    """Keep a new character as the caller's active one: in `campaign`, or else in this channel's if it has one."""
    table.require_server()
    character = table.keep(Character(sheet=sheet))
    if campaign:
        character.campaign = campaign.id
    table.log(
        "character",
        f"{table.caller.name} brought in {sheet.name}",
        about=character,
        final=True,
        beats=[Beat("joined crew", sheet.name)],
    )
    return character


async def require_room(table: Table, owner: int | None = None) -> None:
    if len(await table.records.heads(Character, owner=owner or table.user, limit=MOST_CHARACTERS)) >= MOST_CHARACTERS:
        raise Refusal(
            f"A player can have {MOST_CHARACTERS} characters on a server, and that limit is reached. "
            "Make room with /character retire or /character delete."
        )


async def live_campaign(table: Table, campaign_id: str | None) -> Campaign | None:
    campaign = await table.records.get(Campaign, campaign_id) if campaign_id else None
    return campaign if campaign and not campaign.archived else None


def require_owner(table: Table, character: Character, to: str) -> Character:
    if character.owner != table.user:
        raise Refusal(f"{character.label} belongs to someone else. Only their player can {to} them.")
    return character


async def use(table: Table, chosen: Character) -> Character:
    beats = [Beat("joined crew", chosen.label)] if table.campaign and chosen.campaign != table.campaign.id else []
    character = await activate(table, chosen)
    table.log("character", f"{table.caller.name} is playing {character.label}", about=character, beats=beats)
    return character


async def activate(table: Table, character: Character) -> Character:
    """Make a character its player's active one. It joins this campaign, as a copy if it is already in another."""
    if table.campaign and character.campaign != table.campaign.id:
        if await live_campaign(table, character.campaign):
            await require_room(table, character.owner)
            character = await copy_of(table, character)
        character.campaign = table.campaign.id
    character.stamp = table.records.stamp()
    return character


async def copy_of(table: Table, original: Character) -> Character:
    """In no campaign yet. The sheet, notes and portrait carry over. The ledger stays with the original."""
    copy = table.records.add(
        Character(owner=original.owner, sheet=out_of_the_fight(original.sheet), notes=original.notes)
    )
    if portrait := await belongings.portrait_of(table, original):
        table.records.add(portrait.model_copy(update={"id": copy.portrait_id}))
        copy.has_portrait = True
    return copy


async def require_may_delete(table: Table, character: Character) -> Character:
    require_owner(table, character, "delete")
    if await fight_of(table, character):
        raise Refusal(f"{character.label} is in a fight. Have the GM run /combat remove or /combat end first.")
    return character


async def delete(table: Table, character: Character) -> Deleted:
    """The latest few are kept whole, with their portraits and ledgers, for `restore`."""
    await require_may_delete(table, character)
    for old in (await table.records.find(Deleted, owner=table.user))[MOST_DELETED - 1 :]:
        for record in (old, *await belongings.belongings(table, old.character)):
            table.records.delete(record)
    table.records.delete(character)
    table.log("character", f"{table.caller.name} deleted {character.label}", about=character)
    return table.records.add(Deleted(owner=table.user, character=character))


async def deleted(table: Table) -> dict[str, Head]:
    """The caller's deleted characters, latest first."""
    return by_label(await table.records.heads(Deleted, owner=table.user))


async def restore(table: Table, kept: Deleted) -> Character:
    character = require_owner(table, kept.character, "restore")
    await require_room(table)
    if not await live_campaign(table, character.campaign):
        character.campaign = None
    table.records.delete(kept)
    table.records.add(character)
    table.log("character", f"{table.caller.name} restored {character.label}", about=character)
    return character
