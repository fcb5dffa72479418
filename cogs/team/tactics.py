"""`/team`: what a leader can order."""

from discord import app_commands

from cogs.combat import options
from cogs.combat.fights import open_as_gm, open_fight
from cogs.combat.telling import conclude
from cogs.shared.answering import answers
from cogs.shared.cards import Answer
from cogs.shared.table import Table
from cogs.team.commands import group
from rules.combat import ambush, close_quarters, manoeuvres, tactics

_LEADER = app_commands.autocomplete(leader=options.actor_names)
_ZONE_AND_LEADER = app_commands.autocomplete(zone=options.zone_names, leader=options.actor_names)


@group.command(name="ambush")
@_LEADER
@answers
async def lay_ambush(table: Table, leader: str | None = None) -> Answer:
    """Spring an ambush before anyone acts: Stealth against Recon, with a Boon for good Tactics.

    Args:
        leader: Your character, or for the GM whoever is up.
    """
    fight = await open_fight(table)
    ambush.ambush(fight, fight.actor(leader))
    return conclude(fight)


@group.command()
@app_commands.autocomplete(side=options.side_names)
@answers
async def surprise(table: Table, side: str) -> Answer:
    """Give a side surprise, with no roll.

    Args:
        side: The side that surprises the others.
    """
    fight = await open_as_gm(table, "grant surprise")
    ambush.surprise(fight, fight.side_named(side))
    return conclude(fight)


@group.command()
@_LEADER
@answers
async def position(table: Table, leader: str | None = None) -> Answer:
    """Use Tactics to find your team better cover where it stands.

    Args:
        leader: Your character, or for the GM whoever is up.
    """
    fight = await open_fight(table)
    tactics.take_position(fight, fight.actor(leader))
    return conclude(fight)


@group.command()
@_LEADER
@answers
async def initiative(table: Table, leader: str | None = None) -> Answer:
    """Once a fight, roll Tactics for the whole team's initiative.

    Args:
        leader: Your character, or for the GM whoever is up.
    """
    fight = await open_fight(table)
    tactics.call_initiative(fight, fight.actor(leader))
    return conclude(fight)


@group.command()
@_ZONE_AND_LEADER
@answers
async def move(table: Table, zone: str, leader: str | None = None) -> Answer:
    """Move your team as a unit. Failing Tactics spoils its aim this round.

    Args:
        zone: Where to.
        leader: Your character, or for the GM whoever is up.
    """
    fight = await open_fight(table)
    manoeuvres.move_as_unit(fight, fight.actor(leader), fight.zone_named(zone))
    return conclude(fight)


@group.command()
@_ZONE_AND_LEADER
@answers
async def maneuver(table: Table, zone: str, leader: str | None = None) -> Answer:
    """Fire & Maneuver: while a friend suppresses or covers, the rest advance.

    Args:
        zone: Where to.
        leader: Your character, or for the GM whoever is up.
    """
    fight = await open_fight(table)
    manoeuvres.fire_and_maneuver(fight, fight.actor(leader), fight.zone_named(zone))
    return conclude(fight)


@group.command()
@app_commands.autocomplete(zone=options.zone_names, watch=options.zone_names, leader=options.actor_names)
@answers
async def bound(table: Table, zone: str, watch: str | None = None, leader: str | None = None) -> Answer:
    """Bounding overwatch: half the team moves while the other half watches.

    Args:
        zone: Where to.
        watch: The zone to watch, if it is another.
        leader: Your character, or for the GM whoever is up.
    """
    fight = await open_fight(table)
    manoeuvres.bound(fight, fight.actor(leader), fight.zone_named(zone), fight.zone_named(watch or zone))
    return conclude(fight)


@group.command()
@app_commands.autocomplete(
    first=options.combatant_names,
    second=options.combatant_names,
    third=options.combatant_names,
    leader=options.actor_names,
)
@answers
async def stack(
    table: Table,
    first: str | None = None,
    second: str | None = None,
    third: str | None = None,
    leader: str | None = None,
) -> Answer:
    """Line your team up at a door.

    Args:
        first: Goes through first, and is exposed.
        second: Keeps cover, and has a bonus inside.
        third: Watches the rear.
        leader: Your character, or for the GM whoever is up.
    """
    fight = await open_fight(table)
    front = [fight.named(typed) for typed in (first, second, third) if typed]
    close_quarters.form_stack(fight, fight.actor(leader), front)
    return conclude(fight)


@group.command()
@_ZONE_AND_LEADER
@answers
async def enter(table: Table, zone: str, leader: str | None = None) -> Answer:
    """Take your stack through the door.

    Args:
        zone: The room.
        leader: Your character, or for the GM whoever is up.
    """
    fight = await open_fight(table)
    close_quarters.go_in(fight, fight.actor(leader), fight.zone_named(zone))
    return conclude(fight)
