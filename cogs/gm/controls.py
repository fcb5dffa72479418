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
    if (await table.get(Secret, secret_id)).revealed:
        return Private(Card(body="That is already revealed.", controls=[REPOST.button("Post it again", secret_id)]))
    return await post(table, secret_id)


@REPOST.handles
async def post(table: Table, secret_id: str) -> Answer:
    secret = await table.get(Secret, secret_id)
    channel = secret.channel or table.caller.channel
    return [
        Private(Card(body=md("Revealing it in <#{}>.", channel))),
        Posted(channel, await actions.reveal(table, secret)),
    ]


@embeds.PAGE.handles
async def turn_page(table: Table, page: int) -> Answer:
    return Update(await actions.list_secrets(table, page))


@embeds.OPEN.handles
async def open_secret(table: Table) -> Answer:
    return Opened(await table.get(Secret, table.caller.picked[0]))
