"""Autocompletes of those who can be wounded or stressed."""

from collections.abc import Iterable

from cogs.medic.people import People
from cogs.shared.answering import completes
from cogs.shared.table import Table
from db.record import Head
from db.records.npc import SavedNpc
from rules.combat.state import Combatant


@completes
async def everyone(table: Table) -> Iterable[str]:
    return await (await People.here(table)).names()


@completes
async def controlled_names(table: Table) -> Iterable[str]:
    people = await People.here(table)

    def controls(found: Combatant | Head | SavedNpc) -> bool:
        if isinstance(found, Combatant):
            return people.fight is not None and people.fight.controls(found)
        return table.may_change(found) if isinstance(found, Head) else table.is_gm

    return [name for name, found in (await people.names()).items() if controls(found)]
