"""The GM's buttons."""

from cogs.gm import actions, embeds
from cogs.shared.cards import Answer, Card, Opened, Posted, Private, Update
from cogs.shared.controls import Control
from cogs.shared.secrets import REVEAL
from cogs.shared.table import Table
from cogs.shared.text import md
from db.records.secret import Secret

REPOST = Control("secret.repost")


@REVEAL.handles
async def reveal(table: Table, secret_id: str) -> Answer:
    secret = await table.get(Secret, secret_id)
    if not secret.revealed:
        return await _post(table, secret, secret.channel or table.caller.channel)
    body = md("That is already revealed. I can post it again in <#{}>.", table.caller.channel)
    return Private(Card(body=body, controls=[REPOST.button("Post it again", secret_id)]))


@REPOST.handles
async def repost(table: Table, secret_id: str) -> Answer:
    """Here rather than where it was made, since that channel may be gone."""
    return await _post(table, await table.get(Secret, secret_id), table.caller.channel)


async def _post(table: Table, secret: Secret, channel: int) -> Answer:
    revealing = Private(Card(body=md("Revealing it in <#{}>.", channel)))
    return [revealing, Posted(channel, await actions.reveal(table, secret))]


@embeds.PAGE.handles
async def turn_page(table: Table, page: int) -> Answer:
    return Update(await actions.list_secrets(table, page))


@embeds.OPEN.handles
async def open_secret(table: Table) -> Answer:
    return Opened(await table.get(Secret, table.caller.picked[0]))
