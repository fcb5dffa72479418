"""Choosing the change to take back, and deciding who may."""

from typing import NamedTuple

from cogs.combat.fights import stored_fight
from cogs.shared.table import Table
from db import undoing
from db.journal import Reader, Undoable
from db.records.fight import Fight
from rules.combat.state import Battle
from rules.errors import Refusal


class Undone(NamedTuple):
    """`account` is for everyone, unless the change was `hidden`. `fight` is this channel's, as it now stands."""

    account: str
    hidden: bool
    fight: Fight | None


async def undo(table: Table) -> Undone:
    campaign = table.require_campaign()
    reader, fight = Reader(table.user, campaign.gms.get(table.user)), await stored_fight(table)
    change = await _latest(table, campaign.id, reader, fight)
    entry = change.entry
    if not table.is_gm:
        _require_own(table, change, fight)
    await undoing.take_back(table.records, change, reader)

    public, secret = (f"{table.caller.name} undid: {text}" if text else "" for text in (entry.public, entry.secret))
    # The new entry is newer than any GM, so it repeats only a secret that every GM could already read.
    shared = entry.reader is not None or all(entry.stamp >= since for since in campaign.gms.values())
    alone = entry.reader if shared else table.user
    table.log(
        "undo", public, secret=secret if shared or not public else "", reader=alone, fight=entry.fight, final=True
    )

    fight_id = fight.id if fight else entry.fight
    now = await table.records.get(Fight, fight_id) if fight_id else None
    if now and (now.id in table.records.deleted or now.channel != table.caller.channel):
        now = None
    return Undone(entry.public or entry.secret, not entry.public, now)


async def _latest(table: Table, campaign: str, reader: Reader, fight: Fight | None) -> Undoable:
    """In a fight, its latest change. Any change to someone in it, such as a purchase, counts as the fight's."""
    fighters = {who.record for who in fight.battle.combatants if not who.hidden} if fight else set()
    first = None
    async for change in undoing.known_changes(table.records, campaign, reader, fight.id if fight else None):
        if not fight or change.entry.fight or any(image.id in fighters for image in change.images):
            return change
        first = first or change
    if first is None:
        raise Refusal(
            "There is nothing to undo. Plain rolls, character creation, reveals and imports cannot be undone."
        )
    return first


def _require_own(table: Table, change: Undoable, fight: Fight | None) -> None:
    entry = change.entry
    if entry.user != table.user:
        raise Refusal("The last change was someone else's. Only the GM can undo it.")
    if entry.fight and (fight is None or fight.id != entry.fight):
        raise Refusal("Your last change was in a fight in another channel. Run /undo there.")
    if entry.dice or (fight and _opened_fire(change, fight)):
        raise Refusal("Your last change rolled dice or opened fire. Only the GM can undo it.")


def _opened_fire(change: Undoable, fight: Fight) -> bool:
    """A shot or a charge in a zone that looks empty rolls dice only if someone hides there, so all count as rolls."""
    image = next((image.before for image in change.images if image.id == fight.id), "")
    if not image:
        return False
    before, now = Fight.model_validate_json(image).battle, fight.battle
    tallies = ((tally, now.tallies.get(key, tally)) for key, tally in before.tallies.items())
    return any(new.rounds_fired > old.rounds_fired for old, new in tallies) or _laid(now) < _laid(before)


def _laid(battle: Battle) -> int:
    return sum(not charge.hidden for zone in battle.zones for charge in zone.charges)
