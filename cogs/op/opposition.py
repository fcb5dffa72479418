"""The GM's prepared opposition, and what intelligence can learn of it."""

from cogs.shared import lookup
from cogs.shared.table import Table
from db.records.npc import SavedNpc
from rules.combat.templates import Templates, built
from rules.military.planning import Force
from rules.names import choose, tidy

MOST_IN_A_FORCE = 20


async def npc_names(table: Table) -> list[str]:
    return list(dict.fromkeys([*table.book[Templates].templates, *await lookup.visible(table, SavedNpc)]))


async def force_of(table: Table, typed: str, count: int, zone: str | None, concealed: bool) -> Force:
    name, templates = choose(typed, await npc_names(table), "NPC"), table.book[Templates].templates
    body = built(table.book, name) if name in templates else (await lookup.named(table, SavedNpc, name)).body
    return Force(
        npc=name,
        count=count,
        zone=tidy(zone, "zone's name") if zone and zone.strip() else "",
        concealed=concealed,
        weapons=", ".join(dict.fromkeys(arm.weapon.name for arm in body.inventory.arms)),
        tactics=templates[name].tactics if name in templates else "",
    )
