"""Pools that are typed into `/roll` and `/odds`."""

from cogs.drifters import pool_text
from cogs.shared.cards import Card
from cogs.shared.table import Table
from rules.drifters import notation, pool


def roll(table: Table, text: str) -> Card | None:
    """None unless the text is a pool."""
    if not (typed := notation.parse(text)):
        return None
    result = pool.roll(table.book, typed.pool, table.dice)
    account = f"{typed.pool} {typed.comment}".rstrip()
    table.log("roll", f"{table.caller.name} rolled {account}: {pool_text.summary(result)}", final=True)
    return pool_text.result_card("🎲 Pool", result, typed.comment or None, str(typed.pool))


def odds(table: Table, text: str) -> Card | None:
    """None unless the text is a pool."""
    typed = notation.parse(text)
    return typed and pool_text.odds_card(typed.pool, pool.chances(table.book, typed.pool))
