"""What `/gear` suggests."""

from collections.abc import Iterable

from discord import app_commands

from cogs.gear import shelves
from cogs.shared import lookup
from cogs.shared.answering import completes
from cogs.shared.table import Table
from rules.cepheus.market import Market
from rules.cepheus.workshop import weapon_skills
from rules.gear import MOST_OF_ONE, Arm, Armour, Inventory, Stack
from rules.holdings import firearms, holdings
from rules.money import MOST_CREDITS

Count = app_commands.Range[int, 1, MOST_OF_ONE]
Price = app_commands.Range[int, 0, MOST_CREDITS]


async def _inventory(table: Table) -> Inventory:
    return (await lookup.own_character(table, table.caller.filled.get("character"))).sheet.inventory


@completes
async def for_sale(table: Table) -> Iterable[str]:
    return await shelves.on_sale(table)


@completes
async def own_goods(table: Table) -> Iterable[str]:
    return await shelves.own_goods(table)


@completes
async def carried(table: Table) -> Iterable[str]:
    return holdings(await _inventory(table))


@completes
async def equippable(table: Table) -> Iterable[str]:
    return [
        name
        for name, held in holdings(await _inventory(table)).items()
        if isinstance(held, Arm) or (isinstance(held, Stack) and isinstance(held.gear, Armour))
    ]


@completes
async def worn(table: Table) -> Iterable[str]:
    return [name for name, held in holdings(await _inventory(table)).items() if isinstance(held, Stack) and held.worn]


@completes
async def carried_firearms(table: Table) -> Iterable[str]:
    return firearms(await _inventory(table))


@completes
async def ammunition_types(table: Table) -> Iterable[str]:
    return table.book[Market].ammunition


@completes
async def skills(table: Table) -> Iterable[str]:
    return sorted(weapon_skills(table.book))
