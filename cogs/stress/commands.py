"""`/stress`."""

from collections.abc import Iterable

from discord import app_commands

from cogs.clock import embeds as clock_embeds
from cogs.medic.options import controlled_names, everyone
from cogs.medic.people import People
from cogs.shared.answering import answers, completes
from cogs.shared.cards import Answer, Card, Private
from cogs.shared.options import Dm
from cogs.shared.table import Table
from cogs.stress import actions, embeds
from rules.cepheus import stress
from rules.cepheus.states import StressRules
from rules.durations import DAY
from rules.names import choose, tidy

group = app_commands.Group(name="stress", description="Combat Stress: gaining it, and getting over it.")


@completes
async def event_names(table: Table) -> Iterable[str]:
    return table.book[StressRules].triggers


@group.command()
@app_commands.autocomplete(character=everyone)
@answers
async def show(table: Table, character: str | None = None) -> Answer:
    """Show Stress, its threshold and what it does to checks.

    Args:
        character: Yours by default. A GM with none sees the party.
    """
    people = await People.here(table)
    if table.is_gm and not character:
        party = await actions.party(people)
        if not any(each.record and each.record.owner == table.user for each in party):
            return embeds.overview(table.book, party)
    subject = await people.named(character)
    if subject.is_open:
        return embeds.track(table.book, subject)
    return Private(embeds.track(table.book, subject)) if table.is_gm else embeds.in_words(table.book, subject)


@group.command()
@app_commands.autocomplete(character=controlled_names)
@answers
async def add(
    table: Table, amount: Dm, character: str | None = None, reason: str | None = None, permanent: bool = False
) -> Answer:
    """Add Stress, or remove it with a negative amount.

    Args:
        amount: How many points.
        character: Yours by default.
        reason: What caused it.
        permanent: These are points that rest never removes.
    """
    people = await People.here(table)
    why = tidy(reason, "reason") if reason and reason.strip() else f"set by {table.caller.name}"
    rule = actions.added(people, amount, why, permanent=permanent)
    return actions.shake(people, [await people.controlled(character)], rule)


@group.command()
@app_commands.autocomplete(event=event_names, character=controlled_names)
@answers
async def event(table: Table, event: str, character: str | None = None) -> Answer:
    """Suffer one of the book's Stress events. In a fight they happen by themselves.

    Args:
        event: Such as Ambush, Bombardment or Friendly death.
        character: Yours by default, or for a GM the whole party.
    """
    people, name = await People.here(table), choose(event, table.book[StressRules].triggers, "Stress event")
    subjects = await actions.affected(people, character)
    return actions.shake(people, subjects, lambda sheet: stress.trigger(table.book, sheet, name, table.dice))


@group.command()
@app_commands.autocomplete(character=controlled_names)
@answers
async def rest(table: Table, character: str | None = None, weeks: app_commands.Range[int, 1, 520] = 1) -> Answer:
    """Rest in safety. Each week eases Stress, and wounds heal too.

    Args:
        character: Yours by default. A GM who names nobody rests the party, and moves the clock.
        weeks: One by default.
    """
    seconds = weeks * table.book[StressRules].rest.days * DAY
    return clock_embeds.passed(await actions.rest(await People.here(table), character, seconds))


@group.command()
@app_commands.autocomplete(leader=controlled_names)
@answers
async def debrief(table: Table, leader: str | None = None, dm: Dm = 0) -> Answer:
    """End the mission with a debrief. A Leadership check eases the whole party's Stress.

    Args:
        leader: The best leader that you control by default.
        dm: Any other modifier.
    """
    return await actions.debrief(await People.here(table), leader, dm)


@group.command()
@app_commands.autocomplete(character=controlled_names)
@answers
async def stim(table: Table, character: str | None = None) -> Answer:
    """Take combat stims: no Stress penalties for some hours, then more Stress.

    Args:
        character: Yours by default. It uses a carried dose, or else the GM supplies one.
    """
    people = await People.here(table)
    return actions.stim(people, await people.controlled(character))


@group.command()
@answers
async def mission(table: Table) -> Answer:
    """GM: start a new mission, so that what counts once a mission can count again."""
    table.require_gm("start a new mission")
    people = await People.here(table)
    await actions.new_mission(people)
    people.log("stress", f"{table.caller.name} started a new mission")
    return Card("A new mission", "The first shot, breaking and the debrief can each count once again.")
