"""Starting, linking, changing and ending campaigns."""

from typing import Any

from cogs.combat.actions import disband_all
from cogs.combat.fights import stored_fight
from cogs.shared.table import Table
from db.beats import Beat
from db.records.campaign import Campaign, Settings
from db.records.character import Character
from rules.errors import Refusal
from rules.model import Game
from rules.names import tidy

MOST_GMS = 10
MOST_CHANNELS = 50


def start(table: Table, name: str, game: Game, settings: Settings) -> Campaign:
    require_unclaimed(table)
    campaign = Campaign(name=tidy(name), game=game, gms={table.user: 0}, channels=[table.caller.channel])
    campaign.settings = settings
    table.campaign = table.records.add(campaign)
    table.log(
        "campaign",
        f"{table.caller.name} started {campaign.name}",
        final=True,
        beats=[Beat("campaign began", campaign.name)],
    )
    return campaign


def require_unclaimed(table: Table) -> None:
    table.require_server()
    if table.campaign:
        advice = (
            "Change its name or game with /campaign settings, free the channel with /campaign end, or use another."
            if table.is_gm
            else "Use another channel, or have its GM run /campaign unlink or /campaign end here."
        )
        raise Refusal(f"This channel already belongs to {table.campaign.name}. {advice}")


async def link(table: Table, campaign_id: str) -> Campaign:
    require_unclaimed(table)
    campaign = table.campaign = await table.get(Campaign, campaign_id)
    table.require_gm("link a channel to it")
    if len(campaign.channels) >= MOST_CHANNELS:
        raise Refusal(f"A campaign can have {MOST_CHANNELS} channels. Unlink one first; threads need no link.")
    campaign.channels.append(table.caller.channel)
    table.log("campaign", f"{table.caller.name} linked a channel", final=True)
    return campaign


async def unlink(table: Table) -> Campaign:
    campaign = _require_authority(table, "unlink a channel")
    if table.caller.channel not in campaign.channels:
        raise Refusal("This thread follows its parent channel. Run /campaign unlink there.")
    if len(campaign.channels) == 1:
        raise Refusal(f"This is the only channel of {campaign.name}. Link another first, or use /campaign end.")
    if await stored_fight(table):
        raise Refusal("A fight is running in this channel. End it first, with /combat end.")
    campaign.channels.remove(table.caller.channel)
    table.log("campaign", f"{table.caller.name} unlinked a channel", final=True)
    return campaign


def appoint(table: Table, user: int, name: str) -> Campaign:
    """A GM passes on what they can read themselves. Manage Server alone opens no earlier secret."""
    campaign = _require_authority(table, "change its GMs")
    since = campaign.gms.get(table.user, table.records.stamp())
    if campaign.gms.get(user, since + 1) <= since:
        raise Refusal(f"{name} is already a GM of {campaign.name}.")
    if user not in campaign.gms and len(campaign.gms) >= MOST_GMS:
        raise Refusal(f"A campaign can have {MOST_GMS} GMs. Remove one first.")
    campaign.gms[user] = since
    table.log("campaign", f"{table.caller.name} made {name} a GM", final=True)
    return campaign


def dismiss(table: Table, user: int, name: str) -> Campaign:
    campaign = _require_authority(table, "change its GMs")
    if user not in campaign.gms:
        raise Refusal(f"{name} is not a GM of {campaign.name}.")
    if len(campaign.gms) == 1:
        raise Refusal(f"{name} is the only GM of {campaign.name}. Add another first, or use /campaign end.")
    del campaign.gms[user]
    table.log("campaign", f"{table.caller.name} removed {name} as a GM", final=True)
    return campaign


def change_settings(table: Table, name: str | None, game: Game | None, **settings: Any) -> Campaign:
    campaign = table.require_gm("change its settings")
    campaign.name = campaign.name if name is None else tidy(name)
    campaign.game = game or campaign.game
    changes = {key: value for key, value in settings.items() if value is not None}
    campaign.settings = campaign.settings.model_copy(update=changes)
    table.log("campaign", f"{table.caller.name} changed the campaign's settings")
    return campaign


def require_may_end(table: Table) -> Campaign:
    return _require_authority(table, "end it")


async def end(table: Table, campaign_id: str) -> Campaign:
    """Archive the campaign. Its characters go back to their players, free to join another."""
    if table.campaign_id != campaign_id:
        raise Refusal("That campaign has already ended.")
    campaign = require_may_end(table)
    await disband_all(table)
    for character in await table.records.find(Character, campaign=campaign.id):
        character.campaign = None
    campaign.archived = True
    table.log("campaign", f"{table.caller.name} ended {campaign.name}", final=True)
    return campaign


def _require_authority(table: Table, to: str) -> Campaign:
    return table.require_campaign() if table.caller.manages_server else table.require_gm(to)
