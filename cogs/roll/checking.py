"""A check by the rules of the character's own game."""

from collections.abc import Iterable

from cogs.roll import cepheus
from cogs.roll.request import CheckRequest
from cogs.shared import lookup
from cogs.shared.answering import completes
from cogs.shared.cards import Answer
from cogs.shared.table import Table
from cogs.shared.text import Md
from db.records.character import Character
from rules.cepheus.checks import CheckRules, checkable
from rules.cepheus.sheet import Sheet
from rules.errors import Refusal


async def check(table: Table, character: Character, request: CheckRequest) -> Answer:
    return await cepheus.check(table, character, request)


def roll_line(table: Table, character: Character, request: CheckRequest) -> Md:
    """Rolled at once, for a card that holds several characters' checks."""
    return cepheus.roll_line(table, character, request)


def understood(table: Table, request: CheckRequest, character: Character | None) -> CheckRequest:
    """The request with each name spelt as the rules spell it, or a refusal."""
    return cepheus.understood(table, request, character)


async def _sheet(table: Table) -> Sheet | None:
    try:
        return (await lookup.character(table, table.caller.filled.get("character"))).cepheus
    except Refusal:
        return None


@completes
async def skill_names(table: Table) -> Iterable[str]:
    return checkable(table.book, await _sheet(table))


@completes
async def difficulty_names(table: Table) -> Iterable[str]:
    return table.book[CheckRules].difficulties


@completes
async def characteristic_names(table: Table) -> Iterable[str]:
    return table.book[CheckRules].characteristics
