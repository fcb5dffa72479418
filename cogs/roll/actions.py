"""Making rolls."""

from cogs.shared.table import Table
from rules.dice.expression import Roll
from rules.dice.notation import parse


def roll(table: Table, text: str) -> list[list[Roll]]:
    """For each roll that was asked for, its results."""
    results = [request.roll(table.dice) for request in parse(text)]
    accounts = (
        f"{rolls[0].request} {rolls[0].request.comment}".rstrip() + f" = {', '.join(str(one.total) for one in rolls)}"
        for rolls in results
    )
    table.log("roll", f"{table.caller.name} rolled {'; '.join(accounts)}", final=True)
    return results
