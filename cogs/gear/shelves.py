"""What is on sale at this table: the catalogue, and whatever its GM has added."""

from cogs.shared.table import Table
from db.records.gear import Stock
from rules.cepheus.catalogue import Catalogue
from rules.errors import Refusal
from rules.gear import Gear
from rules.names import choose, folded, match

MOST_STOCKED = 200


async def _stock(table: Table) -> Stock | None:
    return await table.records.first(Stock, campaign=table.campaign.id) if table.campaign else None


async def own_goods(table: Table) -> dict[str, Gear]:
    stock = await _stock(table)
    return stock.goods if stock else {}


async def on_sale(table: Table) -> dict[str, Gear]:
    return table.book[Catalogue].for_sale | await own_goods(table)


async def named(table: Table, typed: str) -> Gear:
    goods = table.book[Catalogue].with_aliases(await on_sale(table))
    return match(typed, goods, "gear", "/gear shop lists what is sold, and /gear custom makes anything else.")


async def put_on_sale(table: Table, gear: Gear) -> Gear:
    """An item takes the place of one with the same name."""
    campaign = table.require_gm("put gear on sale")
    stock = await _stock(table) or table.records.add(Stock(campaign=campaign.id))
    name = next((name for name in await on_sale(table) if folded(name) == folded(gear.name)), gear.name)
    stock.goods[name] = gear.model_copy(update={"name": name})
    if len(stock.goods) > MOST_STOCKED:
        raise Refusal(f"A campaign can sell {MOST_STOCKED} items of its own. Take one off with /gear withdraw.")
    table.log("gear", f"{table.caller.name} put {name} on sale")
    return stock.goods[name]


async def withdraw(table: Table, typed: str) -> str:
    table.require_gm("take gear off sale")
    goods = await own_goods(table)
    if not goods:
        raise Refusal("This campaign sells nothing of its own. Add something with /gear custom and for_sale.")
    name = choose(typed, goods, "item of this campaign's own")
    del goods[name]
    table.log("gear", f"{table.caller.name} took {name} off sale")
    return name
