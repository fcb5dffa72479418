"""The Why? button of a card that shows no dice. It opens the rule itself."""

from cogs.reference.actions import look_up
from cogs.shared.cards import Answer, Json, Private
from cogs.shared.controls import Control
from cogs.shared.table import Table

RULE = Control("op.why")


def why(topic: str) -> Json:
    return RULE.button("Why?", topic)


@RULE.handles
async def open_rule(table: Table, topic: str) -> Answer:
    return Private(look_up(table, topic))
