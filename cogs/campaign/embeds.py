"""How a campaign reads."""

from cogs.shared.cards import Card, Colour, Field
from cogs.shared.controls import Control, Style
from cogs.shared.text import Md, join, md, mention
from db.records.campaign import Campaign
from db.records.character import Character
from rules.model import GAME_NAMES

END = Control("campaign.end")

_FIRST_STEPS = Md(
    "Players: `/chargen start` makes a character, and `/character use` brings one in.\n"
    "GM: try `/gm ask`, `/world roll` and `/combat start`."
)


def started(campaign: Campaign) -> Card:
    card = overview(campaign, [])
    card.body = join([card.body, "", _FIRST_STEPS])
    return card


def overview(campaign: Campaign, party: list[Character]) -> Card:
    members = join(md("{} · {}", character.label, mention(character.owner or 0)) for character in party)
    fields = [
        Field("GMs" if len(campaign.gms) > 1 else "GM", join(map(mention, campaign.gms), ", "), inline=True),
        Field("Channels", join((md("<#{}>", channel) for channel in campaign.channels), ", "), inline=True),
        Field("Party", members),
        Field("Settings", _settings(campaign)),
    ]
    return Card(campaign.name, GAME_NAMES[campaign.game], fields)


def _settings(campaign: Campaign) -> Md:
    settings = campaign.settings
    dice = {"heroic": "Heroic (2D6+6)", "gritty": "Gritty (2D6)"}[settings.characteristics]
    lifepath = [
        f"Characteristics: {dice}",
        _switch("Hardcore survival", on=settings.hardcore),
        _switch("TL 12+ care", on=settings.advanced_care),
    ]
    # Drifters have no lifepath, so its settings are shown only to a GM who has changed one.
    changed = settings.characteristics != "heroic" or settings.hardcore or settings.advanced_care
    shown = lifepath if campaign.game == "cepheus" or changed else []
    return join([f"Pace: {settings.pace}", *shown, _switch("World clean-up", on=settings.world_cleanup)])


def _switch(name: str, *, on: bool) -> str:
    return f"{name}: {'on' if on else 'off'}"


def gm_changed(campaign: Campaign, by: int, user: int) -> Card:
    if user not in campaign.gms:
        return Card(campaign.name, md("{} removed {} as a GM.", mention(by), mention(user)), colour=Colour.WARNING)
    body = md("{} made {} a GM.", mention(by), mention(user))
    if campaign.gms[user]:
        body = join(
            [body, Md("Earlier secrets stay closed to them, unless an earlier GM names them in `/campaign gm`.")]
        )
    return Card(campaign.name, body, colour=Colour.WARNING)


def confirm_end(campaign: Campaign) -> Card:
    body = "Its channels are freed and its records are archived. Characters stay with their players."
    button = END.button("End campaign", campaign.id, style=Style.DANGER)
    return Card(f"End {campaign.name}?", body, colour=Colour.WARNING, controls=[button])


def ended(campaign: Campaign) -> Card:
    body = Md(
        "Characters stay with their players. `/campaign start` begins anew, "
        "and its GM can still get this one as a file by naming it in `/campaign export`."
    )
    return Card(f"{campaign.name} has ended", body)
