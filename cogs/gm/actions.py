"""Reading and revealing secrets."""

from cogs.shared import paging
from cogs.shared.cards import Json
from cogs.shared.table import Table
from db.record import KINDS
from db.records.secret import Secret


async def reveal(table: Table, secret: Secret) -> list[Json]:
    """What the table gets to see."""
    shown = secret.public or secret.embeds
    if not secret.revealed:
        secret.revealed = True
        if secret.about and (head := await table.app.store.locate(secret.about)):
            (await table.get(KINDS[head.kind], head.id)).hidden = False
        table.secret = False
        table.log("reveal", f"{table.caller.name} revealed: {paging.as_text(shown)}", final=True)
    return [{**shown[0], "author": {"name": f"Revealed by {table.caller.name}"}}, *shown[1:]]
