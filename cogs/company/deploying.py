"""Sending the roster into a fight."""

from discord import app_commands

from cogs.combat import actions as combat
from cogs.combat.fights import OpenFight, fights_in, open_fight
from cogs.combat.telling import conclude
from cogs.company import actions, roster
from cogs.company.commands import group
from cogs.company.personnel import operator_names
from cogs.shared.answering import answers
from cogs.shared.cards import Answer
from cogs.shared.table import Table
from rules.combat.roster import MOST_COMBATANTS, enlist
from rules.combat.state import CREW
from rules.combat.turns import mustering
from rules.errors import Refusal


async def deploy_fit(fight: OpenFight, leaving_room_for: int = 0) -> int:
    """Every operator who is fit and in no fight, as far as there is room. Returns how many that was."""
    fit = await roster.fit(fight.table)
    busy = {who.record for other in await fights_in(fight.table) for who in other.battle.combatants} if fit else ()
    room = max(0, MOST_COMBATANTS - len(fight.visible()) - leaving_room_for)
    free = [operator for operator in fit if operator.id not in busy][:room]
    if free:
        # The rest are known to be free, so they are spared the look-up that the first one gets.
        with mustering(fight):
            (first,) = await combat.add_saved(fight, free[0], side=CREW)
            for operator in free[1:]:
                enlist(fight, operator.name, operator.id, operator.body, fight.battle.zone(first.zone), CREW, pc=False)
    return len(free)


@group.command()
@app_commands.autocomplete(operator=operator_names)
@answers
async def deploy(table: Table, operator: str | None = None) -> Answer:
    """Send operators into the fight here, on the crew's side.

    Args:
        operator: Only this one, fit or not. The default is everyone who is fit.
    """
    company, fight = await actions.current_as_gm(table), await open_fight(table)
    if operator:
        await combat.add_saved(fight, await roster.named(table, company, operator), side=CREW)
    elif not await deploy_fit(fight):
        raise Refusal(
            "No operator is fit and free, or the fight is full. See /company roster, or add one with /company hire."
        )
    return conclude(fight)
